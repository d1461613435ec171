// Playwright drives only its own build of Firefox, and Puppeteer any.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { player, python } from "./pages.js";
import { BOOLEAN_BOARD, CAUGHT } from "./programs.js";
import { onPath } from "./support.js";

const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr"), timeout: 120_000 });
after(() => browser.close());

/** When the test ends, there must have been no error. */
async function newPage(t) {
  const [page, errors] = [await browser.newPage(), []];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  return { page, text: (id) => page.$eval(id, (part) => part.textContent) };
}

test("a lecture in Firefox", async (t) => {
  const { page, text } = await newPage(t);
  for (const [subject, happened] of [["4", "hanoi(1, B, C, A) moves disk 1 from B to C."], ["fib.py", "fib(3) calls fib(1)."]]) {
    await page.setViewport({ width: 1280, height: 720 });
    await page.goto(player(subject));
    await page.keyboard.type(subject === "4" ? "g2\nn" : "g6\nn");
    await page.keyboard.press("PageDown");
    await page.click('[aria-label="Previous step"]');
    assert.equal(await text("#happened"), happened);
    for (const [width, height, least] of [[1280, 720, 18], [390, 664, 14]]) {
      await page.setViewport({ width, height });
      const [size, overflow] = await page.evaluate(async () => {
        await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
        const sizes = [16 * document.querySelector("#tree text").getScreenCTM().a, parseFloat(getComputedStyle(document.querySelector("#stack li")).fontSize)];
        return [Math.min(...sizes), document.querySelector("footer").getBoundingClientRect().bottom > innerHeight];
      });
      assert.ok(size >= least && !overflow, `${size} px at ${width}`);
    }
  }
});

for (const [press, viewport] of [["click", { width: 1280, height: 720 }], ["tap", { width: 390, height: 664 }]]) {
  test(`a student reads a program and predicts it in Firefox, by ${press}`, async (t) => {
    const { page, text } = await newPage(t);
    const step = () => page[press]('#controls [data-action="next"]');
    await page.setViewport(viewport);
    await page.goto(python(CAUGHT));
    for (let steps = 0; steps < 6; steps++) await step();
    assert.equal(await text("#stack li:nth-child(3)"), "dig(2)return 1 + ▢");
    await page[press]("#happened");
    assert.match(await text("#value-text"), /of value had been found there/);

    await page.goto(`${python(BOOLEAN_BOARD)}?predict`);
    for (const typed of ["", "1", "True", "3", "", "", "", "", "", ""]) {
      await page.keyboard.type(typed);
      await step();
    }
    assert.match(await text("#score-title"), /^You got 2 of 3 right/);
    assert.equal((await text("#data")).replace(/[^●·]/g, ""), "●···●···●");
    await page[press]('[data-action="tryAgain"]');
    assert.equal(await text("#happened"), "The run starts, and the stack is empty.");
  });
}
