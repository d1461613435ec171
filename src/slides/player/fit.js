// Gives each part the room that it needs at its fullest step, so that nothing moves between steps.
/* global recording, allSteps, element, words, plain, textWidth, rem, leastSize, headings, fitTree, placeRods, fitRods, placeData, scaleData */
/* global treeSizes, dataTextSize, placeDrawing */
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
  const samples = widest(allSteps, (step) => parts.reduce((sum, part) => sum + textWidth(headings[part](step)), 0));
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

/** A stack of so many frames takes room from the code before it scrolls. */
const FRAMES_IN_SIGHT = 8;
/** The width of a monospaced letter, in ems. */
const LETTER_WIDTH = 0.603;
/** The shares of the page's width that the stack and the code can have. */
const SIDE_SHARES = [0.385, 0.45, 0.51, 0.57];
const isProgram = element("page").dataset.subject === "program";

/**
 * @param {number} width In ems.
 * @returns {number[]} The height of each of the recording's frames, in ems. The lengths are those of player.css.
 */
function frameHeights(width) {
  const [line, border, between] = [1.2, 0.38, 0.6];
  const standingWidth = isProgram ? (/** @type {number} */ label) => plain(label).length * LETTER_WIDTH : textWidth;
  return recording.frames.map(([, , call, standing, variables]) => {
    let [lines, used] = [0, Infinity];
    for (const part of [textWidth(call), standingWidth(standing), textWidth(variables)].filter((it) => it > 0)) {
      const startsALine = used + between + part > width;
      if (startsALine) lines += part <= width ? 1 : Math.ceil(part / (0.85 * width));
      used = startsALine ? part : used + between + part;
    }
    return lines * line + border;
  });
}

/**
 * @param {number[]} heights Of each frame.
 * @param {number} most
 * @returns {number} The greatest height that so many innermost frames of any stack have.
 */
function tallestStack(heights, most) {
  const heightFrom = (/** @type {number} */ top) => {
    let height = 0;
    for (let [frame, left] = [/** @type {number | null} */ (top), most]; frame !== null && left > 0; frame = recording.frames[frame][0], left--) height += heights[frame];
    return height;
  };
  return heights.reduce((tallest, _, top) => Math.max(tallest, heightFrom(top)), 0);
}

/**
 * The stack's text shrinks until the tallest stack fits, but no further than can be read.
 * @returns {boolean} Whether enough frames are in sight.
 */
function fitStack() {
  const stack = element("stack");
  stack.style.cssText = "";
  const margins = stack.matches(".deep") ? 4.1 : 2.4;
  for (let size = parseFloat(getComputedStyle(stack).fontSize); ; size = Math.max(leastSize(), size - rem() / 25)) {
    stack.style.fontSize = `${size}px`;
    const heights = frameHeights(Math.max(1, stack.clientWidth / size - margins));
    // The running frame and the one that has just returned to it are always in sight.
    const [whole, wanted, least] = [Infinity, FRAMES_IN_SIGHT, 2].map((most) => tallestStack(heights, most));
    askForRoom("stack", size * whole, least / 1.25);
    if (stack.clientHeight >= size * whole || size <= leastSize()) return stack.clientHeight >= size * wanted;
  }
}

function fitLists() {
  const lastLine = /** @type {HTMLElement | null} */ (element("code").lastElementChild);
  const canCodeGiveWay = isProgram && !element("tabs").checkVisibility();
  for (const [codeSize, codeLines, outputLines] of [[0.91, 9, 3], [0.8, 8, 2], [0.71, 7, 1]]) {
    element("code").style.setProperty("--size", `${codeSize}rem`);
    if (lastLine) askForRoom("code", lastLine.offsetTop + lastLine.offsetHeight, codeLines);
    if (!recording.rods) {
      element("output").textContent = recording.output.slice(0, 2000);
      element("scene-pane").style.cssText = "--most: 0px";
      askForRoom("output", element("output").scrollHeight, outputLines);
    }
    if (fitStack() || !canCodeGiveWay) return;
  }
}

/** @returns {number} The width in which no line of the code wraps, and no frame has more than two lines, in pixels. */
function widthForLists() {
  const lines = /** @type {HTMLElement[]} */ ([...element("code").children]);
  const code = lines.map((line) => (Number(line.style.getPropertyValue("--indent")) + (line.textContent ?? "").length + 6) * LETTER_WIDTH);
  const frames = recording.frames.map(([, , call, standing, variables]) => 3 + Math.max(textWidth(call), plain(standing).length * LETTER_WIDTH + textWidth(variables)));
  return 0.91 * rem() * [...code, ...frames].reduce((most, width) => Math.max(most, width), 0);
}

/** @param {number} share Of the page's width, for the stack and the code. The other panes get the rest. */
function placePanes(share) {
  element("page").style.setProperty("--side-share", `${100 * share}%`);
  placeDrawing();
  placeData();
  placeRods();
  // The data may have taken some of its room.
  placeDrawing();
  showTab();
  scaleData();
}

/** A program's stack and code take the width that they need, as far as the tree and the data can spare it. */
function shareWidth() {
  const comfortable = 0.91 * rem();
  const sizes = () => [...treeSizes(), dataTextSize()].map((size) => Math.min(size, comfortable));
  let [share, ...wider] = SIDE_SHARES;
  placePanes(share);
  const atFirst = sizes();
  const isAllWhole = Math.max(...treeSizes()) >= leastSize() && dataTextSize() > 0;
  if (!isProgram || recording.rods || recording.drawing || !isAllWhole || element("tabs").checkVisibility()) return;
  // A wording that was too small to read has nothing to lose.
  const isAsReadable = () => sizes().every((size, place) => atFirst[place] < leastSize() || size >= Math.max(leastSize(), 0.93 * atFirst[place]));
  const wanted = widthForLists();
  for (const next of wider) {
    if (element("side").clientWidth >= wanted) return;
    placePanes(next);
    if (!isAsReadable()) return placePanes(share);
    share = next;
  }
}

/** The tabs in the order in which they are wanted. What moves comes first. */
const wantedTabs = [recording.rods ? "scene" : recording.drawing ? "drawing" : "data", "stack"];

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
  shareWidth();
  fitLists();
  fitRods();
  fitTree();
}
