// Turns keys, clicks and gestures into actions, and starts the player.
/* global recording, steps, lineSteps, calls, element, isInNotes, stateOf, panTree, zoomTree, callAt, callThatDrew */
/* global typedStep, addressedStep, remembered, remember */
/* global actions, current, speed, goBox, jump, visitLine, jumpOrExplain, refit, openCall, openInFull, toggleMenu, submitAnswer */
/* global level, plain, openText, setPredicting, focusQuestion, focusOpenQuestion, giveKeysBack */

const SCROLLING_KEYS = [" ", "PageUp", "PageDown", "Home", "End", "ArrowUp", "ArrowDown"];
/** A pointer that moves further than this, in pixels, drags and does not click. */
const DRAG = 6;

let isInSight = true;
new IntersectionObserver((entries) => (isInSight = entries[entries.length - 1].isIntersecting)).observe(element("page"));

/**
 * @param {KeyboardEvent} event
 * @returns {boolean} Whether it is for the browser, the notes, or the control that has the focus.
 */
function isForAnother({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
  const focused = /** @type {Element} */ (target);
  return (
    ctrlKey || metaKey || altKey ||
    (isInNotes && (SCROLLING_KEYS.includes(key) || !isInSight)) ||
    document.querySelector("dialog[open]") !== null ||
    (focused.matches("input") && !["PageUp", "PageDown", "Escape"].includes(key)) ||
    (focused === speed && ["ArrowUp", "ArrowDown"].includes(key)) ||
    (focused.matches("button") && key === " ") ||
    (focused.matches("#stack, #code, #output, #data") && shiftKey && key.startsWith("Arrow"))
  );
}

document.addEventListener("keydown", (event) => {
  // Caps Lock gives capitals.
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = Object.values(actions).find(({ keys }) => keys.includes(key));
  if (!action || isForAnother(event)) return;
  event.preventDefault();
  if (action !== actions.leave && (event.target === goBox || event.target === speed)) toggleMenu(false);
  if (action === actions.leave) /** @type {HTMLElement | null} */ (document.activeElement?.closest("#predict *"))?.blur();
  const hasNothingToClose = element("menu").hidden && !element("page").dataset.solo;
  action.run();
  if (action === actions.leave && hasNothingToClose) giveKeysBack(event);
});

document.addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  const button = target.closest("button");
  // After a click with the mouse, Space should play, not press this button again.
  if (event.detail > 0 && button?.id !== "check") button?.blur();
  // The menu would cover what these do.
  const leavesMenu = ["start", "end", "over", "out", "help", "predict"].includes(button?.dataset.action ?? "");
  if (!target.closest("#menu, #more") || leavesMenu) toggleMenu(false);
  actions[button?.dataset.action ?? ""]?.run();
  // Moving the focus would drop the selection of a text that is being copied.
  if (!getSelection()?.toString()) focusOpenQuestion();
});
document.querySelectorAll("dialog").forEach((dialog) => {
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  dialog.addEventListener("close", focusOpenQuestion);
});

element("go").addEventListener("submit", (event) => {
  event.preventDefault();
  const found = typedStep(goBox.value);
  jumpOrExplain(found);
  if (found.step !== undefined) toggleMenu(false);
  else goBox.select();
  focusOpenQuestion();
});
element("predict").addEventListener("submit", (event) => {
  event.preventDefault();
  submitAnswer();
});
element("missed").addEventListener("click", (event) => {
  const step = /** @type {HTMLElement} */ (event.target).dataset.step;
  if (!step) return;
  event.preventDefault();
  /** @type {HTMLDialogElement} */ (element("score")).close();
  jump(Number(step));
});
speed.addEventListener("change", () => remember("speed", speed.value));

for (const id of ["story", "prompt", "title", "notes"]) {
  const lines = id === "story" ? [...element(id).children] : [element(id)];
  const isCut = (/** @type {Element} */ line) => line.textContent?.includes("…") || line.scrollHeight > line.clientHeight + 2 || line.scrollWidth > line.clientWidth + 1;
  element(id).addEventListener("click", () => {
    const shown = lines.filter((line) => line.checkVisibility());
    if (shown.some(isCut)) openInFull(shown);
  });
}
element("stack").addEventListener("click", (event) => {
  const frame = /** @type {Element} */ (event.target).closest(".opens");
  const isItsCall = (/** @type {Call} */ it) => (frame?.matches(".leaving") ? it.end === current : stateOf(it, steps[current]) === "live");
  const call = calls.find((it) => it.depth === Number(frame?.getAttribute("data-depth")) && isItsCall(it));
  if (!frame) return;
  const [, , label, , , , details] = recording.frames[Number(frame.getAttribute("data-frame"))];
  // By lines, helpers lie among the calls of the tree, so a depth finds none of those.
  if (call && level.steps === steps) openCall(call, details);
  else openText([label, ...details].map(plain).filter(Boolean));
});
for (const id of ["data", "code"]) {
  element(id).addEventListener("click", (event) => {
    const text = /** @type {Element} */ (event.target).closest(".opens");
    if (text) openInFull([text]);
  });
}
element("code").addEventListener("click", (event) => {
  const line = /** @type {Element} */ (event.target).closest("li:not(.opens)");
  const isCopying = Boolean(getSelection()?.toString());
  if (line && lineSteps.length > 0 && !isCopying) visitLine([...element("code").children].indexOf(line));
});
element("drawing").addEventListener("click", (event) => {
  const call = callThatDrew(event);
  if (call !== undefined) jumpOrExplain(call ? { step: call.start } : { notice: "That was drawn outside the calls of the tree." });
});
element("overview").addEventListener("click", (event) => jump(callAt(event).start));

/** @type {Map<number, {x: number, y: number}>} The fingers, or the mouse, that are down on the tree. */
const pointers = new Map();
let dragged = 0;

element("tree").addEventListener("pointerdown", ({ pointerId, x, y }) => {
  if (pointers.size === 0) dragged = 0;
  pointers.set(pointerId, { x, y });
});
addEventListener("pointermove", ({ pointerId, x, y }) => {
  const before = pointers.get(pointerId);
  if (!before) return;
  const other = [...pointers.values()].find((pointer) => pointer !== before);
  pointers.set(pointerId, { x, y });
  dragged += Math.hypot(x - before.x, y - before.y);
  if (other) zoomTree(Math.hypot(x - other.x, y - other.y) / (Math.hypot(before.x - other.x, before.y - other.y) || 1));
  else panTree(before.x - x, before.y - y);
});
addEventListener("pointerup", ({ pointerId }) => pointers.delete(pointerId));
addEventListener("pointercancel", ({ pointerId }) => pointers.delete(pointerId));
element("tree").addEventListener("click", (event) => {
  const box = /** @type {Element} */ (event.target).closest(".call");
  const call = calls[Number(box?.getAttribute("data-call") ?? -1)];
  if (!box || dragged > DRAG) return;
  const seen = [...box.querySelectorAll(current < call.end ? "text:not(.outcome)" : "text")];
  const isCut = call.depth !== null && seen.some((line) => line.textContent?.includes("…"));
  if (isCut) openCall(call);
  else jump(call.start);
});
element("tree").addEventListener("wheel", (event) => {
  if (isInNotes && !event.ctrlKey) return;
  event.preventDefault();
  if (event.ctrlKey) zoomTree(Math.exp(-event.deltaY / 300));
  else panTree(event.deltaX, event.deltaY);
});

/** @param {MouseEvent} event */
function scrub(event) {
  const { left, width } = element("timeline").getBoundingClientRect();
  const distance = (/** @type {Step} */ step) => Math.abs(step.time - (event.clientX - left) / width);
  jump(steps.reduce((nearest, step) => (distance(step) < distance(nearest) ? step : nearest)).index);
}
element("timeline").addEventListener("click", scrub);
element("timeline").addEventListener("pointerdown", (event) => element("timeline").setPointerCapture(event.pointerId));
element("timeline").addEventListener("pointermove", (event) => {
  // A finger that scrolls the notes passes by.
  if (element("timeline").hasPointerCapture(event.pointerId) && Math.abs(event.movementX) > Math.abs(event.movementY)) scrub(event);
});

const theme = [new URLSearchParams(location.search).get("theme"), document.documentElement.dataset.theme, remembered("theme")].find((name) => name === "light" || name === "dark");
document.documentElement.style.colorScheme = theme ?? "";
speed.value = [...speed.options].find(({ value }) => value === remembered("speed"))?.value ?? speed.value;
addEventListener("hashchange", () => jumpOrExplain(addressedStep()));
new ResizeObserver(refit).observe(element("page"));
const startsPredicting = new URLSearchParams(location.search).has("predict");
if (startsPredicting) setPredicting(true, addressedStep().step ?? 0);
refit();
jumpOrExplain(addressedStep());
if (startsPredicting && !isInNotes) focusQuestion();
