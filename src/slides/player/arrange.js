// Where the tree's boxes go, in ems. A tree that is too wide is shown one part at a time.
/* global calls, trunk, textWidth */
/* exported LINE, PADDING, partAround, wholeTree */

const LINE = 1.15;
const PADDING = 0.25;
const SIBLING_SPACING = 0.3;
/** Room for the depths at the side, and for the marks above and below. */
const AXIS = 2;
const EDGE_ROOM = 0.7;

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Box `x` is its middle, `y` its top.
 * @typedef {{boxes: Map<Call, Box>, width: number, height: number}} Part
 */

/**
 * Puts subtrees as close as their outlines allow, with each caller in the middle of its callees.
 * @param {Wording} wording
 * @param {Call} root
 * @param {number} bottom The last level to show.
 * @returns {Part}
 */
function arrange(wording, root, bottom) {
  /** @type {Map<Call, Box>} */
  const boxes = new Map();

  /**
   * Leaves each callee's `x` measured from its caller.
   * @param {Call} call
   * @returns {number[][]} The left and right end of each level, from the call's own.
   */
  function outline(call) {
    const lines = wording.lines[call.index] ?? [];
    const width = Math.max(0.5, ...lines.map(textWidth)) + 2 * PADDING;
    boxes.set(call, { x: 0, y: 0, width, height: lines.length * LINE + 2 * PADDING });
    const callees = call.level < bottom ? call.callees : [];
    /** @type {number[][]} */
    const below = [];
    const shifts = callees.map(outline).map((tree) => {
      const shift = Math.max(0, ...below.slice(0, tree.length).map(([, right], level) => right + SIBLING_SPACING - tree[level][0]));
      tree.forEach(([left, right], level) => (below[level] = [below[level]?.[0] ?? left + shift, right + shift]));
      return shift;
    });
    const middle = (shifts.at(-1) ?? 0) / 2;
    callees.forEach((callee, place) => (boxOf(callee).x = shifts[place] - middle));
    return [[-width / 2, width / 2], ...below.map((ends) => ends.map((end) => end - middle))];
  }
  const boxOf = (/** @type {Call} */ call) => /** @type {Box} */ (boxes.get(call));

  const ends = outline(root).flat();
  const [left, right] = [Math.min(...ends), Math.max(...ends)];
  const axis = [...boxes.keys()].some((call) => (call.depth ?? 0) > 99) ? 2 * AXIS : AXIS;
  /** @type {{height: number, spacing: number, y: number}[]} */
  const rows = [];
  boxes.forEach((box, call) => {
    const row = (rows[call.level - root.level] ??= { height: 0, spacing: 0.9, y: 0 });
    row.height = Math.max(row.height, box.height);
    // Levels whose edges run far lie further apart, to keep them steep.
    row.spacing = Math.max(row.spacing, Math.min(0.1 * Math.abs(box.x), 1.8));
    box.x += call === root ? axis - left : boxOf(/** @type {Call} */ (call.caller)).x;
  });
  let height = 0;
  rows.slice(root === trunk ? 1 : 0).forEach((row, place) => {
    row.y = height + (place === 0 ? EDGE_ROOM : row.spacing);
    height = row.y + row.height;
  });
  boxes.delete(trunk);
  boxes.forEach((box, call) => Object.assign(box, { y: rows[call.level - root.level].y, height: rows[call.level - root.level].height }));
  return { boxes, width: axis + right - left + SIBLING_SPACING, height: height + EDGE_ROOM };
}

/**
 * @param {Wording} wording
 * @returns {Part}
 */
function wholeTree(wording) {
  return arrange(wording, trunk, Infinity);
}

const lastLevel = Math.max(...calls.map((call) => call.level));

/**
 * The largest part that holds a call and fits a width. It reaches up first, and then down.
 * @param {Wording} wording
 * @param {Call} call
 * @param {number} width
 * @returns {Part}
 */
function partAround(wording, call, width) {
  const fits = (/** @type {Call} */ root, /** @type {number} */ bottom) => arrange(wording, root, bottom).width <= width;
  let [root, bottom] = [/** @type {Call} */ (call.caller), Math.max(call.level, 1)];
  while (root.caller && fits(root.caller, bottom)) root = root.caller;
  while (bottom < lastLevel && fits(root, bottom + 1)) bottom++;
  return arrange(wording, root, bottom);
}
