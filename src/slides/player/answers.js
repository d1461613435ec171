// Whether what a student has typed in Predict mode means the same as the right answer.
/* exported isRight */

/** A string, a number, a word, or any other sign. */
const ANSWER_TOKEN = /'(?:\\.|[^'])*'|"(?:\\.|[^"])*"|-?\d+(?:\.\d+)?(?:e[+-]?\d+)?(?!\w)|\w+|\S/gi;
const LEADING_NUMBER = /^-?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/i;
const QUOTES = /['"`‘’“”]/g;
/** Floats such as 1.1 * 1.1 are not what anyone would work out. */
const ROUNDING = 1e-9;

/**
 * An object with one field may go by its value, and a tuple without its brackets.
 * @param {string} typed
 * @param {string} answer
 * @returns {boolean}
 */
function isRight(typed, answer) {
  const forms = [answer, /^\w+\(\w+=([^,=]+)\)$/.exec(answer)?.[1], /^\((.+,.+)\)$/.exec(answer)?.[1]];
  const text = typed.replace(QUOTES, "'").replaceAll("−", "-");
  return forms.some((form) => form !== undefined && afterTokens(form.match(ANSWER_TOKEN) ?? [], text)?.trim() === "");
}

/**
 * @param {string[]} tokens
 * @param {string} text
 * @returns {string | undefined} The rest of the text, if it starts with these tokens.
 */
function afterTokens(tokens, text) {
  if (tokens.length === 0) return text;
  const rest = afterToken(tokens[0], text.trimStart());
  if (rest === undefined) return undefined;
  if (tokens[0] !== "{") return afterTokens(tokens.slice(1), rest);
  const { items, end } = itemsInBraces(tokens);
  const afterAll = afterItemsInAnyOrder(items, rest);
  return afterAll === undefined ? undefined : afterTokens(tokens.slice(end), afterAll);
}

/**
 * Only a string's letter case and spaces matter. Its quotes may be left out.
 * @param {string} token
 * @param {string} text
 * @returns {string | undefined}
 */
function afterToken(token, text) {
  if (/^['"]./.test(token)) {
    const inside = token.slice(1, -1).replace(QUOTES, "'");
    const written = [`'${inside}'`, inside].find((form) => text.startsWith(form));
    return written === undefined ? undefined : text.slice(written.length);
  }
  if (LEADING_NUMBER.exec(token)?.[0] === token) {
    const number = LEADING_NUMBER.exec(text)?.[0];
    return number !== undefined && isSameNumber(number, token) ? text.slice(number.length) : undefined;
  }
  const word = token.replace(QUOTES, "'").toLowerCase();
  return text.toLowerCase().startsWith(word) ? text.slice(word.length) : undefined;
}

/**
 * @param {string} typed
 * @param {string} answer
 * @returns {boolean}
 */
function isSameNumber(typed, answer) {
  const isAnInteger = /^-?\d+$/.test(answer);
  if (isAnInteger) return typed.replace(/\.0*$/, "") === answer;
  return Math.abs(Number(typed) - Number(answer)) <= ROUNDING * Math.abs(Number(answer));
}

/**
 * @param {string[]} tokens They start with the opening brace of a set or a map.
 * @returns {{items: string[][], end: number}} The tokens of each item, and the place of the closing brace.
 */
function itemsInBraces(tokens) {
  /** @type {string[][]} */
  const items = [[]];
  let depth = 0;
  let end = 1;
  for (; end < tokens.length && (depth > 0 || tokens[end] !== "}"); end++) {
    depth += Number(["(", "[", "{"].includes(tokens[end])) - Number([")", "]", "}"].includes(tokens[end]));
    if (depth === 0 && tokens[end] === ",") items.push([]);
    else items[items.length - 1].push(tokens[end]);
  }
  return { items, end };
}

/**
 * @param {string[][]} items
 * @param {string} text
 * @returns {string | undefined}
 */
function afterItemsInAnyOrder(items, text) {
  if (items.length === 1) return afterTokens(items[0], text);
  for (const item of items) {
    const rest = afterTokens([...item, ","], text);
    if (rest !== undefined) return afterItemsInAnyOrder(items.filter((other) => other !== item), rest);
  }
  return undefined;
}
