import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { copyFileSync, mkdtempSync, rmSync } from "node:fs";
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
execFileSync("jupyter", ["trust", "trusted.ipynb"], { cwd: folder, env, stdio: "pipe" });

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

async function open(name) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 1000 } });
  page.setDefaultTimeout(90_000);
  await page.goto(address.replace("/lab?", `/lab/workspaces/${name}/tree/${name}.ipynb?`));
  await page.locator(".jp-OutputArea img").first().waitFor({ state: "attached" });
  return page;
}

test("each player steps by itself, and the notebook keeps its keys and its scrolling", async () => {
  const page = await open("trusted");
  const [first, second] = [0, 1].map((index) => page.frameLocator(".jp-OutputArea iframe").nth(index));
  await first.locator("#story").click();
  assert.equal(await page.locator(".jp-OutputArea img").first().isVisible(), false);
  for (let step = 0; step < 3; step++) await page.keyboard.press("ArrowRight");
  assert.match(await first.locator("#happened").innerText(), /fib\(2\)/);
  assert.match(await first.locator("#code").innerText(), /return fib\(n - 1\)/);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });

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

test("a notebook that is not trusted shows a picture of the tree", async () => {
  const page = await open("untrusted");
  const picture = page.locator(".jp-OutputArea img").first();
  await picture.waitFor();
  assert.ok((await picture.evaluate((it) => it.naturalWidth)) > 300);
  assert.equal(await page.locator(".jp-OutputArea iframe").count(), 0);
});
