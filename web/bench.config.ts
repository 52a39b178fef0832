// `npm run bench` runs the benchmarks in the same browser and on the same server as the tests.

import { defineConfig } from "@playwright/test";
import tests from "./playwright.config";

process.env.ODDBALL_BINARY ??= "target/release/oddball";

export default defineConfig({ ...tests, testMatch: "*.bench.ts" });
