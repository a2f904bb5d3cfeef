### Why a puzzle is invalid, and the notes on a result.

cause-at-column = 第 { $line } 行第 { $column } 列：
cause-at-line = 第 { $line } 行：
cause-no-player = 没有搬运工
cause-second-player = 搬运工不止一个
cause-no-boxes = 没有箱子
cause-not-enclosed = 墙没有围好，搬运工能从这里走出去
cause-box-out-of-reach = 搬运工到不了这个箱子
cause-goal-out-of-reach = 搬运工到不了这个目标点
cause-counts-differ = 有 { $boxes } 个箱子，却有 { $goals } 个目标点
cause-unknown-character = 无法识别的字符 { $character }
cause-tab = 这一行有制表符，请改用空格
cause-ragged = 这一行有 { $found } 格，其他行有 { $expected } 格
cause-split-piece = 棋子 { $label } 分成了两块
cause-no-empty-cell = 没有空格，请用 . 表示空格
cause-no-goal = 没有目标，请加上 Goal: 网格
cause-no-puzzle = 没有找到能识别的棋盘

## Notes

note-time-limit = 时间用完了
note-memory-limit = 内存用完了
note-work-limit = 达到了工作量上限
note-goal-assumed = 假定的目标是{ $goal }，可以用 { $options } 更改
note-blank-last = 数字按顺序排列、空格在最后
note-blank-first = 数字按顺序排列、空格在最前
note-car-at-edge = 车 { $label } 到达右边缘
note-piece-at-bottom = 棋子 { $label } 到达底部中央
note-or = { $first } 或 { $second }
note-lost-by = 走完第 { $last } 步时还有解，错在第 { $lost } 步
note-lost-at-once = 开局时有解，错在第 1 步
note-never-solvable = 这一关从开局起就无解
