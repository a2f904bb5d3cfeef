import { defineConfig } from "@playwright/test";
import { pathOf } from "./tests/programs.js";

const DESKTOP = { viewport: { width: 1280, height: 800 } };
const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
/** What a service worker answers cannot be intercepted, so only `site.spec.js` allows one. */
const SITE = /** @type {const} */ ({ backEnd: "site", serviceWorkers: "block" });

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    locale: "en",
    permissions: ["clipboard-read", "clipboard-write"],
    launchOptions: {
      executablePath: pathOf("CHROMIUM", "chromium"),
      args: ["--disable-gpu", "--disable-quic"],
    },
  },
  projects: [
    { name: "desktop", testIgnore: /(firefox|phone|site|npm)\.spec/, use: DESKTOP },
    { name: "phone", testIgnore: /(firefox|catalogue|storage|site|npm)\.spec/, use: PHONE },
    { name: "firefox", testMatch: "firefox.spec.js" },
    // These need `bindings/wasm/build`. Only the solver differs, so a phone repeats fewer tests.
    {
      name: "site-desktop",
      testIgnore: /(firefox|phone|catalogue|solution|npm)\.spec/,
      use: { ...DESKTOP, ...SITE },
    },
    { name: "site-phone", testMatch: /(phone|help)\.spec/, use: { ...PHONE, ...SITE } },
    { name: "site-firefox", testMatch: "firefox.spec.js", use: SITE },
    { name: "npm", testMatch: "npm.spec.js" },
  ],
});
