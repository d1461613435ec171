import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { launch, run } from "./support.js";

const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), "hanoi-"));
after(() => rmSync(folder, { recursive: true }));
let saved = 0;

function save(html) {
  const path = join(folder, `${saved++}.html`);
  writeFileSync(path, html);
  return pathToFileURL(path).href;
}

/** Opens an address. When the test ends, there must have been no error and no request. */
async function open(t, address, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, reducedMotion: "reduce", ...options });
  const complaints = [];
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || complaints.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(complaints, []);
  });
  await page.goto(address);
  return page;
}

const FOUR = save(run("slides 4"));
const stepOf = async (page) => Number(await page.getAttribute("#timeline", "aria-valuenow"));
const stackOf = (page) => page.$$eval("#stack li", (items) => items.map((item) => item.innerText.split("\n")));
const callText = ({ n, from, to, aux }) => `hanoi(${n}, ${from}, ${to}, ${aux})`;

/** The disks on each rod, bottom first, by where they are drawn. */
function pilesOf(page) {
  return page.evaluate(() => {
    const middle = (shape) => shape.getBoundingClientRect().left + shape.getBoundingClientRect().width / 2;
    const pieces = [...document.querySelectorAll("#rods .piece")];
    pieces.sort((a, b) => b.getBoundingClientRect().top - a.getBoundingClientRect().top);
    const isOn = (rod) => (piece) => Math.abs(middle(piece) - middle(document.querySelector(`.rod${rod}`))) < 2;
    return [0, 1, 2].map((rod) => pieces.filter(isOn(rod)).map((piece) => Number(piece.textContent)));
  });
}

test("every move of 4 disks shows what `stack -f json` says", async (t) => {
  const words = { first: "in 1st call", move: "moving", second: "in 2nd call" };
  for (const options of [[], ["--base-case", "0", "--from", "B", "--to", "A"]]) {
    const page = await open(t, save(run("slides 4", ...options)));
    for (let move = 1; move <= 15; move++) {
      await page.keyboard.press("ArrowDown");
      const { frames, rods } = JSON.parse(run(`stack 4 --at ${move} -f json`, ...options));
      const shown = (await stackOf(page)).map(([call, resume]) => [call, resume.split(",")[0]]);
      assert.deepEqual(shown, frames.map((frame) => [callText(frame), words[frame.doing]]));
      assert.deepEqual(await pilesOf(page), rods.map((rod) => rod.disks));
      assert.equal(await page.locator('#tree [data-state="live"]').count(), frames.length);
      assert.equal(await page.innerText("#moves"), `move ${move} of 15`);
      assert.match(await page.innerText("#code [aria-current]"), /move disk/);
    }
  }
});

test("every step agrees with the event stream, forwards and backwards", async (t) => {
  const page = await open(t, save(run("slides 3")));
  const events = run("3 -f jsonl").trim().split("\n").slice(1, -1).map((line) => JSON.parse(line));
  const [stack, seen] = [[], []];
  for (const event of events) {
    seen.push(await page.innerText("main"));
    await page.keyboard.press("PageDown");
    if (event.event === "call") stack.push(callText(event));
    if (event.event === "return") stack.pop();
    assert.deepEqual((await stackOf(page)).map(([call]) => call), stack);
  }
  for (const text of seen.reverse()) {
    await page.keyboard.press("PageUp");
    assert.equal(await page.innerText("main"), text);
  }
});

test("keys and buttons do the same", async (t) => {
  const page = await open(t, FOUR);
  const script = [
    ["ArrowRight", "Next step", 1],
    ["o", "Step over", 22],
    ["ArrowDown", "Next move", 23],
    ["ArrowUp", "Previous move", 19],
    ["u", "Step out", 20],
    ["ArrowLeft", "Previous step", 19],
    ["End", "End", 45],
    ["ArrowRight", "Next step", 45],
    ["Home", "Start", 0],
  ];
  for (const [key, , step] of script) {
    await page.keyboard.press(key);
    assert.equal(await stepOf(page), step, key);
  }
  for (const [, name, step] of script) {
    await page.getByRole("button", { name, exact: true }).click();
    assert.equal(await stepOf(page), step, name);
  }
  await page.keyboard.type("g2^3\n");
  assert.equal(await stepOf(page), 23);
  await page.keyboard.type("g99\n");
  assert.match(await page.$eval("#go-move", (input) => input.validationMessage), /1 to 15/);
  await page.keyboard.press("Escape");
  await page.keyboard.type("++++ ");
  await page.waitForSelector('#timeline[aria-valuenow="45"]');
  assert.equal(await page.innerText("#play"), "Play");
  await page.keyboard.press("?");
  assert.ok(await page.getByRole("dialog").isVisible());
});

test("a click on a call or on the timeline jumps there", async (t) => {
  const page = await open(t, FOUR);
  await page.locator("#tree .call").nth(8).locator("text").first().click();
  assert.equal(await page.innerText("#happened"), "hanoi(4, A, C, B) calls hanoi(3, B, C, A).");
  await page.click("#timeline");
  assert.equal(await page.innerText("#happened"), "hanoi(4, A, C, B) moves disk 4 from A to C.");
});

test("links open at their move, in a window and in a frame", async (t) => {
  const page = await open(t, `${FOUR}#move=5`);
  assert.equal(await page.innerText("#moves"), "move 5 of 15");
  await page.keyboard.press("ArrowDown");
  await page.waitForURL(/#move=6$/);
  await page.goto(`${FOUR}#move=nonsense`);
  await page.waitForSelector('#timeline[aria-valuenow="0"]');

  const notes = await open(t, save(`<iframe sandbox="allow-scripts" src="${FOUR}#move=9" width="800" height="450"></iframe>`));
  const frame = notes.frameLocator("iframe");
  await frame.getByRole("button", { name: "Next move" }).click();
  assert.equal(await frame.locator("#moves").innerText(), "move 10 of 15");
  await notes.waitForTimeout(500);

  const huge = await open(t, `${save(run("slides 64 --moves 2^63+1"))}#move=9223372036854775809`);
  assert.match(await huge.innerText("#moves"), /^move 9,223,372,036,854,775,809 /);
  assert.equal((await stackOf(huge)).length, 64);
});

test("any name is shown as text", async (t) => {
  const page = await open(t, `${save(run("slides 2 --call-text <i>{from}{to}{aux} --rods", "</script>,<!--<script>,@@code@@"))}#move=2`);
  assert.equal((await stackOf(page))[0][0], "<i></script>@@code@@<!--<script>");
  assert.match(await page.textContent("#tree"), /<i><\/script>@@code@@<!--<script>/);
  assert.match(await page.innerText("#code"), /^<i>fromtoaux:/);
});

test("the disk glides, unless motion is to be reduced", async (t) => {
  for (const [reducedMotion, animations] of [["no-preference", 1], ["reduce", 0]]) {
    const page = await open(t, FOUR, { reducedMotion });
    const pressAndCount = () => {
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "n", bubbles: true }));
      return document.getAnimations().length;
    };
    assert.equal(await page.evaluate(pressAndCount), animations);
  }
});

test("a large tree zooms and follows the current call", async (t) => {
  const page = await open(t, `${save(run("slides 10"))}#move=777`);
  const width = async () => (await page.locator("#tree svg").boundingBox()).width;
  const pane = await page.locator("#tree").boundingBox();
  for (const key of ["ArrowDown", "z", "u", "u"]) {
    await page.keyboard.press(key);
    const node = await page.locator('#tree [data-state="live"] > rect').last().boundingBox();
    assert.ok(node.x >= pane.x && node.x + node.width <= pane.x + pane.width, key);
    assert.ok(node.y >= pane.y && node.y + node.height <= pane.y + pane.height, key);
  }
  assert.ok((await width()) > 10 * pane.width);
  await page.keyboard.press("f");
  assert.ok((await width()) <= pane.width);
});

test("it fills a projector without scrolling, and fits a phone's width", async (t) => {
  const deep = save(run("slides 64 --moves 5 --rods source,auxiliary,destination"));
  for (const [width, height] of [[1280, 720], [1920, 1080], [1024, 768], [360, 740]]) {
    for (const address of [FOUR, deep]) {
      const page = await open(t, `${address}#move=5`, { viewport: { width, height } });
      const size = await page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
      assert.deepEqual(size, [width, width > 640 ? height : size[1]]);
    }
  }
});

test("axe finds no fault in either theme", async (t) => {
  for (const [colorScheme, paper] of [["light", "rgb(255, 255, 255)"], ["dark", "rgb(18, 22, 28)"]]) {
    for (const viewport of [{ width: 1280, height: 720 }, { width: 360, height: 740 }]) {
      const page = await open(t, `${FOUR}#move=5`, { colorScheme, viewport });
      const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      assert.equal(await background(), paper);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => globalThis.axe.run());
      assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
      assert.match(await page.getByRole("status").innerText(), /moves disk 1 from C to A/);
      await page.keyboard.press("t");
      assert.notEqual(await background(), paper);
    }
  }
});

test("a recording's names, values, output and source stay text", async (t) => {
  const page = await open(t, `${save(run("slides ../program/recordings/awkward.jsonl"))}#call=3`);
  assert.ok((await page.title()).startsWith('<f>&"%%{init}%%\\("q" {b} </script>)'));
  assert.ok((await stackOf(page))[1][0].startsWith("g(\\input{x} $$y$$ %%{init}%%"));
  assert.equal(await page.textContent("#output"), "</script>\\u{7}\\input{x}\n");
  assert.match(await page.textContent("#code"), /^<\/script> +\\input{x}\\u{1b}\[2J<b>@@code@@$/);
});

test("#call= opens the moment at which that call starts", async (t) => {
  for (const subject of ["4", "../program/recordings/fib.jsonl"]) {
    const page = await open(t, `${save(run(`slides ${subject}`))}#call=6`);
    const expected = run(`stack ${subject} --at-call 6`).match(/^ +\d+ {2}\w+\(.*?\)/gm).map((row) => row.slice(7));
    assert.deepEqual((await stackOf(page)).map(([call]) => call), expected);
  }
});
