// "Copy as Code Golf answer". The crate oddball-post has the tests of how a post renders.

import type { Page } from "@playwright/test";
import { box, copied, expect, oddball, open, press, test, typeCode } from "./support";

const answer = (page: Page) => copied(page, "Copy as Code Golf answer");

test("each machine's answer has the score, the code and the link", async ({ page }) => {
  await open(page);
  await typeCode(page, "+5⊕1@");
  for (const [machine, start] of [
    ["Cubically", /^# \[Cubically\].*, 5 bytes\n\n```\n\+5⊕1@\n/],
    ["Two-time", /^# Two-time Brainfuck, 6 bytes\n\n```\nx: \[>\]\+\ny: <-\n/],
    ["Sliding puzzle", /^# Perl 5, (\d+)×1 = \1\n\nTile:\n\n```\n\S/],
  ] as const) {
    await press(page, machine);
    await expect(page).toHaveTitle(`${machine} · Oddball`);
    const markdown = await answer(page);
    await expect(page.getByRole("alert")).toBeHidden();
    expect(markdown).toMatch(start);
    expect(markdown).toContain(`](${await copied(page, "Copy link")})`);
  }
});

test("it is the command line's post, and warns of a difference from C", async ({
  page,
  baseURL,
}) => {
  await open(page);
  await typeCode(page, "+1«@");
  await box(page, "Cube size").fill("4");
  const markdown = await answer(page);
  expect(markdown).toContain("4×4×4");
  const post = ["--post", "-e", "+1«@", "--size", "4", "--base", baseURL ?? ""];
  expect(markdown).toBe(oddball(["cubically", "bytes", ...post]));
  await expect(page.getByRole("alert")).toContainText("Difference 6");
});

test("a post that is too long, or whose work no link can hold, gets a warning", async ({
  page,
}) => {
  await open(page);
  await typeCode(page, "R".repeat(30_000));
  await box(page, "Input").fill("1".repeat(1 << 20));
  await expect(page).toHaveURL(/#cubically$/);
  expect(await answer(page)).toMatch(/R\n```\n$/);
  await expect(page.getByRole("alert")).toContainText("may be too long");
  await expect(page.getByRole("alert")).toContainText("The post has no link to the playground");
});

test("so is a shipped pair's, with the warning of a rule that it misses", async ({ page }) => {
  await open(page, "Sliding puzzle");
  await page.getByLabel("Language").selectOption("rust");
  expect(await answer(page)).toContain(oddball(["slide", "post", "--blocks", "rust"]));
  await expect(page.getByRole("alert")).toContainText("4 GiB");
});

test("blocks keep their blank lines", async ({ page }) => {
  await open(page, "Sliding puzzle");
  await page.getByLabel("Language").selectOption("own");
  await box(page, "Tile block").fill(" \n#");
  await box(page, "Empty block").fill(" \n ");
  expect(await answer(page)).toContain("```\n \n#\n```\n\nEmpty:\n\n```\n \n \n```");
});
