// The messages in `locales/`. No browser is needed.

import { readdirSync, readFileSync } from "node:fs";
import { FluentResource } from "@fluent/bundle";
import { expect, test } from "@playwright/test";

const [LOCALES, WEB] = ["../../locales/", "../"].map((it) => new URL(it, import.meta.url));

/**
 * The name of each message and attribute of a language.
 * @param {string} language
 */
function messagesOf(language) {
  return readdirSync(new URL(language, LOCALES)).flatMap((file) => {
    const source = readFileSync(new URL(`${language}/${file}`, LOCALES), "utf8");
    const { body } = new FluentResource(source);
    // The parser skips a message that has a syntax error.
    expect(body.map(({ id }) => id)).toEqual(source.match(/^[\w-]+(?= *=)/gm));
    return body.flatMap(({ id, attributes }) => [
      id,
      ...Object.keys(attributes).map((key) => `${id}.${key}`),
    ]);
  });
}

test("the browser's parser finds the same messages in each language", () => {
  expect(messagesOf("zh").sort()).toEqual(messagesOf("en").sort());
});

test("every message that a script names is in the catalogue", () => {
  const scripts = ["shared/", "solution/", "play/", "site/"].flatMap((folder) => {
    const files = readdirSync(new URL(folder, WEB), { recursive: true, encoding: "utf8" });
    return files.filter((it) => it.endsWith(".js")).map((it) => new URL(folder + it, WEB));
  });
  const pattern = /(?<=\bsay\(")[^"]+|(?<=")(fault|tool|guide|key|did)-[\w-]+(?=")/g;
  const named = scripts.flatMap((script) => readFileSync(script, "utf8").match(pattern) ?? []);
  const known = new Set(messagesOf("en"));
  expect(named.length).toBeGreaterThan(100);
  expect(named.filter((name) => !known.has(name))).toEqual([]);
});
