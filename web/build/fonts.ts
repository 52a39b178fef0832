// Few systems have a monospaced font with all of Cubically's symbols, so the site brings its own,
// cut down to ASCII and the characters of the command table.

import { readFile, writeFile } from "node:fs/promises";
import subsetFont from "subset-font";
import type { Plugin } from "vite";
import { cubicallySymbols, initSync } from "../generated/machines";

/** The second has the one character that the first lacks, `ಠ`. */
const FONTS = [
  { name: "iosevka", subset: "latin" },
  { name: "noto-sans-kannada", subset: "kannada" },
];
const PAGE_CHARACTERS = "×−↑↓↵…";

const folder = (name: string) => `node_modules/@fontsource/${name}`;

export const FONT_FOLDERS = FONTS.map(({ name }) => folder(name));

async function characters(): Promise<string> {
  initSync({ module: await readFile("generated/machines_bg.wasm") });
  const symbols = cubicallySymbols();
  const ascii = Array.from({ length: 95 }, (_, index) => String.fromCharCode(32 + index));
  return [...ascii, ...symbols.map((symbol) => symbol.character), PAGE_CHARACTERS].join("");
}

export function writeFonts(): Plugin {
  return {
    name: "write-fonts",
    apply: (_, { isPreview }) => !isPreview,
    async buildStart() {
      const wanted = await characters();
      for (const { name, subset } of FONTS) {
        const whole = await readFile(`${folder(name)}/files/${name}-${subset}-400-normal.woff`);
        const options = { targetFormat: "woff2", noLayoutClosure: true } as const;
        await writeFile(`generated/${name}.woff2`, await subsetFont(whole, wanted, options));
      }
    },
  };
}
