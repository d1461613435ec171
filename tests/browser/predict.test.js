import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { opener, player, python, stepOf } from "./pages.js";
import { launch } from "./support.js";

const open = opener(await launch());
const COUNTDOWN = python("def f(n):\n    return n and n + f(n - 1)\nf(2)\n");
const asked = (page) => page.$$eval("#answers label", (labels) => labels.map((label) => label.textContent.split(" ")[0]).join(" "));

/** Types each answer into its box, and gives the verdict. */
async function answer(page, ...answers) {
  await page.keyboard.type(answers[0] ?? "");
  for (const next of answers.slice(1)) {
    await page.keyboard.press("Tab");
    await page.keyboard.type(next);
  }
  await page.keyboard.press("Enter");
  return page.innerText("#verdict");
}

test("it asks for what differs, marks the answers, and ends with a score", async (t) => {
  const page = await open(t, `${python("def f(xs, same):\n    return xs[0] + f(xs[1:], same) if xs else 'end'\nf(['a', 'b'], 7)\n")}?predict`);
  await answer(page);
  assert.equal(await asked(page), "xs");
  assert.equal(await answer(page, ' [ "b" ] '), "Right.");
  assert.equal(await answer(page, "[1]"), "Not quite: xs is [], not [1].");
  assert.equal(await asked(page), "result");
  assert.deepEqual([await answer(page, "“end”"), await answer(page, "bend"), await answer(page, "ABEND")].map((it) => it[0]), ["R", "R", "N"]);
  await answer(page);
  assert.match(await page.innerText("#score-title"), /3 of 5/);
  await page.locator("#missed a").first().click();
  assert.equal(await stepOf(page), 3);
});

test("an answer is judged by what it means", async (t) => {
  const page = await open(t, COUNTDOWN);
  for (const [right, accepted, refused] of [
    ["[True, 'a']", ['[true,"a"]', "[ True , a ]"], ["[True, 'A']", "[True, 'a']]", "[True]"]],
    ["' b'", ["' b'", "“ b”"], ["'b'", "b", "'  b'"]],
    ["4", ["4", "4.0"], ["4.1", "40", "-4"]],
    ["4.0", ["4", "4.00"], ["4.001"]],
    ["1.3310000000000004", ["1.331"], ["1.33"]],
    ["12345678901234567890", ["12345678901234567890"], ["12345678901234567891"]],
    ["{'a': 1, 'b': [1, 2]}", ["{b: [1,2], a: 1}"], ["{a: 1, b: [2,1]}", "{a: 1}", "{a: 1, a: 1}"]],
    ["[{1, 12}, {}]", ["[{12, 1}, {}]"], ["[{}, {1, 12}]"]],
    ["(2, -3)", ["2,−3", "(2, -3)"], ["(-3, 2)"]],
    ["Node(key=3)", ["3", "node(key=3)"], ["4"]],
  ]) {
    const verdicts = await page.evaluate(([answer, all]) => all.map((typed) => globalThis.isRight(typed, answer)), [right, [...accepted, ...refused]]);
    assert.deepEqual(verdicts, [...accepted.map(() => true), ...refused.map(() => false)], right);
  }
});

test("nothing shows a step that is still to come", async (t) => {
  const page = await open(t, `${python("def f(n):\n    return n * 7 if n > 5000 else f(n * 13) + f(n * 17)\nf(31)\n")}?predict`);
  await answer(page);
  const known = [31];
  for (const value of [403, 5239, 36673, 6851, 47957, 84630, 527]) {
    for (const key of ["Escape", "PageDown", "Escape", "End", "Escape", "n", "Escape", "o"]) await page.keyboard.press(key);
    const shown = [await page.title(), await page.innerText("body"), await page.locator("body").ariaSnapshot(), ...(await page.locator("#tree text:visible").allTextContents())].join(" ");
    assert.ok(!shown.includes(String(value)) && !/7 calls|of 7/.test(shown) && shown.includes(String(known.at(-1))), `${value} in ${shown}`);
    await page.focus("#answers input");
    assert.equal(await answer(page, String(value)), "Right.");
    known.push(value);
  }
});

test("Hanoi asks for calls and moves, on a phone too", async (t) => {
  const page = await open(t, player("2"), { viewport: { width: 360, height: 640 }, hasTouch: true });
  await page.tap("#more");
  await page.getByRole("button", { name: "Predict" }).tap();
  await page.tap("#check");
  assert.equal(await asked(page), "n to aux");
  assert.equal(await answer(page, "1", "b", "C"), "Right.");
  assert.equal(await asked(page), "disk from to");
  assert.doesNotMatch(await page.innerText("body") + (await page.locator("#tree text:visible").allTextContents()), /A→B|move disk 2/);
  for (const box of await page.locator("#predict input, #check").all()) {
    const { x, width } = await box.boundingBox();
    assert.ok(x >= 0 && x + width <= 360);
  }
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run());
  assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
  assert.equal(await answer(page, "1", "A", "B"), "Right.");
});

test("an answer that is too long to type is not asked for", async (t) => {
  const page = await open(t, `${python("def f(xs):\n    return f(xs[1:]) if len(xs) > 29 else 1\nf(list(range(30)))\n")}?predict`);
  await page.keyboard.press("End");
  assert.deepEqual([await stepOf(page), await asked(page)], [2, "result"]);
});

test("no result is asked for while the page shows it", async (t) => {
  const search = "def find(a, key, low, high):\n    middle = (low + high) // 2\n    if a[middle] == key:\n        return 7000 + middle\n";
  const ways = ["    return find(a, key, middle + 1, high)\n", "    found = find(a, key, middle + 1, high)\n    print('back')\n    return found\n"];
  for (const way of ways) {
    const page = await open(t, `${python(`${search}${way}find([1, 2, 3, 4, 5, 6, 7], 7, 0, 6)\n`)}?predict`);
    let results = 0;
    while (await page.isHidden("#score")) {
      if ((await asked(page)) === "result") {
        results++;
        assert.doesNotMatch([await page.innerText("body"), ...(await page.locator("text:visible").allTextContents())].join(" "), /7006/);
      }
      await answer(page, "0");
    }
    assert.equal(results, 1);
  }
});

test("after a click on Step, the question has the focus, so letters are no shortcuts", async (t) => {
  const page = await open(t, python("def even(n):\n    return n == 0 or not even(n - 1)\neven(1)\n"));
  await page.keyboard.press("r");
  for (const typed of ["", "0", "True"]) {
    await page.keyboard.type(typed);
    await page.click('#controls [data-action="next"]');
    await page.click("#code");
  }
  assert.deepEqual([await page.innerText("#verdict"), await stepOf(page)], ["Right.", 3]);
});

test("the score outlasts a reload, and the student can try again", async (t) => {
  const page = await open(t, `${COUNTDOWN}?predict`);
  for (const typed of ["", "9", "9", "9", "9"]) await answer(page, typed);
  await page.waitForURL(/#step=5$/);
  await page.reload();
  for (const typed of ["3", ""]) await answer(page, typed);
  assert.match(await page.innerText("#score-title"), /^You got 1 of 5 right\. These/);
  await page.getByRole("button", { name: "Try again" }).click();
  for (const typed of ["", "1", "0", "0", "1", "3", ""]) await answer(page, typed);
  assert.equal(await page.innerText("#score-title"), "You got 5 of 5 right.");
});

test("questions that a link passes over count as skipped", async (t) => {
  const page = await open(t, `${COUNTDOWN}?predict#step=5`);
  for (const typed of ["3", ""]) await answer(page, typed);
  assert.equal(await page.innerText("#score-title"), "You got 1 of 5 right. You skipped 4.");
});

test("Enter goes to the next empty box, and marks nothing", async (t) => {
  const page = await open(t, `${player("2")}?predict`);
  await page.keyboard.type("\n\n\n1\nB\n\n");
  assert.deepEqual([await stepOf(page), await page.innerText("#verdict")], [1, ""]);
  assert.equal(await answer(page, "C"), "Right.");
});

test("Step checks a typed answer, by mouse and by touch", async (t) => {
  for (const press of ["click", "tap"]) {
    const page = await open(t, `${COUNTDOWN}?predict#step=1`, { hasTouch: true });
    await page.keyboard.type("5");
    await page[press]('#controls [data-action="next"]');
    assert.deepEqual([await page.innerText("#verdict"), await stepOf(page)], ["Not quite: n is 1, not 5.", 2]);
    assert.ok(await page.$eval("#answers input", (box) => box === document.activeElement));
  }
});

test("a rod's long name fits its box", async (t) => {
  for (const width of [1280, 360]) {
    const page = await open(t, `${player("2 --rods Source,Auxiliary,Destination")}?predict#step=1`, { viewport: { width, height: 720 } });
    await page.keyboard.type("1\nAuxiliary\nDestination");
    const fits = (boxes) => boxes.map((box) => box.scrollWidth <= box.clientWidth && box.getBoundingClientRect().right <= innerWidth);
    assert.deepEqual(await page.$$eval("#answers input", fits), [true, true, true]);
    assert.equal(await answer(page), "Right.");
  }
});
