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
note-wrong-parity = 数字的排列奇偶性不对，必须对调其中两块才有解
note-assumed = 这里假定{ $assumption }，可以用 { $options } 更改
note-blank-last = 目标是数字按顺序排列、空格在最后
note-blank-first = 目标是数字按顺序排列、空格在最前
note-piece-at-edge =
    目标是棋子 { $label } 到达{ $side ->
        [left] 左
        [top] 上
        [right] 右
       *[bottom] 下
    }边缘
note-exit =
    出口在{ $side ->
        [left] 左
        [top] 上
        [right] 右
       *[bottom] 下
    }方
note-red-car = 红车是 { $label }
note-rush-hour = 这是塞车棋盘
note-tiles = 这些数字是拼图的方块
note-or = { $first } 或 { $second }
note-lost-by = 走完第 { $last } 步时还有解，错在第 { $lost } 步
note-lost-at-once = 开局时有解，错在第 1 步
note-never-solvable = 这一关从开局起就无解
