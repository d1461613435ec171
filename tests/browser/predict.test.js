import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { opener, player, save, stepOf } from "./pages.js";
import { launch } from "./support.js";

const open = opener(await launch());
const python = (source) => player(fileURLToPath(save(source, "py")));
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
