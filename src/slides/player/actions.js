// All that a user can ask for, and its keys.
/* global steps, lineSteps, element, plain, inFull, showPanes, showRods, showTree, fitPage, zoomTree, toggleWholeTree */
/* global isPredicting, wantTab, count, stepOf, writeAddress, remember */
/* global current, shownStep, level, setLevel, travelTo, positionOf, linesSinceCall, stepOver, stepOut, nextVisit */
/* global setPredicting, showQuestion, focusQuestion, emptyBox, takeAnswer, showScore, forgetAnswers */
/* exported actions, jump, visitLine, jumpOrExplain, refit, openText, openCall, openInFull, toggleMenu, submitAnswer, focusOpenQuestion */

const speed = /** @type {HTMLSelectElement} */ (element("speed"));
const goBox = /** @type {HTMLInputElement} */ (element("go-move"));
const page = element("page").dataset;

element("page").classList.toggle("has-lines", lineSteps.length > 0);
element("level").hidden = lineSteps.length === 0;

/** @type {number | undefined} */
let playTimer;
/** @type {number | undefined} */
let paceTimer;

function show() {
  const step = shownStep();
  element("level").ariaPressed = String(level.steps === lineSteps);
  showTree(step);
  showRods(step, playTimer === undefined ? 500 : Math.min(500, 900 / Number(speed.value)));
  showQuestion(current);
  showPanes(step);
}

function refit() {
  fitPage();
  show();
}

/** @returns {boolean} */
function isAtTheEnd() {
  return level.position === level.steps.length - 1;
}

/** @param {number} position At this level. */
function goTo(position) {
  travelTo(position);
  element("notice").textContent = element("verdict").textContent = "";
  show();
  if (level.position < position && !isAtTheEnd()) pause();
  if (isPredicting()) makeRoomForQuestion();
  focusOpenQuestion();
  writeAddress(current, linesSinceCall());
}

/** Without the focus, the letters of an answer would act as shortcuts. A page around the player keeps its own focus. */
function focusOpenQuestion() {
  const isBusy = !document.hasFocus() || !element("menu").hidden || document.querySelector("dialog[open]") || document.activeElement?.closest("#answers");
  if (!isBusy && element("answers").children.length > 0) focusQuestion();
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

function tryAgain() {
  /** @type {HTMLDialogElement} */ (element("score")).close();
  forgetAnswers();
  jump(0);
  focusQuestion();
}

/** Once every box is filled in, this takes the step and says whether the answer was right. */
function submitAnswer() {
  if (emptyBox()) return focusQuestion();
  const [verdict, wasLast] = [takeAnswer(current), isAtTheEnd()];
  stopAt(level.position + 1);
  element("verdict").textContent = verdict?.sentence ?? "";
  element("verdict").className = verdict?.isRight ? "right" : "wrong";
  makeRoomForQuestion();
  focusQuestion();
  if (wasLast) showScore();
}

/** @param {number} position At this level. */
function stopAt(position) {
  pause();
  goTo(position);
}

/** @param {number} index Of a step by calls. */
function jump(index) {
  stopAt(positionOf(index));
}

function switchLevel() {
  setLevel(level.steps !== lineSteps);
  jump(current);
}

/** @param {number} line Its index in the code. */
function visitLine(line) {
  const position = nextVisit(line);
  if (position < 0) return jumpOrExplain({ notice: "No step of this run is about to run that line." });
  setLevel(true);
  stopAt(position);
}

/** @param {Found} found */
function jumpOrExplain({ step, then, notice = "" }) {
  if (step !== undefined && then !== undefined) setLevel(then !== null);
  if (step !== undefined) stopAt(positionOf(step) + (level.steps === lineSteps ? (then ?? 0) : 0));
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
  goTo(isAtTheEnd() ? 0 : level.position + 1);
  if (isAtTheEnd()) pause();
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

/** @type {HTMLElement | null} What had the focus as the menu opened. */
let menuOpener = null;

/** @param {boolean} isOpen */
function toggleMenu(isOpen = Boolean(element("menu").hidden)) {
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  if (isOpen && element("menu").hidden) menuOpener = focused;
  if (!isOpen && focused?.closest("#menu")) {
    focused.blur();
    menuOpener?.focus({ preventScroll: true });
  }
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
 * @param {string[]} texts
 * @param {number} step Where its button leads.
 */
function openText(texts, step = current) {
  pause();
  element("value-text").replaceChildren(...texts.map((textContent) => Object.assign(document.createElement("p"), { textContent })));
  element("value-go").hidden = step === current;
  element("value-go").onclick = () => jump(step);
  /** @type {HTMLDialogElement} */ (element("value")).showModal();
}

/** @param {Element[]} parts Of the step that is shown. */
function openInFull(parts) {
  openText(parts.flatMap((part) => inFull(part.textContent ?? "", shownStep())));
}

/**
 * @param {Call} call Is shown in full, with its result if it has returned.
 * @param {number[]} details The labels that follow it. They are the data of its box, unless others are given.
 */
function openCall(call, details = call.data.slice(0, current < call.end ? 1 : 2).flat()) {
  openText([call.names[current < call.end ? 0 : 1], ...details].map(plain).filter(Boolean), call.start);
}

function showHelp() {
  /** @type {HTMLDialogElement} */ (element("help")).showModal();
  // In a small window, the dialog has scrolled to its first button, which is at its end.
  element("help").scrollTop = 0;
}

/** @type {Record<string, {keys: string[], run: () => void}>} */
const actions = {
  next: { keys: ["ArrowRight", "PageDown"], run: () => (isPredicting() ? submitAnswer() : stopAt(level.position + 1)) },
  previous: { keys: ["ArrowLeft", "PageUp"], run: () => stopAt(level.position - 1) },
  nextMove: {
    keys: ["ArrowDown", "n"],
    run() {
      const index = stepOf(count(current) + 1n);
      jump(index < 0 ? steps.length : index);
    },
  },
  previousMove: { keys: ["ArrowUp", "p"], run: () => jump(stepOf(count(level.steps[Math.max(0, level.position - 1)].index))) },
  over: { keys: ["o"], run: () => stopAt(stepOver()) },
  out: { keys: ["u"], run: () => stopAt(stepOut()) },
  level: { keys: ["l"], run: switchLevel },
  start: { keys: ["Home"], run: () => jump(0) },
  end: { keys: ["End"], run: () => jump(steps.length) },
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
  tryAgain: { keys: [], run: tryAgain },
  menu: { keys: [], run: () => toggleMenu() },
  help: { keys: ["?", "h"], run: showHelp },
  leave: {
    keys: ["Escape"],
    run() {
      element("notice").textContent = "";
      if (element("menu").hidden) toggleSolo("");
      toggleMenu(false);
    },
  },
};
["tree", "stack", "code", "scene", "data", "drawing"].forEach((pane, place) => {
  actions[`solo ${pane}`] = { keys: [String(place + 1)], run: () => toggleSolo(pane) };
  actions[`tab ${pane}`] = { keys: [], run: () => chooseTab(pane) };
});
