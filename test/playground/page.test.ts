// The tests in page/ are one file to Vitest, so that Playwright loads and Chromium starts once.
// Playwright's async hooks slow every promise in its process from then on. Options of its own get the file its own worker.
// @vitest-environment-options { "worker": "browser" }
import "./page/keyless.ts";
import "./page/model.ts";
import "./page/team.ts";
