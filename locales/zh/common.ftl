### Words that the command and every screen use.

language-tag = zh-Hans
other-language = English
theme = 浅色或深色
board = 棋盘
goal = 目标
solution = 解法
solved = 已解开
hint = 提示
copy = 复制
copied = 已复制
not-copied = 复制失败
undo = 撤销
redo = 重做
cancel = 取消
close = 关闭
zoom = 缩放
pair = { $first }，{ $second }
sentences = { $first }{ $second }

## Levels

levels = 关卡
level = 第 { $number } 关
previous-level = 上一关
next-level = 下一关
search-levels = 按名称或编号查找
key-level = 换关
    .keys = P N

## Lengths

metric-pushes = 推数
metric-moves = 步数
metric-slides = 直线滑动次数
metric-steps = 格数
count-pushes = { $count } 推
count-moves = { $count } 步
count-slides = { $count } 次直线滑动
count-steps = { $count } 格
fewest-pushes = 已证明推数最少
fewest-moves = 已证明步数最少
fewest-slides = 已证明直线滑动次数最少
fewest-steps = 已证明格数最少
with-proof = { $verdict }（{ $proof }）

## Statuses

status-solved = 已解开
status-unsolvable = 无解
status-limit = 未能算完
status-invalid = 关卡有误
status-rejected = 解法有误
status-missing = 未给出解法
status-valid = 关卡无误
stopped = 已停止
out-of-memory = 未能算完：内存用完了
