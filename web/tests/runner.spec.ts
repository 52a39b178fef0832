// The Cubically runner says where a run really is.

import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { box, expect, open, pane, press, test, typeCode } from "./support";

const status = (page: Page) => page.getByTestId("status");

async function steps(page: Page): Promise<number> {
  const count = /([\d,]+) steps?/.exec(await status(page).innerText())?.[1] ?? "0";
  return Number(count.replaceAll(",", ""));
}

async function downloaded(page: Page): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Download")]);
  return readFile(await download.path(), "utf8");
}

test.beforeEach(({ page }) => open(page));

test("steps count from where a long run was stopped", async ({ page }) => {
  await typeCode(page, "(R+0U)");
  await press(page, "Run");
  await expect.poll(() => steps(page)).toBeGreaterThan(35_000_000);
  await press(page, "Stop");
  await expect(status(page)).toContainText("Paused after");
  const stopped = await steps(page);
  for (const name of ["Step", "Step"]) await press(page, name);
  await expect.poll(() => steps(page)).toBe(stopped + 2);
  for (const name of ["Back", "Back", "Back"]) await press(page, name);
  await expect.poll(() => steps(page)).toBe(stopped - 1);
});

test("a breakpoint that is set during a run stops it", async ({ page }) => {
  await typeCode(page, "(R+0U)");
  await page.keyboard.press("Control+Enter");
  await expect.poll(() => steps(page)).toBeGreaterThan(0);
  for (const key of ["ArrowLeft", "ArrowLeft", "F9"]) await page.keyboard.press(key);
  await expect(status(page)).toHaveText(/^Paused after .*, before U$/);
});

test("a breakpoint on ¶ stops once, and not in the code that it brings in", async ({ page }) => {
  await box(page, "Input").fill("UFD\n");
  await typeCode(page, "R¶");
  for (const key of ["ArrowLeft", "F9", "Control+Enter"]) await page.keyboard.press(key);
  await expect(status(page)).toHaveText("Paused after 1 step, before ¶");
  await press(page, "Continue");
  await expect(status(page)).toHaveText("Finished in 5 steps.");
});

test("the round of a repeat is shown, and Out leaves it", async ({ page }) => {
  await typeCode(page, "[R]9%");
  for (const name of ["Step", "Step", "Step"]) {
    await press(page, name);
    await expect(status(page)).toHaveAttribute("aria-busy", "false");
  }
  await expect(status(page)).toHaveText("Paused after 2 steps, in round 3 of 9, before R");
  await press(page, "Out");
  await expect(status(page)).toHaveText("Paused after 9 steps, before %");
});

test("a long command is cut between its characters", async ({ page }) => {
  await typeCode(page, "%[𝟘]30");
  await press(page, "Step");
  await expect(status(page)).toHaveText(`Paused after 0 steps, before %${"𝟘".repeat(23)}…`);
});

test("Download gives the output on the page, whatever has been run since", async ({ page }) => {
  await typeCode(page, "[%1]40000%2");
  for (const key of ["ArrowLeft", "F9", "Control+Enter"]) await page.keyboard.press(key);
  await expect(status(page)).toContainText("before %2");
  await press(page, "Continue");
  await expect(status(page)).toContainText("Finished");
  const whole = `${"9".repeat(40_000)}18`;
  expect(await downloaded(page)).toBe(whole);

  await typeCode(page, "R]");
  await press(page, "Run");
  await expect(status(page)).toContainText("Cannot run");
  expect(await downloaded(page)).toBe(whole);
});

test("a run that is stopped in a slow step can be taken back", async ({ page }) => {
  await box(page, "Cube size").fill("1000");
  await typeCode(page, "%1■[1]999999");
  await press(page, "Run");
  await expect(page.getByText("are shown.")).toBeVisible();
  await press(page, "Stop");
  await expect(status(page)).toContainText("Paused after 1 step, partway through ■");
  await press(page, "Back");
  await expect(status(page)).toContainText("Paused after 1 step, before ■");
  await expect(pane(page, "Output")).toHaveText("1000000");
});
