import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

/** @type {(variable: string, program: string) => string} */
const pathOf = (variable, program) =>
  process.env[variable] ?? `${execSync(`command -v ${program} || echo ${program}`)}`.trim();

const chromium = {
  permissions: ["clipboard-read", "clipboard-write"],
  launchOptions: {
    executablePath: pathOf("CHROMIUM", "chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  },
};
const desktop = { width: 1280, height: 800 };

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: { locale: "en" },
  projects: [
    { name: "desktop", testIgnore: /firefox|phone/, use: { ...chromium, viewport: desktop } },
    {
      name: "phone",
      testIgnore: /firefox|catalogue|storage/,
      use: { ...chromium, viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true },
    },
    {
      // This channel drives an ordinary Firefox, over WebDriver BiDi.
      name: "firefox",
      testMatch: /firefox/,
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        launchOptions: { executablePath: pathOf("FIREFOX", "firefox-esr") },
        viewport: desktop,
      },
    },
  ],
});
