import { defineConfig } from "@playwright/test";
import { findBrowser, PORT } from "./tests/browsers";

/** A sub-folder, since the site must work from any. */
const FOLDER = "/some/folder/";
const baseURL = `http://127.0.0.1:${PORT}${FOLDER}`;

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  workers: 1,
  reporter: "list",
  // These only bound a failure. No test waits for a fixed time.
  timeout: 180_000,
  expect: { timeout: 40_000 },
  use: {
    baseURL,
    actionTimeout: 40_000,
    viewport: { width: 1280, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath: findBrowser(
        "ODDBALL_CHROMIUM",
        "chromium",
        "chromium-browser",
        "google-chrome",
      ),
    },
  },
  webServer: {
    command: `npm run serve -- --port ${PORT} --strictPort --base ${FOLDER}`,
    url: baseURL,
  },
});
