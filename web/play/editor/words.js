// What the editor says, in English and in Chinese.

import { say } from "../../shared/words.js";
import { words as playWords } from "../words.js";

export const words = {
  ...playWords,

  /** @type {Record<Mode, string>} */
  modes: {
    sokoban: say("Sokoban", "推箱子"),
    huarong: say("Huarong Dao", "华容道"),
    rush: say("Rush Hour", "塞车"),
    blocks: say("Blocks", "自由滑块"),
  },
  heading: say("Editor", "画棋盘"),
  tools: say("Tools", "工具"),
  wall: say("Wall", "墙"),
  box: say("Box", "箱子"),
  player: say("Player", "搬运工"),
  erase: say("Erase", "擦除"),
  caoCao: say("Cao Cao", "曹操"),
  across: say("Across", "横将"),
  upright: say("Upright", "竖将"),
  soldier: say("Soldier", "卒"),
  redCar: say("Red car", "红车"),
  car: say("Car", "小车"),
  truck: say("Truck", "卡车"),
  piece: say("Piece", "棋子"),
  move: say("Move", "移动"),
  gate: say("Gate", "门"),

  paintGuide: say(
    "Tap or drag to draw. Tap again to take it away.",
    "点按或拖动来画，再点一次就去掉。",
  ),
  playerGuide: say("Tap the square that the player is on.", "点搬运工所在的格子。"),
  eraseGuide: say("Tap or drag over what is to go.", "点按或拖过要去掉的东西。"),
  stampGuide: say(
    "Tap a free place to put one there. Drag a piece to move it.",
    "点空位放下棋子，拖动棋子可以挪位置。",
  ),
  pieceGuide: say(
    "Drag over free cells to draw a piece of any shape.",
    "拖过空格，画出任意形状的棋子。",
  ),
  goalGuide: say("Drag a piece to where it has to end.", "把棋子拖到它最后要到的位置。"),
  moveGuide: say("Drag a piece to a free place.", "把棋子拖到空位。"),
  gateGuide: say("Only a piece that has a goal may pass a gate.", "只有带目标的棋子才能过门。"),

  sides: [say("Width", "宽"), say("Height", "高")],
  shrink: [say("Narrower", "变窄"), say("Shorter", "变矮")],
  grow: [say("Wider", "加宽"), say("Taller", "加高")],
  clear: say("Clear the board", "清空棋盘"),
  playIt: say("Play", "开始玩"),
  /** @param {number} tools */
  editorKeys: (tools) => [
    [`1–${tools}`, say("tool", "选工具")],
    [say("Arrows", "方向键"), say("cursor", "移动光标")],
    [say("Space", "空格"), say("tap", "点按")],
    [say("Shift + arrows", "Shift + 方向键"), say("drag", "拖动")],
    ["Z Y", say("undo, redo", "撤销、重做")],
    ["Enter", say("play", "开始玩")],
  ],

  noPlayer: say("There is no player yet", "还没有搬运工"),
  noBoxes: say("There are no boxes yet", "还没有箱子"),
  notEnclosed: say("The wall has a gap", "墙有缺口"),
  outOfReach: say("The player can never get to what is marked", "搬运工到不了标出的地方"),
  /** @type {(boxes: number, goals: number) => string} */
  countsDiffer: (boxes, goals) =>
    say(
      `There ${boxes === 1 ? "is 1 box" : `are ${boxes} boxes`}, but ${goals} ${goals === 1 ? "goal" : "goals"}`,
      `有 ${boxes} 个箱子，却有 ${goals} 个目标点`,
    ),
  /** @type {Record<Exclude<Mode, "sokoban">, string>} */
  noGoal: {
    huarong: say("Cao Cao is not on the board yet", "还没有曹操"),
    rush: say("There is no red car yet", "还没有红车"),
    blocks: say("No piece has a goal yet", "还没有棋子带目标"),
  },
  noPieces: say("There are no pieces yet", "还没有棋子"),
  noRoom: say("No cell is free, so nothing can move", "没有空格，什么都动不了"),
  goalOnWall: say("A goal lies on a wall", "目标落在了墙上"),
  startsSolved: say("It is solved as it stands", "这个局面已经是解开的"),
  ready: say("Ready to play", "可以开始玩了"),
  goalOutOfReach: say("No moves reach the goal.", "无论怎么走都到不了目标。"),
  canBeSolved: say("It can be solved", "这个局面有解"),
};
