import { readFileSync } from "node:fs";
import { box, expect, open, root, test } from "./support";

test("the page links to the licences of all that it ships", async ({ page }) => {
  await open(page);
  const address = await page.getByRole("link", { name: "Licences" }).getAttribute("href");
  const notices = await (await page.request.get(address ?? "")).text();
  expect(notices).toContain(readFileSync(`${root}/LICENSE`, "utf8").trim());
  for (const part of ["min2phase", "wasm-bindgen", "@codemirror/view", "@fontsource/iosevka"]) {
    expect(notices).toMatch(new RegExp(`^${part} \\d`, "m"));
  }
  // The command line's, and one that runs only in the compiler.
  expect(notices).not.toMatch(/^(clap|syn) \d/m);
});

test("a box grows with its text in a browser that lacks field-sizing", async ({ page }) => {
  await page.addInitScript(() => (CSS.supports = () => false));
  await open(page, "Two-time");
  await page.addStyleTag({ content: "textarea { field-sizing: fixed !important }" });
  const half = box(page, "x half");
  const height = () => half.evaluate(({ clientHeight }) => clientHeight);
  const oneLine = await height();
  await half.fill("+\n+\n+");
  await expect.poll(height).toBeGreaterThan(2 * oneLine);
  await half.fill("+");
  await expect.poll(height).toBe(oneLine);
});

test("WebKit gets the prefixed user-select", async ({ request }) => {
  const sheet = /assets\/[\w-]+\.css/.exec(await (await request.get("./")).text())?.[0] ?? "";
  const styles = await (await request.get(sheet)).text();
  const count = (pattern: RegExp) => styles.match(pattern)?.length;
  expect(count(/-webkit-user-select:/g)).toBe(count(/[{;]user-select:/g) ?? 0);
});
