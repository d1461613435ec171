// The drawing pane. Rust has laid out the finished drawing, so this only shows and hides its parts.
/* global recording, calls, element, rem, barHeight, treeSize, leastSize, makeShape */
/* exported placeDrawing, showDrawing, callThatDrew */

/** A click may miss a thin line by so many pixels. */
const REACHES = [0, 3, 6, 10];
const drawingSvg = /** @type {SVGSVGElement} */ (element("drawing").firstElementChild);
const [haloGroup, turtleGroup] = [0, 1].map(() => document.createElementNS("http://www.w3.org/2000/svg", "g"));
/** @type {SVGElement[][]} The elements of each shape, in the order of drawing. */
const strokes = [];
/** @type {Map<Element, {shape: number, layer: number}>} */
const strokePlaces = new Map();
let shapesDrawn = 0;

element("drawing-pane").hidden = element("drawing-tab").hidden = !recording.drawing;
document.querySelectorAll(".of-drawing").forEach((help) => help.toggleAttribute("hidden", !recording.drawing));
if (recording.drawing) makeDrawing(recording.drawing);

/** @param {Shapes & Drawing} drawing */
function makeDrawing(drawing) {
  drawingSvg.setAttribute("viewBox", `-1 -1 ${drawing.size[0] + 2} ${drawing.size[1] + 2}`);
  drawingSvg.append(makeShape(drawing, 0));
  drawing.order.forEach((shape, layer) => {
    const stroke = drawingSvg.appendChild(makeShape(drawing, 2 + layer));
    stroke.classList.add("stroke", "to-come");
    (strokes[shape] ??= []).push(stroke);
    strokePlaces.set(stroke, { shape, layer });
  });
  haloGroup.id = "halos";
  turtleGroup.id = "turtles";
  drawingSvg.append(turtleGroup);
}

/** @param {Step} step */
function showDrawing(step) {
  const { drawing } = recording;
  if (!drawing) return;
  const [drawn, [first, end], turtles] = drawing.steps[step.place];
  const changed = strokes.slice(Math.min(shapesDrawn, drawn), Math.max(shapesDrawn, drawn)).flat();
  changed.forEach((stroke) => stroke.classList.toggle("to-come", drawn < shapesDrawn));
  shapesDrawn = drawn;
  showHalos(strokes.slice(first, end).flat(), drawing);
  turtleGroup.replaceChildren(...turtles.map((units) => {
    const [turtle, [x, y, heading]] = [makeShape(drawing, 1), units.map((it) => it / drawing.unitsPerPixel)];
    turtle.setAttribute("transform", `translate(${x} ${y}) rotate(${-heading})`);
    return turtle;
  }));
  element("drawing").ariaLabel = `The drawing, with ${drawn} of its shapes drawn so far`;
}

/**
 * The halos lie just under the lowest of the strokes.
 * @param {SVGElement[]} running
 * @param {Drawing} drawing
 */
function showHalos(running, { halo: [css, width] }) {
  haloGroup.replaceChildren();
  for (const stroke of running) {
    const halo = haloGroup.appendChild(/** @type {SVGElement} */ (stroke.cloneNode(true)));
    halo.removeAttribute("class");
    halo.style.cssText += `${css}; stroke-width: ${(parseFloat(stroke.style.strokeWidth) || 0) + width}`;
  }
  const layerOf = (/** @type {Element} */ stroke) => strokePlaces.get(stroke)?.layer ?? 0;
  if (running.length > 0) running.reduce((lowest, it) => (layerOf(it) < layerOf(lowest) ? it : lowest)).before(haloGroup);
}

/**
 * @param {MouseEvent} click
 * @returns {Call | null | undefined} It is null for a stroke that no call drew, and undefined where there is no stroke.
 */
function callThatDrew({ clientX, clientY }) {
  const directions = [0, 1, 2, 3, 4, 5, 6, 7].map((eighths) => (eighths * Math.PI) / 4);
  for (const reach of REACHES) {
    for (const angle of reach === 0 ? [0] : directions) {
      const found = document.elementFromPoint(clientX + reach * Math.cos(angle), clientY + reach * Math.sin(angle));
      const shape = found ? strokePlaces.get(found)?.shape : undefined;
      if (shape === undefined) continue;
      // Callees start after their callers, so the last call that has the shape is the innermost.
      return calls[recording.calls.shapes.findLastIndex(([first, end]) => first <= shape && shape < end)] ?? null;
    }
  }
  return undefined;
}

/** It shares the tree's room, below it or beside it. On a small screen it has a tab. */
function placeDrawing() {
  if (!recording.drawing) return;
  const [stage, pane, [width, height]] = [element("stage"), element("drawing-pane"), recording.drawing.size];
  const hasATab = !element("page").dataset.solo && element("tabs").checkVisibility();
  const parent = hasATab ? element("side") : stage;
  if (pane.parentElement !== parent) parent.append(pane);
  const room = stage.getBoundingClientRect();
  const below = Math.min(room.width / width, (room.height / 2 - barHeight()) / height);
  const beside = Math.min(room.width / 2 / width, (room.height - barHeight()) / height);
  // A tree that can no longer be seen whole counts for less.
  const merit = (/** @type {number} */ scale, /** @type {number} */ tree) => scale * (tree >= leastSize() ? 1 : 0.7);
  const isBelow =
    merit(below, treeSize(room.width, room.height - below * height - barHeight())) >=
    merit(beside, treeSize(room.width - beside * width - rem(), room.height));
  stage.style.flexDirection = isBelow ? "column" : "row";
  pane.style.setProperty("--drawing-room", `${isBelow ? below * height + barHeight() : Math.max(beside * width, 6 * rem())}px`);
}
