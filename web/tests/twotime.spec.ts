import { box, expect, link, open, pane, press, test } from "./support";

test.beforeEach(({ page }) => open(page, "Two-time"));

test("the grid follows the typing, and a moment lights what feeds it", async ({ page }) => {
  await box(page, "x half").fill(">+");
  await box(page, "y half").fill("+>");
  await box(page, "Starting tape").fill("0 0 0");
  await box(page, "End time").fill("2,2");
  await expect(page.getByTestId("result")).toHaveText("[1] 3 2");
  await expect(page.locator(".tape")).toHaveCount(9);
  await page.getByRole("button", { name: "(1, 1): 1 1 [0]" }).hover();
  await expect(page.locator(".lit.x")).toHaveText([">", ">"]);
  await expect(page.locator(".lit.y")).toHaveText(["+", "+"]);
  await expect(page.getByTestId("explanation")).toContainText("is fed by 4 actions");
  await page.getByRole("button", { name: "(2, 2)" }).press("ArrowDown");
  await expect(page.getByRole("button", { pressed: true })).toHaveAccessibleName(/^\(2, 1\)/);
});

test("a fault is named at its box", async ({ page }) => {
  await box(page, "y half").fill("<b>.");
  await expect(box(page, "y half")).toHaveAccessibleDescription(/^<b>\. .*I\/O/);
});

test("a puzzle is checked and searched", async ({ page }) => {
  await expect(page.getByTestId("tally")).toHaveText("2 of 2 cases passed");
  await box(page, "Cases").fill("[0] 0 0 -> 0 * *\n[1] 0 0 -> 0 * *");
  await expect(page.getByTestId("tally")).toHaveText("1 of 2 cases passed");
  await press(page, "Search");
  await expect(page.getByTestId("search-status")).toHaveText(
    "6 solutions of 4 bytes, and none shorter.",
  );
  await pane(page, "Solutions").getByRole("button").first().click();
  await expect(box(page, "y half")).toHaveValue("-[+]");
  await expect(page.getByTestId("tally")).toHaveText("2 of 2 cases passed");
});

test("a huge run can be stopped", async ({ page }) => {
  await box(page, "x half").fill("+[>+]");
  await box(page, "y half").fill("+[<+]");
  await box(page, "Starting tape").fill("1 0 0");
  await box(page, "End time").fill("1000000,1000000");
  await expect(page.getByTestId("result")).toHaveText("Running…");
  await press(page, "Stop");
  await expect(page.getByTestId("result")).toHaveText("Stopped.");
  await press(page, "Run again");
  await expect(page.getByTestId("result")).toHaveText("Running…");
  await box(page, "End time").fill("1,0");
  await expect(page.getByTestId("result")).toHaveText("[2] 0 0");
});

test("the examples that have a program and a puzzle solve it", async ({ page }) => {
  for (const [label, bytes] of [
    ["Every row adds one", "1 byte"],
    ["Clear a cell with one half", "4 bytes"],
    ["Three primes in 8 bytes", "8 bytes"],
  ]) {
    await page.getByLabel("Examples").selectOption({ label });
    await expect(page.getByTestId("score")).toHaveText(bytes ?? "");
    await expect(page.getByTestId("tally")).toHaveText(/^(\d) of \1 /);
  }
});

test("no number in the last tape is broken across lines", async ({ page }) => {
  await box(page, "Starting tape").fill("636 ".repeat(40));
  const result = page.getByTestId("result");
  await expect(result).toContainText("636 636");
  const lines = await result.evaluate(({ firstChild: text }) =>
    [...(text?.textContent?.matchAll(/\S+/g) ?? [])].map(({ 0: cell, index }) => {
      const range = new Range();
      range.setStart(text as Node, index);
      range.setEnd(text as Node, index + cell.length);
      return range.getClientRects().length;
    }),
  );
  expect(lines).toEqual(Array(40).fill(1));
});

test("a fault in a half hides the score, and the cases are still read", async ({ page }) => {
  await expect(page.getByTestId("score")).toBeVisible();
  await box(page, "x half").fill("++++[");
  await expect(page.getByTestId("score")).toBeHidden();
  await expect(page.getByTestId("puzzle-status")).toContainText("The verdicts wait");
  await box(page, "Cases").fill("[0] 0 0 -> q");
  await expect(box(page, "Cases")).toHaveAttribute("aria-invalid", "true");
  await expect(box(page, "x half")).toHaveAttribute("aria-invalid", "true");
  await expect(page.locator("main")).not.toContainText("`");
});

test("the lit moment, its labels and its sums are in a small window", async ({ page, baseURL }) => {
  await page.setViewportSize({ width: 1366, height: 657 });
  await page.goto(link(baseURL, "twotime", ["-x", "+[>+]", "--at", "20,20", "--explain", "17,15"]));
  await expect(page.getByRole("button", { pressed: true })).toHaveAccessibleName(/^\(17, 15\)/);
  for (const part of [
    page.getByRole("button", { pressed: true }),
    page.getByText("x 17", { exact: true }),
    page.getByText("y 15", { exact: true }),
    page.getByTestId("explanation"),
  ]) {
    await expect(part).toBeInViewport({ ratio: 0.99 });
  }
});
