import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { box, expect, oddball, open, pane, press, test } from "./support";

const rows = (page: Page) => page.getByTestId("rows");
const board = (page: Page) => page.getByRole("application");

test.beforeEach(async ({ page }) => {
  await open(page, "Sliding puzzle");
  await expect(rows(page)).toHaveText("TETE ETET TTEE EEET");
});

test("the arrow keys slide the tiles, and the program follows", async ({ page }) => {
  const first = await board(page).locator(".tile").first().elementHandle();
  await page.keyboard.press("ArrowRight");
  await expect(rows(page)).toHaveText("EETT EETT EETT EEET");
  expect(await first.evaluate(({ style }) => style.translate)).toMatch(/^200%/);
  await page.keyboard.press("ArrowDown");
  await page.getByLabel("Language").selectOption("rust");
  const program = oddball(["slide", "build", "--blocks", "rust"], "EEET\nEETT\nEETT\nEETT");
  await expect(pane(page, "File")).toHaveText(program);
  const download = page.waitForEvent("download");
  await press(page, "Download p.rs");
  expect(readFileSync(await (await download).path(), "utf8")).toBe(program);
  await expect(page.getByText("rustc p.rs -o p")).toBeVisible();
  const second = page.waitForEvent("download");
  await press(page, "Download p2.rs");
  expect((await second).suggestedFilename()).toBe("p2.rs");
  await expect(page.getByText("rustc p2.rs -o p")).toBeVisible();
  await press(page, "Take back");
  await expect(rows(page)).toHaveText("EETT EETT EETT EEET");
});

test("the mouse and the keyboard paint", async ({ page }) => {
  await press(page, "Clear");
  await expect(rows(page)).toHaveText("EEEE EEEE EEEE EEEE");
  const cells = board(page).locator(".cell");
  await cells.nth(0).hover();
  await page.mouse.down();
  // The move itself covers the cell with a tile.
  await cells.nth(1).hover({ force: true });
  await page.mouse.up();
  await board(page).press("Shift+ArrowDown");
  await board(page).press("Space");
  await expect(rows(page)).toHaveText("TTEE ETEE EEEE EEEE");
  await page.getByLabel("Rows").fill("2");
  await page.keyboard.press("Enter");
  await expect(rows(page)).toHaveText("TTEE ETEE");
});

test("a fast drag paints every cell that it crosses, as one step", async ({ page }) => {
  await press(page, "Clear");
  await expect(rows(page)).toHaveText("EEEE EEEE EEEE EEEE");
  const cells = board(page).locator(".cell");
  await cells.first().hover();
  await page.mouse.down();
  await cells.last().hover({ force: true });
  await page.mouse.up();
  await expect(rows(page)).toHaveText("TEEE ETEE EETE EEET");
  await press(page, "Undo");
  await expect(rows(page)).toHaveText("EEEE EEEE EEEE EEEE");
});

test("the size boxes stay under the mouse", async ({ page }) => {
  const place = await page.getByLabel("Rows").boundingBox();
  await page.getByLabel("Rows").fill("1");
  await page.keyboard.press("Enter");
  await expect(rows(page)).toHaveText("TETE");
  expect(await page.getByLabel("Rows").boundingBox()).toEqual(place);
});

test("an emptied size box changes nothing, and a typed size serves Clear", async ({ page }) => {
  await page.getByLabel("Columns").fill("");
  await page.keyboard.press("Tab");
  await expect(page.getByLabel("Columns")).toHaveValue("4");
  await page.getByLabel("Rows").fill("2");
  // Safari leaves the focus in the box.
  await page.getByRole("button", { name: "Clear" }).dispatchEvent("click");
  await expect(rows(page)).toHaveText("EEEE EEEE");
});

test("the arrow keys leave the board alone behind a dialog", async ({ page }) => {
  await press(page, "Kept work");
  await page.keyboard.press("ArrowRight");
  await press(page, "Close");
  await page.keyboard.press("ArrowUp");
  await expect(page.getByTestId("moves")).toHaveText("↑");
});

test("blocks that are invalid have no score", async ({ page }) => {
  await expect(page.getByTestId("score")).toContainText("Area");
  await page.getByLabel("Language").selectOption("own");
  await expect(box(page, "Tile block")).toHaveAttribute("aria-invalid", "true");
  await expect(page.getByTestId("score")).toBeHidden();
});

test("the page says which file each program writes, and how to paint by keyboard", async ({
  page,
}) => {
  await expect(page.getByText("Space paints")).toBeVisible();
  for (const [language, place] of Object.entries({
    perl: "over p.pl itself",
    python: "to the file a or b",
    c: "over p.c itself",
    rust: "to the file m or 7",
  })) {
    await page.getByLabel("Language").selectOption(language);
    await expect(page.getByText(`It writes its next source ${place}.`)).toBeVisible();
  }
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a swipe shoves, and a tap paints", async ({ page, context }) => {
    await board(page).scrollIntoViewIfNeeded();
    const { x, y } = await board(page).evaluate(
      (it) => it.getBoundingClientRect().toJSON() as DOMRect,
    );
    const device = await context.newCDPSession(page);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...offsets: number[]) =>
      device.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: offsets.map((offset) => ({ x: x + offset, y: y + 50 })),
      });
    await touch("touchStart", 200);
    await touch("touchMove", 60);
    await touch("touchEnd");
    await expect(rows(page)).toHaveText("TTEE TTEE TTEE TEEE");
    await touch("touchStart", 50);
    await touch("touchEnd");
    await expect(rows(page)).toHaveText("ETEE TTEE TTEE TEEE");
  });

  test("no machine is wider than the screen", async ({ page }) => {
    for (const machine of ["Two-time", "Cubically", "Sliding puzzle"]) {
      await press(page, machine);
      await expect(page).toHaveTitle(`${machine} · Oddball`);
      await expect(page.getByTestId("score")).not.toBeEmpty();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });
});
