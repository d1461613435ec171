// Stepping by lines.
import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { opener, player, save } from "./pages.js";
import { launch } from "./support.js";

const openPage = opener(await launch());
const SORT = player("../../tests/fixtures/lines/sort.c.jsonl --every line");
const happened = (page) => page.locator("#happened").textContent();

/** The player starts once its steps are unpacked. */
async function open(t, address, options) {
  const page = await openPage(t, address, options);
  await page.locator("#happened span").first().waitFor();
  return page;
}

async function after(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
  return happened(page);
}

test("one key and one button switch the level, and stepping over and out work by lines", async (t) => {
  const page = await open(t, SORT);
  assert.equal(await after(page, "ArrowRight", "ArrowRight", "ArrowRight"), "About to run line 23: int p = partition(a, 0, 3);");
  assert.equal(await after(page, "o"), "partition(a, 0, 3) returns 1 to quicksort(a, 0, 3).");
  assert.equal(await after(page, "ArrowLeft"), "About to run line 19: return 1;");
  assert.equal(await page.locator("#stack li").count(), 2);
  assert.equal(await after(page, "u"), "partition(a, 0, 3) returns 1 to quicksort(a, 0, 3).");
  assert.equal(await after(page, "l"), "The program calls quicksort(a, 0, 3).");
  assert.match(await after(page, "ArrowRight"), /prints: 1/);
  await page.getByRole("button", { name: "Step by lines" }).click();
  assert.equal(await after(page, "ArrowRight"), "About to run line 25: quicksort(a, 0, 1 - 1);");
  assert.equal(await after(page, "End"), "quicksort(a, 0, 3) returns to the program.");
});

test("a click on a line goes to its next visit, and then to its first again", async (t) => {
  const page = await open(t, `${SORT}#call=1`);
  const seen = [];
  for (let click = 0; click < 5; click++) {
    await page.locator('#code [data-number="12"]').click();
    seen.push((await happened(page)).replace("About to run line 12: ", ""));
  }
  assert.deepEqual(seen, ["if (7 < 4)", "if (2 < 4)", "if (9 < 4)", "if (9 < 7)", "if (7 < 4)"]);
  await page.locator('#code [data-number="15"]').click();
  assert.match(await page.locator("#notice").textContent(), /No step/);
});

test("every step has a link, and a link by calls keeps its meaning", async (t) => {
  const page = await open(t, `${SORT}#call=2`);
  assert.equal(await page.locator("#level").getAttribute("aria-pressed"), "false");
  assert.equal(await happened(page), "quicksort(a, 0, 3) calls quicksort(a, 0, 0).");
  const sentence = await after(page, "l", "ArrowRight");
  await page.waitForURL(/#call=2&then=1$/);
  assert.equal(await happened(await open(t, page.url())), sentence);
});

test("Predict asks before the lines that would give the answer away", async (t) => {
  const source = "def total(n):\n    if n == 0:\n        result = 100 + 11\n        return result\n    smaller = n - 1\n    return n + total(smaller)\ntotal(1)\n";
  const page = await open(t, `${player(`${fileURLToPath(save(source, "py"))} --every line`)}?predict`);
  const answer = async (text) => {
    await page.keyboard.type(text);
    return after(page, "Enter");
  };
  assert.equal(await after(page, "Enter"), "The program calls total(1).");
  await page.locator('#code [data-number="6"]').click();
  assert.equal(await happened(page), "The program calls total(1).");
  assert.equal(await answer("0"), "About to run line 2: if 1 == 0:");
  assert.equal(await page.locator("#verdict").textContent(), "Right.");
  assert.equal(await after(page, "Enter", "Enter", "Enter"), "total(1) calls total(0).");
  assert.match(await page.locator("#prompt").textContent(), /What does total\(0\) return/);
  assert.doesNotMatch(await page.locator("#stack").textContent(), /111/);
});

test("on a phone, the controls fit and a tap on a line goes there", async (t) => {
  const page = await open(t, SORT, { viewport: { width: 360, height: 640 }, hasTouch: true });
  assert.ok((await page.locator("#more").boundingBox()).x < 345);
  await page.locator("#code-tab").tap();
  await page.locator('#code [data-number="23"]').tap();
  assert.match(await happened(page), /line 23/);
});
