import type { Page } from "@playwright/test";
import { box, expect, oddball, open, pane, press, test, typeCode } from "./support";

const status = (page: Page) => page.getByTestId("status");
const output = (page: Page) => pane(page, "Output");

test.beforeEach(({ page }) => open(page));

test("it opens on a working example, and so does each in the menu", async ({ page }) => {
  await expect(output(page)).toHaveText("Hello, World!");
  for (const [label, printed] of [
    ["Turn, then look", /^ {3}\d{3}\n[^]*\d$/],
    ["Multiply two numbers", "42"],
    ["Copy the input", "The input is −1 at its end."],
    ["Powers of two", /^1\n2\n4\n[^]*\n1073741824\n/],
    ["How many RU until solved?", "105"],
    ["Scramble and solve", /111222333444\n( {3}555\n){3}\n$/],
    ["A chequered 7×7×7", "146"],
  ] as const) {
    await page.getByLabel("Examples").selectOption({ label });
    await expect(output(page)).toHaveText(printed);
    // Solving with the echo on shows our own choice of turns.
    const warning = label === "Scramble and solve" ? /^Difference 8: / : "";
    await expect(page.getByLabel("Warnings")).toHaveText(warning);
  }
});

test("a program runs on its input and cube size", async ({ page }) => {
  await typeCode(page, "$:+1%");
  await box(page, "Input").fill("100");
  await box(page, "Cube size").fill("5");
  await page.keyboard.press("Control+Enter");
  await expect(output(page)).toHaveText("125");
  await expect(page.getByTestId("location-7")).toHaveText("100");
  await box(page, "Cube size").fill("1");
  await expect(status(page)).toContainText("must be from 2 to 4096");
});

test("the score, the warnings and the help follow the code", async ({ page }) => {
  await typeCode(page, "𝟘⊕1q");
  await expect(page.getByTestId("score")).toHaveText("4 bytes in the code page");
  await expect(page.locator(".cm-lintRange-warning").last()).toHaveText("q");
  await page.locator(".cm-content .token-arithmetic").hover();
  await expect(page.locator(".cm-tooltip")).toContainText("exclusive or");
  await typeCode(page, "R]");
  await expect(page.getByRole("list", { name: "Warnings" })).toContainText("has no [");
});

test("the symbol keyboard is searched and typed on", async ({ page }) => {
  await typeCode(page, ":1");
  await page.getByRole("searchbox").fill("xor");
  await page.keyboard.press("Enter");
  await press(page, "value0");
  await expect(box(page, "Code")).toHaveText(":1⊕𝟘");
});

test("stepping, stepping back and breakpoints", async ({ page }) => {
  await typeCode(page, "ಠ𝟘ಠR%0(R%0)8");
  for (const key of ["ArrowLeft", "F9", "Control+Enter"]) await page.keyboard.press(key);
  await expect(status(page)).toHaveText("Paused after 5 steps, before )8");
  await expect(output(page)).toHaveText("615");
  await press(page, "Continue");
  await expect(output(page)).toHaveText("61512");
  await press(page, "Back");
  await expect(output(page)).toHaveText("615");
  await expect(page.locator(".place-next")).toHaveText("%0");
  await press(page, "Back");
  await expect(page.getByTestId("location-0")).toHaveText("15");
  await press(page, "Step");
  await expect(page.getByTestId("location-0")).toHaveText("12");
});

test("a finished run can be stepped back, and one can be watched", async ({ page }) => {
  await typeCode(page, "%1R%0");
  await press(page, "Run");
  await expect(output(page)).toHaveText("96");
  await press(page, "Back");
  await expect(output(page)).toHaveText("9");
  await press(page, "Watch");
  await expect(status(page)).toHaveText("Finished in 3 steps.");
  await expect(output(page)).toHaveText("96");
});

test("an endless loop with endless output can be stopped", async ({ page }) => {
  await typeCode(page, "(R%012345)");
  await press(page, "Run");
  await expect(page.getByText("Only the first 32,768 bytes are shown.")).toBeVisible();
  await press(page, "Stop");
  await expect(status(page)).toContainText("Paused after");
  await typeCode(page, "%1");
  await press(page, "Run");
  await expect(output(page)).toHaveText("9");
});

test("so can a single step that takes very long", async ({ page }) => {
  await box(page, "Cube size").fill("1000");
  await typeCode(page, "■[1]999999");
  await press(page, "Step");
  await expect(status(page)).toContainText("Paused after 0 steps");
  await press(page, "Step");
  await press(page, "Stop");
  await expect(status(page)).toHaveAttribute("aria-busy", "false");
  await expect(status(page)).toContainText("Paused after 0 steps, partway through ■");
  await typeCode(page, "%1");
  await press(page, "Run");
  await expect(output(page)).toHaveText("1000000");
});

test("markup in the code and the output stays text", async ({ page }) => {
  const markup = '<img src="x" onerror="document.title=1"><b>bold</b>';
  await typeCode(page, `ಠ${markup}ಠ[~@7]${markup.length}`);
  await box(page, "Input").fill(markup);
  await press(page, "Run");
  await expect(output(page)).toHaveText(markup);
  await expect(page.locator("main img[src=x], main b")).toHaveCount(0);
  await expect(page).toHaveTitle("Cubically · Oddball");
});

test("the golf box finds shorter code, which prints the text", async ({ page }) => {
  await box(page, "Text to print").fill("Odd ball é");
  await press(page, "Golf");
  await expect(page.getByTestId("golf-lengths").locator("s").first()).toBeVisible();
  await press(page, "Take it into the editor");
  await expect(output(page)).toHaveText("Odd ball é");
  const code = await box(page, "Code").innerText();
  expect(oddball(["cubically", "run", "-e", code])).toBe("Odd ball é");
});

test("an edit dims the memory until the next run", async ({ page }) => {
  const memory = page.locator(".stale", { has: page.getByTestId("location-6") });
  await typeCode(page, "+1");
  await expect(memory).toHaveCSS("opacity", "0.4");
  await press(page, "Run");
  await expect(memory).toHaveCount(0);
});

test("typing goes on after a click on a symbol, whose help is in the window", async ({ page }) => {
  await page.setViewportSize({ width: 1366, height: 657 });
  await typeCode(page, ":1");
  await page.getByRole("searchbox").click();
  await press(page, "xor");
  await page.keyboard.type("3");
  await expect(box(page, "Code")).toHaveText(":1⊕3");
  await expect(page.getByText("Bitwise exclusive or")).toBeVisible();
  await expect(page.getByText("Bitwise exclusive or")).toBeInViewport({ ratio: 1 });
});

test("symbols are found by the names that people know", async ({ page }) => {
  const first = page.getByRole("toolbar", { name: "Symbols" }).getByRole("button").first();
  for (const [query, symbol] of Object.entries({ newline: "↵", subscript: "₀", modulo: "_" })) {
    await page.getByRole("searchbox").fill(query);
    await expect(first).toHaveText(symbol);
  }
});

test("the starting cube may be a dump with its notepad, or facelets", async ({ page }) => {
  await typeCode(page, "%60");
  await page.getByText("Seed, step limit and starting cube").click();
  const net = oddball(["cubically", "run", "-e", "R■"]).trimEnd();
  for (const [pasted, printed] of [
    [`\nNotepad: -7\n\n${net}\n\n`, "-76"],
    ["UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB", "06"],
  ] as const) {
    await box(page, "Starting cube").fill(pasted);
    await press(page, "Run");
    await expect(output(page)).toHaveText(printed);
  }
});

test("a cuber's spelling gets a warning, with the one that does what was meant", async ({
  page,
}) => {
  await typeCode(page, "(RUR'U')6");
  await expect(page.getByRole("list", { name: "Warnings" })).toContainText("[RUR'U']6");
});
