// Python on the page: edited, run, tested, compiled and golfed.

import type { Page } from "@playwright/test";
import { box, copied, expect, oddball, open, pane, press, test } from "./support";

const SQUARE = 'n = int(input())\nassert 0 <= n <= 99\nprint(n * n, end="")\n';

const compiled = (page: Page) => pane(page, "Best code");
const errors = (page: Page) => page.getByRole("list", { name: "Errors" });

async function typePython(page: Page, python: string): Promise<void> {
  await box(page, "Python").press("Control+a");
  await page.keyboard.insertText(python);
}

/** What the compiled code prints, once it is that of the Python as it stands. */
async function runCompiled(page: Page, input: string): Promise<string> {
  await expect(page.locator(".findings:not(.stale)")).toContainText("matches the Python");
  return oddball(["cubically", "run", "-e", await compiled(page).innerText()], input);
}

test.beforeEach(async ({ page }) => {
  await open(page);
  await press(page, "Write Python");
});

test("it is coloured, run and compiled as it is typed, side by side", async ({ page }) => {
  await box(page, "Input").fill("12");
  await typePython(page, SQUARE);
  await expect(pane(page, "Output")).toHaveText("144");
  await expect(page.locator(".python .token-control")).toHaveText("assert");
  expect(await runCompiled(page, "7")).toBe("49");
  for (const part of [box(page, "Python"), compiled(page), page.getByTestId("golf-lengths")]) {
    await expect(part).toBeInViewport({ ratio: 1 });
  }
  await press(page, "Take it into the editor");
  await expect(page.getByTestId("status")).toContainText("Finished");
  await expect(pane(page, "Output")).toHaveText("144");
  await press(page, "Write Python");
  await expect(box(page, "Python")).toContainText("n * n");
});

test("errors are marked in place", async ({ page }) => {
  await typePython(page, "# 𝟘\nprint(int(input()) / 2)");
  await expect(errors(page)).toContainText("gives a float");
  const marked = async () => (await page.locator(".cm-lintRange-error").allInnerTexts()).join("");
  await expect.poll(marked).toBe("int(input()) / 2");
  await typePython(page, SQUARE);
  await box(page, "Input").fill("100");
  await expect(errors(page)).toContainText("It stops on this input");
  await expect.poll(marked).toContain("0 <= n <= 99");
  await box(page, "Input").fill("3");
  await expect(errors(page)).toBeHidden();
});

test("cases are tried on the Python, and one that fails stops the compiler", async ({ page }) => {
  await typePython(page, SQUARE);
  await page.locator("summary", { hasText: "Cases" }).click();
  await box(page, "A challenge’s list").fill("2 -> 4\n3 -> 8");
  await expect(page.getByTestId("tally")).toHaveText("1 of 2 cases passed");
  await expect(page.getByTestId("golf-status")).toHaveText("The Python fails case 2.");
  await page.getByRole("list", { name: "Verdicts" }).getByRole("button").last().click();
  await expect(pane(page, "Output")).toHaveText("9");
});

test("a change that few inputs show is never answered with the old code", async ({ page }) => {
  await typePython(page, "print(int(input()) % 7)");
  expect(await runCompiled(page, "77003")).toBe("3\n");
  await typePython(page, "n = int(input())\nprint(n % 7 if n * 3 != 231009 else 9)");
  expect(await runCompiled(page, "77003")).toBe("9\n");
});

test("it is golfed, and the link and the post carry the result", async ({ page, browser }) => {
  await page.getByLabel("Examples").selectOption("Python: FizzBuzz");
  await expect(pane(page, "Output")).toContainText("FizzBuzz");
  const printed = await pane(page, "Output").textContent();
  expect(await runCompiled(page, "")).toBe(printed);
  await press(page, "Golf");
  await expect(page.getByTestId("golf-lengths").locator("s").first()).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByTestId("golf-status")).toHaveAttribute("aria-busy", "false");
  const [code, address] = [await compiled(page).innerText(), await copied(page, "Copy link")];
  expect(oddball(["cubically", "run", address])).toBe(printed);
  const post = await copied(page, "Copy as Code Golf answer");
  for (const part of [code, "range(1, 101)", "https://tio.run/##"]) expect(post).toContain(part);

  // A reader's browser has kept nothing.
  const reader = await browser.newPage();
  await reader.goto(address);
  await expect(compiled(reader)).toHaveText(code);
  await expect(box(reader, "Python")).toContainText("range(1, 101)");
  await reader.close();
});

test("a rule that is found from cases is ready to edit", async ({ page }) => {
  const rule = (n: number) => `${n} -> ${37 * n * n + 1001}`;
  await press(page, "Write Cubically");
  await page.getByLabel("What to golf").selectOption("Pass the cases");
  await box(page, "A challenge’s list").fill([0, 1, 2, 3, 4, 5, 9, 20, 55].map(rule).join("\n"));
  await press(page, "Golf");
  await expect(pane(page, "Rule")).toContainText("1001");
  await press(page, "Edit it as Python");
  await box(page, "Input").fill("10");
  await expect(pane(page, "Output")).toHaveText("4701");
  await expect(page.getByTestId("tally")).toHaveText("9 of 9 cases passed");
  expect(await runCompiled(page, "10")).toBe("4701");
});
