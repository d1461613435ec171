// Gives each part the room that it needs at its fullest step, so that nothing moves between steps.
/* global recording, steps, element, words, textWidth, rem, leastSize, headings, fitTree, placeRods, fitRods, placeData, scaleData */
/* exported fitPage, wantTab */

/**
 * @template T
 * @param {T[]} all
 * @param {(one: T) => number} width
 * @returns {T[]} The few widest. Where lines break, the very widest need not be the tallest.
 */
function widest(all, width) {
  const byWidth = new Map(all.map((one) => [width(one), one]));
  return [...byWidth].sort(([one], [other]) => other - one).slice(0, 8).map(([, one]) => one);
}

/**
 * Shrinks a paragraph's text toward one line, and then fixes its number of lines.
 * @param {string} id
 * @param {string[]} parts The ids of the headings in it.
 * @param {number[]} sizes In rem, the largest first.
 * @param {number} mostLines An ellipsis ends what is longer still.
 */
function fitParagraph(id, parts, sizes, mostLines) {
  const { style } = element(id);
  const samples = widest(steps, (step) => parts.reduce((sum, part) => sum + textWidth(headings[part](step)), 0));
  const linesAt = (/** @type {number} */ size) => {
    style.cssText = `font-size: ${size}rem`;
    return Math.max(...samples.map((step) => {
      parts.forEach((part) => element(part).replaceChildren(...words(headings[part](step))));
      return Math.round(element(id).offsetHeight / parseFloat(getComputedStyle(element(id)).lineHeight));
    }));
  };
  const lines = sizes.map(linesAt);
  const fewest = Math.min(...lines);
  style.cssText = `font-size: ${sizes[lines.indexOf(fewest)]}rem; --lines: ${Math.min(fewest, mostLines)}`;
}

/**
 * A pane asks for its whole height, and insists on some of it.
 * @param {string} id
 * @param {number} whole The height of its list.
 * @param {number} leastLines
 */
function askForRoom(id, whole, leastLines) {
  const [list, pane] = [element(id), /** @type {HTMLElement} */ (element(id).parentElement)];
  const bar = /** @type {HTMLElement} */ (pane.firstElementChild).offsetHeight + 2;
  const least = Math.min(whole, leastLines * parseFloat(getComputedStyle(list).lineHeight));
  pane.style.cssText = `--least: ${bar + least}px; --most: ${bar + whole}px`;
}

/**
 * @param {number} width In ems.
 * @returns {number} The height of the tallest stack, in ems. The lengths are those of player.css.
 */
function tallestStack(width) {
  const [line, border, between] = [1.2, 0.38, 0.6];
  const linesOf = (/** @type {number} */ text) => (text <= width ? 1 : Math.ceil(text / (0.85 * width)));
  /** @type {number[]} */
  const heights = [];
  const linesOfBoth = (/** @type {number} */ left, /** @type {number} */ right) => (left + between + right <= width ? 1 : linesOf(left) + linesOf(right));
  for (const [below, , ...labels] of recording.frames) {
    const [call, standing, variables] = labels.map(textWidth);
    const lines = variables > 0 ? linesOfBoth(call, variables) + linesOf(standing) : linesOfBoth(call, standing);
    heights.push((below === null ? 0 : heights[below]) + lines * line + border);
  }
  return heights.reduce((most, height) => Math.max(most, height), 0);
}

/** The stack's text shrinks until the tallest stack fits, but no further than can be read. */
function fitStack() {
  const stack = element("stack");
  stack.style.cssText = "";
  const margins = stack.matches(".deep") ? 4.1 : 2.4;
  for (let size = parseFloat(getComputedStyle(stack).fontSize); ; size = Math.max(leastSize(), size - rem() / 25)) {
    stack.style.fontSize = `${size}px`;
    const height = size * tallestStack(Math.max(1, stack.clientWidth / size - margins));
    askForRoom("stack", height, 0);
    if (stack.clientHeight >= height || size <= leastSize()) return;
  }
}

function fitLists() {
  const lastLine = /** @type {HTMLElement | null} */ (element("code").lastElementChild);
  if (lastLine) askForRoom("code", lastLine.offsetTop + lastLine.offsetHeight, 9);
  if (!recording.rods) {
    element("output").textContent = recording.output.slice(0, 2000);
    element("scene-pane").style.cssText = "--most: 0px";
    askForRoom("output", element("output").scrollHeight, 0);
  }
  fitStack();
}

/** The tabs in the order in which they are wanted. What moves comes first. */
const wantedTabs = [recording.rods ? "scene" : "data", "stack"];

/** @param {string} pane */
function wantTab(pane) {
  wantedTabs.unshift(pane);
}

/** The data has a tab only where it has no place of its own. */
function showTab() {
  const page = element("page").dataset;
  page.tab = wantedTabs.find((pane) => pane !== "data" || page.place === "tab");
  for (const tab of element("tabs").children) tab.ariaPressed = String(tab.id === `${page.tab}-tab`);
}

/** Leaves samples in the panes, so a step must be shown afterwards. */
function fitPage() {
  const isRoomy = Math.min(innerWidth, innerHeight) > 33 * rem();
  fitParagraph("counters", ["moves", "calls", "depth"], [0.95, 0.8], 4);
  fitParagraph("happened", ["happened"], isRoomy ? [1.5, 1.35, 1.2, 1.05] : [1.2, 1.05], 3);
  fitParagraph("upcoming", ["upcoming"], isRoomy ? [1.15, 0.95] : [0.95], 2);
  placeData();
  placeRods();
  showTab();
  scaleData();
  fitLists();
  fitRods();
  fitTree();
}
