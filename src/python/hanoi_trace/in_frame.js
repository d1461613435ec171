// Runs beside the player in a cell. The notebook cannot hear a key inside the frame, so this passes its keys on.

/** @param {KeyboardEvent} event */
function isForTheNotebook({ key, ctrlKey, metaKey, shiftKey, altKey }) {
  const hasControl = ctrlKey || metaKey;
  return (
    (key === "Escape" && !document.querySelector("dialog[open]")) ||
    (key === "Enter" && (hasControl || shiftKey || altKey)) ||
    (key.toLowerCase() === "s" && hasControl)
  );
}

addEventListener(
  "keydown",
  (event) => {
    if (!isForTheNotebook(event)) return;
    event.preventDefault();
    const { key, code, keyCode, ctrlKey, metaKey, shiftKey, altKey } = event;
    parent.postMessage({ key, code, keyCode, ctrlKey, metaKey, shiftKey, altKey }, "*");
  },
  { capture: true },
);
