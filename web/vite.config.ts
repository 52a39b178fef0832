import { defineConfig } from "vite";
import { writeFonts } from "./build/fonts";
import { writeNotices } from "./build/notices";

export default defineConfig({
  // Relative addresses, so that the site works from any folder.
  base: "./",
  build: { target: "es2022", assetsInlineLimit: 0 },
  // A missing file is a 404, as on a static host.
  appType: "mpa",
  plugins: [writeFonts(), writeNotices()],
});
