// Playwright drives only its own build of Firefox, and Puppeteer any.
import assert from "node:assert/strict";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { player } from "./pages.js";
import { onPath } from "./support.js";

test("a lecture in Firefox", async (t) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX ?? onPath("firefox-esr"), timeout: 120_000 });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  const text = (id) => page.$eval(id, (part) => part.textContent);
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
  assert.deepEqual(errors, []);
});
