// Keys, buttons, the scrubber and the address: each chooses a step for views.js to show.
/* global recording, element, steps, show, zoomTree, treeCalls */

const lastStep = steps.length - 1;
const speed = /** @type {HTMLSelectElement} */ (element("speed"));
const moveInput = /** @type {HTMLInputElement} */ (element("go-move"));
const help = /** @type {HTMLDialogElement} */ (element("help"));

let current = 0;
/** @type {number | undefined} */
let playTimer;
/** @type {number | undefined} */
let addressTimer;

/** @param {number} index */
function goTo(index) {
  current = Math.max(0, Math.min(index, lastStep));
  show(current, playTimer === undefined ? 500 : Math.min(500, 900 / Number(speed.value)));
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(writeAddress, 300);
}

/** @param {number} index */
function jump(index) {
  pause();
  goTo(index);
}

function pause() {
  clearTimeout(playTimer);
  playTimer = undefined;
  element("play").textContent = "Play";
}

function play() {
  element("play").textContent = "Pause";
  playTimer = setTimeout(play, 1000 / Number(speed.value));
  goTo(current === lastStep ? 0 : current + 1);
  if (current === lastStep) pause();
}

/**
 * @param {number} index
 * @param {string} beat
 * @returns {bigint} How many moves have been made, or calls started, by this step.
 */
function count(index, beat = recording.beat) {
  return beat === "move" ? steps[index].move : steps[index].started;
}

/**
 * @param {bigint} number
 * @param {string} beat
 * @returns {number} The step of this move or call, or of the fold that hides it; −1 if there is none.
 */
function stepOf(number, beat = recording.beat) {
  return steps.findIndex((_, index) => count(index, beat) >= number);
}

/**
 * @param {string} text As `--at` takes it: 12, 1,000 or 2^10-1.
 * @param {string} beat
 * @returns {number} Its step, or −1.
 */
function stepOfTyped(text, beat = recording.beat) {
  const [, base, exponent, offset] = /^(\d{1,20})(?:\^(\d{1,2})([+-]\d+)?)?$/.exec(text.replace(/[\s,_#]/g, "")) ?? [];
  return base ? stepOf(BigInt(base) ** BigInt(exponent ?? 1) + BigInt(offset ?? 0), beat) : -1;
}

function readAddress() {
  const address = new URLSearchParams(location.hash.slice(1).replace("+", "%2B"));
  const beat = ["move", "call"].find((name) => address.has(name));
  const index = beat ? stepOfTyped(address.get(beat) ?? "", beat) : Number(address.get("step"));
  jump(Number.isInteger(index) ? index : 0);
}

function writeAddress() {
  const address = stepOf(count(current)) === current ? `#${recording.beat}=${count(current)}` : `#step=${current}`;
  // A page inside `srcdoc` has no address of its own to change.
  if (location.protocol !== "about:" && (current > 0 || location.hash)) history.replaceState(null, "", address);
}

/** @param {number} change */
function changeSpeed(change) {
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + change, speed.length - 1));
}

function switchTheme() {
  const root = document.documentElement.style;
  const isDark = root.colorScheme ? root.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.colorScheme = isDark ? "light" : "dark";
}

/** @type {Record<string, {keys: string[], run: () => void}>} */
const actions = {
  next: { keys: ["ArrowRight", "PageDown"], run: () => jump(current + 1) },
  previous: { keys: ["ArrowLeft", "PageUp"], run: () => jump(current - 1) },
  nextMove: {
    keys: ["ArrowDown", "n"],
    run() {
      const index = stepOf(count(current) + 1n);
      jump(index < 0 ? lastStep : index);
    },
  },
  previousMove: { keys: ["ArrowUp", "p"], run: () => jump(stepOf(count(Math.max(0, current - 1)))) },
  over: {
    keys: ["o"],
    run: () => jump(recording.lives.find(([start]) => start === current + 1)?.[1] ?? current + 1),
  },
  out: {
    keys: ["u"],
    run() {
      jump(recording.lives.findLast(([start, end]) => start <= current && current < end)?.[1] ?? current);
    },
  },
  start: { keys: ["Home"], run: () => jump(0) },
  end: { keys: ["End"], run: () => jump(lastStep) },
  go: { keys: ["g"], run: () => moveInput.focus() },
  play: { keys: [" "], run: () => (playTimer === undefined ? play() : pause()) },
  faster: { keys: ["+", "="], run: () => changeSpeed(1) },
  slower: { keys: ["-"], run: () => changeSpeed(-1) },
  zoomIn: { keys: ["z"], run: () => zoomTree(1.5) },
  zoomOut: { keys: ["x"], run: () => zoomTree(1 / 1.5) },
  fit: { keys: ["f"], run: () => zoomTree(0) },
  theme: { keys: ["t"], run: switchTheme },
  help: { keys: ["?", "h"], run: () => help.showModal() },
};

document.addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (event.key === "Escape" && target === moveInput) moveInput.blur();
  const isTheControlsOwn =
    (target === moveInput && !event.key.startsWith("Page")) ||
    (target === speed && ["ArrowUp", "ArrowDown", " "].includes(event.key)) ||
    (target.matches("button") && event.key === " ") ||
    (target.matches("#tree, #stack, #code") && event.shiftKey && event.key.startsWith("Arrow"));
  if (isTheControlsOwn || help.open || event.ctrlKey || event.metaKey || event.altKey) return;
  const action = Object.values(actions).find(({ keys }) => keys.includes(event.key));
  if (!action) return;
  event.preventDefault();
  action.run();
});

document.querySelectorAll("button[data-action]").forEach((button) => {
  button.addEventListener("click", (event) => {
    // After a click with the mouse, Space should play, not press this button again.
    if (/** @type {MouseEvent} */ (event).detail > 0) /** @type {HTMLElement} */ (button).blur();
    actions[button.getAttribute("data-action") ?? ""].run();
  });
});

element("go").addEventListener("submit", (event) => {
  event.preventDefault();
  const index = stepOfTyped(moveInput.value);
  if (index < 0) {
    moveInput.setCustomValidity(`Choose a ${recording.beat} from 1 to ${count(lastStep)}.`);
    moveInput.reportValidity();
    return;
  }
  moveInput.value = "";
  moveInput.blur();
  jump(index);
});
moveInput.addEventListener("input", () => moveInput.setCustomValidity(""));

treeCalls.forEach((call, index) => call.addEventListener("click", () => jump(recording.lives[index][0])));
element("tree").addEventListener("wheel", (event) => {
  if (!event.ctrlKey) return;
  event.preventDefault();
  zoomTree(Math.exp(-event.deltaY / 200));
});

/** @param {PointerEvent} event */
function scrub(event) {
  if (event.buttons !== 1) return;
  const { left, width } = element("timeline").getBoundingClientRect();
  const distance = (/** @type {number} */ index) => Math.abs(steps[index].time - (event.clientX - left) / width);
  jump(steps.reduce((nearest, _, index) => (distance(index) < distance(nearest) ? index : nearest), 0));
}
element("timeline").addEventListener("pointerdown", (event) => {
  element("timeline").setPointerCapture(event.pointerId);
  scrub(event);
});
element("timeline").addEventListener("pointermove", (event) => {
  if (element("timeline").hasPointerCapture(event.pointerId)) scrub(event);
});

addEventListener("hashchange", readAddress);
readAddress();
