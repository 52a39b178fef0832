// Each search on the page beside the same one on the command line, both on every core.

import type { Page } from "@playwright/test";
import { expect, link, oddball, press, test } from "./support";

const SECONDS = 10;

const asCases = (cases: string[]) => cases.flatMap((it) => ["--case", it]);

/** The sum from 1 to n, whose shortest program is too long to be proved in the time. */
const SUMS = asCases([1, 2, 3, 4, 10, 37, 100].map((n) => `${n} -> ${(n * (n + 1)) / 2}`));
const SUMMER = "$:7*6+7R»8%6";
const TEXT = "The quick brown fox jumps over the lazy dog.";
const TEMPLATE = '[+#1→ⓐ→ⓑ_#3!{"Fizz":#0→ⓑ}←ⓐ_#5!{"Buzz":#0→ⓑ}←ⓑ?%"\\n"←ⓐ]100';

/** The golf box's goal, the arguments of `link` and of `golf`, and the stdin of `golf`. */
const SEARCHES: [goal: string, link: string[], golf: string[], stdin: string][] = [
  ["Print a text", ["-e", ""], ["--text", TEXT], ""],
  ["Pass the cases", ["-e", SUMMER, ...SUMS], SUMS, ""],
  ["Shrink the program", ["-e", SUMMER, ...SUMS], ["--from", "-", ...SUMS], SUMMER],
  ["Compile the template", ["-e", TEMPLATE, "--template"], ["--template", "-"], TEMPLATE],
];

function report(name: string, page: number, native: number, unit: string): void {
  const figures = `${page.toPrecision(3)} on the page, ${native.toPrecision(3)} natively`;
  console.log(`${name}: ${figures} (${unit}), so ${(page / native).toFixed(2)}×`);
}

/** The states and the seconds that a search has taken when it ends or its time is up. */
async function golfOnPage(page: Page): Promise<[states: number, seconds: number]> {
  const status = page.getByTestId("golf-status");
  const figure = async (name: string) => Number(await status.getAttribute(`data-${name}`));
  const isDone = async () =>
    (await figure("seconds")) >= SECONDS || (await status.innerText()).startsWith("Done");
  await press(page, "Golf");
  await expect.poll(isDone).toBe(true);
  const figures = await status.evaluate(({ dataset }) => [dataset.states, dataset.seconds]);
  await page.goto("about:blank");
  return [Number(figures[0]), Number(figures[1])];
}

for (const [goal, work, golf, stdin] of SEARCHES) {
  test(goal, async ({ page, baseURL }) => {
    await page.goto(link(baseURL, "cubically", work));
    await page.getByLabel("Text to print").fill(TEXT);
    await page.getByLabel("What to golf").selectOption({ label: goal });
    const [states, seconds] = await golfOnPage(page);
    const json = oddball(["cubically", "golf", "--json", "--time", `${SECONDS}`, ...golf], stdin);
    const native = JSON.parse(json) as { states: number; seconds: number };
    const unit = "million states a second";
    report(goal, states / seconds / 1e6, native.states / native.seconds / 1e6, unit);
  });
}

/** The seconds from a click to the result. The page times itself, since Playwright only polls. */
function searchOnPage(page: Page): Promise<number> {
  return page.getByRole("button", { name: "Search", exact: true }).evaluate(
    (button: HTMLElement) =>
      new Promise<number>((resolve) => {
        const start = performance.now();
        button.click();
        // It reads "Stop searching" meanwhile.
        new MutationObserver(() => resolve((performance.now() - start) / 1000)).observe(button, {
          childList: true,
        });
      }),
  );
}

test("Two-time", async ({ page, baseURL }) => {
  const cases = asCases(["[0] 0 0 -> 2 5 0", "[1] 0 0 -> 0 3 0", "[2] 1 0 -> 9 6 0"]);
  const puzzle = ["--at", "8,8", ...cases];
  await page.goto(link(baseURL, "twotime", puzzle));
  await expect(page.getByTestId("tally")).toContainText("passed");
  // The first search also starts the workers, and runs while the browser optimises the module.
  const times = { first: await searchOnPage(page), second: await searchOnPage(page) };
  await expect(page.getByTestId("search-status")).toContainText("none shorter");
  const start = performance.now();
  oddball(["twotime", "search", "--all", ...puzzle]);
  const native = (performance.now() - start) / 1000;
  for (const [name, seconds] of Object.entries(times)) {
    report(`Two-time, ${name} search`, 1 / seconds, 1 / native, "searches a second");
  }
});
