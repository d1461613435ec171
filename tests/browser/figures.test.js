import assert from "node:assert/strict";
import { test } from "node:test";
import { launch, run } from "./support.js";

const page = await (await launch()).newPage();

/** Every text that leaves the canvas, crosses the edge of a box, or meets another text. */
function untidyTexts(svg) {
  return page.evaluate((source) => {
    document.body.innerHTML = source;
    const bounds = (element) => element.getBoundingClientRect();
    // A line's box is taller than its letters.
    const letters = (text) => {
      const { left, right, top, bottom, height } = bounds(text);
      return { left, right, top: top + height / 5, bottom: bottom - height / 5, content: text.textContent };
    };
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const holds = (a, b) => a.left <= b.left && b.right <= a.right && a.top <= b.top && b.bottom <= a.bottom;
    const [canvas, ...boxes] = [...document.querySelectorAll("rect")].map(bounds);
    const texts = [...document.querySelectorAll("text")].map(letters);
    const isUntidy = (text) =>
      !holds(canvas, text) ||
      boxes.some((box) => meet(box, text) && !holds(box, text)) ||
      texts.some((other) => other !== text && meet(other, text));
    return texts.filter(isUntidy).map((text) => text.content);
  }, svg);
}

const NAMES = ["A,B,C", ["W", "m", "柱"].map((letter) => letter.repeat(32)).join(), "Щит,源の柱,destination"];
const FIGURES = [
  "1",
  "1 --compact --direction right",
  "4 --at 11",
  "5 --compact --base-case 0",
  "4 --direction right --moves 9..11 --at 10",
  "64 --max-depth 3",
  "12 --moves 1000",
  "64 --merged",
  "stack 1",
  "stack 8 --at 77",
  "stack 20 --at 9999",
  "stack 64 --at 12297829382473034411",
  "timeline 1 --at 1",
  "timeline 4 --at 15",
  "timeline 7 --base-case 0",
  "timeline 64 --max-depth 4 --at 1",
  "timeline 64 --moves 2^64-1 --at 2^64-1",
];

for (const figure of FIGURES) {
  test(figure, async () => {
    for (const names of NAMES) {
      assert.deepEqual(await untidyTexts(run(`${figure} -f svg --rods`, names)), [], names);
    }
  });
}

test("growth", async () => {
  for (let disks = 1; disks <= 64; disks++) {
    assert.deepEqual(await untidyTexts(run(`growth ${disks} --measure -f svg`)), [], `${disks} disks`);
  }
});
