import { execFileSync } from "node:child_process";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const AWKWARD_RODS = [
  ['a"\\N&lt;', "<b>$x_%#", "end\\"],
  ["</script>", "`a` $$x$$ *b*", "fa:fa-car"],
  ["{~^|}", "--x--> [A]", "it's #35;"],
];

/** The program's standard output. The first argument is split at spaces; the rest are not. */
export function run(words, ...more) {
  const options = { encoding: "utf8", maxBuffer: 1 << 26, stdio: "pipe" };
  return execFileSync(process.env.HANOI_TRACE, [...words.split(" "), ...more], options);
}

export const onPath = (name) => execFileSync("which", [name], { encoding: "utf8" }).trim();

/** The browser named by CHROMIUM, or else the one on the PATH. Its scrollbars take room, as a user's do. */
export function launchChromium() {
  const executablePath = process.env.CHROMIUM ?? onPath("chromium");
  return chromium.launch({ executablePath, args: ["--disable-quic"], ignoreDefaultArgs: ["--hide-scrollbars"] });
}

/** A browser that closes when the tests of this file end. */
export async function launch() {
  const browser = await launchChromium();
  after(() => browser.close());
  return browser;
}
