// The theme and the language. Both follow the browser until the reader chooses.

import { h } from "./dom.js";
import { button, iconButton } from "./icons.js";
import { recall, remember } from "./storage.js";
import { language, say } from "./words.js";

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const rootElement = document.documentElement;
const browsersTheme = () => (darkScheme.matches ? "dark" : "light");

export function applySettings() {
  const applyTheme = () => {
    rootElement.dataset.theme = recall("theme", browsersTheme());
  };
  darkScheme.addEventListener("change", applyTheme);
  applyTheme();
  rootElement.lang = say("language-tag");
}

function switchTheme() {
  const theme = rootElement.dataset.theme === "dark" ? "light" : "dark";
  rootElement.dataset.theme = theme;
  remember("theme", theme === browsersTheme() ? null : theme);
}

function switchLanguage() {
  remember("language", language === "en" ? "zh" : "en");
  location.reload();
}

export function settings() {
  const other = button(say("other-language"), switchLanguage, { kind: "plain" });
  other.lang = language === "en" ? "zh-Hans" : "en";
  return h("div", "settings", other, iconButton("theme", say("theme"), switchTheme));
}
