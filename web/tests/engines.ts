// Drives the system's Firefox and WebKitGTK. Playwright drives only its own patched builds, so
// Firefox is spoken to by WebDriver BiDi through Puppeteer, and WebKit by WebDriver through Selenium.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect } from "@playwright/test";
import { launch } from "puppeteer-core";
import { Builder, By, Key, until } from "selenium-webdriver";
import { findBrowser, PORT } from "./browsers";

/** It only bounds a failure. */
const PATIENCE_MILLISECONDS = 120_000;
const WEBKIT_PORT = PORT + 1;
/** A small laptop's. */
const WINDOW = { width: 1366, height: 657 };

export interface Tab {
  goto(address: string): Promise<unknown>;
  reload(): Promise<unknown>;
  close(): Promise<unknown>;
  evaluate(expression: string): Promise<unknown>;
  click(xpath: string): Promise<unknown>;
  type(text: string): Promise<unknown>;
  /** Presses the key with Ctrl. */
  control(key: "a" | "z" | "Enter"): Promise<unknown>;
}

export interface Browser {
  newTab(): Promise<Tab>;
  close(): Promise<unknown>;
}

export async function firefox(allowsStorage: boolean): Promise<Browser> {
  const browser = await launch({
    browser: "firefox",
    executablePath: findBrowser("ODDBALL_FIREFOX", "firefox-esr", "firefox"),
    timeout: PATIENCE_MILLISECONDS,
    defaultViewport: WINDOW,
    // "Block all cookies", under which naming a store throws.
    extraPrefsFirefox: allowsStorage ? {} : { "network.cookie.cookieBehavior": 2 },
  });
  const newTab = async (): Promise<Tab> => {
    const page = await browser.newPage();
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on("dialog", (dialog) => void dialog.accept());
    return {
      goto: (address) => page.goto(address),
      reload: () => page.reload(),
      close: () => page.close(),
      evaluate: (expression) => page.evaluate(expression),
      async click(xpath) {
        await page.bringToFront();
        await page.locator(`::-p-xpath(${xpath})`).click();
      },
      type: (text) => page.keyboard.type(text),
      async control(key) {
        await page.keyboard.down("Control");
        await page.keyboard.press(key);
        await page.keyboard.up("Control");
      },
    };
  };
  return { newTab, close: () => browser.close() };
}

export async function webKit(allowsStorage: boolean): Promise<Browser> {
  const program = findBrowser("ODDBALL_WEBKIT_DRIVER", "WebKitWebDriver");
  // In a group of its own, so that the display and the browser end with it.
  const server = spawn("xvfb-run", ["--auto-servernum", program, `--port=${WEBKIT_PORT}`], {
    detached: true,
    stdio: "ignore",
  });
  const ended = once(server, "exit");
  const end = async () => {
    if (server.pid) process.kill(-server.pid);
    await ended;
  };
  const connect = async () => {
    const address = `http://127.0.0.1:${WEBKIT_PORT}`;
    await expect(() => fetch(`${address}/status`)).toPass({ timeout: PATIENCE_MILLISECONDS });
    const args = ["--automation", `--enable-html5-local-storage=${String(allowsStorage)}`];
    const options = { browserName: "MiniBrowser", "webkitgtk:browserOptions": { args } };
    return new Builder().usingServer(address).withCapabilities(options).build();
  };
  const driver = await connect().catch(async (error: unknown) => {
    await end();
    throw error;
  });
  /** It stays open, since the session ends with its last window. */
  const first = await driver.getWindowHandle();
  const newTab = async (): Promise<Tab> => {
    await driver.switchTo().window(first);
    await driver.switchTo().newWindow("tab");
    const handle = await driver.getWindowHandle();
    const inTab = (action: () => Promise<unknown>) => driver.switchTo().window(handle).then(action);
    return {
      goto: (address) => inTab(() => driver.get(address)),
      reload: () => inTab(() => driver.navigate().refresh()),
      close: () => inTab(() => driver.close()),
      evaluate: (expression) => inTab(() => driver.executeScript(`return ${expression}`)),
      click: (xpath) =>
        inTab(async () => {
          const found = driver.wait(until.elementLocated(By.xpath(xpath)), PATIENCE_MILLISECONDS);
          await driver.wait(until.elementIsVisible(found), PATIENCE_MILLISECONDS).click();
        }),
      type: (text) => inTab(() => driver.switchTo().activeElement().sendKeys(text)),
      control: (key) =>
        inTab(() => {
          const chord = Key.chord(Key.CONTROL, key === "Enter" ? Key.RETURN : key);
          return driver.switchTo().activeElement().sendKeys(chord);
        }),
    };
  };
  return { newTab, close: () => driver.quit().finally(end) };
}
