import { createHash } from "node:crypto";
import type { Route } from "@playwright/test";
import {
  box,
  copied,
  expect,
  link,
  oddball,
  open,
  pane,
  paste,
  press,
  test,
  typeCode,
} from "./support";

test("the address follows the work, and restores it", async ({ page, context }) => {
  await open(page);
  await typeCode(page, "ಠ𝟘ಠ$:%\n%1");
  await page.keyboard.press("F9");
  await box(page, "Input").fill("7");
  await box(page, "Cube size").fill("4");
  await box(page, "Text to print").fill("<b>");
  const address = await copied(page, "Copy link");
  await expect(page).toHaveURL(address);

  const other = await context.newPage();
  await other.goto(address);
  await expect(other.getByTestId("status")).toHaveText("Paused after 4 steps, before %1");
  await expect(other.getByTestId("location-1")).toHaveText("16");
  await expect(pane(other, "Output")).toHaveText("7");
  await expect(box(other, "Text to print")).toHaveValue("<b>");
  expect(await copied(other, "Copy link")).toBe(address);
});

test("Back returns to the work that an example replaced", async ({ page }) => {
  await open(page);
  await typeCode(page, "%5");
  await page.getByLabel("Examples").selectOption("Multiply two numbers");
  await expect(page).toHaveURL(await copied(page, "Copy link"));
  await page.goBack();
  await expect(pane(page, "Output")).toHaveText("45");
});

test("the command line's links open, and are the page's own", async ({ page, baseURL }) => {
  const run = ["-e", "↬\r\n~2%70", "--size", "4", "--seed", "9007199254740993"];
  const cubically = link(baseURL, "cubically", run, "a\r\n");
  await page.goto(cubically);
  await expect(pane(page, "Output")).toHaveText(oddball(["cubically", "run", ...run], "a\r\n"));
  expect(await copied(page, "Copy link")).toBe(cubically);

  const twoTime = link(baseURL, "twotime", [
    "-x",
    "+",
    "-y",
    "->-",
    "--at",
    "2,2",
    "--explain",
    "1,2",
  ]);
  await page.goto(twoTime);
  await expect(page.getByTestId("result")).toHaveText("[-1] 1 0");
  await expect(page.getByRole("button", { pressed: true })).toHaveAccessibleName("(1, 2): 0 1 [0]");
  expect(await copied(page, "Copy link")).toBe(twoTime);

  const slide = link(baseURL, "slide", ["down"], "TTT\nTET\nEET");
  await page.goto(slide);
  await expect(page.getByTestId("rows")).toHaveText("EET TET TTT");
  expect(await copied(page, "Copy link")).toBe(slide);
});

test("a damaged link gets a message, and the page still works", async ({ page, baseURL }) => {
  const whole = link(baseURL, "cubically", ["-e", "%5"]);
  for (const damaged of [
    whole.slice(0, -12),
    whole.replace("/1/", "/1/A"),
    `${baseURL ?? ""}#<b>`,
  ]) {
    await page.goto(damaged);
    await expect(page.getByRole("alert")).toContainText("The link is damaged or cut short.");
    await expect(pane(page, "Output")).toHaveText("Hello, World!");
    await press(page, "Dismiss");
  }
});

test("a pasted link to Try It Online opens, but in a box it is text", async ({ page }) => {
  const address = oddball(["cubically", "link", "--tio", "-e", "$:+1%", "--size", "4"], "100");
  await open(page);
  await typeCode(page, "%5");
  await box(page, "Input").focus();
  await paste(page, address);
  await expect(box(page, "Input")).toHaveValue(address);
  await box(page, "Code").focus();
  await paste(page, address);
  await expect(pane(page, "Output")).toHaveText("116");
  expect(await copied(page, "Copy as Code Golf answer")).toContain(`(${address.trim()})`);
  await page.goBack();
  await expect(box(page, "Code")).toHaveText("%5");
  await box(page, "Code").focus();
  await paste(page, "https://tio.run/##K6gsycjPM/7/v6AoM69Ew1Dz/38A");
  await expect(page.getByRole("alert")).toContainText('is for "python3"');
});

test("without a clipboard, the link is shown to be copied by hand", async ({ page }) => {
  await page.addInitScript(() => Object.defineProperty(navigator, "clipboard", {}));
  await open(page);
  await press(page, "Copy link");
  await expect(box(page, "Text to copy")).toHaveValue(/#cubically\/1\//);
});

test("work that is too big for a link gets a message", async ({ page }) => {
  await open(page);
  await box(page, "Input").fill("1".repeat(1 << 20));
  await expect(page.getByRole("alert")).toContainText("too big for a link");
  await box(page, "Input").fill("1");
  await expect(page.getByRole("alert")).toBeHidden();
});

test("a link that Firefox would refuse gets a warning", async ({ page }) => {
  await open(page);
  // Hashes hardly compress, so the link is longer than the work.
  const noise = createHash("shake256", { outputLength: 770_000 }).update("").digest("base64");
  await box(page, "Input").fill(noise);
  await expect(page.getByRole("alert")).toContainText("Firefox may refuse");
  await expect(page).toHaveURL(/#cubically$/);
  await press(page, "Dismiss");
  await press(page, "Copy link");
  await expect(page.getByRole("alert")).toContainText("Firefox may refuse");
});

test("a machine's name alone opens it, with a link to its challenge", async ({ page }) => {
  for (const [name, title, question] of [
    ["twotime", "Two-time", 115579],
    ["slide", "Sliding puzzle", 43172],
    ["cubically", "Cubically", 138147],
  ] as const) {
    await page.goto(`./#${name}`);
    await expect(page).toHaveTitle(`${title} · Oddball`);
    await expect(page.getByRole("alert")).toBeHidden();
    const challenge = page.getByRole("link", { name: "Read the challenge" });
    await expect(challenge).toHaveAttribute("href", new RegExp(`/q/${question}$`));
  }
});

test("the page says that it is loading until the module has come", async ({ page }) => {
  const request = new Promise<Route>((resolve) => void page.route("**/*.wasm", resolve));
  await page.goto("./");
  const route = await request;
  await expect(page.getByText("Loading the playground…")).toBeVisible();
  await route.continue();
  await expect(pane(page, "Output")).toHaveText("Hello, World!");
  await expect(page.getByText("Loading the playground…")).toBeHidden();
});
