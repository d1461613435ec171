// Shows one step in the sentences, the stack, the code, the data, the output and the timeline.
/* global recording, steps, calls, element, words, plain, stateOf, isPredicting, showData, followData, showDrawing */
/* exported headings, showPanes */

/** The output pane holds at most so many of the last characters. */
const MOST_OUTPUT = 20_000;
const timelineCalls = [...element("timeline").querySelectorAll(".call")];
const codeLines = /** @type {HTMLElement[]} */ ([...element("code").children]);
/** The panes that can hold more than they show. */
const lists = ["stack", "code", "output", "data"].map(element);

/** @type {Record<string, (step: Step) => number>} The label that each of these elements shows. */
const headings = {
  happened: (step) => step.story[0],
  upcoming: (step) => step.story[1],
  moves: (step) => step.counters[0],
  calls: (step) => step.counters[1],
  depth: (step) => step.counters[2],
  "code-title": (step) => step.file,
};

element(recording.rods ? "output" : "rods").hidden = true;
element("scene-pane").hidden = element("scene-tab").hidden = !recording.rods && !recording.output;
element("code-pane").hidden = element("code-tab").hidden = codeLines.length === 0;
element("stack").classList.toggle("deep", recording.frames.some(([, depth]) => (depth ?? 0) > 99));
element("timeline").classList.toggle("dense", timelineCalls.length > 127);
element("timeline").setAttribute("aria-valuemax", String(steps.length - 1));

codeLines.forEach((line) => line.classList.toggle("opens", line.textContent?.endsWith("…")));

// Nested calls may then wrap after a bracket, and not in the middle of a name.
for (const text of codeLines.flatMap((line) => [...line.childNodes]).filter((node) => node instanceof Text)) {
  const pieces = text.data.match(/.*?\S{12}\((?!\))|.+/gs) ?? [];
  text.replaceWith(...pieces.flatMap((piece) => [document.createElement("wbr"), piece]).slice(1));
}

/** @param {Step} step */
function showPanes(step) {
  Object.entries(headings).forEach(([id, label]) => element(id).replaceChildren(...words(label(step))));
  element("stack").replaceChildren(...framesOf(step).map(frameItem));
  if (step.leaving !== null) element("stack").appendChild(frameItem(step.leaving)).classList.add("leaving");
  showData(step);
  showDrawing(step);
  if (!recording.rods) showOutput(step);
  element("code").querySelector("[aria-current]")?.removeAttribute("aria-current");
  codeLines[step.line ?? -1]?.setAttribute("aria-current", "step");
  showTimeline(step);
  // Measuring comes after every change, so that the browser lays out the page only once.
  followFrame();
  element("output").scrollTop = element("output").scrollHeight;
  followLine(step);
  followData(step);
  lists.forEach(showWhatIsBeyond);
}

/** Shows the end of the stack, or the start of the running frame if that would be out of sight. */
function followFrame() {
  const stack = element("stack");
  const running = /** @type {HTMLElement | null} */ (stack.querySelector("li:nth-last-child(1 of :not(.leaving))"));
  stack.scrollTop = Math.min(stack.scrollHeight, running?.offsetTop ?? 0);
}

/**
 * @param {Step} step
 * @returns {number[]} Outermost first.
 */
function framesOf(step) {
  const frames = [];
  for (let frame = step.top; frame !== null; frame = recording.frames[frame][0]) frames.unshift(frame);
  return frames;
}

/**
 * @param {number} frame
 * @returns {HTMLElement}
 */
function frameItem(frame) {
  const [, depth, label, standing, variables, soFar] = recording.frames[frame];
  const item = document.createElement("li");
  Object.assign(item.dataset, { frame, depth: depth ?? "" });
  const parts = [part("div", label), part("div", isPredicting() ? soFar : standing, "resume"), part("div", variables, "variables")];
  item.append(...parts.filter((it) => it.textContent));
  item.classList.toggle("opens", depth !== null && item.textContent?.includes("…"));
  return item;
}

/**
 * @param {string} tag
 * @param {number} label
 * @param {string} className
 * @returns {HTMLElement}
 */
function part(tag, label, className = "") {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...words(label));
  return made;
}

/** @param {Step} step */
function showOutput(step) {
  const start = Math.max(0, step.scene - MOST_OUTPUT);
  const text = (start > 0 ? `(${start.toLocaleString("en")} earlier characters)\n` : "") + recording.output.slice(start, step.scene);
  if (element("output").textContent !== text) element("output").textContent = text;
}

/** @type {string[]} */
const timelineStates = [];

/** @param {Step} step */
function showTimeline(step) {
  calls.forEach((call, index) => {
    const state = stateOf(call, step);
    if (timelineStates[index] !== state) timelineCalls[index].setAttribute("data-state", (timelineStates[index] = state));
  });
  element("cursor").style.left = `${step.time * 100}%`;
  element("timeline").setAttribute("aria-valuenow", String(step.index));
  element("timeline").setAttribute("aria-valuetext", `step ${step.index}, ${plain(step.counters[0])}`);
}

/** @param {Step} step The code stays where it is while the function's start and this line are in sight. */
function followLine(step) {
  const pane = element("code");
  const [first, line] = [codeLines[step.functionLine], codeLines[step.line ?? step.functionLine]];
  if (!line || (step.line === null && step.index > 0)) return;
  const next = /** @type {HTMLElement} */ (line.nextElementSibling ?? line);
  const shows = (/** @type {HTMLElement} */ from, /** @type {number} */ top) =>
    top <= from.offsetTop && from.offsetTop <= line.offsetTop && next.offsetTop + next.offsetHeight <= top + pane.clientHeight + 1;
  if (shows(first, pane.scrollTop) && first.offsetTop - pane.scrollTop < pane.clientHeight / 2 && step.index > 0) return;
  if (shows(first, first.offsetTop)) pane.scrollTop = first.offsetTop;
  else if (!shows(line, pane.scrollTop)) pane.scrollTop = line.offsetTop - Math.max(0, pane.clientHeight - line.offsetHeight) / 2;
}

/**
 * @param {HTMLElement} list
 * @returns {NodeListOf<HTMLElement>} The buttons that scroll it up and down.
 */
function arrowsOf(list) {
  return /** @type {HTMLElement} */ (list.parentElement).querySelectorAll(".beyond");
}

/** @param {HTMLElement} list Gets a button for each end of it that is out of sight. */
function showWhatIsBeyond(list) {
  if (list.hidden) return;
  const [up, down] = arrowsOf(list);
  const goesOn = list.scrollTop + list.clientHeight < list.scrollHeight - 1 || list.scrollLeft + list.clientWidth < list.scrollWidth - 1;
  up.style.visibility = list.scrollTop > 1 || list.scrollLeft > 1 ? "visible" : "hidden";
  down.style.visibility = goesOn ? "visible" : "hidden";
}

for (const list of lists.filter((it) => !it.hidden)) {
  list.addEventListener("scroll", () => showWhatIsBeyond(list));
  arrowsOf(list).forEach((button, place) => {
    const share = place === 0 ? -0.8 : 0.8;
    button.addEventListener("click", () => {
      const top = list.scrollTop;
      list.scrollTop += share * list.clientHeight;
      if (list.scrollTop === top) list.scrollLeft += share * list.clientWidth;
    });
  });
}
