// The fixture of every browser test, and ways to reach the page's parts.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { test as base, expect, type Page } from "@playwright/test";

export { expect };

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** It fails if the page throws, logs an error, or asks for anything outside its own folder. */
export const test = base.extend({
  context: async ({ context, baseURL }, use) => {
    const faults: string[] = [];
    context.on("request", (request) => {
      const url = request.url();
      if (!url.startsWith(String(baseURL)) && !/^(blob|data):/.test(url))
        faults.push(`request for ${url}`);
    });
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    await use(context);
    expect(faults).toEqual([]);
  },
});

/** What the real command line prints. */
export function oddball(parameters: string[], input = ""): string {
  const binary = process.env.ODDBALL_BINARY ?? "target/debug/oddball";
  return execFileSync(binary, parameters, { cwd: root, input, encoding: "utf8" });
}

export const link = (base: string | undefined, machine: string, parameters: string[], input = "") =>
  oddball([machine, "link", "--base", base ?? "", ...parameters], input).trim();

export const box = (page: Page, name: string) =>
  page.getByRole("textbox", { name: new RegExp(`^${name}`) });
export const pane = (page: Page, name: string) => page.getByRole("group", { name, exact: true });
export const press = (page: Page, name: string) =>
  page.getByRole("button", { name, exact: true }).click();

export async function open(page: Page, machine = "Cubically"): Promise<void> {
  await page.goto("./");
  await expect(page.getByTestId("status")).toContainText("Finished");
  await press(page, machine);
  await expect(page).toHaveTitle(`${machine} · Oddball`);
}

export async function typeCode(page: Page, code: string): Promise<void> {
  await box(page, "Code").press("Control+a");
  await page.keyboard.insertText(code);
  await expect(page.getByTestId("status")).toHaveText("Ready.");
}

export async function copied(page: Page, name: string): Promise<string> {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await press(page, name);
  const read = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(read).not.toBe("");
  return read();
}

/** An expression that leaves no room in either of the browser's stores. */
export const FILL_STORAGE = `[localStorage, sessionStorage].forEach((store) => {
  for (let size = 1 << 20; size > 0; ) {
    try { store.setItem(store.length, "x".repeat(size)); } catch { size >>= 1; }
  }
})`;

/** Pastes as the keyboard does, into whatever has the focus. */
export async function paste(page: Page, text: string): Promise<void> {
  await page.evaluate((it) => navigator.clipboard.writeText(it), text);
  await page.keyboard.press("Control+v");
}
