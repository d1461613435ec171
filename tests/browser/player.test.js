import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { opener, player, save, stepOf } from "./pages.js";
import { launch, run } from "./support.js";

const open = opener(await launch());
const FOUR = save(run("slides 4"));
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
    const button = page.getByRole("button", { name, exact: true });
    if (!(await button.isVisible())) await page.click("#more");
    await button.click();
    assert.equal(await stepOf(page), step, name);
  }
  await page.keyboard.type("g");
  const focusAfterClosing = await page.evaluate(() => {
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
    return document.activeElement.id;
  });
  assert.notEqual(focusAfterClosing, "go-move");
  await page.keyboard.type("g2^3\n");
  assert.equal(await stepOf(page), 23);
  await page.keyboard.type("g1,5\n");
  assert.match(await page.getByRole("alert").innerText(), /no move 1,5/);
  await page.keyboard.press("Escape");
  await page.keyboard.type("g99\n");
  assert.match(await page.getByRole("alert").innerText(), /no move 99.*1 to 15/);
  await page.keyboard.press("Escape");
  await page.keyboard.type("g5");
  assert.equal(await page.inputValue("#go-move"), "5");
  await page.keyboard.press("Escape");
  await page.evaluate(() => document.activeElement.blur());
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
  await page.getByText("There is no move nonsense").waitFor();
  assert.match(await (await open(t, `${FOUR}#move=99`)).innerText("#notice"), /no move 99/);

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

test("no control keeps the keys", async (t) => {
  const page = await open(t, FOUR);
  const useSpeed = async () => { await page.focus("#speed"); await page.selectOption("#speed", "1"); };
  for (const use of [useSpeed, () => page.click("#go-move"), () => page.click("#go button")]) {
    // A space may be part of a number, as in 1 000.
    for (const key of use === useSpeed ? ["PageDown", " "] : ["PageDown"]) {
      await page.click("#more");
      await use();
      const before = await stepOf(page);
      await page.keyboard.press(key);
      assert.ok((await stepOf(page)) > before, key);
      await page.keyboard.press("Escape");
      await page.keyboard.press("Home");
    }
  }
  await page.keyboard.press("N");
  assert.equal(await page.innerText("#moves"), "move 1 of 15");
});

test("a reload keeps the moment, the theme and the speed", async (t) => {
  const page = await open(t, `${FOUR}#move=2`);
  await page.keyboard.type("t+ ");
  await page.waitForURL(/#move=4$/);
  assert.equal(await page.innerText("#play"), "Pause");
  await page.reload();
  assert.match(await page.innerText("#moves"), /^move [4-9] /);
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  assert.deepEqual([await page.inputValue("#speed"), await paper()], ["4", "rgb(18, 22, 28)"]);
  await page.goto(`${FOUR}?theme=light`);
  assert.equal(await paper(), "rgb(255, 255, 255)");
});

test("a call starts on the line that tests the base case, and a fold is marked", async (t) => {
  assert.equal(await (await open(t, `${FOUR}#call=2`)).innerText("#code [aria-current]"), "if n = 1:");
  const folded = await open(t, `${player("64 --max-depth 3")}#step=3`);
  assert.equal(await folded.getAttribute("#tree .current.folded", "data-state"), "live");
  const moved = await folded.$$eval(".moved .disk", (disks) => disks.map((disk) => getComputedStyle(disk).stroke));
  assert.deepEqual(moved, Array(62).fill("none"));
});

test("a program's line, output and results come in their time", async (t) => {
  const filler = "# filler\n".repeat(80);
  const source = `def down(word):\n    print(len(word))\n${filler}    return word if len(word) > 60 else down(word * 2)\n${filler}down("ab" * 20)\n`;
  const page = await open(t, player(fileURLToPath(save(source, "py"))));
  const seen = [];
  for (let step = 1; step <= 6; step++) {
    await page.keyboard.press("ArrowRight");
    const [line, pane] = [await page.locator("#code [aria-current]").boundingBox(), await page.locator("#code").boundingBox()];
    assert.ok(line.y >= pane.y - 1 && line.y + line.height <= pane.y + pane.height + 1, `step ${step}`);
    const results = await page.locator("#tree .outcome:visible").count();
    seen.push([await page.getAttribute("#code [aria-current]", "data-number"), await page.textContent("#output"), results].join(" "));
  }
  assert.deepEqual(seen, ["1  0", "2 40\n 0", "1 40\n 0", "2 40\n80\n 0", "83 40\n80\n 1", "83 40\n80\n 2"]);

  await page.locator("#tree .call rect").first().click({ position: { x: 5, y: 5 } });
  assert.equal(await page.innerText("#value-text"), `down('${"ab".repeat(20)}') → '${"ab".repeat(40)}'`);
  await page.getByRole("button", { name: "Go to this call" }).click();
  await page.click("#stack li");
  assert.equal(await page.innerText("#value-text"), `down('${"ab".repeat(20)}')`);
});

test("axe finds no fault in either theme", async (t) => {
  for (const [colorScheme, paper] of [["light", "rgb(255, 255, 255)"], ["dark", "rgb(18, 22, 28)"]]) {
    for (const viewport of [{ width: 1280, height: 720 }, { width: 360, height: 740 }]) {
      const page = await open(t, `${FOUR}#move=5`, { colorScheme, viewport });
      await page.click("#more");
      const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
      assert.equal(await background(), paper);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => globalThis.axe.run());
      assert.deepEqual(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
      assert.match(await page.getByRole("status").first().innerText(), /moves disk 1 from C to A/);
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

test("#return= opens the moment at which that call returns", async (t) => {
  const page = await open(t, `${player("factorial.py")}#return=3`);
  assert.equal(await page.innerText("#happened"), "fact(2) returns 2 * 1 = 2 to fact(3).");
  assert.equal((await stackOf(page))[1].at(-1), "return 3 * 2");
});

test("the menu gets out of the way, and gives the focus back", async (t) => {
  const page = await open(t, FOUR);
  const focused = () => page.evaluate(() => document.activeElement.id);
  await page.click("#more");
  await page.getByRole("button", { name: "Step over" }).click();
  assert.ok(await page.isHidden("#menu"));
  await page.focus("#more");
  for (const key of ["Enter", "Tab", "Escape"]) await page.keyboard.press(key);
  assert.equal(await focused(), "more");
  await page.keyboard.type("g3\n");
  assert.equal(await focused(), "more");
  await page.keyboard.press("+");
  assert.equal(await page.innerText("#pace"), "4 steps a second");
});

test("Go takes spaces in a number, and says when a move is folded", async (t) => {
  const ten = await open(t, player("10"));
  await ten.keyboard.type("g1 000\n");
  assert.deepEqual([await ten.innerText("#moves"), await ten.innerText("#notice")], ["move 1,000 of 1,023", ""]);
  const folded = await open(t, player("64 --max-depth 4"));
  await folded.keyboard.type("g1000\n");
  assert.match(await folded.innerText("#notice"), /Move 1,000 is inside a fold/);
});

test("short names of rods can be guessed", async (t) => {
  for (const [rods, root] of [["Start,Spare,Stop", "Sta→Sto"], ["Tower1,Tower2,Tower3", "1→3"]]) {
    const page = await open(t, player(`5 --rods ${rods}`));
    assert.equal(await page.locator("#tree .call text").nth(1).textContent(), root);
  }
});

test("the data follows each step, in any order, and is what `stack` draws", async (t) => {
  const page = await open(t, player("maze.py"));
  const cells = () => page.$$eval("#data text", (all) => all.map((text) => text.textContent).filter((text) => /^[.#*E]$/.test(text)).join(""));
  for (const call of [9, 2, 13, 1, 5]) {
    await page.keyboard.type(`g${call}\n`);
    const { objects } = JSON.parse(run(`stack ../../docs/examples/maze.py --at-call ${call} -f json`));
    const expected = objects[1].items.flatMap(({ ref }) => objects[ref].items).join("").replaceAll("'", "");
    assert.equal(await cells(), expected, `call ${call}`);
  }
});
