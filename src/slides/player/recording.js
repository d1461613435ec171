// The run that Rust has recorded, and its words as elements. Nothing in the player runs a recursion.
"use strict";
/* exported recording, steps, lineSteps, allSteps, calls, trunk, element, isInNotes, words, plain, inFull, textWidth, stateOf, isPredicting, rem, leastSize */

/**
 * The data that data.rs writes. Numbers are indices into its lists, apart from disks and lengths.
 * @typedef {object} Recording
 * @property {[text: string, accent: number | null][][]} labels
 * @property {[below: number | null, depth: number | null, label: number, standing: number, variables: number, soFar: number, inFull: number[]][]} frames
 * @property {(Shapes & Pictures) | null} pictures
 * @property {(Shapes & Drawing) | null} drawing
 * @property {[prompt: number, fields: [name: string, answer: string][]][]} questions
 * @property {[shown: number, whole: number][][]} cutTexts The texts that a step shortens.
 * @property {number} lastingCutTexts Those in the title, the notes and the code.
 * @property {number[][][]} piles The disks on each rod, bottom first.
 * @property {string} output
 * @property {{top: (number | null)[], leaving: (number | null)[], question: (number | null)[], cutTexts: number[], file: number[],
 *   call: number[], story: number[][], counters: number[][], scene: number[],
 *   line: (number | null)[], functionLine: number[], moves: string[], calls: string[], time: number[]}} steps
 * @property {{moment: number[], startsAVisit: boolean[]}} lines For the steps by lines, which come last.
 * @property {{level: number[], depth: (number | null)[], life: number[][], names: number[][], data: number[][][], look: string[], shapes: number[][]}} calls
 * @property {Wording[]} wordings The ways to word the tree's boxes, the fullest first.
 * @property {{names: string[], pitch: number, diskHeight: number, extent: number[]} | null} rods
 * @property {"move" | "call"} timeUnit
 */

/**
 * @typedef {object} Shapes
 * @property {number[]} size In pixels.
 * @property {number} unitsPerPixel For all other lengths.
 * @property {{tag: string, layer: number, css: string}[]} styles
 * @property {[style: number, lengths: number[], text: string | null][]} shapes
 */

/**
 * @typedef {object} Drawing What the program draws, as drawing.rs writes it.
 * @property {number[]} order For each shape after the background and the turtle, its place in the order of drawing.
 * @property {[css: string, width: number]} halo
 * @property {[drawn: number, running: number[], turtles: number[][]][]} steps
 */

/**
 * @typedef {object} Pictures The data at each step, as pictures.rs writes it.
 * @property {number[][]} toggles For each step, the shapes that come or go.
 * @property {number[][][]} focus For each step, the boxes to keep in sight. The last matters most.
 */

/**
 * @typedef {object} Wording
 * @property {number[][]} lines For each call.
 * @property {number[]} outcomeLines How many of its last lines wait until it is done.
 * @property {number} key How to read a box.
 */

/**
 * @typedef {object} Call
 * @property {number} index
 * @property {number} level
 * @property {number | null} depth Omitted calls have none.
 * @property {number} start The step at which it starts.
 * @property {number} end
 * @property {number[]} names In full: before it is done, and after.
 * @property {number[][]} data What its box says of data, in full: as it starts, and once it is done.
 * @property {string} look Its classes.
 * @property {Call | null} caller
 * @property {Call[]} callees
 */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** In a frame, the scrolling and its keys belong to the page around it. */
const isInNotes = self !== top;
document.documentElement.classList.toggle("in-notes", isInNotes);

/** @type {Recording} */
const recording = JSON.parse(element("recording").textContent ?? "");
const firstLineStep = recording.steps.top.length - recording.lines.moment.length;
/** A step by lines has the `index` of the last step by calls, and so its place in the tree and on the timeline. */
const allSteps = recording.steps.top.map((top, place) => {
  const { leaving, question, cutTexts, file, call, story, counters, scene, line, functionLine, moves, calls, time } = recording.steps;
  const index = recording.lines.moment[place - firstLineStep] ?? place;
  return {
    index, place, top, leaving: leaving[place], question: question[place], cutTexts: recording.cutTexts[cutTexts[place]], file: file[place],
    call: call[index], story: story[place], counters: counters[place], scene: scene[place],
    line: line[place], functionLine: functionLine[place],
    move: BigInt(moves[place]), started: BigInt(calls[place]), time: time[index],
  };
});
const [steps, lineSteps] = [allSteps.slice(0, firstLineStep), allSteps.slice(firstLineStep)];
/** @typedef {(typeof steps)[number]} Step */

/**
 * The unseen caller of the root calls.
 * @type {Call}
 */
const trunk = { index: -1, level: -1, depth: null, start: 0, end: 0, names: [], data: [], look: "", caller: null, callees: [] };
const calls = (() => {
  const { level, depth, life, names, data, look } = recording.calls;
  const path = [trunk];
  return life.map(([start, end], index) => {
    const caller = path[level[index]];
    /** @type {Call} */
    const call = { index, level: level[index], depth: depth[index], start, end, names: names[index], data: data[index], look: look[index], caller, callees: [] };
    caller.callees.push(call);
    return (path[call.level + 1] = call);
  });
})();

/**
 * @param {Call} call
 * @param {Step} step
 * @returns {"pending" | "live" | "done"}
 */
function stateOf(call, step) {
  return step.index < call.start ? "pending" : step.index < call.end ? "live" : "done";
}

/**
 * @param {number} label
 * @param {() => Element} span
 * @returns {Element[]}
 */
function words(label, span = () => document.createElement("span")) {
  return recording.labels[label].map(([text, accent]) => {
    const part = Object.assign(span(), { textContent: text });
    if (accent !== null) part.classList.add(`r${accent}`);
    return part;
  });
}

/**
 * @param {number} label
 * @returns {string}
 */
function plain(label) {
  return recording.labels[label].map(([text]) => text).join("");
}

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
ruler.font = `100px ${getComputedStyle(document.body).fontFamily}`;
/** @type {number[]} */
const knownWidths = [];

/**
 * @param {number} label
 * @returns {number} In ems.
 */
function textWidth(label) {
  return (knownWidths[label] ??= ruler.measureText(plain(label)).width / 100);
}

/**
 * @param {string} text Some of what the step shows.
 * @param {Step} step
 * @returns {string[]} The text with its shortened parts in full, or else each value that it may stand for.
 */
function inFull(text, step) {
  const cut = [...step.cutTexts, ...recording.cutTexts[recording.lastingCutTexts]].map((pair) => pair.map(plain));
  // A sentence may hold a value that a picture shortens too.
  cut.sort(([one], [other]) => other.length - one.length);
  const following = new Set();
  for (const [shown, whole] of cut) {
    const isAmbiguous = cut.some(([other, itsWhole]) => other === shown && itsWhole !== whole);
    if (text.includes(shown) && !isAmbiguous) text = text.replaceAll(shown, () => whole);
    else if (text.includes(shown)) following.add(whole);
  }
  // A picture breaks a long line, and so the text may be only the end of what is shortened.
  if (text.includes("…") && following.size === 0) cut.filter(([shown]) => shown.endsWith(text)).forEach(([, whole]) => following.add(whole));
  return following.size > 0 ? [...following] : [text];
}

/** @returns {boolean} Whether all that is still to come must be hidden. */
function isPredicting() {
  return element("page").matches(".predicting");
}

/** @returns {number} The unit that grows with the window, in pixels. */
function rem() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize);
}

/** @returns {number} The size below which no pane shrinks its text, in pixels. */
function leastSize() {
  return Math.max(14.1, 0.71 * rem());
}
