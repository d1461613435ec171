// Shows one recorded step in every pane. Nothing here solves the puzzle or lays out a figure.
"use strict";
/* exported recording, element, steps, show, zoomTree, treeCalls */

/**
 * The data that data.rs writes. Numbers are indices into its lists, apart from disks and lengths.
 * @typedef {object} Recording
 * @property {[text: string, rod: number | null][][]} labels
 * @property {[below: number | null, depth: number | null, label: number, resume: number][]} frames
 * @property {number[][][]} piles The disks on each rod, bottom first.
 * @property {string} output
 * @property {{top: (number | null)[], call: number[], story: number[][], counters: number[][], scene: number[],
 *   line: (number | null)[], moves: string[], calls: string[], time: number[]}} steps
 * @property {[start: number, end: number][]} lives The steps at which each call starts and ends.
 * @property {{names: string[], pitch: number, diskHeight: number} | null} rods
 * @property {"move" | "call"} beat
 */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {Recording} */
const recording = JSON.parse(element("recording").textContent ?? "");
const steps = recording.steps.top.map((top, index) => {
  const { call, story, counters, scene, line, moves, calls, time } = recording.steps;
  return {
    top, call: call[index], story: story[index], counters: counters[index], scene: scene[index],
    line: line[index], move: BigInt(moves[index]), started: BigInt(calls[index]), time: time[index],
  };
});
/** @typedef {(typeof steps)[number]} Step */

const treeCalls = [...element("tree").querySelectorAll(".call")];
const timelineCalls = [...element("timeline").querySelectorAll(".call")];
const treeSvg = /** @type {SVGSVGElement} */ (element("tree").querySelector("svg"));
/** The disks, as they are drawn at the start: largest first. */
const pieces = /** @type {SVGGElement[]} */ ([...element("rods").querySelectorAll(".piece")]);
const startRod = recording.piles[0]?.findIndex((pile) => pile.length > 0);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {string[]} */
const shownStates = [];
let shownStep = steps[0];
/** The tree is drawn at this scale, or larger if it then still fits. At first: just readable. */
let leastScale = fontSize() / 30;

element("stack").classList.toggle("deep", recording.frames.some(([, depth]) => (depth ?? 0) > 6));
element("counters").classList.toggle("long", recording.steps.calls[steps.length - 1].length > 7);
element("rods").hidden = !recording.rods;
element("output").hidden = !recording.output;
element("rods-pane").hidden = !recording.rods && !recording.output;
element("rods-title").textContent = recording.rods ? "Rods" : "Output";
element("code-pane").hidden = !element("code").firstChild;
element("timeline").classList.toggle("dense", timelineCalls.length > 127);
element("timeline").setAttribute("aria-valuemax", String(steps.length - 1));

/**
 * @param {number} index
 * @param {number} glideTime How many milliseconds a disk may take to reach its rod.
 */
function show(index, glideTime) {
  const step = steps[index];
  // Measuring comes before any change, so that the browser lays out the page only once.
  follow(step.call);
  element("happened").replaceChildren(...words(step.story[0]));
  element("upcoming").replaceChildren(...words(step.story[1]));
  showCalls(index);
  showRods(step, steps[Math.max(0, index - 1)], glideTime);
  element("output").textContent = recording.output.slice(0, step.scene);
  element("output").scrollTop = element("output").scrollHeight;
  [...element("code").children].forEach((line, number) => {
    line.ariaCurrent = number === step.line ? "step" : null;
    if (number === step.line) element("code").scrollTop += line.getBoundingClientRect().top - element("code").getBoundingClientRect().top - element("code").clientHeight / 2;
  });
  element("cursor").style.left = `${step.time * 100}%`;
  showStack(step);
  element("timeline").setAttribute("aria-valuenow", String(index));
  element("timeline").setAttribute("aria-valuetext", `step ${index}, ${element("moves").textContent}`);
  shownStep = step;
}

/**
 * @param {number} label
 * @returns {HTMLElement[]}
 */
function words(label) {
  return recording.labels[label].map(([text, rod]) => {
    return Object.assign(document.createElement("span"), { textContent: text, className: rod === null ? "" : `r${rod}` });
  });
}

/** @param {number} index */
function showCalls(index) {
  recording.lives.forEach(([start, end], call) => {
    const state = index < start ? "pending" : index < end ? "live" : "done";
    if (shownStates[call] === state) return;
    shownStates[call] = state;
    treeCalls[call].setAttribute("data-state", state);
    timelineCalls[call].setAttribute("data-state", state);
  });
}

/** @param {Step} step */
function showStack(step) {
  const items = [];
  for (let frame = step.top; frame !== null; frame = recording.frames[frame][0]) {
    const [, depth, label, resume] = recording.frames[frame];
    const [item, call, resumePoint] = ["li", "div", "div"].map((tag) => document.createElement(tag));
    call.append(...words(label));
    resumePoint.append(...words(resume));
    resumePoint.className = "resume";
    item.dataset.depth = String(depth ?? "");
    item.append(call, resumePoint);
    items.unshift(item);
  }
  ["moves", "calls", "depth"].forEach((id, row) => element(id).replaceChildren(...words(step.counters[row])));
  element("stack").replaceChildren(...items);
  element("stack").scrollTop = element("stack").scrollHeight;
}

/**
 * @param {Step} step
 * @param {Step} preceding The step before it in the run.
 * @param {number} glideTime
 */
function showRods(step, preceding, glideTime) {
  const { rods } = recording;
  if (!rods) return;
  const piles = recording.piles[step.scene];
  const described = piles.map((pile, rod) => `${rods.names[rod]}: ${pile.join(", ") || "empty"}`);
  element("rods").ariaLabel = `Disks, bottom first. ${described.join(". ")}.`;

  const movesApart = step.move - shownStep.move;
  const glides = (movesApart === 1n || movesApart === -1n) && !reducedMotion.matches;
  const [before, after, beforeEvent] = [shownStep, step, preceding].map(places);
  pieces.forEach((piece, index) => {
    const [from, to] = [before[index], after[index]];
    const at = (/** @type {{rod: number, level: number}} */ { rod, level }) =>
      `translate(${(rod - startRod) * rods.pitch}px, ${(index - level) * rods.diskHeight}px)`;
    piece.classList.toggle("moved", beforeEvent[index].rod !== to.rod);
    piece.style.transform = at(to);
    // A glide may go on through calls and returns, but not through another move.
    if (movesApart !== 0n) piece.getAnimations().forEach((animation) => animation.cancel());
    if (glides && from.rod !== to.rod) {
      const level = pieces.length + 0.5;
      const path = [from, { rod: from.rod, level }, { rod: to.rod, level }, to];
      piece.animate({ transform: path.map(at) }, { duration: glideTime, easing: "ease-in-out" });
    }
  });
}

/**
 * @param {Step} step
 * @returns {{rod: number, level: number}[]} Where each of the pieces lies.
 */
function places(step) {
  const piles = recording.piles[step.scene];
  const found = piles.flatMap((pile, rod) => pile.map((disk, level) => ({ disk, rod, level })));
  return found.sort((one, other) => other.disk - one.disk);
}

/**
 * Scrolls the tree, and only the tree, if a call is out of sight.
 * @param {number} call
 */
function follow(call) {
  const pane = element("tree").getBoundingClientRect();
  const node = /** @type {Element} */ (treeCalls[call].querySelector("rect")).getBoundingClientRect();
  const margin = node.height / 3;
  if (node.left < pane.left + margin || node.right > pane.right - margin) {
    element("tree").scrollLeft += (node.left + node.right - pane.left - pane.right) / 2;
  }
  if (node.top < pane.top + margin || node.bottom > pane.bottom - margin) {
    element("tree").scrollTop += (node.top + node.bottom - pane.top - pane.bottom) / 2;
  }
}

/** @returns {number} */
function fontSize() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize);
}

/** @returns {number} */
function treeScale() {
  const { width, height } = treeSvg.viewBox.baseVal;
  const pane = element("tree").getBoundingClientRect();
  const fitting = Math.min((pane.width - 2) / width, (pane.height - 2) / height, fontSize() / 10);
  return Math.max(fitting, leastScale);
}

/** @param {number} factor 0 fits the whole tree. */
function zoomTree(factor) {
  leastScale = Math.min(treeScale() * factor, fontSize() / 4);
  sizeTree();
}

function sizeTree() {
  const scale = treeScale();
  treeSvg.style.width = `${treeSvg.viewBox.baseVal.width * scale}px`;
  treeSvg.style.height = `${treeSvg.viewBox.baseVal.height * scale}px`;
  follow(shownStep.call);
}

new ResizeObserver(sizeTree).observe(element("tree-pane"));
sizeTree();
