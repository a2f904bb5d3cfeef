// The controls that step through a solution, with a caption for the move that comes next.

import { captionOf } from "./captions.js";
import { enable, h } from "./dom.js";
import { icon, iconButton } from "./icons.js";
import { endsOf } from "./moves.js";
import { say } from "./words.js";

/** At the slowest, there is time to make each move in another game. */
const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];

let chosenSpeed = SPEEDS.indexOf(1);

/**
 * The messages for `keyGuide`.
 * @param {boolean} hasPushes
 */
export const playbackKeys = (hasPushes) => [
  "key-play",
  "key-one-move",
  ...(hasPushes ? ["key-one-push"] : []),
  "key-ends",
  "key-speed",
];

/** @param {import("./player.js").Player} player */
function speedMenu(player) {
  const options = SPEEDS.map((speed) => h("option", {}, `${speed}×`));
  const menu = h(
    "select",
    { ariaLabel: say("playback-speed"), title: `${say("playback-speed")} (+ −)` },
    ...options,
  );
  /** @param {number} index */
  const choose = (index) => {
    chosenSpeed = Math.max(0, Math.min(index, SPEEDS.length - 1));
    [menu.selectedIndex, player.speed] = [chosenSpeed, SPEEDS[chosenSpeed]];
  };
  menu.onchange = () => choose(menu.selectedIndex);
  choose(chosenSpeed);
  return { menu, faster: () => choose(chosenSpeed + 1), slower: () => choose(chosenSpeed - 1) };
}

/**
 * `update` has to be called when the player has changed.
 * @param {import("./player.js").Player} player
 */
export function playback(player) {
  const { board } = player;
  const stride = board.sokoban ? "pushes" : "moves";
  const { menu, faster, slower } = speedMenu(player);
  const keys = {
    " ": () => player.playOrPause(),
    arrowleft: () => player.backwards("moves"),
    arrowright: () => player.forwards("moves"),
    arrowup: () => player.backwards(stride),
    arrowdown: () => player.forwards(stride),
    home: () => player.goTo(0, "jump"),
    end: () => player.goTo(player.steps.length, "jump"),
    "+": faster,
    "=": faster,
    "-": slower,
  };

  const back = [
    iconButton("first", say("playback-start"), keys.home),
    board.sokoban && iconButton("farLeft", say("previous-push"), keys.arrowup),
    iconButton("left", say("previous-move"), keys.arrowleft),
  ];
  const play = iconButton("play", say("playback-play"), keys[" "]);
  play.classList.add("primary");
  const on = [
    iconButton("right", say("next-move"), keys.arrowright),
    board.sokoban && iconButton("farRight", say("next-push"), keys.arrowdown),
    iconButton("last", say("playback-end"), keys.end),
  ];
  const [caption, counter] = [h("p", "caption"), h("p", "counter")];
  const slider = h("input", { type: "range", ariaLabel: say("playback-position") });
  slider.oninput = () => {
    player.goTo(endsOf(board, player.steps, "moves")[slider.valueAsNumber - 1] ?? 0, "jump");
  };

  function update() {
    const { game, steps, at, isPlaying } = player;
    /** @type {(metric: Metric) => [number, number]} */
    const tally = (metric) => {
      const ends = endsOf(board, steps, metric);
      return [ends.findLastIndex((end) => end <= at) + 1, ends.length];
    };
    const [[move, moves], line] = [tally("moves"), player.nextLine()];
    const ending = game.isSolved() ? say("solved") : say("no-more-moves");
    caption.textContent = line.length > 0 ? captionOf(game, line) : ending;
    caption.ariaLive = isPlaying ? "off" : "polite";
    counter.textContent = say("move-of", { done: move, all: moves });
    const [done, all] = tally("pushes");
    if (board.sokoban) counter.append(` · ${say("push-of", { done, all })}`);
    Object.assign(slider, { max: moves, value: move, ariaValueText: counter.textContent });
    play.ariaLabel = play.title = isPlaying ? say("playback-pause") : say("playback-play");
    // A click is lost if what it began on is replaced.
    const face = isPlaying ? "pause" : "play";
    if (!play.querySelector(`.icon-${face}`)) play.replaceChildren(icon(face));
    for (const button of back) if (button) enable(button, at > 0);
    for (const button of on) if (button) enable(button, at < steps.length);
  }

  const buttons = h("div", "buttons", ...back, play, ...on);
  return { element: h("div", "playback", caption, buttons, slider, counter, menu), keys, update };
}
