// The tree pane: which part is drawn and how large, and the overview of the whole.
/* global recording, steps, calls, trunk, element, words, plain, stateOf, isPredicting, rem, leastSize */
/* global LINE, PADDING, partAround, wholeTree */
/* exported EM, barHeight, treeSize, treeSizes, fitTree, showTree, zoomTree, panTree, toggleWholeTree, callAt */

/** The drawing's units in an em. Browsers space tiny text badly, however much it is enlarged. */
const EM = 16;
/** In ems: enough to follow a part of a tree. */
const [LEAST_TREE_WIDTH, LEAST_TREE_HEIGHT] = [24, 18];
const [treeSvg, overviewSvg] = ["tree", "overview"].map((id) => /** @type {SVGSVGElement} */ (element(id).firstElementChild));
const wholeTrees = recording.wordings.map(wholeTree);

/** In ems: the width in which every box can be seen whole, in the wording that needs least. */
const widthOfABox = Math.min(...wholeTrees.map(widestBox));

const view = {
  wording: recording.wordings[0],
  whole: wholeTrees[0],
  part: wholeTrees[0],
  /** @type {Map<Call, SVGElement>} */
  groups: new Map(),
  step: steps[0],
  /** The size of text in pixels, before it is zoomed. */
  size: 16,
  zoom: 1,
  /** The pane's size in pixels, and its middle in the part. */
  pane: { width: 0, height: 0 },
  middle: { x: 0, y: 0 },
};

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes Numbers are in ems.
 * @param {(Element | string)[]} children
 * @returns {SVGElement}
 */
function shape(tag, attributes = {}, children = []) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, typeof value === "number" ? String(value * EM) : value));
  made.append(...children);
  return made;
}

/**
 * @param {Part} tree
 * @returns {number} In ems, with a margin.
 */
function widestBox(tree) {
  return Math.max(...[...tree.boxes.values()].map((box) => box.width)) + 1;
}

/** @returns {number} The height of a pane's heading, in pixels. */
function barHeight() {
  return /** @type {HTMLElement} */ (element("tree-title").parentElement).offsetHeight + 2;
}

/**
 * A tree that is too large is followed in part, which counts as a little less than the least size.
 * @param {number} across
 * @param {number} down
 * @returns {number} How large its text could be in a pane of this size, in pixels.
 */
function treeSize(across, down) {
  const height = down - 2 * barHeight();
  const inPart = Math.min(across / Math.max(LEAST_TREE_WIDTH, widthOfABox), height / LEAST_TREE_HEIGHT, leastSize() - 0.2);
  return Math.max(inPart, ...wholeTrees.map((whole) => Math.min(across / whole.width, height / whole.height)));
}

/** @returns {number[]} For each wording, how large the text of the whole tree can be in its pane, in pixels. */
function treeSizes() {
  const { width, height } = element("tree-room").getBoundingClientRect();
  return wholeTrees.map((tree) => Math.min(width / tree.width, height / tree.height, 1.5 * rem()));
}

/** Takes the fullest wording that is large enough, and follows the run if none fits at all. */
function fitTree() {
  const [{ width }, sizes] = [element("tree-room").getBoundingClientRect(), treeSizes()];
  if (width === 0) return;
  const comfortable = Math.max(leastSize(), 0.91 * rem());
  const best = Math.max(...sizes);
  const largeEnough = sizes.findIndex((size) => size >= comfortable || (size >= 0.9 * best && size >= Math.min(best, leastSize())));
  const chosen = width / widestBox(wholeTrees[largeEnough]) >= leastSize() ? largeEnough : wholeTrees.findIndex((tree) => widestBox(tree) === widthOfABox);
  [view.wording, view.whole] = [recording.wordings[chosen], wholeTrees[chosen]];
  view.size = sizes[chosen] >= leastSize() ? sizes[chosen] : Math.max(leastSize(), Math.min(comfortable, width / widestBox(view.whole)));
  element("key").replaceChildren(...words(recording.wordings.at(-1)?.key ?? 0));
  element("key").style.visibility = plain(view.wording.key) ? "" : "hidden";
  element("overview").hidden = sizes[chosen] >= view.size * view.zoom;
  view.pane = element("tree").getBoundingClientRect();
  drawOverview();
  drawPart();
  showTree(view.step);
}

function drawPart() {
  const width = view.pane.width / (view.size * Math.min(view.zoom, 1));
  view.part = view.whole.width <= width + 0.01 ? view.whole : partAround(view.wording, calls[view.step.call], width);
  view.middle = { x: view.part.width / 2, y: 0 };
  view.groups = new Map([...view.part.boxes].map(([call, box]) => [call, drawCall(call, box)]));
  const rows = new Map([...view.part.boxes].filter(([call]) => call.depth).map(([call, box]) => [box.y + box.height / 2, call.depth]));
  const depths = [...rows].map(([y, depth]) => shape("text", { class: "muted", x: 0.2, y: y + 0.35 }, [String(depth)]));
  treeSvg.replaceChildren(...depths, ...view.groups.values());
  element("overview-part").setAttribute("d", edgesOf([...view.part.boxes.keys()].slice(1)));
}

/**
 * @param {Call} call
 * @param {Box} box
 * @returns {SVGElement}
 */
function drawCall(call, { x, y, width, height }) {
  const [lines, waiting] = [view.wording.lines[call.index], view.wording.outcomeLines[call.index]];
  const firstBaseline = y + (height - lines.length * LINE) / 2 + LINE - PADDING;
  const texts = lines.map((line, row) => {
    const kind = row < lines.length - waiting ? "middle" : "middle outcome";
    return shape("text", { class: kind, x, y: firstBaseline + row * LINE }, words(line, () => shape("tspan")));
  });
  const caller = call.caller && view.part.boxes.get(call.caller);
  const edge = { class: "edge", x1: caller?.x ?? x, y1: caller ? caller.y + caller.height : 0, x2: x, y2: y };
  const hidesCalls = call.look.includes("folded") || call.callees.some((callee) => !view.part.boxes.has(callee));
  return shape("g", { class: `call ${call.look}`, "data-call": String(call.index) }, [
    shape("title", {}, [plain(call.names[0])]),
    ...(call.caller === trunk ? [] : [shape("line", edge)]),
    shape("rect", { x: x - width / 2, y, width, height, rx: 0.35 }),
    ...texts,
    ...(hidesCalls ? [shape("path", { class: "mark", d: `M${x * EM} ${(y + height) * EM}l11 8h-22z` })] : []),
  ]);
}

function drawOverview() {
  overviewSvg.setAttribute("viewBox", `0 0 ${view.whole.width} ${view.whole.height}`);
  element("overview-all").setAttribute("d", edgesOf(calls));
}

/**
 * @param {Call} call
 * @returns {string} Its middle in the whole tree.
 */
function placeOf(call) {
  const { x, y, height } = /** @type {Box} */ (view.whole.boxes.get(call));
  return `${x.toFixed(2)} ${(y + height / 2).toFixed(2)}`;
}

/**
 * @param {Call[]} callees
 * @returns {string} A path with a line from each to its caller.
 */
function edgesOf(callees) {
  return callees.map((call) => `M${placeOf(call.caller && call.level > 0 ? call.caller : call)}L${placeOf(call)}`).join("");
}

/** @param {Step} step */
function showTree(step) {
  view.step = step;
  const current = calls[step.call];
  if (view.pane.width === 0) return;
  if (!view.groups.has(current)) drawPart();
  view.groups.forEach((group, call) => {
    // A fold has only one step, and is marked in it.
    const state = call === current && call.start === step.index ? "live" : stateOf(call, step);
    if (group.dataset.state !== state) group.dataset.state = state;
    if (state === "pending" && isPredicting()) group.remove();
    else if (!group.isConnected) treeSvg.append(group);
    group.classList.toggle("ended", step.index >= call.end);
    group.classList.toggle("current", call === current);
  });
  const path = [];
  for (let call = current; call.caller; call = call.caller) path.push(call);
  element("overview-path").setAttribute("d", edgesOf(path));
  element("overview-now").setAttribute("d", `M${placeOf(current)}h0.01`);
  follow(/** @type {Box} */ (view.part.boxes.get(current)));
}

/** @param {Box} box Is brought to the middle, in each direction in which it is out of sight. */
function follow(box) {
  const [size, y] = [view.size * view.zoom, box.y + box.height / 2];
  const isOut = (/** @type {number} */ distance, /** @type {number} */ length, /** @type {number} */ room) =>
    Math.abs(distance) + length / 2 + 0.5 > room / size / 2;
  panTree(0, 0);
  if (isOut(box.x - view.middle.x, box.width, view.pane.width)) view.middle.x = box.x;
  if (isOut(y - view.middle.y, box.height, view.pane.height)) view.middle.y = y;
  panTree(0, 0);
}

/**
 * @param {number} right In pixels.
 * @param {number} down
 */
function panTree(right, down) {
  const size = view.size * view.zoom;
  const [width, height] = [view.pane.width / size, view.pane.height / size];
  const within = (/** @type {number} */ middle, /** @type {number} */ seen, /** @type {number} */ all) =>
    seen >= all ? all / 2 : Math.max(seen / 2, Math.min(middle, all - seen / 2));
  view.middle = { x: within(view.middle.x + right / size, width, view.part.width), y: within(view.middle.y + down / size, height, view.part.height) };
  const box = [view.middle.x - width / 2, view.middle.y - height / 2, width, height].map((length) => length * EM).join(" ");
  if (treeSvg.getAttribute("viewBox") !== box) treeSvg.setAttribute("viewBox", box);
}

/** @param {number} factor */
function zoomTree(factor) {
  view.zoom = Math.max(leastSize() / 2 / view.size, Math.min(view.zoom * factor, (4 * rem()) / view.size));
  element("tree-room").classList.remove("whole");
  fitTree();
}

/** Undoes a zoom. Without one, a tree that does not fit is shown whole, as lines alone. */
function toggleWholeTree() {
  const room = element("tree-room").classList;
  room.toggle("whole", view.zoom === 1 && !element("overview").hidden && !room.contains("whole"));
  view.zoom = 1;
  fitTree();
}

/**
 * @param {MouseEvent} click In the overview.
 * @returns {Call} The nearest.
 */
function callAt({ clientX, clientY }) {
  const { left, top, width, height } = overviewSvg.getBoundingClientRect();
  const distances = [...view.whole.boxes.values()].map((box) =>
    Math.hypot(left + (box.x / view.whole.width) * width - clientX, top + ((box.y + box.height / 2) / view.whole.height) * height - clientY));
  return calls[distances.indexOf(Math.min(...distances))];
}
