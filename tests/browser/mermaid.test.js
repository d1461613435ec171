import assert from "node:assert/strict";
import { test } from "node:test";
import { AWKWARD_RODS, launch, run } from "./support.js";

const browser = await launch();
const [page, newest] = [await browser.newPage(), await browser.newPage()];
await page.addScriptTag({ path: "node_modules/mermaid/dist/mermaid.min.js" });
await newest.addScriptTag({ path: "node_modules/mermaid-13/dist/mermaid.min.js" });

/** Each node's lines, as Mermaid draws them with its default limits. */
function draw(chart) {
  return page.evaluate(async (source) => {
    document.body.replaceChildren();
    await globalThis.mermaid.parse(source);
    document.body.innerHTML = (await globalThis.mermaid.render("chart", source)).svg;
    return [...document.querySelectorAll(".node .nodeLabel")].map((label) => label.innerText.split("\n"));
  }, chart);
}

test("any name stays text", async () => {
  for (const [from, aux, to] of [...AWKWARD_RODS, ["#1;", "1. _x_", "左 ¶ß"]]) {
    const nodes = await draw(run("2 --at 2 -f mermaid --rods", [from, aux, to].join()));
    assert.deepEqual(nodes[0], [`hanoi(2, ${from}, ${to}, ${aux})`, `#2 ${from}→${to}`]);
  }
});

test("the largest charts are drawn whole", async () => {
  assert.equal((await draw(run("64 --merged -f mermaid"))).length, 189);
  assert.equal((await draw(run("8 -f mermaid --rods", AWKWARD_RODS[0].join()))).length, 255);
  assert.equal((await draw(run("9 --moves 4..497 --at 3 -f mermaid"))).length, 501);
});

test("one more edge is too many for Mermaid, and for us", async () => {
  await assert.rejects(draw(`${run("9 --moves 4..497 -f mermaid")}  n0 --> extra\n`), /Edge limit/);
  assert.throws(() => run("9 --moves 1..497 -f mermaid"), /the limit is 501/);
});

test("a recording's names, values and output stay text", async () => {
  const nodes = (await draw(run("-f mermaid ../program/recordings/awkward.jsonl"))).map((lines) => lines.join(" "));
  assert.ok(nodes[0].startsWith('<f>&"%%{init}%%\\("q" {b} </script>) “</script>\\u{7}\\input{x}”'), nodes[0]);
  assert.ok(nodes[1].includes("\\input{x} $$y$$ %%{init}%%"), nodes[1]);
  assert.ok(nodes[2].endsWith("→ &lt; #35; `t` <b>"), nodes[2]);
  assert.match(await page.textContent("desc"), /^The call tree of <f>&"%%{init}%%/);
});

test("Mermaid 11 and 13 both show any name, title and gap as text", async () => {
  for (const names of [...AWKWARD_RODS, ["direction LR", "direction\u00a0TB x", "ﬂ°°35¶ß"]]) {
    const chart = run("2 -f mermaid --theme dark --blank moves --title direction\u2003RL --rods", names.join());
    for (const version of [page, newest]) {
      const texts = await version.evaluate(async (source) => {
        document.body.replaceChildren();
        document.body.innerHTML = (await globalThis.mermaid.render("chart", source)).svg;
        return [...document.querySelectorAll(".node")].map((node) => node.textContent.replace(/\s/g, ""));
      }, chart);
      assert.equal(texts[0].replace(/#2_+$/, ""), `hanoi(2,${names[0]},${names[2]},${names[1]})`.replace(/\s/g, ""));
    }
  }
});
