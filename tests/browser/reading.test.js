// What a student reads in one step of a program.
import assert from "node:assert/strict";
import { test } from "node:test";
import { lastStepOf, opener, player, python, stepOf } from "./pages.js";
import * as programs from "./programs.js";
import { launch } from "./support.js";

const open = opener(await launch());
const PROJECTOR = { viewport: { width: 1280, height: 720 } };
const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true };
const framesOf = (page) => page.$$eval("#stack li", (items) => items.map((item) => [...item.children].map((part) => part.textContent)));
const dataOf = (page) => page.locator("#data text").allTextContents();

/** Calls `look` at each step of the run. */
async function atEachStep(page, look) {
  const last = await lastStepOf(page);
  for (let step = 0; step <= last; step++) {
    await page.evaluate((index) => globalThis.jump(index), step);
    await look(step);
  }
}

/** Runs in the page. It names each thing that a step is about, and that is not wholly in its pane. */
function outOfSight() {
  const isWithin = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1 && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  const cells = [...document.querySelectorAll("#data rect")].filter((cell) => cell.style.fill === "none");
  // The outline of a changed cell lies inside the cell, so it is the smallest.
  const marked = cells.sort((one, other) => one.height.baseVal.value - other.height.baseVal.value).slice(0, 1);
  const parts = [...document.querySelectorAll("#tree .current rect, #stack li:nth-last-child(1 of :not(.leaving)), #code [aria-current]"), ...marked];
  const paneOf = (part) => part.closest("#tree, .list");
  return parts.filter((part) => paneOf(part).checkVisibility() && !isWithin(part.getBoundingClientRect(), paneOf(part).getBoundingClientRect())).map((part) => paneOf(part).id);
}

test("code has colours, its indentation and a monospaced font, in each language", async (t) => {
  for (const fixture of ["python/fib", "java/fib", "c/fib", "cpp/fib"]) {
    const page = await open(t, `${player(`../../tests/fixtures/${fixture}.jsonl`)}#call=2`);
    const line = page.locator("#code li", { hasText: /^if/ }).first();
    const colorOf = (part) => part.evaluate((it) => getComputedStyle(it).color);
    const colors = await Promise.all([line, line.getByText("if", { exact: true }), line.getByText(/^\d$/).first()].map(colorOf));
    assert.equal(new Set(colors).size, 3, fixture);
    const startOf = (part) => part.evaluate((it) => it.firstElementChild.getBoundingClientRect().left);
    const heading = page.locator("#code li", { hasText: /(def|int|long) fib\(/ }).first();
    const letterWidth = (await line.getByText("if", { exact: true }).boundingBox()).width / 2;
    assert.equal(Math.round(((await startOf(line)) - (await startOf(heading))) / letterWidth), 4, fixture);
    for (const code of [line, page.locator("#stack .resume").first()]) {
      assert.match(await code.evaluate((it) => getComputedStyle(it).fontFamily), /monospace/);
    }
  }
});

test("a frame has its call, its line, and the variables that the call does not give", async (t) => {
  const page = await open(t, `${player("binary_search.py")}#call=2`);
  assert.deepEqual(await framesOf(page), [["search(31, 0, 14)", "return ▢ (tail call)", "middle = 7"], ["search(31, 8, 14)"]]);
  const changing = await open(t, `${python("def f(n, k):\n    n -= 1\n    return n and 2 * f(n, k)\nf(2, 7)\n")}#call=2`);
  assert.deepEqual((await framesOf(changing))[0], ["f(2, 7)", "return 1 and 2 * ▢", "n = 1"]);
});

test("no frame has jargon, or an exception's number", async (t) => {
  for (const address of [python(programs.CAUGHT), player("../../tests/fixtures/java/exceptions.jsonl")]) {
    const [page, seen] = [await open(t, address), []];
    await atEachStep(page, async () => seen.push(await page.innerText("#stack")));
    assert.doesNotMatch(seen.join("\n"), /, then |1st call|raising|catching|just called|#\d/);
    assert.match(seen.join("\n"), /raise ValueError\(|throw new /);
  }
});

test("eight frames fit a projector", async (t) => {
  const page = await open(t, `${python(programs.EIGHT_FRAMES)}#call=8`);
  assert.equal((await framesOf(page)).length, 8);
  const [hidden, size] = await page.$eval("#stack", (stack) => [stack.scrollHeight - stack.clientHeight, parseFloat(getComputedStyle(stack).fontSize)]);
  assert.ok(hidden <= 1 && size >= 14, `${hidden} px hidden, at ${size} px`);
});

for (const name of ["LONG_NAMES", "EDIT_TABLE", "PATHS_MEMO"]) {
  test(`what a step of ${name} is about is in view`, async (t) => {
    const address = python(programs[name]);
    for (const [screen, tab] of [[PROJECTOR], [PHONE], [PHONE, "Stack"]]) {
      const page = await open(t, address, screen);
      if (tab) await page.getByRole("button", { name: tab, exact: true }).tap();
      await atEachStep(page, async (step) => assert.deepEqual(await page.evaluate(outOfSight), [], `step ${step} at ${screen.viewport.width}`));
    }
  });
}

test("room goes to the pane that needs it, and none to an empty one", async (t) => {
  const table = await open(t, `${python(programs.EDIT_TABLE)}#step=60`);
  assert.deepEqual(await table.$eval("#data", (data) => [data.scrollWidth - data.clientWidth, data.scrollHeight - data.clientHeight]), [0, 0]);
  const row = await open(t, `${python(programs.LONG_NAMES)}#call=3`);
  assert.ok((await row.locator("#stack").boundingBox()).width > 550);
  assert.ok(await row.$eval("#stack", (stack) => stack.scrollHeight <= stack.clientHeight + 1));
  const bare = await open(t, python("def f(n):\n    return n and f(n - 1)\nf(2)\n"));
  assert.deepEqual(await bare.locator("section:visible").evaluateAll((panes) => panes.map((pane) => pane.id)), ["tree-pane", "stack-pane", "code-pane"]);
});

test("a board of booleans has marks", async (t) => {
  const page = await open(t, `${python(programs.BOOLEAN_BOARD)}#call=3`);
  assert.equal((await dataOf(page)).filter((text) => /^(●|·|True|False)$/.test(text)).join(""), "●···●····");
});

test("a map whose keys are pairs is a grid, in which a hit marks the cell that it reads", async (t) => {
  const page = await open(t, python(programs.PATHS_MEMO));
  await page.keyboard.type("g10\n");
  assert.match(await page.innerText("#happened"), /calls paths\(1, 2\)/);
  const [rows, columns, marked] = await page.evaluate(() => {
    const values = [...document.querySelectorAll("#data text")].filter((text) => /^\d00$/.test(text.textContent));
    const { x, y, width, height } = [...document.querySelectorAll("#data rect")].find((cell) => cell.style.fill === "none").getBBox();
    const isMarked = (text) => text.getAttribute("x") > x && text.getAttribute("x") < x + width && text.getAttribute("y") > y && text.getAttribute("y") < y + height;
    return [...["y", "x"].map((axis) => new Set(values.map((text) => text.getAttribute(axis))).size), values.filter(isMarked).map((text) => text.textContent)];
  });
  assert.deepEqual([rows, columns, marked], [2, 4, ["300"]]);
});

for (const [kind, source] of Object.entries(programs.LONG_TEXTS)) {
  test(`cut ${kind} open in full`, async (t) => {
    const [page, opened] = [await open(t, python(source)), new Set()];
    const cut = page.locator("header :is(h1, p), #tree text, #key, #stack div, #code li, #data text").filter({ hasText: "…", visible: true });
    await atEachStep(page, async (step) => {
      for (const part of await cut.all()) {
        const shown = await part.textContent();
        if (opened.has(shown)) continue;
        opened.add(shown);
        await part.dispatchEvent("click");
        assert.ok(await page.isVisible("#value"), `${shown} does not open at step ${step}`);
        const whole = await page.innerText("#value-text");
        const squeezed = (text) => text.replace(/\s/g, "");
        assert.ok(!whole.includes("…") && squeezed(whole).includes(squeezed(shown.split("…")[0])), `${shown} opens as ${whole}`);
        await page.keyboard.press("Escape");
      }
    });
    assert.ok(opened.size > 0);
  });
}

test("a tap opens a cut message", async (t) => {
  const page = await open(t, python(programs.CAUGHT), PHONE);
  while (!(await page.innerText("#happened")).includes("…")) await page.getByRole("button", { name: "Next step" }).tap();
  await page.tap("#happened");
  assert.match(await page.innerText("#value-text"), /the bottom was reached long before anything of value had been found there/);
});

test("the finished data stays while the program prints", async (t) => {
  const page = await open(t, python(programs.BOOLEAN_BOARD));
  await page.keyboard.press("End");
  assert.equal(await page.innerText("#happened"), "The program prints: placed");
  assert.equal((await dataOf(page)).filter((text) => /[●·]/.test(text)).join(""), "●···●···●");
});

test("a run that failed says so on the first screen", async (t) => {
  const address = python(programs.NO_BASE_CASE);
  for (const screen of [PROJECTOR, PHONE]) {
    const page = await open(t, address, screen);
    assert.equal(await stepOf(page), 0);
    assert.match(await page.innerText("#notes"), /^The run .*n goes 5, 3, 1, .*no base case has stopped it/);
    assert.ok(await page.$eval("#notes", (notes) => notes.scrollHeight <= notes.clientHeight + 2));
  }
});

test("a moving disk stays in its pane", async (t) => {
  for (const screen of [PROJECTOR, PHONE]) {
    const page = await open(t, player("3"), { ...screen, reducedMotion: "no-preference" });
    for (let move = 1; move <= 7; move++) {
      const margins = await page.evaluate(() => {
        document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "n", bubbles: true }));
        const [glide] = document.getAnimations();
        return [0.2, 0.4, 0.5, 0.6, 0.8].map((share) => {
          glide.currentTime = share * glide.effect.getTiming().duration;
          return glide.effect.target.querySelector(".disk").getBoundingClientRect().top - document.querySelector("#rods").getBoundingClientRect().top;
        });
      });
      assert.ok(Math.min(...margins) >= 0, `move ${move}: ${margins}`);
    }
  }
});

test("five disks keep their numbers, whatever the rods are called", async (t) => {
  for (const screen of [PROJECTOR, PHONE]) {
    const page = await open(t, player("5 --rods left,middle,right"), screen);
    assert.deepEqual(await page.locator("#rods text:visible").allTextContents(), ["5", "4", "3", "2", "1"]);
  }
});

test("after g, a number and Enter, Space plays", async (t) => {
  const page = await open(t, player("3"));
  await page.keyboard.type("g3\n ");
  assert.deepEqual([await page.innerText("#play"), await page.isHidden("#menu")], ["Pause", true]);
});
