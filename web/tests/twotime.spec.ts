import { outcome } from "../src/twotime/shards";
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

test("a look-alike of an instruction is a fault, unless it is in a comment", async ({ page }) => {
  await box(page, "x half").fill("+−");
  await expect(box(page, "x half")).toHaveAccessibleDescription(/U\+2212.*only looks like/);
  await box(page, "x half").fill("+- # −");
  await expect(box(page, "x half")).toHaveAccessibleDescription("");
});

test("a pasted puzzle file is judged at its own time", async ({ page }) => {
  await box(page, "x half").fill("+");
  await box(page, "y half").fill("");
  await box(page, "Cases").fill('# Two rows.\nat = [1, 1]\ncases = ["[0] -> 2"]');
  await expect(page.getByTestId("tally")).toHaveText(/^1 of 1 cases? passed$/);
  await box(page, "Cases").fill("[0] -> 99 # never\n[1] -> *");
  await expect(page.getByTestId("tally")).toHaveText("1 of 2 cases passed");
});

test("a whole program that is pasted into one half fills both", async ({ page }) => {
  for (const [pasted, x, y] of [
    ["x: +  y: ->-", "+", "->-"],
    ["x: ++\ny:", "++", ""],
    ["-x '<' -y '-[+]'", "<", "-[+]"],
    ["x: [-]\ny: >", "[-]", ">"],
  ] as const) {
    await box(page, "x half").fill(pasted);
    await expect(box(page, "x half")).toHaveValue(x);
    await expect(box(page, "y half")).toHaveValue(y);
  }
  await press(page, "Undo that");
  await expect(box(page, "x half")).toHaveValue("x: [-]\ny: >");
  await expect(box(page, "x half")).toHaveAccessibleDescription(/label is only a comment/);
});

test("a failing verdict says which cell missed, and the page explains its tape", async ({
  page,
}) => {
  await box(page, "Cases").fill("[1] 0 0 -> 0 5 *");
  await expect(page.getByRole("list", { name: "Verdicts" })).toContainText("cell 1 is -1, not 5");
  await expect(page.getByText("The yellow cell is the pointer")).toBeVisible();
  await expect(page.getByText("which is a ring")).toBeVisible();
});

test("a family is searched, and its solutions are tried on further values", async ({ page }) => {
  await page.getByLabel("Examples").selectOption("A family of cases: double a cell");
  await expect(page.getByTestId("tally")).toHaveText("1 of 3 cases passed");
  await press(page, "Search");
  await expect(page.getByTestId("search-status")).toContainText("4 solutions of 7 bytes");
  await expect(page.getByTestId("solutions-note")).toContainText("0 of 4 solutions passed");
  await expect(pane(page, "Solutions")).toContainText("Fails. [3] 0 0 → * 6 *, but it gives");
  await pane(page, "Solutions").getByRole("button").first().click();
  await expect(page.getByTestId("tally")).toHaveText("3 of 3 cases passed");
  await expect(page.getByTestId("further")).toContainText("of 18 cases passed");
  await page.reload();
  await expect(box(page, "Also try")).toHaveValue("n=3..20");
});

test("a family's faults are named, and a big one lists only failures", async ({ page }) => {
  await box(page, "Cases").fill("[0] -> *\n[n] -> 6/n");
  await expect(box(page, "Cases")).toHaveAccessibleDescription(/Line 2: unknown name n/);
  await box(page, "For each").fill("n=0..2");
  await expect(box(page, "Cases")).toHaveAccessibleDescription(/zero when n = 0/);
  await box(page, "For each").fill("n=2..1");
  await expect(box(page, "For each")).toHaveAccessibleDescription(/is empty/);
  await box(page, "For each").fill("n=1..5000");
  await expect(page.getByTestId("tally")).toHaveText("1 of 5,001 cases passed");
  await expect(page.getByRole("list", { name: "Verdicts" }).getByRole("button")).toHaveCount(100);
  await box(page, "Also try").fill("m=1");
  await expect(box(page, "Also try")).toHaveAccessibleDescription(/Unknown name m/);
});

test("values that change nothing get a warning", async ({ page }) => {
  await box(page, "Cases").fill("[n] -> n");
  await box(page, "For each").fill("n=0..2 m=1");
  await expect(box(page, "For each")).toHaveAccessibleDescription(/No case uses the name in m=1/);
  await box(page, "Also try").fill("n=1..2");
  await expect(box(page, "Also try")).toHaveAccessibleDescription(/adds no values/);
});

test("a stopped search does not pass its list off as whole", () => {
  const report = { isOver: false, length: 4, fraction: 0.5, solutions: [{ x: "-[+]", y: "" }] };
  expect(outcome(report)).toContain("1 solution of 4 bytes so far: there may be more");
});

test("a moment that scrolls under a resting mouse is not explained", async ({ page, baseURL }) => {
  await page.goto(link(baseURL, "twotime", ["-x", "+[>+]", "--at", "20,20"]));
  await page.getByRole("button", { name: /^\(2, 2\)/ }).click();
  for (let y = 3; y <= 20; y++) {
    await page.keyboard.press("ArrowUp");
    // The browser looks under the mouse again after a frame.
    await page.evaluate(
      () => new Promise((it) => requestAnimationFrame(() => requestAnimationFrame(it))),
    );
    await expect(page.getByTestId("explanation")).toContainText(`(2, ${y}) is fed`);
  }
});
