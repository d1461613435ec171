// All that a user can ask for, and its keys.
/* global steps, calls, element, words, showPanes, showRods, showTree, fitPage, zoomTree, toggleWholeTree */
/* global isPredicting, wantTab, count, stepOf, writeAddress, remember */
/* global setPredicting, furthestStep, showQuestion, focusQuestion, takeAnswer, showScore */
/* exported actions, jump, jumpOrExplain, refit, openCall, openText, toggleMenu, submitAnswer */

const lastStep = steps.length - 1;
const speed = /** @type {HTMLSelectElement} */ (element("speed"));
const goBox = /** @type {HTMLInputElement} */ (element("go-move"));
const page = element("page").dataset;

let current = 0;
/** @type {number | undefined} */
let playTimer;
/** @type {number | undefined} */
let paceTimer;

function show() {
  const step = steps[current];
  showTree(step);
  showRods(step, playTimer === undefined ? 500 : Math.min(500, 900 / Number(speed.value)));
  showQuestion(current);
  showPanes(step);
}

function refit() {
  fitPage();
  show();
}

/** @param {number} index */
function goTo(index) {
  current = Math.max(0, Math.min(index, furthestStep()));
  element("notice").textContent = element("verdict").textContent = "";
  show();
  if (current < Math.min(index, lastStep)) {
    pause();
    focusQuestion();
  }
  if (isPredicting()) makeRoomForQuestion();
  writeAddress(current);
}

/** The form never shrinks again, so that the panes seldom move. */
function makeRoomForQuestion() {
  const form = element("predict");
  if (form.offsetHeight <= parseFloat(form.style.minHeight)) return;
  form.style.minHeight = `${form.offsetHeight}px`;
  refit();
}

function togglePredicting() {
  setPredicting(!isPredicting(), current);
  refit();
  jump(current);
  if (isPredicting()) focusQuestion();
}

/** Takes the step, and then says whether the answer was right. */
function submitAnswer() {
  const [verdict, wasLast] = [takeAnswer(current), current === lastStep];
  jump(current + 1);
  element("verdict").textContent = verdict?.sentence ?? "";
  element("verdict").className = verdict?.isRight ? "right" : "wrong";
  makeRoomForQuestion();
  focusQuestion();
  if (wasLast) showScore();
}

/** @param {number} index */
function jump(index) {
  pause();
  goTo(index);
}

/** @param {Found} found */
function jumpOrExplain({ step, notice = "" }) {
  if (step !== undefined) jump(step);
  if (step === undefined || step === current) element("notice").textContent = notice;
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

/** @param {number} change */
function changeSpeed(change) {
  speed.selectedIndex = Math.max(0, Math.min(speed.selectedIndex + change, speed.length - 1));
  remember("speed", speed.value);
  element("pace").textContent = `${speed.value} ${speed.value === "1" ? "step" : "steps"} a second`;
  clearTimeout(paceTimer);
  paceTimer = setTimeout(() => (element("pace").textContent = ""), 2000);
}

function switchTheme() {
  const root = document.documentElement.style;
  const isDark = root.colorScheme ? root.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  remember("theme", (root.colorScheme = isDark ? "light" : "dark"));
}

/** @param {boolean} isOpen */
function toggleMenu(isOpen = Boolean(element("menu").hidden)) {
  if (!isOpen && document.activeElement?.closest("#menu")) element("more").focus({ preventScroll: true });
  element("menu").hidden = !isOpen;
  element("more").ariaExpanded = String(isOpen);
  goBox.value = "";
}

/** @param {string} pane Gets all the room, or gives it back. */
function toggleSolo(pane) {
  if (page.solo === pane || !pane) delete page.solo;
  else if (!element(`${pane}-pane`).hidden) page.solo = pane;
  refit();
}

/** @param {string} pane */
function chooseTab(pane) {
  wantTab(pane);
  refit();
}

/**
 * @param {number[]} labels
 * @param {number} step Where its button leads.
 */
function openText(labels, step = current) {
  pause();
  const paragraphs = labels.map(() => document.createElement("p"));
  paragraphs.forEach((paragraph, place) => paragraph.append(...words(labels[place])));
  element("value-text").replaceChildren(...paragraphs);
  element("value-go").hidden = step === current;
  element("value-go").onclick = () => jump(step);
  /** @type {HTMLDialogElement} */ (element("value")).showModal();
}

/** @param {Call} call Is shown in full, with its result if it has returned. */
function openCall(call) {
  openText([call.names[current < call.end ? 0 : 1]], call.start);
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
  over: { keys: ["o"], run: () => jump(calls.find(({ start }) => start === current + 1)?.end ?? current + 1) },
  out: { keys: ["u"], run: () => jump(calls.findLast(({ start, end }) => start <= current && current < end)?.end ?? current) },
  start: { keys: ["Home"], run: () => jump(0) },
  end: { keys: ["End"], run: () => jump(lastStep) },
  go: {
    keys: ["g"],
    run() {
      toggleMenu(true);
      goBox.focus({ preventScroll: true });
    },
  },
  play: { keys: [" "], run: () => (playTimer === undefined ? play() : pause()) },
  faster: { keys: ["+", "="], run: () => changeSpeed(1) },
  slower: { keys: ["-"], run: () => changeSpeed(-1) },
  zoomIn: { keys: ["z"], run: () => zoomTree(1.25) },
  zoomOut: { keys: ["x"], run: () => zoomTree(0.8) },
  fit: { keys: ["f"], run: toggleWholeTree },
  theme: { keys: ["t"], run: switchTheme },
  predict: { keys: ["r"], run: togglePredicting },
  menu: { keys: [], run: () => toggleMenu() },
  help: { keys: ["?", "h"], run: () => /** @type {HTMLDialogElement} */ (element("help")).showModal() },
  leave: {
    keys: ["Escape"],
    run() {
      element("notice").textContent = "";
      if (element("menu").hidden) toggleSolo("");
      toggleMenu(false);
    },
  },
};
["tree", "stack", "code", "scene", "data"].forEach((pane, place) => {
  actions[`solo ${pane}`] = { keys: [String(place + 1)], run: () => toggleSolo(pane) };
  actions[`tab ${pane}`] = { keys: [], run: () => chooseTab(pane) };
});
