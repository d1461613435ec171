import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { launch } from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "jupyter-"));
const ownFolders = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"];
const env = { ...process.env, ...Object.fromEntries(ownFolders.map((name) => [name, join(folder, `.${name}`)])) };
for (const name of ["trusted", "untrusted"]) {
  copyFileSync(new URL("../../docs/examples/recursion.ipynb", import.meta.url), join(folder, `${name}.ipynb`));
  execFileSync("jupyter", ["execute", "--inplace", `${name}.ipynb`], { cwd: folder, env, stdio: "pipe" });
}

const FIB = "%load_ext hanoi_trace\ndef fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)";
const NOTEBOOKS = {
  pictures: ["%trace trace fib(10)", "%trace --merged fib(6)"],
  keys: ["%trace fib(3)", "print('next')"],
  theme: ["%trace fib(3)\n%trace --merged fib(3)"],
  words: [
    "def count(n):\n    return n and count(n - 1)\n%trace -f text count(1);\n%trace -f text count(2)  # two",
    "%trace x = fib(3)",
    "%trace --merged [fib(-n) for n in range(3000)]",
    "def fail(n):\n    return fail(n - 1) if n else 1 // n\n%trace -f text fail(1)",
  ],
};
for (const [name, sources] of Object.entries(NOTEBOOKS)) {
  const cells = [FIB, ...sources].map((source, id) => ({ cell_type: "code", id: `c${id}`, source, metadata: {}, outputs: [], execution_count: null }));
  const metadata = { kernelspec: { name: "python3", display_name: "Python 3", language: "python" } };
  writeFileSync(join(folder, `${name}.ipynb`), JSON.stringify({ cells, metadata, nbformat: 4, nbformat_minor: 5 }));
}
const written = Object.keys(NOTEBOOKS).map((name) => `${name}.ipynb`);
execFileSync("jupyter", ["execute", "--inplace", "--allow-errors", ...written], { cwd: folder, env, stdio: "pipe" });
execFileSync("jupyter", ["trust", "trusted.ipynb", ...written], { cwd: folder, env, stdio: "pipe" });

const offline = ["--LabApp.news_url=None", "--LabApp.extension_manager=readonly", "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"];
const server = spawn("jupyter", ["lab", "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", ...offline], { cwd: folder, env });
const hasEnded = new Promise((resolve) => server.on("exit", resolve));
after(async () => {
  server.kill();
  await hasEnded;
  rmSync(folder, { recursive: true, force: true });
});
const address = await new Promise((resolve, reject) => {
  hasEnded.then(reject);
  createInterface(server.stderr).on("line", (line) => {
    const found = /http:\/\/127\.0\.0\.1:[1-9]\d*\/lab\?token=\w+/.exec(line);
    if (found) resolve(found[0]);
  });
});
const browser = await launch();

async function open(context, name, height = 1000) {
  const page = await browser.newPage({ viewport: { width: 1280, height }, colorScheme: null });
  context.after(async () => {
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
    await page.close();
  });
  page.setDefaultTimeout(90_000);
  await page.goto(address.replace("/lab?", `/lab/workspaces/${name}/tree/${name}.ipynb?`));
  await page.locator(".jp-OutputArea-output").first().waitFor({ state: "attached" });
  return page;
}

test("each player steps by itself, and the notebook keeps its keys and its scrolling", async (context) => {
  const page = await open(context, "trusted");
  const [first, second] = [0, 1].map((index) => page.frameLocator(".jp-OutputArea iframe").nth(index));
  await first.locator("#story").click();
  assert.equal(await page.locator(".jp-OutputArea img").first().isVisible(), false);
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowRight");
  assert.match(await first.locator("#happened").innerText(), /fib\(2\)/);
  assert.match(await first.locator("#code").innerText(), /return fib\(n - 1\)/);

  const scrolled = () => page.$eval(".jp-WindowedPanel-outer", (it) => it.scrollTop);
  const before = await scrolled();
  await first.locator("#tree").hover();
  await page.mouse.wheel(0, 500);
  await page.waitForFunction((top) => document.querySelector(".jp-WindowedPanel-outer").scrollTop > top + 100, before);

  await second.locator("#story").click();
  await page.keyboard.press("ArrowRight");
  assert.match(await second.locator("#happened").innerText(), /flip\(/);
  assert.match(await first.locator("#happened").innerText(), /fib\(2\)/);

  await page.locator(".jp-CodeCell .cm-content", { hasText: "%%trace" }).click();
  await page.keyboard.type("o");
  assert.match(await second.locator("#calls, #moves").first().innerText(), /call 1 of/);
});

test("a notebook that is not trusted shows a picture of the tree", async (context) => {
  const page = await open(context, "untrusted");
  const picture = page.locator(".jp-OutputArea img").first();
  await picture.waitFor();
  assert.ok((await picture.evaluate((it) => it.naturalWidth)) > 300);
  assert.equal(await page.locator(".jp-OutputArea iframe").count(), 0);
});

test("every picture has its own size, and a large one scrolls", async (context) => {
  const page = await open(context, "pictures", 1500);
  const measure = async (index) => {
    const picture = page.locator(".hanoi-trace-light").nth(index);
    await picture.evaluate((it) => it.decode());
    return picture.evaluate((it) => {
      const { scrollWidth, clientWidth, offsetHeight } = it.parentElement;
      return { scale: it.width / it.naturalWidth, scrolls: scrollWidth > clientWidth, height: offsetHeight };
    });
  };
  await page.waitForFunction(() => document.querySelector(".hanoi-trace-light")?.parentElement.scrollLeft > 0);
  const [wide, merged] = [await measure(0), await measure(1)];
  assert.deepEqual([wide.scale, wide.scrolls, merged.scale, merged.scrolls], [1, true, 1, false]);
  assert.ok(wide.height <= 620 && merged.height <= 620, JSON.stringify([wide, merged]));
});

test("the notebook's keys work after a click on the player", async (context) => {
  const page = await open(context, "keys");
  const player = page.frameLocator(".jp-OutputArea iframe");
  const hasFocus = (id) => page.waitForFunction((id) => document.activeElement.closest(".jp-Cell")?.dataset.windowedListIndex === id && !document.activeElement.matches("iframe"), id);

  await player.locator("#story").click();
  await page.keyboard.press("?");
  await player.locator("dialog[open]").waitFor();
  await page.keyboard.press("Escape");
  await player.locator("dialog[open]").waitFor({ state: "detached" });
  assert.equal(await page.evaluate(() => document.activeElement.tagName), "IFRAME");
  await page.keyboard.press("Escape");
  await hasFocus("1");
  await page.keyboard.press("b");
  await page.locator(".jp-Cell").nth(3).waitFor();

  await player.locator("#story").click();
  const saving = page.waitForResponse((it) => it.request().method() === "PUT" && it.url().includes("contents/keys.ipynb"));
  await page.keyboard.press("Control+s");
  await saving;
  assert.equal(JSON.parse(readFileSync(join(folder, "keys.ipynb"), "utf8")).cells.length, 4);

  // The new kernel has not loaded the magic, so it says so when the cell runs again.
  await page.getByText("| Idle").waitFor();
  await player.locator("#story").click();
  await page.keyboard.press("Shift+Enter");
  await page.getByText("`%trace` not found").waitFor();
});

test("players and pictures follow the notebook's theme", async (context) => {
  const page = await open(context, "theme", 1400);
  const body = page.frameLocator(".jp-OutputArea iframe").locator("body");
  async function choose(theme, paper) {
    await page.getByRole("menuitem", { name: "Settings" }).click();
    await page.locator(".lm-Menu-item", { hasText: /^Theme$/ }).click();
    await page.locator(".lm-Menu-item", { hasText: new RegExp(`^JupyterLab ${theme}$`) }).click();
    await page.locator(`.hanoi-trace-${theme.toLowerCase()}`).waitFor();
    await (await (await body.elementHandle()).ownerFrame()).waitForFunction((color) => getComputedStyle(document.body).backgroundColor === color, paper);
    assert.equal(await page.locator(".hanoi-trace-output img:visible").count(), 1);
    await page.locator("#jupyterlab-splash").waitFor({ state: "detached" });
  }
  await choose("Dark", "rgb(18, 22, 28)");
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, "dark.png") });
  await choose("Light", "rgb(255, 255, 255)");
});

test("each magic shows its run, its real limit, one line of help, or the user's own traceback", async (context) => {
  const page = await open(context, "words", 2000);
  const outputs = async (cell) => {
    const all = page.locator(`.jp-Cell[data-windowed-list-index="${cell}"] .jp-OutputArea-output`);
    await all.last().getByText(/\w/).first().waitFor();
    return all.allInnerTexts();
  };
  assert.deepEqual((await outputs(1)).map((text) => /(\d) calls/.exec(text)[1]), ["2", "3"]);
  assert.match((await outputs(2)).join().trim(), /^UsageError: give one expression.*$/);
  assert.match((await outputs(3)).join(), /3,000 different calls are too many for a merged graph/);
  const [run, traceback] = await outputs(4);
  assert.match(run, /2 calls/);
  assert.match(traceback, /in fail\(n\)/);
  assert.doesNotMatch(traceback, /hanoi_trace|skipping hidden/);
});
