// Cubically's cases, templates and golf box.

import type { Page } from "@playwright/test";
import { joinReports } from "../src/cubically/golf/search";
import type { GolfReport } from "../src/worker/protocol";
import { box, copied, expect, oddball, open, pane, press, test, typeCode } from "./support";

const status = (page: Page) => page.getByTestId("status");
const tally = (page: Page) => page.getByTestId("tally");
const verdicts = (page: Page) => page.getByRole("list", { name: "Verdicts" }).getByRole("button");
const golfStatus = (page: Page) => page.getByTestId("golf-status");
const example = (page: Page, label: string) => page.getByLabel("Examples").selectOption({ label });
const goal = (page: Page, label: string) => page.getByLabel("What to golf").selectOption({ label });

async function bestLength(page: Page): Promise<number> {
  const [text] = await page.getByTestId("golf-lengths").locator("strong").allInnerTexts();
  return text ? parseInt(text) : Infinity;
}

async function pasteCases(page: Page, cases: string): Promise<void> {
  await page.locator("summary", { hasText: "Cases" }).click();
  await box(page, "A challenge’s list").fill(cases);
}

const FIZZ_BUZZ = Array.from({ length: 100 }, (_, index) => {
  const number = index + 1;
  return `${(number % 3 ? "" : "Fizz") + (number % 5 ? "" : "Buzz") || number}\n`;
}).join("");

test.beforeEach(({ page }) => open(page));

test("cases pass or fail as the code is typed, and a click debugs one", async ({ page }) => {
  await typeCode(page, "$:$+7%");
  await pasteCases(page, "2 2 -> 4\n6 7 => 14\n");
  await expect(tally(page)).toHaveText("1 of 2 cases passed");
  await expect(verdicts(page)).toHaveText([/^Pass/, 'Fail"6 7" → "14", but it prints "13"']);
  await expect(verdicts(page).locator("mark")).toHaveText("3");
  await verdicts(page).last().click();
  await expect(status(page)).toContainText("4 steps, before %, which prints the first wrong byte");
  await expect(box(page, "Input")).toHaveValue("6 7");
  await verdicts(page).first().click();
  await expect(status(page)).toContainText("Paused after 0 steps");
  await typeCode(page, "$:$+77%");
  await expect(tally(page)).toHaveText("0 of 2 cases passed");
});

test("bad cases, bad code and endless code are each explained", async ({ page }) => {
  await pasteCases(page, "1 -> 2\nno arrow");
  await expect(box(page, "A challenge’s list")).toHaveAttribute("aria-invalid", "true");
  await box(page, "A challenge’s list").fill("1→1\n2→2\n3→3\n4→4\n5→5\n6→6");
  await typeCode(page, "R]");
  await expect(page.getByTestId("cases-note")).toContainText("Not tried");
  await expect(tally(page)).toBeEmpty();
  await page.getByText("Seed, step limit").click();
  await box(page, "Step limit").fill("99");
  await typeCode(page, "(R)");
  await expect(page.getByTestId("cases-note")).toContainText("the rest were not tried");
});

test("TOML brings its size, and input that is not UTF-8 is debugged as it is", async ({ page }) => {
  await typeCode(page, "%1");
  await pasteCases(page, 'size = 4\n[[case]]\ninput = ""\noutput = "16"');
  await expect(tally(page)).toHaveText("1 of 1 case passed");
  await box(page, "A challenge’s list").fill(
    'case = [{output = "9"}, {input = "a", output = "9"}]',
  );
  await expect(tally(page)).toHaveText("2 of 2 cases passed");
  await box(page, "A challenge’s list").fill('"\\xE9" -> 0');
  await typeCode(page, "~%7");
  await expect(tally(page)).toHaveText("0 of 1 case passed");
  await verdicts(page).click();
  await expect(page.getByTestId("location-7")).toHaveText("233");
});

test("a template is highlighted, run and compiled", async ({ page }) => {
  await example(page, "Template: FizzBuzz");
  await expect(page.locator(".literal.text")).toHaveText(['"Fizz"', '"Buzz"', '"\\n"']);
  await expect(page.locator(".literal.number").first()).toHaveText("#1");
  await expect.poll(() => pane(page, "Output").textContent()).toBe(FIZZ_BUZZ);
  await press(page, "Golf");
  await press(page, "Take it into the editor");
  await expect(page.getByLabel("Template", { exact: true })).not.toBeChecked();
  await expect(page.locator(".literal")).toHaveCount(0);
  const code = await pane(page, "Best code").textContent();
  expect(oddball(["cubically", "run", "-e", code ?? ""])).toBe(FIZZ_BUZZ);
});

test("cases are golfed on every core, with no special headers", async ({ page }) => {
  await pasteCases(page, "3 -> 9\n-4 -> 16\n0 -> 0\n11 -> 121\n50 -> 2500");
  await goal(page, "Pass the cases");
  await press(page, "Golf");
  const cores = await page.evaluate(() => navigator.hardwareConcurrency);
  await expect(golfStatus(page)).toHaveText(new RegExp(`^Done, .* on ${cores} core`));
  await expect(page.getByTestId("golf-proof")).toContainText(
    /^Nothing shorter passes, among programs of .* It passes 5/,
  );
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
  await press(page, "Take it into the editor");
  await expect(page.getByTestId("score")).toContainText("4 bytes");
  await expect(tally(page)).toHaveText("5 of 5 cases passed");
});

test("the program is shrunk, and an edit keeps the best so far", async ({ page }) => {
  await example(page, "Shrink: absolute value");
  await expect(tally(page)).toHaveText("7 of 7 cases passed");
  await press(page, "Golf");
  await expect.poll(() => bestLength(page)).toBeLessThan(20);
  await typeCode(page, "R");
  await expect(golfStatus(page)).toHaveAttribute("aria-busy", "false");
  await expect(page.locator(".findings")).toHaveClass(/stale/);
  await press(page, "Take it into the editor");
  await expect(tally(page)).toHaveText("7 of 7 cases passed");
});

test("with no cases, only a program that reads nothing is shrunk", async ({ page }) => {
  await goal(page, "Shrink the program");
  await typeCode(page, "$%7");
  await press(page, "Golf");
  await expect(golfStatus(page)).toHaveText("The program reads input, so it needs cases.");
  await typeCode(page, "RRRR:1+1-1%6");
  await press(page, "Golf");
  await expect(pane(page, "Best code")).toHaveText(/^..$/);
});

test("a link carries the cases, the goal and the template", async ({ page, context }) => {
  await example(page, "Template: Celsius to Fahrenheit");
  await pasteCases(page, "100 -> 212 F");
  await page.getByLabel("Allow a trailing newline").check();
  const other = await context.newPage();
  await other.goto(await copied(page, "Copy link"));
  await expect(tally(other)).toHaveText("1 of 1 case passed");
  await expect(other.getByLabel("Allow a trailing newline")).toBeChecked();
  await expect(other.getByLabel("What to golf")).toHaveValue("Compile the template");
});

test("Take brings the size that the answer was found for", async ({ page }) => {
  await pasteCases(page, 'size = 4\n[[case]]\noutput = "16"');
  await expect(box(page, "Cube size")).toHaveAttribute("placeholder", "4");
  await expect(page.getByTestId("location-1")).toHaveText("16");
  await goal(page, "Pass the cases");
  await press(page, "Golf");
  await expect(golfStatus(page)).toContainText("Done");
  await expect(page.getByTestId("golf-lengths")).toContainText("on the 4×4×4 cube");
  await box(page, "Cube size").fill("5");
  await press(page, "Take it into the editor");
  await expect(box(page, "Cube size")).toHaveValue("4");
  await expect(pane(page, "Output")).toHaveText("16");
  expect(await copied(page, "Copy as Code Golf answer")).toContain("(4×4×4)");
});

test("Shrink refuses a starting cube, and never takes a template for a program", async ({
  page,
}) => {
  await goal(page, "Shrink the program");
  await page.getByText("Seed, step limit").click();
  await box(page, "Starting cube").fill(oddball(["cubically", "run", "-e", "R■"]));
  await press(page, "Golf");
  await expect(golfStatus(page)).toContainText("clear the starting cube");

  await example(page, "Template: FizzBuzz");
  await goal(page, "Print a text");
  await page.getByLabel("What to golf").selectOption({ index: 2 });
  await expect(page.getByLabel("What to golf")).toHaveValue("Compile the template");
  await page.getByLabel("Template", { exact: true }).uncheck();
  await press(page, "Golf");
  await expect(golfStatus(page)).toContainText("tick Template");
  await press(page, "Tick Template");
  await expect(page.getByLabel("Template", { exact: true })).toBeChecked();
});

test("a text has its own switch for a last newline", async ({ page }) => {
  await pasteCases(page, "1 -> 1");
  await page.getByLabel("Allow a trailing newline").check();
  await box(page, "Text to print").fill("9\n");
  await press(page, "Golf");
  await expect(golfStatus(page)).toContainText("Done");
  await press(page, "Take it into the editor");
  await expect.poll(() => pane(page, "Output").textContent()).toBe("9\n");
  await page.getByLabel("A newline may follow it").check();
  await expect(golfStatus(page)).toHaveText("This answer is for earlier work.");
});

test("a verdict keeps its spaces, and a slow test says that it is running", async ({ page }) => {
  await typeCode(page, "[~@7]4");
  await pasteCases(page, '"a  b" -> "a b"');
  await expect.poll(() => verdicts(page).locator("code").last().innerText()).toBe('"a  b"');
  await expect(page.getByTestId("testing")).toBeHidden();
  await page.getByText("Seed, step limit").click();
  await box(page, "Step limit").fill("999999999999");
  await typeCode(page, "(RU)");
  await expect(page.getByTestId("testing")).toBeVisible();
});

test("a case that meets a difference from C passes only if that is allowed", async ({ page }) => {
  await typeCode(page, "+1«%");
  await pasteCases(page, `0 -> ${oddball(["cubically", "run", "-e", "+1«%"])}`);
  await expect(tally(page)).toHaveText("0 of 1 case passed");
  await page.getByLabel("Allow differences from C").check();
  await expect(tally(page)).toHaveText("1 of 1 case passed");
});

test("an answer is proved only once every shard has ruled out all shorter ones", () => {
  const shard = (below: number | null, code?: string): GolfReport => ({
    best: code ? { code, length: code.length, size: 3, remarks: [], rule: null } : null,
    ruledOut: below === null ? null : { below, summary: "all", commands: "$%" },
    states: 1,
    isSettled: code === "$%7",
    isOver: false,
  });
  const isProved = (...shards: (GolfReport | undefined)[]) => joinReports(shards).isProved;
  expect(isProved(shard(3, "$%7"), shard(3, "$:7%"))).toBe(true);
  expect(isProved(shard(3, "$%7"), shard(2))).toBe(false);
  expect(isProved(shard(3, "$%7"), shard(null))).toBe(false);
  expect(isProved(shard(3, "$%7"), undefined)).toBe(false);
  expect(isProved(shard(3), shard(3))).toBe(false);
  // A program of other commands may have a shorter one of its own sort.
  expect(isProved(shard(3, "¶R■"), shard(3, "¶R■"))).toBe(false);
});
