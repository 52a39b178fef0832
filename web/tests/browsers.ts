// Finds the browsers that the system has installed.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The program that the variable names, or else the first of these that is on the PATH. */
export function findBrowser(variable: string, ...names: string[]): string {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? onPath.find((path) => existsSync(path));
  if (found === undefined)
    throw new Error(`Put ${names.join(" or ")} on the PATH, or set ${variable}.`);
  return found;
}
