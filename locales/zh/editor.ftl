### Drawing a board.

mode-sokoban = 推箱子
mode-huarong = 华容道
mode-rush = 塞车
mode-blocks = 自由滑块
drawing-name = 起个名字
new-drawing = 新画一个
play-drawing = 开始玩
width = 宽
    .less = 变窄
    .more = 加宽
height = 高
    .less = 变矮
    .more = 加高
rule-rush-hour = 塞车规则
    .detail = 棋子只能沿长边的方向滑动
rule-by-shape = 按形状算目标
    .detail = 形状相同的棋子都可以

## Tools

tools = 工具
tool-wall = 墙
tool-box = 箱子
tool-goal = 目标
tool-player = 搬运工
tool-erase = 擦除
tool-cao-cao = 曹操
tool-across = 横将
tool-upright = 竖将
tool-soldier = 卒
tool-red-car = 红车
tool-car-across = 小车 ↔
tool-car-upright = 小车 ↕
tool-truck-across = 卡车 ↔
tool-truck-upright = 卡车 ↕
tool-piece = 棋子
tool-move = 移动
tool-gate = 门
guide-paint = 点按或拖动来画，再点一次就去掉。
guide-player = 点搬运工所在的格子。
guide-erase = 点按或拖过要去掉的东西。
guide-stamp = 点空位放下棋子，拖动棋子可以挪位置。
guide-piece = 拖过空格，画出任意形状的棋子。
guide-goal = 把棋子拖到它最后要到的位置。
guide-move = 把棋子拖到空位。
guide-gate = 只有带目标的棋子才能过门。

## Faults

fault-no-player = 还没有搬运工
fault-second-player = 搬运工不止一个
fault-no-boxes = 还没有箱子
fault-not-enclosed = 墙有缺口
fault-out-of-reach = 搬运工到不了标出的地方
fault-counts-differ = 有 { $boxes } 个箱子，却有 { $goals } 个目标点
fault-no-goal-huarong = 还没有曹操
fault-no-goal-rush = 还没有红车
fault-no-goal-blocks = 还没有棋子带目标
fault-no-pieces = 还没有棋子
fault-no-room = 没有空格，什么都动不了
fault-goal-on-wall = 目标落在了墙上
fault-starts-solved = 这个局面已经是解开的
ready = 可以开始玩了
goal-out-of-reach = 无论怎么走都到不了目标。
can-be-solved = 这个局面有解

## Keys

key-tool = 选工具
    .keys = 1–{ $tools }
key-cursor = 移动光标
    .keys = 方向键
key-tap = 点按
    .keys = 空格
key-drag = 拖动
    .keys = Shift + 方向键
key-paste = 粘贴棋盘
    .keys = Ctrl + V
key-play-drawing = 开始玩
    .keys = Enter
