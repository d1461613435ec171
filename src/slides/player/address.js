// Moments as people name them, in the address and in the Go box; and what outlasts a reload.
/* global recording, steps, calls, isPredicting */
/* exported count, stepOf, typedStep, addressedStep, writeAddress, remembered, remember, unlessForbidden */

/**
 * @typedef {object} Found A step, and what to say of it; or only why there is none.
 * @property {number} [step]
 * @property {number | null} [then] How many steps by lines follow it. It is null for a step by calls.
 * @property {string} [notice]
 */

/** Browsers limit how often the address may change. */
const ADDRESS_PAUSE = 200;

/**
 * @param {number} index
 * @param {string} timeUnit
 * @returns {bigint} How many moves have been made, or calls started, by this step.
 */
function count(index, timeUnit = recording.timeUnit) {
  return timeUnit === "move" ? steps[index].move : timeUnit === "call" ? steps[index].started : BigInt(index);
}

/**
 * @param {bigint} number
 * @param {string} timeUnit
 * @returns {number} The step of this move or call, or of the fold that hides it; −1 if there is none.
 */
function stepOf(number, timeUnit = recording.timeUnit) {
  return steps.findIndex((_, index) => count(index, timeUnit) >= number);
}

/**
 * @param {string} text As `--at` takes it: 12, 1,000 or 2^10-1.
 * @param {string} timeUnit
 * @returns {Found}
 */
function typedStep(text, timeUnit = recording.timeUnit) {
  const [, base, exponent, offset] = /^(\d{1,20})(?:(?:\^|\*\*)(\d{1,2})([+-]\d+)?)?$/.exec(text.replace(/[\s_#]|,(?=\d{3}(?!\d))/g, "")) ?? [];
  const number = base ? BigInt(base) ** BigInt(exponent ?? 1) + BigInt(offset ?? 0) : -1n;
  const step = base ? stepOf(number, timeUnit) : -1;
  if (step < 0) {
    const last = count(steps.length - 1, timeUnit);
    const choice = last > 0 && !isPredicting() ? `Choose a ${timeUnit} from 1 to ${last.toLocaleString("en")}.` : "";
    return { notice: `There is no ${timeUnit} ${text.slice(0, 40) || "without a number"} in this run. ${choice}` };
  }
  const isFolded = timeUnit !== "step" && calls.some((call) => call.start === step && call.look === "folded");
  const isItsOwnCall = timeUnit === "call" && number === count(Math.max(0, step - 1), timeUnit) + 1n;
  const notice = `${timeUnit === "move" ? "Move" : "Call"} ${number.toLocaleString("en")} is inside a fold, which this step takes as a whole.`;
  return isFolded && !isItsOwnCall ? { step, notice } : { step };
}

/** @returns {Found} */
function addressedStep() {
  const text = location.hash.slice(1) || (document.documentElement.dataset.start ?? "");
  const address = new URLSearchParams(text.replace("+", "%2B"));
  const then = address.has("then") ? parseInt(address.get("then") ?? "") || 0 : null;
  if (address.has("return")) return { then, ...stepOfReturn(address.get("return") ?? "") };
  const timeUnit = ["move", "call", "step"].find((name) => address.has(name));
  return timeUnit ? { then, ...typedStep(address.get(timeUnit) ?? "", timeUnit) } : { step: 0, then: 0 };
}

/**
 * @param {string} text A call's number.
 * @returns {Found} The step at which it, or the fold that hides it, returns.
 */
function stepOfReturn(text) {
  const { step: start, notice } = typedStep(text, "call");
  if (start === undefined) return { notice };
  const end = calls.find((call) => call.start === start)?.end ?? start;
  return end < steps.length ? { step: end, notice } : { notice: `Call ${text.slice(0, 40)} never returns in this run.` };
}

let addressWrittenAt = -Infinity;
/** @type {number | undefined} */
let addressTimer;

/**
 * @param {number} index
 * @param {number | null} then As in a `Found`.
 */
function writeAddress(index, then) {
  clearTimeout(addressTimer);
  const wait = addressWrittenAt + ADDRESS_PAUSE - performance.now();
  if (wait > 0) {
    addressTimer = setTimeout(writeAddress, wait, index, then);
    return;
  }
  const address = stepOf(count(index)) === index ? `#${recording.timeUnit}=${count(index)}` : `#step=${index}`;
  if (index === 0 && !then && !location.hash) return;
  addressWrittenAt = performance.now();
  unlessForbidden(() => history.replaceState(null, "", then === null ? address : `${address}&then=${then}`));
}

/**
 * A sandboxed frame, or one inside `srcdoc`, has no storage or address of its own.
 * @template T
 * @param {() => T} attempt
 * @returns {T | null}
 */
function unlessForbidden(attempt) {
  try {
    return attempt();
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @returns {string | null}
 */
function remembered(name) {
  return unlessForbidden(() => localStorage.getItem(`hanoi-trace ${name}`));
}

/**
 * @param {string} name
 * @param {string} value
 */
function remember(name, value) {
  unlessForbidden(() => localStorage.setItem(`hanoi-trace ${name}`, value));
}
