import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const folder = mkdtempSync(join(tmpdir(), "hanoi-"));
after(() => rmSync(folder, { recursive: true }));
let saved = 0;

/** The address of a new file with this text. */
export function save(text, extension = "html") {
  const path = join(folder, `${saved++}.${extension}`);
  writeFileSync(path, text);
  return pathToFileURL(path).href;
}

/** The address of a player. A program may fail, and is looked for among the examples. */
export function player(words, ...more) {
  const options = { encoding: "utf8", maxBuffer: 1 << 26, cwd: "../../docs/examples" };
  const { stdout, stderr } = spawnSync(process.env.HANOI_TRACE, ["slides", ...words.split(" "), ...more], options);
  assert.ok(stdout.endsWith("</html>\n"), stderr);
  return save(stdout);
}

/** The address of the player of a Python program. */
export const python = (source) => player(fileURLToPath(save(source, "py")));

export const lastStepOf = async (page) => Number(await page.locator("#timeline").getAttribute("aria-valuemax"));
export const stepOf = async (page) => Number(await page.locator("#timeline").getAttribute("aria-valuenow"));

/** Gives a function that opens an address. When the test ends, there must have been no error and no request. */
export const opener = (browser) => async (t, address, options = {}) => {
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
};
