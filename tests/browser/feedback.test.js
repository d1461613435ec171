// A student's page of feedback.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { basename, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { opener, save, stepOf } from "./pages.js";
import { launch } from "./support.js";

const open = opener(await launch());
const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
const MODEL = fileURLToPath(save("def power(x, n):\n    return x * power(x, n - 1) if n else 1\n", "py"));
const ASSIGNMENT = fileURLToPath(save(`model = '${MODEL}'\n[[task]]\nname = '<i>power</i>'\ntests = ['power(2, 3)']\n`, "toml"));

/** The address of the page for a student's program. */
function feedbackOn(source) {
  const program = fileURLToPath(save(source, "py"));
  const folder = `${program}.feedback`;
  const { stderr } = spawnSync(process.env.HANOI_TRACE, ["check", ASSIGNMENT, "--run", program, "--feedback", folder], { encoding: "utf8" });
  assert.doesNotMatch(stderr, /error/);
  return pathToFileURL(join(folder, `${basename(program)}.html`)).href;
}

/** A browser draws the player only once it is in view. */
async function playerIn(page) {
  await page.locator("iframe").scrollIntoViewIfNeeded();
  return page.frameLocator("iframe");
}

test("on a phone, a student reads the case and steps from the call that goes wrong", async (t) => {
  const page = await open(t, feedbackOn("def power(x, n):\n    if n == 0:\n        return 0\n    return x * power(x, n - 1)\n"), PHONE);
  assert.equal(await page.locator("pre").first().textContent(), "power(2, 3)");
  assert.equal((await page.locator("mark").textContent()).trim(), "return 0");
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

  const player = await playerIn(page);
  assert.equal(await player.locator("#tree .current text").first().textContent(), "power(2, 0)");
  const start = await stepOf(player);
  await player.getByRole("button", { name: "Next step" }).tap();
  assert.equal(await stepOf(player), start + 1);
});

test("a student's code, results and output stay text", async (t) => {
  const markup = "</pre></script></iframe>\"'><img src=x onerror=console.log(1)><!--";
  const page = await open(t, feedbackOn(`def power(x, n):\n    print("""${markup}""")\n    return """${markup}"""\n`));
  assert.ok((await page.locator(".listing").textContent()).includes(markup));
  assert.match(await page.locator("h2").textContent(), /<i>power<\/i>/);

  const player = await playerIn(page);
  await player.getByRole("button", { name: "Next step" }).click();
  assert.ok((await player.locator("#code").textContent()).includes(markup));
  assert.equal((await page.locator("img, i").count()) + (await player.locator("img").count()), 0);
});
