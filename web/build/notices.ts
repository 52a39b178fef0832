// Writes licenses.txt: our own licence, and the notices of everything else that the site ships.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import { FONT_FOLDERS } from "./fonts";

/** Vite lists here the npm packages that it has bundled. The file does not ship. */
const PACKAGE_LIST = "packages.json";
const LICENCE_FILE = /^(un)?licen[cs]e|^copying|^copyright|^notice/i;
const RULE = "-".repeat(80);

interface Part {
  name: string;
  version?: string;
  /** Its licence, as an SPDX expression. */
  identifier?: string;
  texts: string[];
}

const read = (path: string) => readFileSync(path, "utf8").replaceAll("\r\n", "\n").trimEnd();

function textsIn(folder: string): string[] {
  const files = readdirSync(folder, { withFileTypes: true });
  const licences = files.filter((file) => file.isFile() && LICENCE_FILE.test(file.name));
  return licences.map(({ name }) => read(join(folder, name)));
}

/** The terms of our own licence, which is MIT's, in another holder's name. */
const mitOf = (holder: string) =>
  read("../LICENSE").replace(/^Copyright .*/m, () => `Copyright (c) ${holder}`);

/** As `cargo xtask web` lists it. */
type Crate = Omit<Part, "texts"> & { authors: string[]; folder: string };

/** Some crates name MIT as a licence, and leave its text out of their package. */
function crates(): Part[] {
  return (JSON.parse(read("generated/crates.json")) as Crate[]).map((crate) => {
    const texts = textsIn(crate.folder);
    const offersMit = crate.identifier?.split(" OR ").includes("MIT") && crate.authors.length > 0;
    if (texts.length === 0 && offersMit) texts.push(mitOf(crate.authors.join(", ")));
    return { ...crate, texts };
  });
}

function fonts(): Part[] {
  return FONT_FOLDERS.map((folder) => {
    const { name, version, license } = JSON.parse(read(join(folder, "package.json"))) as Record<
      "name" | "version" | "license",
      string
    >;
    return { name, version, identifier: license, texts: textsIn(folder) };
  });
}

/** A text that several parts share is printed once, under all of their names. */
function notices(parts: Part[]): string {
  const owners = new Map<string, string[]>();
  for (const { name, version, identifier, texts } of parts) {
    if (texts.length === 0) throw new Error(`${name} comes with no licence text`);
    const title = [name, version, identifier && `(${identifier})`].filter(Boolean).join(" ");
    for (const text of new Set(texts)) owners.set(text, [...(owners.get(text) ?? []), title]);
  }
  const sections = [...owners].map(([text, titles]) =>
    [RULE, ...titles, RULE, "", text].join("\n"),
  );
  // The byte-order mark tells a browser the encoding, where a host does not.
  return `\uFEFFThe licences of the Oddball playground, and of its parts.\n\n${sections.join("\n\n")}\n`;
}

export function writeNotices(): Plugin {
  return {
    name: "write-notices",
    config: () => ({ build: { license: { fileName: PACKAGE_LIST } } }),
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const list = bundle[PACKAGE_LIST];
        if (list?.type !== "asset") throw new Error("Vite has not listed the bundled packages");
        Reflect.deleteProperty(bundle, PACKAGE_LIST);
        const packages = JSON.parse(String(list.source)) as (Part & { text?: string })[];
        const source = notices([
          { name: "Oddball", identifier: "MIT", texts: [read("../LICENSE")] },
          {
            name: "The Rust standard library",
            identifier: "MIT OR Apache-2.0",
            texts: [mitOf("The Rust Project Contributors")],
          },
          ...crates(),
          ...packages.map((it) => ({ ...it, texts: it.text ? [it.text] : [] })),
          ...fonts(),
        ]);
        this.emitFile({ type: "asset", fileName: "licenses.txt", source });
      },
    },
  };
}
