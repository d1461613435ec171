// A benchmark, run by tests/bench/run.sh: a step of the largest players, and of any that is named, against a screen refresh.
import { readFileSync } from "node:fs";
import { launchChromium, run } from "./support.js";

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
const pages = [
  ...["slides 10", "slides 10 --base-case 0"].map((slides) => [slides, run(slides)]),
  ...process.argv.slice(2).map((file) => [file, readFileSync(file, "utf8")]),
];
for (const [slides, html] of pages) {
  await page.goto("about:blank");
  await page.setContent(html);
  const [idle, stepping, work] = await page.evaluate(async () => {
    const refresh = () => new Promise(requestAnimationFrame);
    const median = (times) => times.sort((a, b) => a - b)[times.length >> 1];
    const workTimes = [];
    const refreshTime = async (action) => {
      const start = await refresh();
      for (let frame = 0; frame < 300; frame++) {
        action();
        await refresh();
      }
      return ((await refresh()) - start) / 301;
    };
    const step = () => {
      const start = performance.now();
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true }));
      document.body.getBoundingClientRect();
      workTimes.push(performance.now() - start);
    };
    return [await refreshTime(() => {}), await refreshTime(step), median(workTimes)];
  });
  console.log(`  ${slides}: script and layout take ${(work / idle).toFixed(2)}x a refresh;`);
  console.log(`    with a step in every frame, frames take ${(stepping / idle).toFixed(2)}x as long as idle ones`);
}
await browser.close();
