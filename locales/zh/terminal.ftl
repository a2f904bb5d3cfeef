### The text around a verdict, on a terminal.

text-start = 开局
text-goal = { goal }：
text-cut-short = 其余部分太长，不再打印；--replay 和 --render 可以显示全部。
text-best-pushes = 推数最少的解法：{ $length }
text-best-moves = 步数最少的解法：{ $length }
text-same = 同上
text-hardest = 最难的开局要 { $length }：
stats-expanded = 展开 { $count }
stats-generated = 生成 { $count }
stats-in-tables = 表项 { $count }

## The list of moves. A piece of Huarong Dao has a name, and its label may be that name's first character.

list-path = { $first }，再{ $second }
list-block = { $label } { $path }
list-tile-labels = { $first }、{ $second }
list-tiles = { $tiles } { $direction }
list-named-block = { $name }（{ $label }）{ $path }
list-initialled-block = { $name } { $path }

## --replay

replay-keys = q 退出  空格 播放  ←→ 一步  ↑↓ 一子  home end 首尾  +- 速度
replay-level-keys = n p 换关
replay-playing = 播放中
replay-paused = 已暂停
replay-start = 开局

## The table of `analyze sokoban`

column-status = 状态
column-boxes = 箱子
column-floor = 地板
column-dead = 死格
column-pushes = 推数
column-moves = 步数
column-bound = 下界
column-idle = 闲箱
column-unused = 未用
column-reachable = 可达局面
column-lost = 死局
column-ways = 最短解数
column-difficulty = 难度
column-level = 关卡
short-limit = { status-limit }
short-missing = { status-missing }
mark-dead = 死格
mark-unused = 未用
mark-dead-unused = 未用的死格
mark-idle = 不必推的箱子
mark-dead-box = 死格上的箱子
mark-dead-player = 死格上的搬运工

## Standard error

summary = { $done }，用时 { $time }：{ $statuses }
summary-out-of = { $done }（共 { $all } 个）
summary-status = { $status } { $number }
count-results = { $count } 个结果
remark-lurd = 字母 l、u、r、d 是向左、上、右、下走一步，大写表示推箱子。--show 会画出每一推。
remark-time = 到了 { $limit } 的时间上限。可以用 --time-limit 延长，0 表示不限。
remark-work = 到了工作量上限。可以用 --work-limit 提高。
remark-memory = 到了内存上限。可以用 --memory-limit 提高。
remark-resume = 已中断。用 --resume 可以从这里继续。
remark-interrupted = 已中断。带 --format json --output FILE 运行时，可以用 --resume 继续。
remark-old-difficulty = { $path } 中有 0.2.0 版的难度评分，标准与现在不同。旧评分已移到 old_difficulty，已解出的关卡会在续跑时重新评分。
