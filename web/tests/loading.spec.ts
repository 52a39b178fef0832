// The page starts small, and fetches the rest when it is first needed.

import { gzipSync } from "node:zlib";
import { test as withFaults, type Response } from "@playwright/test";
import { box, expect, open, pane, press, test } from "./support";

const MAX_FIRST_BYTES = 700_000;

test("the first program runs after a small download", async ({ page, context }) => {
  const responses: Response[] = [];
  context.on("response", (response) => responses.push(response));
  const modules = () => responses.flatMap((it) => /(\w+)_bg.*\.wasm$/.exec(it.url())?.[1] ?? []);
  await open(page);
  await page.evaluate(() => document.fonts.ready);
  let bytes = 0;
  for (const address of new Set(responses.map((it) => it.url()))) {
    bytes += gzipSync(await (await page.request.get(address)).body()).length;
  }
  console.log(`The first program runs after ${Math.ceil(bytes / 1000)} kB, gzipped.`);
  expect(bytes).toBeLessThanOrEqual(MAX_FIRST_BYTES);
  expect(modules()).toEqual(["machines"]);

  await box(page, "Text to print").fill("Hi");
  await press(page, "Golf");
  await expect(pane(page, "Best code")).toBeVisible();
  expect(modules()).toEqual(["machines", "golfer"]);
});

// The browser logs the failed request, which the usual fixture would count as a fault.
withFaults("a part that fails to load is named, and tried again", async ({ page }) => {
  await open(page);
  await page.route("**/golfer*.wasm", (route) => route.abort(), { times: 1 });
  await box(page, "Text to print").fill("Hi");
  await press(page, "Golf");
  await expect(page.getByTestId("golf-status")).toContainText("could not be loaded");
  await press(page, "Golf");
  await expect(pane(page, "Best code")).toBeVisible();
});
