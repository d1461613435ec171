// Moves the disks in the picture that Rust drew of the start.
/* global recording, steps, element */
/* exported showRods */

/** The disks, as they are drawn at the start: largest first. */
const pieces = /** @type {SVGGElement[]} */ ([...element("rods").querySelectorAll(".piece")]);
const startRod = recording.piles[0]?.findIndex((pile) => pile.length > 0);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let stepOfRods = steps[0];

// Outlines would cover disks that are thinner than they are.
element("rods").classList.toggle("dense", (recording.rods?.diskHeight ?? 0) < 8);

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
