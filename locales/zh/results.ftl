### The verdict on a puzzle. An attribute is the wording for `solve play`, which marks the board.

verdict-solved = 已解开：{ $length }
verdict-checked = 解法正确：{ $length }
verdict-solvable = 有解
verdict-unsolvable = { status-unsolvable }
    .from-start = 这一关无解
    .from-here = 这个局面已经无解
verdict-limit = { status-limit }
verdict-invalid = { status-invalid }
verdict-rejected = { status-rejected }
verdict-valid = { status-valid }
verdict-missing = { status-missing }
verdict-unfinished = 走了 { $length }，还没有解开
verdict-best-found = 已找到的最好解法：{ $length }
verdict-lower-bound = 至少要 { $length }
verdict-assumed = 假定：{ $assumption }
verdict-rest = 这里从已走步骤之后的局面开始，只有剩下的部分。
hint-block = { $words }
hint-none = 已经解开，不用再走了

## Punctuation

colon = { $first }：{ $second }
semicolon = { $first }；{ $second }
full-stop = { $first }。{ $second }

## What a result is about

subject-layout = 布局
subject-stdin = 标准输入
subject-level = { $file }，第 { $number } 关
subject-titled = { $place }（{ $title }）
subject-solution = 解法 { $number }
subject-titled-solution = 解法 { $number }“{ $title }”

## Counts

count-box-changes = 换箱 { $count } 次
length-unchanged = { $length }，与原来相同
length-changed = { $length }；原来是 { $before }
space-reachable = 能到达 { $count } 个局面，其中 { $solved } 个已解开
space-shortest = 最短解法有 { $ways } 种，各 { $length }
space-shortest-at-least = 最短解法至少有 { $ways } 种，各 { $length }

## Why a search gave up

stop-time = 时间用完了
    .verdict = 未能算完：时间用完了
stop-memory = 内存用完了
    .verdict = { out-of-memory }
stop-cancelled = 已中断
    .verdict = { stopped }
stop-gave-up = 这种搜索已经没有可试的走法
    .verdict = { verdict-limit }
stop-work = 达到了工作量上限
    .verdict = { verdict-limit }

## Why a position is lost

loss-cornered = { $square }的箱子卡在角落里，不在目标点上
    .marked = 标出的箱子卡在了角落里。
loss-stranded = { $square }的箱子再也到不了目标点
    .marked = 标出的箱子再也到不了目标点。
loss-frozen = { $square }的箱子不在目标点上，却再也推不动了
    .marked = 标出的箱子再也推不动了。
loss-immovable = { $square }的箱子不在目标点上，而且怎么推都是死局
    .marked = 标出的箱子怎么推都是死局。
loss-unfillable = 没有箱子能到达{ $square }的目标点
    .marked = 没有箱子能到达标出的目标点。
loss-goal-cut-off = 卡在目标点上的箱子挡住了路，别的箱子到不了{ $square }的目标点
    .marked = { loss-unfillable.marked }
loss-cut-off = 卡在目标点上的箱子挡住了路，{ $square }的箱子到不了其余的目标点
    .marked = 卡在目标点上的箱子挡住了标出的箱子。
loss-unmatched = 有几个箱子能到的目标点不够分
    .marked = 有几个箱子能到的目标点不够分。
loss-together = { $square }的箱子互相挡住了，无法全部到位
    .marked = 标出的箱子互相挡住了。
loss-exhausted = 无论怎么推，箱子都无法全部到位
    .marked = 无论怎么推，箱子都无法全部到位。
loss-parity = 数字的排列奇偶性不对，必须对调其中两块才有解
loss-piece-stranded = 即使棋盘是空的，棋子 { $label } 也到不了目标
loss-no-way = 无论怎么走都到不了图中的目标。如果你的目标不同，请在粘贴的棋盘下面加上 “Goal:” 网格。

## When it was lost

lost-at-once = 开局时有解，错在第 { $lost } 步
    .brief = 错在第 { $lost } 步。
lost-by = 走完第 { $last } 步时还有解，错在第 { $lost } 步
    .brief = { lost-at-once.brief }
lost-from-start = 这一关从开局起就无解
lost-later = 走完第 { $last } 步时还有解，之后也可能还有
    .brief = { lost-unknown }
lost-sooner = 走完第 { $lost } 步时已经无解，也可能更早
    .brief = { lost-unknown }
lost-unknown = 没能找出最后一个有解的局面。

## Notes

note-starts-solved = 这一关开局就已解开
note-blank-needs-tiles = --moves-as blank 只适用于数字华容道
note-try-quick = 用 --quick 可以找不一定最短的解法
note-replay-disagrees = 搜索与复核得出的长度不一致，因此没有证明任何结论
note-hint-stopped = { $stop }，下一条提示可能与这一条不连贯
note-hints-not-retraced = 重算之前的提示太费时，这一条可能与它们不连贯
note-stored-bound = 证明依赖已保存的下界 { $bound }，这次没有检验它
note-no-memory-left = 程序本身就用完了 --memory-limit
note-moves-too-long = { $stop }：放不下给出的步骤
note-no-stored-solution = 这一关没有保存解法，请用 --solution 给出
note-no-solution-line = 请用 --solution 或 Solution: 行给出步骤
note-solution-rejected = { $solution } 有误：{ $cause }
note-not-counted = 没有统计局面：{ $cause }
note-too-many-positions = 超过了 --max-positions
note-duplicate = 与 { $original }重复

## Certificates

certificate-shows = 证书表明至少要 { $length }
certificate-partial = 完整的证明太大，证书只表明至少要 { $length }
certificate-not-written = 没有写出证书：{ $cause }
certificate-only-pushes = 证书只能表明推数
certificate-large-level = 这一关太大
certificate-large-proof = 证明太大（{ $stop }）
certificate-keeps-bound = { $path } 里的下界是 { $length }，加上 --force 才会覆盖
certificate-keeps-solution = { $path } 里有 { $length }的解法，加上 --force 才会覆盖
certificate-not-one = 这个文件不是证书：证书以 `{ $heading }` 开头
certificate-version = 证书的格式版本不是 `{ $heading }`
certificate-damaged = 证书已损坏：最后一行不是其余各行的校验和
certificate-other-level = 这是另一关的证书
certificate-too-large = 这一关的地板超过 { $limit } 格，证书不支持
certificate-at-line = 证书第 { $line } 行：{ $cause }

## New puzzles

generate-shortfall = 无法生成第 { $number } 关：{ $cause }
generate-none-found = 没有找到符合要求的关卡
generate-only-repeats = 符合要求又不重复的关卡似乎已经用完
generate-nearest = 最接近的一关需要 { $length }，难度为 { $difficulty }：{ $board }
verdict-difficulty = 难度 { $figure }
generate-empty-range = 范围内没有任何值；长度和箱子数从 1 算起
generate-size = 宽和高必须在 { $least } 到 { $most } 之间
generate-boxes = 一关最多只能有 { $most } 个箱子
generate-open-room = 房间的墙没有围住任何地板
generate-other-goals = 房间的目标点需要的箱子数不同：{ $goals }
