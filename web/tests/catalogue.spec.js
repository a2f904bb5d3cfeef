// The messages in `locales/`. No browser is needed.

import { readdirSync, readFileSync } from "node:fs";
import { FluentResource } from "@fluent/bundle";
import { expect, test } from "@playwright/test";

const [LOCALES, WEB] = ["../../locales/", "../"].map((it) => new URL(it, import.meta.url));

/**
 * Each message and attribute of a language, with its file and the variables that it takes.
 * @param {string} language
 */
function messagesOf(language) {
  return readdirSync(new URL(language, LOCALES)).flatMap((file) => {
    const source = readFileSync(new URL(`${language}/${file}`, LOCALES), "utf8");
    const { body } = new FluentResource(source);
    // The parser skips a message that has a syntax error.
    expect(body.map(({ id }) => id)).toEqual(source.match(/^[\w-]+(?= *=)/gm));
    return body.flatMap(({ id, value, attributes }) => {
      const patterns = Object.entries(attributes).map(([key, it]) => [`${id}.${key}`, it]);
      return [[id, value], ...patterns].map(([name, pattern]) => {
        const variables = JSON.stringify(pattern).match(/(?<="type":"var","name":")[^"]+/g);
        return { name: `${name}`, file, variables: [...new Set(variables)].sort() };
      });
    });
  });
}

test("every language has each message once, with the same variables", () => {
  /** @param {string} language */
  const sorted = (language) => messagesOf(language).sort((a, b) => a.name.localeCompare(b.name));
  const english = sorted("en");
  const names = english.map(({ name }) => name);
  expect(names.filter((name, index) => name === names[index + 1])).toEqual([]);
  const languages = readdirSync(LOCALES).filter((name) => !name.includes("."));
  expect(languages).toContain("zh");
  for (const language of languages) expect(sorted(language), language).toEqual(english);
});

test("every message that a script names is in the catalogue", () => {
  const scripts = ["shared/", "solution/", "play/"].flatMap((folder) => {
    const files = readdirSync(new URL(folder, WEB), { recursive: true, encoding: "utf8" });
    return files.filter((it) => it.endsWith(".js")).map((it) => new URL(folder + it, WEB));
  });
  const pattern = /(?<=\bsay\(")[^"]+|(?<=")(cause|note|fault|tool|guide|key|did)-[\w-]+(?=")/g;
  const named = scripts.flatMap((script) => readFileSync(script, "utf8").match(pattern) ?? []);
  const known = new Set(messagesOf("en").map(({ name }) => name));
  expect(named.length).toBeGreaterThan(100);
  expect(named.filter((name) => !known.has(name))).toEqual([]);
});
