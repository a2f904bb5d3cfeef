### Playing a puzzle, and getting help with it.

restart = 重来
next = 下一关
edit-position = 编辑当前局面
edit-level = 编辑这一关
direction-pad = 方向按钮
pad-l = 左
pad-u = 上
pad-r = 右
pad-d = 下
best-known = 已知最少 { $count }
best-proved = 最少 { $count }
best-own = 你的纪录 { $count }
how-to-play-sokoban = 把箱子都推到目标点上。可以滑动或按方向键，点格子走过去，或直接拖动箱子。
how-to-play-klotski = 拖动棋子，把红色的棋子移到浅红色的位置。
how-to-play-blocks = 拖动棋子，把红色的棋子摆成目标图里的样子。
how-to-play-tiles = 点按或拖动数字，把它们排成目标的样子。
proposal = 到那里要 { $length }
    .detail = 再点一次那一格，或者另选一格。
won = 过关！用了 { $length }
unbeatable-pushes = 推数不可能更少了。
unbeatable-moves = 步数不可能更少了。
unbeatable-steps = 格数不可能更少了。

## The player's other games

my-games = 我的棋局
earlier-game = 之前的棋局：{ $length }
best-game = 最好成绩：{ $length }
game-set-aside = 之前的棋局还保留着。
from-link = 这是链接里的局面。你自己的棋局还保留着。
back-to-game = 回到我的棋局

## Help

take-hint = 照着走
solve = 求解
watch = 还有解吗？
    .detail = 每走一步就检查
prove-pushes = 求最少推数
prove-moves = 求最少步数
prove-steps = 求最少格数
stop = 停止
searching = 正在搜索…
proving = 正在寻找最短解法…
seconds = { $count } 秒
positions = { $count } 个局面
best-so-far = 目前最少 { $length }
at-least = 至少要 { $length }
to-go = 还要 { $length }
to-go-unproved = 还要 { $length }，不一定是最短的走法
solvable = 现在还有解
back-to =
    { $move ->
        [0] 回到开头
       *[other] 退回第 { $move } 步
    }
looking-back = 正在找最后一个有解的局面…
still-open = 这不代表无解。
show-best = 看目前的解法

## Watching a solution

no-solution-here = 地址里的步骤解不开这一关。
play-from-here = 从这里接着玩
solution-from-start = 解法：{ $length }
solution-from-position = 从你的局面起：{ $length }

## Keys

key-walk = 移动
    .keys = 方向键
key-choose = 选棋子
    .keys = 空格
key-slide = 移动
    .keys = 方向键
key-undo = 撤销、重做
    .keys = Z Y
key-restart = 重来
    .keys = R
key-hint = 提示
    .keys = H
key-take-hint = 照着走
    .keys = Enter
