// A program's own drawing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { opener, player } from "./pages.js";
import { launch } from "./support.js";

const open = opener(await launch());
const KOCH = player("koch.py");
const SQUARES = player("../../tests/fixtures/python/turtle_shapes.jsonl");
const strokes = (page) => page.locator("#drawing .stroke:not(.to-come)");
const counts = async (page) => [await strokes(page).count(), await page.locator("#halos > *").count()];
const place = async (page) => (await page.locator("#happened, #moves").allTextContents()).join(": ");

async function middleOf(stroke) {
  const { x, y, width, height } = await stroke.boundingBox();
  return [x + width / 2, y + height / 2];
}

test("strokes come and go with the steps, in a frame that never moves", async (t) => {
  const page = await open(t, KOCH);
  const frame = () => page.locator("#drawing rect").first().boundingBox();
  const [first, seen] = [await frame(), []];
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "u", "End", "ArrowLeft", "Home"]) {
    await page.keyboard.press(key);
    seen.push(await counts(page));
    assert.deepEqual(await frame(), first);
    assert.equal(await page.locator("#turtles > *").count(), 1);
  }
  assert.deepEqual(seen, [[0, 0], [0, 0], [0, 0], [1, 1], [4, 4], [16, 0], [16, 4], [0, 0]]);
});

test("a click on a stroke, or just beside it, goes to the call that drew it", async (t) => {
  const page = await open(t, KOCH);
  for (const [stroke, miss, call] of [[0, 0, 3], [5, 0, 9], [15, 6, 21]]) {
    await page.keyboard.press("End");
    const [x, y] = await middleOf(strokes(page).nth(stroke));
    await page.mouse.click(x, y - miss);
    assert.equal(await place(page), `call ${call} of 21: koch(90, 1) calls koch(30, 0).`);
  }
  const { x, y } = await page.locator("#drawing rect").first().boundingBox();
  await page.mouse.click(x + 20, y + 20);
  assert.match(await place(page), /^call 21 of .* calls /);
});

test("a fill is its call's too, and what the main part writes is nobody's", async (t) => {
  const page = await open(t, SQUARES);
  await page.keyboard.press("End");
  const words = page.locator("#drawing text");
  assert.equal(await words.textContent(), "<b>&\\x_1%");
  await page.mouse.click(...(await middleOf(words)));
  assert.match(await page.locator("#notice").textContent(), /outside the calls/);
  await page.mouse.click(...(await middleOf(page.locator('#drawing .stroke[style*="0, 128, 255"]'))));
  assert.match(await place(page), /^call 3 of .* calls /);
});

test("on a phone it is the first tab, and a tap works", async (t) => {
  const page = await open(t, `${KOCH}#return=1`, { viewport: { width: 375, height: 667 }, hasTouch: true });
  assert.equal(await page.getByRole("button", { name: "Drawing", exact: true }).getAttribute("aria-pressed"), "true");
  await page.touchscreen.tap(...(await middleOf(strokes(page).nth(4))));
  assert.match(await place(page), /^call 8 of .* calls /);
});

test("it can have the whole window, and gives it back", async (t) => {
  const page = await open(t, KOCH);
  const width = async () => (await page.locator("#drawing").boundingBox()).width;
  const usual = await width();
  await page.keyboard.press("6");
  assert.ok((await width()) > 1200 && (await page.locator("#tree-pane").isHidden()));
  await page.keyboard.press("1");
  assert.ok(await page.locator("#drawing").isHidden());
  await page.keyboard.press("Escape");
  assert.equal(await width(), usual);
});
