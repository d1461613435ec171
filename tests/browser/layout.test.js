import assert from "node:assert/strict";
import { test } from "node:test";
import { opener, player, save, stepOf } from "./pages.js";
import { launch } from "./support.js";

const open = opener(await launch());
const WINDOWS = [[360, 560], [390, 664], [576, 480], [844, 390], [915, 412], [560, 360], [768, 1024], [1024, 768], [1280, 720], [1920, 1080], [2160, 3840], [3840, 2160]];
const LONG_RODS = "--rods Source,Auxiliary,Destination";
const LONG_CALL = "--call-text TowerOfHanoi({n},{from},{to},{aux})";
/** Each subject, and the least size of its text in the hall, where all of its tree and stack must show. */
const SUBJECTS = [
  ["1", 18], ["3", 18], ["4", 18], ["4 --base-case 0", 18], [`3 ${LONG_RODS}`, 18], [`4 ${LONG_RODS}`, 18], [`4 ${LONG_CALL}`, 18],
  ["5", 14], ["5 --base-case 0", 14], ["10"], ["64 --max-depth 4"], [`64 --moves 5 ${LONG_RODS}`], ["fib.py", 18],
  ...["factorial", "binary_search", "merge_sort", "permutations", "queens", "tree_walk", "missing_base_case", "maze", "memo"].map((name) => [`${name}.py`, 14]),
  ["5 --rods Ausgangsstab,Hilfsstab,Zielstab", 14], ["9"], ["reverse.c", 14], ["SearchTree.java --root last", 14], ["hanoi.c --disks 3", 14],
];
const [THREE, FOUR, TEN] = ["3", "4", "10"].map((disks) => player(disks));

/** Runs in the page. It takes up to 40 steps, spread over the run, and reports what is wrong in any. */
function survey() {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((part) => part.checkVisibility({ visibilityProperty: true }));
  const box = (part) => part.getBoundingClientRect();
  const isWithin = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1 && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
  const fontOf = (part) => parseFloat(getComputedStyle(part).fontSize) * (part.getScreenCTM?.().a ?? 1);
  const [faults, places, screen] = [new Set(), new Set(), new DOMRect(0, 0, innerWidth, innerHeight)];
  const check = (fault, holds) => holds || faults.add(fault);
  const last = Number(document.querySelector("#timeline").ariaValueMax);
  let [least, isWhole] = [Infinity, true];
  for (let step = 0; step <= last; step += Math.ceil(last / 40)) {
    globalThis.jump(step);
    const root = document.documentElement;
    check("the page scrolls", root.scrollWidth <= innerWidth && root.scrollHeight <= innerHeight);
    const parts = all("header, #happened, section, #tabs, #controls button, #timeline");
    check("a part is off the screen", parts.every((part) => isWithin(box(part), screen) && box(part).height >= 15));
    check("a pane lies under the controls", all("section").every((pane) => box(pane).bottom <= box(all("footer")[0]).top + 1));
    check("a button's text spills", all("button").every((button) => button.scrollWidth <= button.clientWidth + 1));
    places.add(JSON.stringify(parts.map(box)));
    const [current, tree] = [box(all("#tree .current rect")[0]), box(all("#tree")[0])];
    const fitsThePane = current.width < tree.width && current.height < tree.height;
    check("the current call is out of sight", fitsThePane ? isWithin(current, tree) : current.top < tree.bottom && current.bottom > tree.top);
    check("text spills from its box", all("#tree .call text").every((text) => box(text).width <= box(text.parentNode.querySelector("rect")).width));
    const showsAllCalls = all("#tree .call rect").filter((call) => isWithin(box(call), box(all("#tree")[0]))).length === document.querySelectorAll("#timeline .call").length;
    check("calls are missing, with no overview", showsAllCalls || all("#overview").length === 1);
    for (const list of all(".list")) {
      const spills = list.scrollWidth > list.clientWidth + 1;
      check("a list spills sideways", !spills || list.id === "data");
      const isCut = spills || list.scrollHeight > list.clientHeight + 2;
      check("a list is cut, with no arrow", !isCut || all(`#${list.parentNode.id} .beyond`).length > 0);
      isWhole &&= !isCut || (list.id === "code" && "number" in list.firstChild.dataset) || list.id === "output" || (list.id === "stack" && list.querySelector(".variables") !== null);
    }
    isWhole &&= showsAllCalls && all("header p").every((line) => line.scrollHeight <= line.clientHeight + 2);
    check("text is under 14 px", all("section :is(text, li, h2, p, pre)").every((part) => fontOf(part) >= 14 || innerHeight !== 720));
    least = Math.min(least, ...all("#tree text, #stack div, #code li, #data text").map(fontOf));
  }
  check("a part moves", places.size === 1);
  return { faults: [...faults], least, isWhole, panes: all("section").length };
}

const resize = async (page, [width, height]) => {
  await page.setViewportSize({ width, height });
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
};

for (const [subject, leastInTheHall] of SUBJECTS) {
  test(`slides ${subject} fits every window`, async (t) => {
    const page = await open(t, player(subject));
    for (const size of WINDOWS) {
      await resize(page, size);
      const { faults, least, isWhole, panes } = await page.evaluate(survey);
      assert.deepEqual(faults, [], size.join("×"));
      assert.ok(least >= 14 && panes >= 2, `${least} px at ${size.join("×")}`);
      if (size[1] === 720 && leastInTheHall) assert.ok(least >= leastInTheHall && isWhole && panes >= 3, `${least} px, whole: ${isWhole}`);
    }
  });
}

test("tabs and keys choose the panes", async (t) => {
  const page = await open(t, THREE, { viewport: { width: 390, height: 664 }, hasTouch: true });
  const panes = () => page.$$eval("section", (all) => all.filter((pane) => pane.checkVisibility()).map((pane) => pane.id).join(" "));
  assert.equal(await panes(), "tree-pane scene-pane");
  await page.getByRole("button", { name: "Code", exact: true }).tap();
  await page.getByRole("button", { name: "Next step" }).tap();
  assert.deepEqual([await panes(), await stepOf(page)], ["tree-pane code-pane", 1]);
  await resize(page, [1280, 720]);
  for (const [key, pane] of [["1", "tree"], ["2", "stack"], ["3", "code"], ["4", "scene"]]) {
    await page.keyboard.press(key);
    const { width, height } = await page.locator(`#${pane}-pane`).boundingBox();
    assert.ok((await panes()) === `${pane}-pane` && width > 1200 && height > 500, pane);
  }
  await page.keyboard.press("Escape");
  assert.deepEqual((await panes()).split(" ").sort(), ["code-pane", "scene-pane", "stack-pane", "tree-pane"]);
});

test("a large tree opens on a full pane, and has an overview", async (t) => {
  const page = await open(t, TEN);
  assert.ok((await page.locator("#tree .call").count()) >= 15);
  assert.match(await page.innerText("#key"), /hanoi\(n, from, to, aux\)/);
  await page.keyboard.press("f");
  const { x, y, width, height } = await page.locator("#overview svg").boundingBox();
  assert.ok(height > 280);
  await page.mouse.click(x + width - 1, y + height - 1);
  assert.equal(await page.innerText("#moves"), "move 1,022 of 1,023");
});

/** Fingers that go from one place to another, all at once. */
async function swipe(page, ...fingers) {
  const session = await page.context().newCDPSession(page);
  const at = (share) => fingers.map(([[x, y], [toX, toY]], id) => ({ id, x: x + share * (toX - x), y: y + share * (toY - y) }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
  for (let part = 1; part <= 10; part++) await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(part / 10) });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

test("the tree zooms by pinch and wheel, and is dragged", async (t) => {
  const page = await open(t, `${FOUR}#call=1`, { hasTouch: true });
  const root = () => page.locator("#tree .call rect").first().boundingBox();
  const fitted = await root();
  await swipe(page, [[350, 400], [300, 400]], [[450, 400], [500, 400]]);
  const pinched = await root();
  assert.ok(pinched.width > 1.5 * fitted.width);
  await swipe(page, [[400, 400], [300, 400]]);
  assert.ok((await root()).x < pinched.x - 50);
  await page.keyboard.press("f");
  assert.deepEqual([await root(), await stepOf(page)], [fitted, 1]);
  await page.mouse.move(400, 400);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, 100);
  await page.waitForFunction((width) => document.querySelector("#tree .call rect").getBoundingClientRect().width < 0.9 * width, fitted.width);
});

test("in notes it takes no scrolling, no scrolling key and no scrollbar", async (t) => {
  const frame = `<iframe src="${player("64 --moves 5")}?theme=dark#move=5" style="width: 100%; height: 30em; border: 0"></iframe>`;
  const page = await open(t, save(`<body style="margin: 0">${frame}<div style="height: 9000px"></div>`), { viewport: { width: 576, height: 700 }, hasTouch: true });
  const inner = page.frames()[1];
  const looks = await inner.evaluate(() => [
    getComputedStyle(document.body).backgroundColor,
    [...document.querySelectorAll("*")].filter((part) => /auto|scroll/.test(getComputedStyle(part).overflowY) && part.checkVisibility()).length,
  ]);
  assert.deepEqual(looks, ["rgb(18, 22, 28)", 0]);
  await inner.getByRole("button", { name: "Next step" }).click();
  const step = await stepOf(inner);
  const wheelAt = (x, y) => async () => { await page.mouse.move(x, y); await page.mouse.wheel(0, 100); };
  const swipeAt = (x, y) => () => swipe(page, [[x, y], [x, y - 100]]);
  const keys = ["PageDown", " ", "ArrowDown", "End"].map((key) => () => page.keyboard.press(key));
  for (const [index, scroll] of [...keys, wheelAt(150, 250), wheelAt(450, 250), swipeAt(150, 250), swipeAt(450, 250), swipeAt(60, 455)].entries()) {
    await page.waitForFunction(() => new Promise((done) => { scrollTo(0, 0); setTimeout(() => done(scrollY === 0), 200); }));
    await scroll();
    await page.waitForFunction(() => scrollY > 0, null, { timeout: 10_000 }).catch(() => assert.fail(`way ${index} does not scroll`));
    assert.equal(await stepOf(inner), step, `way ${index}`);
  }
  await page.evaluate(() => scrollTo(0, 5000));
  await page.waitForTimeout(500);
  await page.keyboard.press("ArrowRight");
  assert.equal(await stepOf(inner), step);
});
