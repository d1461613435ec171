// In a frame, the player gives the keys back to the page around it when asked.
/* global isInNotes */
/* exported giveKeysBack */

/** A notebook gives its frames this name, and listens to them. */
const isInNotebook = self.name === "hanoi-trace-notebook";

/** @param {KeyboardEvent} event */
function giveKeysBack({ key, code, keyCode, ctrlKey, metaKey, shiftKey }) {
  if (!isInNotes) return;
  parent.focus();
  // A sandboxed frame cannot reach the notebook's cell, so the notebook has to focus that and press the key.
  if (isInNotebook) parent.postMessage({ hanoiTraceKey: { key, code, keyCode, ctrlKey, metaKey, shiftKey } }, "*");
}

addEventListener("keydown", (event) => {
  const [saves, runs] = [event.key === "s" && (event.ctrlKey || event.metaKey), event.key === "Enter" && event.shiftKey];
  if (!isInNotebook || !(saves || runs)) return;
  event.preventDefault();
  giveKeysBack(event);
});
