// Messages in the reader's language, from the Fluent catalogue in `locales/`.

import "../vendor/fluent-bundle.js";
import { recall } from "./storage.js";

const preferred = navigator.languages.find((tag) => /^(en|zh)\b/i.test(tag)) ?? "en";
export const language = /^zh/i.test(recall("language", preferred)) ? "zh" : "en";

const bundle = new FluentBundle.FluentBundle(language, { useIsolating: false });

/**
 * Has to be called before anything is said.
 * @param {string[]} sources the texts of `.ftl` files
 */
export function addMessages(sources) {
  for (const source of sources) bundle.addResource(new FluentBundle.FluentResource(source));
}

/** @param {string} id */
export const hasMessage = (id) => bundle.hasMessage(id);

/**
 * @param {string} name a message's id, or `id.attribute`
 * @param {Record<string, string | number>} [variables]
 */
export function say(name, variables) {
  const [id, attribute] = name.split(".");
  const message = bundle.getMessage(id);
  const pattern = attribute ? message?.attributes[attribute] : message?.value;
  if (!pattern) throw new Error(`the catalogue has no message ${name}`);
  return bundle.formatPattern(pattern, variables);
}

/**
 * One of the solver's messages. Those that release 0.2.0 stored are English text.
 * @param {Translations | string} message
 */
export const translated = (message) => (typeof message === "string" ? message : message[language]);

/**
 * The same, to start a sentence.
 * @param {Translations | string} message
 */
export const causeOf = (message) => translated(message).replace(/^./, (it) => it.toUpperCase());

/**
 * Joins texts with a message that has the variables `first` and `second`.
 * @param {string} id
 * @param {string[]} texts
 */
export const joinedBy = (id, texts) => texts.reduce((first, second) => say(id, { first, second }));

/** @type {(count: number, metric: Metric | "slides") => string} */
export const counted = (count, metric) => say(`count-${metric}`, { count });

/**
 * The number is passed as text, so that its digits are not grouped.
 * @param {number} number
 */
export const levelName = (number) => say("level", { number: `${number}` });

/** @type {(verdict: string, metric: Metric | "slides" | null | undefined) => string} */
export const withProof = (verdict, metric) =>
  metric ? say("with-proof", { verdict, proof: say(`fewest-${metric}`) }) : verdict;

/** @type {Record<string, string>} The message for each name in Huarong Dao. */
export const PIECE_NAMES = {
  曹操: "piece-cao-cao",
  关羽: "piece-guan-yu",
  张飞: "piece-zhang-fei",
  赵云: "piece-zhao-yun",
  马超: "piece-ma-chao",
  黄忠: "piece-huang-zhong",
};
