// Finds the browsers that the system has installed.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** That of the site. WebKit's driver takes the next. */
export const PORT = Number(process.env.ODDBALL_TEST_PORT ?? 4791);

/** The program that the variable names, or else the first of these that is on the PATH. */
export function findBrowser(variable: string, ...names: string[]): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? onPath.find((path) => existsSync(path));
  if (found === undefined)
    throw new Error(`Put ${names.join(" or ")} on the PATH, or set ${variable}.`);
  return found;
}
