// Predict mode: before a step is taken, the student says what it will be.
/* global recording, steps, element, words, plain, isPredicting, unlessForbidden, isRight */
/* exported setPredicting, furthestStep, showQuestion, focusQuestion, emptyBox, takeAnswer, showScore, forgetAnswers */

/** Another run may be saved under the same name, so the questions are a part of the key. */
const resultsKey = `hanoi-trace answers ${location.pathname} ${JSON.stringify([recording.questions, recording.steps.question])}`;
/** @type {Map<number, boolean>} For each step whose question is answered: whether rightly. It outlasts a reload. */
const results = unlessForbidden(() => new Map(JSON.parse(sessionStorage.getItem(resultsKey) ?? "[]"))) ?? new Map();
/** Every box has room for the longest answer of the run, so that its width gives nothing away. */
const answerColumns = recording.questions.flatMap(([, fields]) => fields).reduce((most, [, answer]) => Math.max(most, answer.length), 4);
let firstAsked = 0;
const heading = /** @type {HTMLElement} */ (document.querySelector("h1"));
const ownTitles = [document.title, heading.title];

function saveResults() {
  unlessForbidden(() => sessionStorage.setItem(resultsKey, JSON.stringify([...results])));
}

function forgetAnswers() {
  results.clear();
  saveResults();
  firstAsked = 0;
}

/**
 * @param {boolean} isOn
 * @param {number} from The step at which the questions start.
 */
function setPredicting(isOn, from) {
  element("page").classList.toggle("predicting", isOn);
  element("predict").hidden = !isOn;
  element("predict-switch").ariaPressed = String(isOn);
  // The title gives the number of calls away.
  document.title = isOn ? "Predict each step" : ownTitles[0];
  heading.textContent = heading.title = isOn ? document.title : ownTitles[1];
  firstAsked = from;
}

/**
 * @param {number} index
 * @returns {Recording["questions"][number] | undefined} That of this step, if it is still to be answered.
 */
function openQuestion(index) {
  const isOpen = isPredicting() && index >= firstAsked && !results.has(index);
  return isOpen ? recording.questions[steps[index].question ?? -1] : undefined;
}

/** @returns {number} The last step that may be shown. */
function furthestStep() {
  return (isPredicting() ? steps.find(({ index }) => openQuestion(index)) : undefined)?.index ?? steps.length - 1;
}

let stepOfQuestion = -1;

/** @param {number} index */
function showQuestion(index) {
  const [prompt, fields = []] = openQuestion(index) ?? [];
  // What is typed must outlast a new layout, as when a phone's keyboard opens.
  if (stepOfQuestion === index && element("answers").children.length === fields.length && fields.length > 0) return;
  stepOfQuestion = index;
  element("prompt").replaceChildren(...(prompt === undefined ? [] : words(prompt)));
  element("answers").replaceChildren(...fields.map(([name]) => answerBox(name)));
  element("check").textContent = fields.length > 0 ? "Check" : index < steps.length - 1 ? "Next step" : "See your score";
}

/**
 * @param {string} name
 * @returns {HTMLElement}
 */
function answerBox(name) {
  const input = Object.assign(document.createElement("input"), { autocomplete: "off", autocapitalize: "none", spellcheck: false });
  const fit = () => input.style.setProperty("--columns", String(Math.max(answerColumns, input.value.length)));
  input.addEventListener("input", fit);
  fit();
  const label = document.createElement("label");
  label.append(`${name} = `, input);
  return label;
}

/** @returns {HTMLInputElement | undefined} The first that is still to be filled in. */
function emptyBox() {
  return [...element("answers").querySelectorAll("input")].find((input) => !input.value.trim());
}

function focusQuestion() {
  (emptyBox() ?? element("answers").querySelector("input") ?? element("check")).focus({ preventScroll: true });
}

/**
 * @param {number} index
 * @returns {{isRight: boolean, sentence: string} | undefined} The verdict, if this step has a question.
 */
function takeAnswer(index) {
  const [, fields] = openQuestion(index) ?? [];
  if (!fields) return undefined;
  const typed = [...element("answers").querySelectorAll("input")].map((input) => input.value.trim());
  const mistakes = fields.flatMap(([name, answer], place) =>
    isRight(typed[place], answer) ? [] : [`${name} is ${answer}, not ${typed[place].slice(0, 30)}`]);
  results.set(index, mistakes.length === 0);
  saveResults();
  return { isRight: mistakes.length === 0, sentence: mistakes.length === 0 ? "Right." : `Not quite: ${mistakes.join("; ")}.` };
}

/** Each link leads to a step that was missed. */
function showScore() {
  const missed = [...results].filter(([, wasRight]) => !wasRight).map(([index]) => steps[index + 1]);
  const total = steps.filter((step) => step.question !== null).length;
  const sentences = [
    total === 0 ? "There was nothing to predict." : `You got ${results.size - missed.length} of ${total} right.`,
    results.size < total ? `You skipped ${total - results.size}.` : "",
    missed.length > 0 ? "These were missed:" : "",
  ];
  element("score-title").textContent = sentences.filter(Boolean).join(" ");
  element("missed").replaceChildren(...missed.map(({ index, story }) => {
    const link = Object.assign(document.createElement("a"), { href: `#step=${index}`, textContent: plain(story[0]) });
    link.dataset.step = String(index);
    const item = document.createElement("li");
    item.append(link);
    return item;
  }));
  /** @type {HTMLDialogElement} */ (element("score")).showModal();
}
