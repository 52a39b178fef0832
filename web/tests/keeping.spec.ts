// Work and results outlive the tab.

import type { BrowserContext, Page } from "@playwright/test";
import { box, expect, FILL_STORAGE, link, open, pane, press, test, typeCode } from "./support";

const code = (page: Page) => box(page, "Code");
const kept = (page: Page) => page.getByRole("list", { name: "Kept work" }).locator("code");
const example = (page: Page, label: string) => page.getByLabel("Examples").selectOption({ label });
const golfStatus = (page: Page) => page.getByTestId("golf-status");
const searchStatus = (page: Page) => page.getByTestId("search-status");

async function newTab(context: BrowserContext, address = "./"): Promise<Page> {
  const page = await context.newPage();
  await page.goto(address);
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  return page;
}

/** As a user does, so that the page is told. */
async function close(page: Page): Promise<void> {
  await Promise.all([page.waitForEvent("close"), page.close({ runBeforeUnload: true })]);
}

test("the plain address opens the last work, with its Undo", async ({ page, context }) => {
  await open(page);
  await typeCode(page, "%5");
  await press(page, "Sliding puzzle");
  await press(page, "Clear");
  await press(page, "Two-time");
  await box(page, "x half").fill("+++");
  await close(page);

  const next = await newTab(context);
  await expect(box(next, "x half")).toHaveValue("+++");
  await press(next, "Sliding puzzle");
  await expect(next.getByTestId("rows")).toHaveText("EEEE EEEE EEEE EEEE");
  await press(next, "Cubically");
  await expect(pane(next, "Output")).toHaveText("45");
  await press(next, "Undo");
  await expect(code(next)).toContainText("+35@");
});

test("two tabs that go on with one piece keep both", async ({ page, context }) => {
  await open(page);
  await typeCode(page, "%1");
  await page.reload();
  await expect(code(page)).toHaveText("%1");
  const other = await newTab(context);
  await expect(pane(other, "Output")).toHaveText("9");
  await typeCode(other, "%2");
  await close(other);
  await close(page);

  const last = await newTab(context);
  await press(last, "Kept work");
  await expect(kept(last)).toHaveText(["%2", "%1"]);
  last.once("dialog", (dialog) => void dialog.accept());
  await press(last, "Delete");
  await expect(kept(last)).toHaveText(["%2"]);
});

test("a link or an example starts a piece of its own, once it is edited", async ({
  page,
  context,
  baseURL,
}) => {
  await open(page);
  await typeCode(page, "%1");
  await example(page, "Multiply two numbers");
  await close(page);
  const address = link(baseURL, "cubically", ["-e", "%2"]);
  await close(await newTab(context, address));
  const next = await newTab(context);
  await expect(pane(next, "Output")).toHaveText("9");
  await next.goto(address);
  await expect(pane(next, "Output")).toHaveText("18");
  await typeCode(next, "%3");
  await press(next, "Kept work");
  await expect(kept(next)).toHaveText(["%3", "%1"]);
  await kept(next).last().click();
  await expect(pane(next, "Output")).toHaveText("9");
});

test("a reload that the address overtakes brings the newer program", async ({ page }) => {
  await open(page);
  await typeCode(page, "%1");
  await expect(page).toHaveURL(/#cubically\/1\//);
  const older = page.url();
  await typeCode(page, "%2");
  await expect(page).not.toHaveURL(older);
  await page.evaluate((address) => history.replaceState(null, "", address), older);
  await page.reload();
  await expect(pane(page, "Output")).toHaveText("18");
});

test("full storage keeps what it has, and the page asks before it closes", async ({
  page,
  context,
}) => {
  await open(page);
  await typeCode(page, "%1");
  await expect(page).toHaveURL(/#cubically\/1\//);
  await page.evaluate(FILL_STORAGE);
  await typeCode(page, "%2".repeat(100));
  await expect(page.getByRole("alert")).toContainText("will not keep your work");
  const question = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await question).accept();
  await expect(pane(await newTab(context), "Output")).toHaveText("9");
});

test("what is stored but not understood is passed over", async ({ page, context }) => {
  await open(page);
  await page.evaluate(() => {
    localStorage.setItem("oddball/1/kept/cubically/a", "{");
    localStorage.setItem("oddball/1/kept/cubically/b", '{"time":1}');
    localStorage.setItem("oddball/1/found/golf", "7");
  });
  await expect(pane(await newTab(context), "Output")).toHaveText("Hello, World!");
});

test("the golf box's answer outlives a reload, an example, Back and the tab", async ({
  page,
  context,
}) => {
  await open(page);
  await box(page, "Text to print").fill("A long enough text to go on searching for");
  await press(page, "Golf");
  await expect(golfStatus(page)).toContainText("Searching");
  await example(page, "Multiply two numbers");
  await expect(golfStatus(page)).toHaveText(/^Stopped, because the work changed.*earlier work/);
  const best = await pane(page, "Best code").innerText();
  await page.reload();
  await expect(page.locator(".findings")).toHaveClass(/stale/);
  await expect(pane(page, "Best code")).toHaveText(best);
  await page.goBack();
  await expect(page.locator(".findings")).not.toHaveClass(/stale/);
  await close(page);

  const next = await newTab(context);
  await expect(pane(next, "Best code")).toHaveText(best);
  await press(next, "Golf");
  await expect(golfStatus(next)).toContainText("Searching");
  await next.keyboard.press("Escape");
  await expect(golfStatus(next)).toHaveText("Stopped.");
});

test("so do two-time solutions, and a new limit", async ({ page }) => {
  const solutions = pane(page, "Solutions").getByRole("button");
  await open(page, "Two-time");
  await box(page, "Cases").fill("[0] 0 0 -> 0 * *\n[1] 0 0 -> 0 * *");
  await press(page, "Search");
  await expect(searchStatus(page)).toHaveText("6 solutions of 4 bytes, and none shorter.");
  await box(page, "Most bytes").fill("9");
  await expect(solutions).toHaveCount(6);
  await example(page, "Every row adds one");
  await expect(searchStatus(page)).toHaveText("These solve an earlier puzzle.");
  await page.reload();
  await expect(solutions).toHaveCount(6);
  await page.goBack();
  await expect(searchStatus(page)).toHaveText("6 solutions of 4 bytes, and none shorter.");
});

test("a two-time search says why it stops, and what it had shown", async ({ page }) => {
  await open(page, "Two-time");
  await box(page, "Cases").fill("[0] 0 0 -> 17 -13 23");
  await box(page, "Most bytes").fill("20");
  await press(page, "Search");
  await expect(searchStatus(page)).toContainText(/Trying every program of [1-9]/);
  await box(page, "Most bytes").fill("19");
  await expect(searchStatus(page)).toContainText("The new limit is for the next search.");
  await page.keyboard.press("Escape");
  await expect(searchStatus(page)).toHaveText(/^Stopped. Nothing under \d+ bytes? passes.$/);
  await press(page, "Search");
  await box(page, "End time").fill("4,4");
  await expect(searchStatus(page)).toHaveText("The puzzle changed. Stopped.");
});
