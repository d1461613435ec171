// Runs in the notebook's own page, once a player or a picture has loaded.
/* exported showPlayer, scrollToRoot */

/** @param {HTMLIFrameElement} frame */
function showPlayer(frame) {
  frame.hidden = false;
  /** @type {HTMLElement} */ (frame.previousElementSibling).style.display = "none";

  // A notebook loads the frame again when it moves the cell, and then this has a new window.
  const player = frame.contentWindow;
  // In the attribute of an element, the bare name would be that element's own method.
  window.addEventListener("message", ({ source, data }) => {
    if (source !== player || !["Escape", "Enter", "s", "S"].includes(data?.key)) return;
    frame.blur();
    const cell = /** @type {HTMLElement | null} */ (frame.closest(".jp-Cell") ?? frame.closest("[tabindex]"));
    cell?.focus({ preventScroll: true });
    if (data.key === "Escape") return;
    cell?.dispatchEvent(new KeyboardEvent("keydown", { ...data, bubbles: true, cancelable: true }));
  });
}

/**
 * A notebook may load a picture before it has a place on the page, so this waits until it is seen.
 * @param {HTMLImageElement} picture
 * @param {number} x
 * @param {number} y
 */
function scrollToRoot(picture, x, y) {
  const box = /** @type {HTMLElement} */ (picture.parentElement);
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some((entry) => entry.isIntersecting)) return;
    box.scrollTo(x - box.clientWidth / 2, y - box.clientHeight / 2);
    observer.disconnect();
  });
  observer.observe(box);
}
