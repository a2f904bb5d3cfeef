import { defineConfig } from "@playwright/test";
import { pathOf } from "./tests/programs.js";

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
    {
      name: "desktop",
      testIgnore: /(firefox|phone)\.spec/,
      use: { viewport: { width: 1280, height: 800 } },
    },
    {
      name: "phone",
      testIgnore: /(firefox|catalogue|storage)\.spec/,
      use: { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true },
    },
    { name: "firefox", testMatch: "firefox.spec.js" },
  ],
});
