// Moves the disks in the picture that Rust drew of the start.
/* global recording, steps, element, rem, leastSize, barHeight, treeSize */
/* exported placeRods, fitRods, showRods */

/** The disks, as they are drawn at the start: largest first. */
const pieces = /** @type {SVGGElement[]} */ ([...element("rods").querySelectorAll(".piece")]);
const startRod = recording.piles[0]?.findIndex((pile) => pile.length > 0);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let stepOfRods = steps[0];
/** The distance from one rod to the next, once they are spread over their pane. */
let rodPitch = recording.rods?.pitch ?? 0;
/** How high a disk is lifted on its way, in disks. */
let liftLevel = pieces.length;
/** A taller tower would take too much of the page if its disks kept their numbers. */
const MOST_NUMBERED_DISKS = 6;

// Outlines would cover disks that are thinner than they are.
element("rods").classList.toggle("dense", (recording.rods?.diskHeight ?? 0) < 8);

/** @returns {number} The height of a pane in which the disks' numbers can be read, in pixels, or 0 if it is not to be had. */
function roomForNumbers() {
  if (!recording.rods || pieces.length > MOST_NUMBERED_DISKS) return 0;
  const { extent: [top, bottom], diskHeight } = recording.rods;
  return barHeight() + 1.1 * rem() + ((bottom - top) / diskHeight) * (leastSize() / 1.08);
}

/** They stand below the tree if that leaves it as readable as it was, and else in the column at the side. */
function placeRods() {
  element("scene-pane").style.setProperty("--least", `${Math.max(5 * rem(), roomForNumbers())}px`);
  if (!recording.rods || recording.pictures) return;
  const [page, pane] = [element("page"), element("scene-pane")];
  delete page.dataset.place;
  pane.hidden = true;
  const { width, height } = element("tree-pane").getBoundingClientRect();
  pane.hidden = false;
  const room = Math.max(Math.min(4.2 + 0.9 * pieces.length, 9) * rem(), roomForNumbers());
  const isInAHall = !page.dataset.solo && !element("tabs").checkVisibility() && width < 0.7 * innerWidth;
  const isTooLarge = treeSize(width, height) < leastSize();
  const goesBelow = isInAHall && (isTooLarge || treeSize(width, height - room - rem()) >= Math.min(treeSize(width, height), 0.91 * rem()));
  const parent = goesBelow ? page : element("side");
  if (pane.parentElement !== parent) parent.insertBefore(pane, goesBelow ? element("side") : null);
  if (goesBelow) page.dataset.place = "below";
  page.style.setProperty("--data-room", `${room}px`);
}

/** Stands each rod above its name. The disks keep their numbers only if those can be read. */
function fitRods() {
  const { rods } = recording;
  const picture = /** @type {SVGSVGElement | null} */ (element("rods").querySelector("svg"));
  const { width = 0, height = 0 } = picture?.getBoundingClientRect() ?? {};
  if (!rods || !picture || height === 0) return;
  const [top, bottom] = rods.extent;
  const scale = Math.min(width / (3 * rods.pitch), height / (bottom - top), rem() / 6);
  rodPitch = width / scale / 3;
  picture.setAttribute("viewBox", `0 ${bottom - height / scale} ${3 * rodPitch} ${height / scale}`);
  const headroom = (pieces.at(-1)?.querySelector("rect")?.y.baseVal.value ?? 0) - (bottom - height / scale) - 2 / scale;
  liftLevel = pieces.length - 1 + Math.min(1.5, headroom / rods.diskHeight);
  picture.querySelectorAll("path").forEach((pole, rod) => (pole.style.translate = `${spread(rod, rod)}px`));
  element("rods").style.setProperty("--stretch", String(Math.min(rodPitch / rods.pitch, 1.5)));
  const size = Math.max(0.75 * rods.diskHeight, leastSize() / scale);
  element("rods").style.setProperty("--number-size", `${size}px`);
  element("rods").classList.toggle("unnumbered", size > 1.1 * rods.diskHeight);
}

/**
 * @param {number} drawnOn
 * @param {number} rod
 * @returns {number} How far to move what Rust has drawn on one rod, to bring it onto another.
 */
function spread(drawnOn, rod) {
  return (rod + 0.5) * rodPitch - (drawnOn + 0.5) * (recording.rods?.pitch ?? 0);
}

/**
 * @param {Step} step
 * @param {number} glideTime How many milliseconds a disk may take to reach its rod.
 */
function showRods(step, glideTime) {
  const { rods } = recording;
  if (!rods) return;
  const described = recording.piles[step.scene].map((pile, rod) => `${rods.names[rod]}: ${pile.join(", ") || "empty"}`);
  element("rods").ariaLabel = `Disks, bottom first. ${described.join(". ")}.`;

  const movesApart = step.move - stepOfRods.move;
  const glides = (movesApart === 1n || movesApart === -1n) && !reducedMotion.matches;
  const [before, after, beforeEvent] = [stepOfRods, step, steps[Math.max(0, step.index - 1)]].map(places);
  pieces.forEach((piece, index) => {
    const [from, to] = [before[index], after[index]];
    const at = (/** @type {{rod: number, level: number}} */ { rod, level }) =>
      `translate(${spread(startRod, rod)}px, ${(index - level) * rods.diskHeight}px)`;
    piece.classList.toggle("moved", beforeEvent[index].rod !== to.rod);
    piece.style.transform = at(to);
    // A glide may go on through calls and returns, but not through another move.
    if (movesApart !== 0n) piece.getAnimations().forEach((animation) => animation.cancel());
    if (glides && from.rod !== to.rod) {
      const path = [from, { rod: from.rod, level: liftLevel }, { rod: to.rod, level: liftLevel }, to];
      piece.animate({ transform: path.map(at) }, { duration: glideTime, easing: "ease-in-out" });
    }
  });
  stepOfRods = step;
}

/**
 * @param {Step} step
 * @returns {{rod: number, level: number}[]} Where each of the pieces lies.
 */
function places(step) {
  const found = recording.piles[step.scene].flatMap((pile, rod) => pile.map((disk, level) => ({ disk, rod, level })));
  return found.sort((one, other) => other.disk - one.disk);
}
