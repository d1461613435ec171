// Where the player is, by calls or by lines, and where each kind of step leads from there.
/* global recording, steps, lineSteps, calls, furthestStep */
/* exported current, shownStep, level, setLevel, travelTo, positionOf, linesSinceCall, stepOver, stepOut, nextVisit */

/** The last step by calls that has been taken. */
let current = 0;
/** The steps that the reader goes through, and the index among them of the one that is shown. */
const level = { steps, position: 0 };
/** @type {number[]} For each step by calls, the index of the same step by lines. */
const firstLines = [];
lineSteps.forEach(({ index }, position) => (firstLines[index] ??= position));

/** @returns {Step} */
function shownStep() {
  return level.steps[level.position];
}

/**
 * @param {number} index Of a step by calls.
 * @returns {number} Its position at this level.
 */
function positionOf(index) {
  return level.steps === steps ? index : (firstLines[Math.max(0, index)] ?? lineSteps.length);
}

/** @param {boolean} isByLines */
function setLevel(isByLines) {
  level.steps = isByLines && lineSteps.length > 0 ? lineSteps : steps;
  level.position = positionOf(current);
}

/** @param {number} position A question is asked before the lines that lead to its call or return, which would give it away. */
function travelTo(position) {
  const furthest = furthestStep();
  const last = furthest < steps.length - 1 ? positionOf(furthest) : level.steps.length - 1;
  level.position = Math.max(0, Math.min(position, last));
  current = shownStep().index;
}

/** @returns {number | null} It is null by calls. */
function linesSinceCall() {
  return level.steps === steps ? null : level.position - firstLines[current];
}

/**
 * @param {Step} step
 * @returns {number}
 */
function depthOf({ top }) {
  return top === null ? 0 : (recording.frames[top][1] ?? Infinity);
}

/**
 * @param {number} depth
 * @returns {number} The next position by lines at which the stack is no deeper.
 */
function nextWithin(depth) {
  const found = lineSteps.findIndex((step, position) => position > level.position && depthOf(step) <= depth);
  return found < 0 ? lineSteps.length : found;
}

/** @returns {number} The position at which the next call has ended. */
function stepOver() {
  if (level.steps === lineSteps) return nextWithin(depthOf(shownStep()));
  return calls.find(({ start }) => start === current + 1)?.end ?? current + 1;
}

/** @returns {number} The position at which the running call has ended. */
function stepOut() {
  if (level.steps === lineSteps && shownStep().top !== null) return nextWithin(depthOf(shownStep()) - 1);
  return calls.findLast(({ start, end }) => start <= current && current < end)?.end ?? level.position;
}

/**
 * @param {number} line Its index in the code.
 * @returns {number} The position by lines of its next visit, or else of its first; −1 if it has none.
 */
function nextVisit(line) {
  const here = level.steps === steps ? firstLines[current] : level.position;
  const visits = [...lineSteps.keys()].filter((it) => recording.lines.startsAVisit[it] && lineSteps[it].line === line);
  return visits.find((position) => position > here) ?? visits[0] ?? -1;
}
