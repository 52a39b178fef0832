// On a phone, the result of a tap is on the screen.

import type { Page } from "@playwright/test";
import { box, expect, open, pane, press, test } from "./support";

test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

const verdicts = (page: Page) => page.getByRole("list", { name: "Verdicts" }).getByRole("button");

test("after Take, and a tap on a verdict", async ({ page }) => {
  await open(page);
  await box(page, "Text to print").fill("Hi");
  await press(page, "Golf");
  await press(page, "Take it into the editor");
  await expect(pane(page, "Output")).toHaveText("Hi");
  for (const part of [box(page, "Code"), pane(page, "Output")]) await expect(part).toBeInViewport();

  await page.getByLabel("Examples").selectOption("Cases: find the bug");
  await verdicts(page)
    .last()
    .evaluate((it) => it.scrollIntoView({ block: "start" }));
  await verdicts(page).last().tap();
  for (const part of [page.locator(".place-next"), page.getByTestId("status")]) {
    await expect(part).toBeInViewport();
  }
});

test("after a tap on a two-time verdict, and on a moment", async ({ page }) => {
  await open(page, "Two-time");
  await verdicts(page)
    .first()
    .evaluate((it) => it.scrollIntoView({ block: "start" }));
  await verdicts(page).first().tap();
  await expect(page.locator(".scroller")).toBeInViewport({ ratio: 0.9 });
  const moment = page.getByRole("button", { name: /^\(1, 5\)/ });
  await moment.evaluate((it) => it.scrollIntoView({ block: "center" }));
  await moment.tap();
  await expect(page.getByTestId("explanation")).toContainText("(1, 5) is fed");
  await expect(page.getByTestId("explanation")).toBeInViewport({ ratio: 0.99 });
});

test("Python is no wider than the screen", async ({ page }) => {
  await open(page);
  await page.getByLabel("Examples").selectOption("Python: is it a prime?");
  await expect(pane(page, "Best code")).toBeVisible();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});
