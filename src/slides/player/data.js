// The data pane. Rust has laid out every step, so this only finds room for it, and adds and removes shapes.
/* global recording, element, rem, leastSize, barHeight, treeSize, EM, makeShape */
/* exported placeData, scaleData, dataTextSize, showData, followData */

/** The data takes at most this share of the height, or of the width, that it has together with the tree. */
const MOST_DATA_SHARE = { height: 0.56, width: 0.68 };
const dataSvg = /** @type {SVGSVGElement} */ (element("data").firstElementChild);
/** @type {Set<number>} The shapes of the step that is shown. */
const shownShapes = new Set();
/** @type {SVGElement[]} */
const madeShapes = [];
let stepOfData = -1;
let dataScale = 1;

element("data-pane").hidden = element("data-tab").hidden = !recording.pictures;

/** @param {Step} step */
function showData(step) {
  const { pictures } = recording;
  if (!pictures) return;
  // Going back over a step toggles the same shapes as going forward.
  const passed = pictures.toggles.slice(Math.min(stepOfData, step.place) + 1, Math.max(stepOfData, step.place) + 1);
  passed.flat().forEach((shape) => shownShapes.delete(shape) || shownShapes.add(shape));
  stepOfData = step.place;

  // Within a layer they go in the order in which they are read.
  const rank = (/** @type {number} */ shape) => {
    const [style, [x, y]] = pictures.shapes[shape];
    return (pictures.styles[style].layer * 1e5 + y) * 1e5 + x;
  };
  const ordered = [...shownShapes].sort((one, other) => rank(one) - rank(other));
  const wanted = ordered.map((shape) => (madeShapes[shape] ??= makeShape(pictures, shape)));
  wanted.filter((shape) => shape.textContent?.includes("…")).forEach((shape) => shape.classList.add("opens"));
  const kept = new Set(/** @type {Element[]} */ (wanted));
  [...dataSvg.children].filter((shape) => !kept.has(shape)).forEach((shape) => shape.remove());
  let next = dataSvg.firstChild;
  for (const shape of wanted) {
    if (shape === next) next = shape.nextSibling;
    else dataSvg.insertBefore(shape, next);
  }
}

/** @param {Step} step Its focus is scrolled into sight. */
function followData(step) {
  const { pictures } = recording;
  if (!pictures) return;
  const pane = element("data");
  for (const box of pictures.focus[step.place]) {
    const [x, y, width, height] = box.map((length) => (length * dataScale) / pictures.unitsPerPixel);
    pane.scrollLeft = scrolledTo(x, width, pane.scrollLeft, pane.clientWidth);
    pane.scrollTop = scrolledTo(y, height, pane.scrollTop, pane.clientHeight);
  }
}

/**
 * @param {number} start Of a part, along one direction.
 * @param {number} length
 * @param {number} scrolled
 * @param {number} room
 * @returns {number} The nearest scroll position that shows the part, with a margin if there is room for one.
 */
function scrolledTo(start, length, scrolled, room) {
  const margin = Math.max(0, Math.min(2 * rem(), (room - length) / 2));
  return Math.min(start - margin, Math.max(scrolled, start + length + margin - room));
}

/**
 * @param {number[]} size The data's own, in pixels.
 * @returns {{place: string, room: number}} The place that leaves the smaller of the tree and the data largest.
 */
function bestPlace([width, height]) {
  const tree = element("tree-pane").getBoundingClientRect();
  const [bar, spacing, least] = [barHeight(), 0.8 * rem(), leastSize() / EM];
  const [isSmall, isUpright] = [element("tabs").checkVisibility(), innerWidth <= (8 / 7) * innerHeight];
  if (isSmall && (isUpright || innerHeight < 440)) return { place: "tab", room: 0 };
  const options = [1.15, 1, 0.9, 0.8, 0].flatMap((share) => {
    const scale = Math.max(least, (share * rem()) / EM);
    const rowWidth = isSmall ? element("page").clientWidth - 2 * spacing : tree.width;
    const row = Math.min(Math.min(scale, Math.max(least, rowWidth / width)) * height + bar, MOST_DATA_SHARE.height * tree.height);
    const column = Math.min(Math.max(scale * width + 2, 6 * rem()), MOST_DATA_SHARE.width * tree.width);
    const under = {
      place: isUpright ? "between" : isSmall ? "across" : "below",
      room: row,
      data: EM * Math.min(rowWidth / width, (row - bar) / height),
      tree: treeSize(tree.width, tree.height - row),
    };
    const beside = {
      place: "beside",
      room: column,
      data: EM * Math.min(column / width, (tree.height - bar) / height),
      tree: treeSize(tree.width - column - spacing, tree.height),
    };
    return isSmall || isUpright ? [under] : [under, beside];
  });
  // A tree can be followed in part, so data that fits whole comes first.
  const merit = (/** @type {(typeof options)[number]} */ it) => (it.data < leastSize() - 0.01 ? it.data / 100 : Math.min(it.data, it.tree) + it.data / 1000);
  return options.reduce((best, option) => (merit(option) > merit(best) ? option : best));
}

function placeData() {
  const page = element("page");
  if (!recording.pictures || page.dataset.solo) return;
  // The tree then has all the room that the two can share.
  page.dataset.place = "tab";
  const { place, room } = bestPlace(recording.pictures.size);
  page.dataset.place = place;
  page.style.setProperty("--data-room", `${Math.ceil(room)}px`);
}

/** @returns {number} In pixels. It is 0 if the data is not whole, and infinite if there is none. */
function dataTextSize() {
  const pane = element("data");
  if (!recording.pictures) return Infinity;
  return pane.scrollWidth > pane.clientWidth + 1 || pane.scrollHeight > pane.clientHeight + 1 ? 0 : dataScale * EM;
}

/** Its text is never smaller than can be read. If it does not fit then, it scrolls. */
function scaleData() {
  if (!recording.pictures) return;
  const [page, pane, [width, height]] = [element("page"), element("data"), recording.pictures.size];
  dataSvg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  const most = ((page.dataset.solo ? 2.5 : 1.3) * rem()) / EM;
  const room = pane.getBoundingClientRect();
  dataScale = Math.max(leastSize() / EM, Math.min(room.width / width, room.height / height, most) - 0.001);
  dataSvg.style.cssText = `width: ${width * dataScale}px; height: ${height * dataScale}px`;
}
