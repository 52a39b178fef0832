// A short run in the system's Firefox. Playwright drives only its own patched build, so these tests
// speak WebDriver BiDi, through Puppeteer.

import { test as base, expect } from "@playwright/test";
import { type Browser, launch, type Page } from "puppeteer-core";
import { findBrowser } from "./browsers";
import { link } from "./support";

/** It only bounds a failure. */
const PATIENCE_MILLISECONDS = 120_000;

const test = base.extend<{ tab: Page }, { firefox: Browser }>({
  firefox: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
    async ({}, use) => {
      const executablePath = findBrowser("ODDBALL_FIREFOX", "firefox-esr", "firefox");
      const firefox = await launch({
        browser: "firefox",
        executablePath,
        timeout: PATIENCE_MILLISECONDS,
      });
      await use(firefox);
      await firefox.close();
    },
    { scope: "worker" },
  ],
  async tab({ firefox }, use) {
    const tab = await firefox.newPage();
    const faults: unknown[] = [];
    tab.on("pageerror", (error) => faults.push(error));
    tab.setDefaultTimeout(PATIENCE_MILLISECONDS);
    await tab.setViewport({ width: 1366, height: 657 });
    await use(tab);
    await tab.close();
    expect(faults).toEqual([]);
  },
});

const OUTPUT = "[aria-label=Output]";
const id = (name: string) => `[data-testid=${name}]`;
const field = (label: string) => `::-p-xpath(//*[@id=//label[starts-with(., "${label}")]/@for])`;

const text = (tab: Page, selector: string) =>
  expect.poll(() => tab.evaluate((it) => document.querySelector(it)?.textContent, selector));

const press = (tab: Page, name: string) => tab.locator(`::-p-xpath(//button[.="${name}"])`).click();

async function control(tab: Page, key: "a" | "z" | "Enter"): Promise<void> {
  await tab.keyboard.down("Control");
  await tab.keyboard.press(key);
  await tab.keyboard.up("Control");
}

async function typeInto(tab: Page, selector: string, keys: string): Promise<void> {
  await tab.locator(selector).click();
  await control(tab, "a");
  await tab.keyboard.type(keys);
}

test("Firefox runs, steps and golfs Cubically", async ({ tab, baseURL }) => {
  await tab.goto(baseURL ?? "");
  await text(tab, OUTPUT).toBe("Hello, World!\n");
  await typeInto(tab, ".cm-content", "%1R%0");
  await control(tab, "Enter");
  await text(tab, OUTPUT).toBe("96");
  await press(tab, "Back");
  await text(tab, OUTPUT).toBe("9");
  await typeInto(tab, field("Text to print"), "Hi");
  await press(tab, "Golf");
  await press(tab, "Take it into the editor");
  await text(tab, OUTPUT).toBe("Hi");
  await control(tab, "z");
  await text(tab, ".cm-content").toBe("%1R%0");
});

test("Firefox opens a two-time link, and searches", async ({ tab, baseURL }) => {
  const puzzle = ["--case", "[0] 0 0 -> 0 * *", "--case", "[1] 0 0 -> 0 * *"];
  await tab.goto(link(baseURL, "twotime", ["-x", "+", "-y", "->-", "--at", "5,5", ...puzzle]));
  await press(tab, "Search");
  await text(tab, id("search-status")).toBe("6 solutions of 4 bytes, and none shorter.");
});

test("Firefox shoves a board, and keeps it over a reload", async ({ tab, baseURL }) => {
  await tab.goto(`${baseURL ?? ""}#slide`);
  await text(tab, id("rows")).toBe("TETE ETET TTEE EEET");
  await tab.keyboard.press("ArrowRight");
  await tab.reload();
  await text(tab, id("rows")).toBe("EETT EETT EETT EEET");
  await control(tab, "z");
  await text(tab, id("rows")).toBe("TETE ETET TTEE EEET");
});
