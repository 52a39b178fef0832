// Whatever replaces the user's work can be undone, and a reload loses nothing.

import type { Page } from "@playwright/test";
import { box, expect, link, open, pane, press, test, typeCode } from "./support";

const code = (page: Page) => box(page, "Code");
const rows = (page: Page) => page.getByTestId("rows");
const BOARD = "TETE ETET TTEE EEET";

/** Holds back the page's timers, so that the address has not caught up with what is typed next. */
async function freezeAddress(page: Page): Promise<void> {
  await page.evaluate(() => Object.assign(window, { setTimeout: () => 0 }));
}

test("a reload keeps every machine's work, and its Undo", async ({ page }) => {
  await open(page);
  await typeCode(page, "%5");
  await press(page, "Sliding puzzle");
  await expect(rows(page)).toHaveText(BOARD);
  await page.getByRole("application").press("Space");
  await page.goBack();
  await expect(code(page)).toHaveText("%5");
  await page.reload();
  await press(page, "Sliding puzzle");
  await expect(rows(page)).toHaveText("EETE ETET TTEE EEET");
  await page.reload();
  await press(page, "Cubically");
  await expect(code(page)).toHaveText("%5");
  await press(page, "Undo");
  await expect(code(page)).toContainText("+35@");
});

test("the last keystrokes outlive a reload, and Back", async ({ page }) => {
  await open(page);
  await page.getByLabel("Examples").selectOption("Multiply two numbers");
  await expect(page).toHaveURL(/#cubically\/1\//);
  await freezeAddress(page);
  await typeCode(page, "%1");
  await page.reload();
  await expect(pane(page, "Output")).toHaveText("9");
  await freezeAddress(page);
  await typeCode(page, "%2");
  await page.goBack();
  await expect(pane(page, "Output")).toHaveText("Hello, World!");
  await page.goForward();
  await expect(pane(page, "Output")).toHaveText("18");
});

test("Undo takes back typing in any box, but not together with a paste over it", async ({
  page,
}) => {
  await open(page);
  await code(page).press("Control+a");
  await page.keyboard.type("R%0");
  await typeCode(page, "pasted");
  await box(page, "Input").fill("12");
  await page.keyboard.press("Control+z");
  await expect(box(page, "Input")).toHaveValue("");
  await page.keyboard.press("Control+z");
  await expect(code(page)).toHaveText("R%0");
  await page.keyboard.press("Control+Shift+z");
  await expect(code(page)).toHaveText("pasted");
});

test("taking golfed code can be undone, with the starting cube", async ({ page, baseURL }) => {
  await open(page);
  await typeCode(page, "R■");
  await press(page, "Run");
  await expect(pane(page, "Output")).toContainText("111");
  const net = await pane(page, "Output").innerText();
  await page.goto(link(baseURL, "cubically", ["-e", "%0", "--seed", "1"]));
  await box(page, "Starting cube").fill(net);
  await box(page, "Text to print").fill("Hi");
  await press(page, "Golf");
  await press(page, "Take it into the editor");
  await expect(pane(page, "Output")).toHaveText("Hi");
  await press(page, "Undo");
  await expect(code(page)).toHaveText("%0");
  await expect(box(page, "Starting cube")).toHaveValue(net);
});

test("so can a two-time solution, and a verdict's tape", async ({ page }) => {
  await open(page, "Two-time");
  await box(page, "Cases").fill("[0] 0 0 -> 0 * *\n[1] 0 0 -> 0 * *");
  await press(page, "Search");
  await expect(page.getByTestId("search-status")).toContainText("none shorter");
  await pane(page, "Solutions").getByRole("button").first().click();
  await expect(page.getByTestId("offer")).toContainText("The solution replaced both halves.");
  await page.goBack();
  await expect(box(page, "x half")).toHaveValue("[>]+");
  await expect(box(page, "y half")).toHaveValue("<-");

  await expect(page.getByTestId("tally")).toHaveText("1 of 2 cases passed");
  const verdict = page.getByRole("list", { name: "Verdicts" }).getByRole("button").first();
  await verdict.press("Enter");
  await expect(box(page, "Starting tape")).toHaveValue("[0] 0 0");
  await expect(page.getByTestId("result")).toHaveText(/^\[?1\b/);
  await expect(verdict).toBeFocused();
  await page.keyboard.press("Control+z");
  await expect(box(page, "Starting tape")).toHaveValue("[1] 0 0");
});

test("so can Clear, Random and a smaller board", async ({ page }) => {
  await open(page, "Sliding puzzle");
  await expect(rows(page)).toHaveText(BOARD);
  await press(page, "Clear");
  await expect(rows(page)).toHaveText("EEEE EEEE EEEE EEEE");
  await press(page, "Undo that");
  await expect(rows(page)).toHaveText(BOARD);
  await press(page, "Random");
  await page.goBack();
  await expect(rows(page)).toHaveText(BOARD);
  await page.getByLabel("Rows").press("ArrowDown");
  await expect(rows(page)).toHaveText("TETE ETET TTEE");
  await page.keyboard.press("Control+z");
  await expect(rows(page)).toHaveText(BOARD);
  await expect(page.getByLabel("Rows")).toHaveValue("4");
});

test("a damaged link stays in the address, and so does the work", async ({ page, baseURL }) => {
  await open(page);
  await typeCode(page, "%5");
  const whole = link(baseURL, "cubically", ["-e", "%1"]);
  await page.goto(whole.slice(0, -3));
  await expect(page.getByRole("alert")).toContainText("damaged");
  await page.reload();
  await expect(pane(page, "Output")).toHaveText("45");
  await expect(page).toHaveURL(whole.slice(0, -3));
  await page.goto(whole);
  await expect(pane(page, "Output")).toHaveText("9");
});

test("Back to the bare address shows what was there", async ({ page, baseURL }) => {
  await open(page);
  await page.goto(link(baseURL, "cubically", ["-e", "%5"]));
  await expect(pane(page, "Output")).toHaveText("45");
  await page.goBack();
  await expect(page).toHaveURL(baseURL ?? "");
  await expect(pane(page, "Output")).toHaveText("Hello, World!");
});

test("editing the input keeps a link's carriage returns", async ({ page, baseURL }) => {
  await page.goto(link(baseURL, "cubically", ["-e", "[~%7]7"], "a\r\nb\r\n"));
  await expect(page.getByText("It also holds 2 carriage returns.")).toBeVisible();
  await box(page, "Input").press("Control+Home");
  for (const key of ["End", "c", "Control+Enter"]) await page.keyboard.press(key);
  await expect(pane(page, "Output")).toHaveText("97 99 13 10 98 13 10".replaceAll(" ", ""));
});

test("work that no link can hold outlives a reload", async ({ page }) => {
  await open(page);
  const input = "1".repeat(1 << 20);
  await box(page, "Input").fill(input);
  await expect(page).toHaveURL(/#cubically$/);
  await page.reload();
  expect(await box(page, "Input").inputValue()).toBe(input);
});

test("looking at a moment keeps Redo", async ({ page }) => {
  await open(page, "Two-time");
  await box(page, "x half").fill("+++");
  await press(page, "Undo");
  await page.getByRole("button", { name: /^\(1, 1\)/ }).click();
  await press(page, "Redo");
  await expect(box(page, "x half")).toHaveValue("+++");
});
