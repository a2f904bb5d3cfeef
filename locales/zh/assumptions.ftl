### What a reader assumed where the text of a puzzle did not say.

assumed-warning = 这里假定{ $assumption }，可以用 { $remedy } 更改
remedy-goal-line = 那个网格上面的一行 Goal:
remedy-exit = --red、--exit 或 --goal
remedy-blank = --blank { $place } 或 --goal
side-l = 左
side-u = 上
side-r = 右
side-d = 下

## Sokoban

assumed-legend = 图例是 { $name }
assumed-wall = { $symbol } 是墙
assumed-star-is-box = '*' 是箱子
assumed-separators = 格子之间有空格或分隔符
assumed-number-column = 行号占一整列
assumed-rows-follow-numbers = 每一行紧接在行号后面
assumed-counts = 数字表示重复次数

## Sliding blocks

assumed-common-code = 这是华容道的通用编码
assumed-chinese-grid = 这些字是华容道棋子的名字
assumed-shapes = 字符表示形状
assumed-digits = 一个数字可以表示同一形状的几个棋子
assumed-rush-hour = 这是塞车棋盘
assumed-tiles = 这些数字是拼图的方块
assumed-empty-cell = { $symbol } 是空格
assumed-blanks = 空白处是空格
assumed-frame = 四周的墙是棋盘的边框
assumed-red-car = 红车是 { $label }
assumed-exit = 出口在{ $side }方
assumed-piece-at-edge = 目标是棋子 { $label } 到达{ $side }边缘
assumed-blank-first = 目标是数字按顺序排列、空格在最前
assumed-blank-last = 目标是数字按顺序排列、空格在最后
assumed-next-is-puzzle = 下一个网格是另一题，不是目标
