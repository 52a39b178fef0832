// What may differ between browsers, in Firefox and WebKit: workers, editors, keys and storage.

import { test as base, expect } from "@playwright/test";
import { type Browser, firefox, type Tab, webKit } from "./engines";
import { FILL_STORAGE, link } from "./support";

const [CODE, OUTPUT, ALERT] = [".cm-content", "[aria-label=Output]", "[role=alert]"];
const EDITOR = '//*[contains(@class, "cm-content")]';
const id = (name: string) => `[data-testid=${name}]`;
const field = (label: string) => `//*[@id=//label[starts-with(., "${label}")]/@for]`;

const text = (tab: Tab, selector: string) =>
  expect.poll(() => tab.evaluate(`document.querySelector("${selector}")?.textContent ?? ""`));

const press = (tab: Tab, name: string) => tab.click(`//button[.="${name}"]`);

async function typeInto(tab: Tab, xpath: string, keys: string): Promise<void> {
  await tab.click(xpath);
  await tab.control("a");
  await tab.type(keys);
}

/** Types a program, and waits until the address has it. */
async function write(tab: Tab, code: string): Promise<void> {
  const before = await tab.evaluate("location.href");
  await typeInto(tab, EDITOR, code);
  await expect.poll(() => tab.evaluate("location.href")).not.toBe(before);
}

for (const [name, launch] of Object.entries({ Firefox: firefox, WebKit: webKit })) {
  const test = base.extend<{
    allowsStorage: boolean;
    open: (address?: string) => Promise<Tab>;
  }>({
    allowsStorage: [true, { option: true }],
    async open({ allowsStorage, baseURL }, use) {
      const browser: Browser = await launch(allowsStorage);
      await use(async (address = baseURL ?? "") => {
        const tab = await browser.newTab();
        await tab.goto(address);
        await text(tab, "h1").not.toBe("");
        return tab;
      });
      await browser.close();
    },
  });

  test(`${name} steps, golfs, compiles Python and searches`, async ({ open, baseURL }) => {
    const tab = await open();
    await text(tab, OUTPUT).toBe("Hello, World!\n");
    await typeInto(tab, EDITOR, "%1R%0");
    await tab.control("Enter");
    await text(tab, OUTPUT).toBe("96");
    await press(tab, "Back");
    await text(tab, OUTPUT).toBe("9");
    await typeInto(tab, field("Text to print"), "Hi");
    await press(tab, "Golf");
    await press(tab, "Take it into the editor");
    await text(tab, OUTPUT).toBe("Hi");
    await tab.control("z");
    await text(tab, CODE).toBe("%1R%0");

    await press(tab, "Python");
    await typeInto(tab, '//*[@aria-label="Python"]', "print(6*7)");
    await text(tab, OUTPUT).toBe("42\n");
    await text(tab, id("golf-proof")).toContain("matches the Python");

    const puzzle = ["--case", "[0] 0 0 -> 0 * *", "--case", "[1] 0 0 -> 0 * *"];
    await tab.goto(link(baseURL, "twotime", ["-x", "+", "-y", "->-", "--at", "5,5", ...puzzle]));
    // These move the button down as they come, and WebDriver clicks where it was.
    await text(tab, id("result")).not.toBe("");
    await text(tab, id("tally")).toContain("of 2 cases passed");
    await press(tab, "Search");
    await text(tab, id("search-status")).toBe("6 solutions of 4 bytes, and none shorter.");
    await tab.reload();
    await text(tab, id("search-status")).toBe("6 solutions of 4 bytes, and none shorter.");
  });

  test(`${name} keeps work over a reload, a closed tab, a link and a second tab`, async ({
    open,
    baseURL,
  }) => {
    const first = await open();
    await press(first, "Sliding puzzle");
    await text(first, id("rows")).toBe("TETE ETET TTEE EEET");
    await press(first, "→");
    await first.reload();
    await text(first, id("rows")).toBe("EETT EETT EETT EEET");
    await press(first, "Cubically");
    await text(first, OUTPUT).toBe("Hello, World!\n");
    await write(first, "%1");
    await first.close();
    await (await open(link(baseURL, "cubically", ["-e", "%4"]))).close();

    const [second, third] = [await open(), await open()];
    await text(second, OUTPUT).toBe("9");
    await write(second, "%2");
    await write(third, "%3");
    for (const tab of [second, third]) await tab.close();
    const last = await open();
    await text(last, OUTPUT).toBe("27");
    await press(last, "Kept work");
    await last.click('//dialog//button[code="%2"]');
    await text(last, OUTPUT).toBe("18");
    await press(last, "Sliding puzzle");
    await text(last, id("rows")).toBe("EETT EETT EETT EEET");
  });

  const worksWithoutStorage = async (tab: Tab) => {
    await write(tab, "%5");
    await text(tab, ALERT).toContain("will not keep your work");
    await tab.reload();
    await text(tab, OUTPUT).toBe("45");
  };

  test(`${name} says when its storage is full`, async ({ open }) => {
    const tab = await open();
    await tab.evaluate(FILL_STORAGE);
    await worksWithoutStorage(tab);
  });

  test.describe(() => {
    test.use({ allowsStorage: false });
    test(`${name} says when its storage is blocked`, async ({ open }) => {
      await worksWithoutStorage(await open());
    });
  });
}
