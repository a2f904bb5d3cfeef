### Why a puzzle is invalid, or moves are rejected.

at-line = 第 { $line } 行：{ $cause }
at-column = 第 { $line } 行第 { $column } 列：{ $cause }
at-character = 第 { $number } 个字符：{ $cause }
in-legend = { $cause }（按 { $name } 的图例）

## Whole files

file-no-puzzle = 没有找到能识别的棋盘
file-no-layout = 没有找到布局
file-no-level = 没有找到关卡：{ $cause }
file-board-format = 棋盘由若干行 # @ + $ * . 和空格组成，否则要用 --legend
file-no-such-level = 没有第 { $number } 关；最后一关是第 { $last } 关
file-too-many-levels = 太大：一个文件最多 { $limit } 关
file-too-many-moves = 太大：一关所存的棋局中，游程编码最多展开 { $limit } 步
file-bad-xml = XML 无法解析：{ $cause }
file-binary = 这是图片或其他二进制数据，请把棋盘打成一行行字符（没有字节顺序标记的 UTF-16 要用 --encoding）
file-pddl = 这是 PDDL，无法读取，请把棋盘画成一行行字符
file-piece-list = 这是棋子列表，无法读取，请把棋盘画成一行行字符
file-sokoban = 这是推箱子关卡，请用 `solve sokoban`
file-sliding-blocks = 这是滑块棋盘，请用 `solve klotski`

## Sokoban levels

grid-shape = 各层的数据不是完整的 { $width }×{ $height } 棋盘
grid-layers-differ = 第 { $line } 行第 { $column } 列：状态层是 { $state }，固定层却是 { $fixed }，两者矛盾
grid-hidden-goal = 单层数据可能把目标点藏在搬运工或箱子下面，请同时给出固定层
notation-needs-cars = --moves-as rush-hour 只适用于塞车棋盘
level-unknown-character = 无法识别的字符 { $symbol }；棋盘由 # @ + $ * . 和空格组成，否则要用 --legend
level-not-in-legend = 图例里没有字符 '{ $symbol }'
level-in-numbers = 棋盘是数字，各程序对它们的解释不同，请给出 --legend gym-sokoban、jumanji，或 wall=1,floor=0,box=2,goal=3,player=4 这样的列表
level-unknown-legend = 无法识别棋盘的字符，请给出 --legend，如 wall=W,box=B,goal=G,player=P（滑块棋盘请用 `solve klotski`）
level-tab = 这一行有制表符，请改用空格
level-too-large = 太大：棋盘最大 { $side }×{ $side }，括号最多嵌套 { $depth } 层
level-ambiguous = 有歧义：如果{ $first }是一种读法，如果{ $second }又是另一种；请只写棋盘各行，或给出 --legend
level-no-player = 没有搬运工
level-second-player = 搬运工不止一个
level-not-enclosed = 墙没有围好，搬运工能从这里走出去（可能丢了空格）
level-box-out-of-reach = 搬运工到不了这个箱子
level-goal-out-of-reach = 搬运工到不了这个目标点
level-counts-differ = 有 { $boxes } 个箱子，却有 { $goals } 个目标点
level-no-boxes = 没有箱子
run-length-unclosed = 游程编码有误：这个 `(` 没有闭合
run-length-unopened = 游程编码有误：这个 `)` 没有对应的 `(`
run-length-dangling = 游程编码有误：这个次数后面没有内容
run-length-zero = 游程编码有误：次数不能以 0 开头

## Sokoban moves

lurd-unknown-character = { $symbol } 不是走法，请用 l、u、r 和 d
lurd-unknown-word = { $word } 不是走法，请用 up、down、left 和 right
lurd-too-large = 太大：超过 { $limit } 步，或括号嵌套超过 { $depth } 层
lurd-reverse = 这些步骤以 `[` 开头，是逆推棋局，不是解法
lurd-several-players = 这些步骤用 `{"{"}` 切换搬运工，而一关只有一个搬运工
step-into-wall = 第 { $number } 步（{ $direction }）不合规则：搬运工撞上了{ $square }的墙
step-box-into-wall = 第 { $number } 步（{ $direction }）不合规则：{ $square }的箱子后面是墙
step-box-into-box = 第 { $number } 步（{ $direction }）不合规则：{ $square }的箱子后面还有箱子
steps-unfinished = 每一步都合规则，但还有 { $boxes } 个箱子不在目标点上：{ $squares }
and-more = { $squares }，另有 { $more } 个

## Sliding-block layouts

layout-no-grid = 没有棋盘：一行也没有
layout-ragged = 这一行有 { $found } 格，其他行有 { $expected } 格
layout-too-large = 棋盘太大：最大 { $side }×{ $side }
layout-unknown-character = 棋盘里有无法识别的字符 { $symbol }
layout-no-piece = 棋盘上没有棋子
layout-no-empty-cell = 没有空格，请用 . 表示空格
layout-two-empties = { $first } 和 { $second } 都可能是空格，请用 . 表示空格
layout-two-shapes = 数字 { $digit } 可能表示{ $first }，也可能表示{ $second }，请给每个棋子一个字母
shape-square = 2×2 的棋子
shape-wide = 横放的棋子
shape-tall = 竖放的棋子
shape-single = 单格的棋子
layout-two-red-cars = 没有目标：{ $first } 和 { $second } 都可能是红车，请用 --red 指定
layout-upright-red-car = 没有目标：红车 { $label } 是竖放的，请给出 --exit top 或 --exit bottom
layout-two-exits = 边框或棋盘周围的标记显示出口不止一个，请只留一个
layout-misses-exit = 棋子 { $label } 没有对准{ $side }方的出口，请给出 --red、--exit 或 --goal
layout-exit-for-tiles = 棋盘旁的缺口或标记表示出口，而数字拼图没有出口
layout-tiles-or-code = 这可能是八数码，也可能是华容道编码，请按行写，行间用 / 隔开
layout-tile-or-numbering = 第一个数可能是方块，也可能是题号，请在行间加上 /
layout-split-piece = 棋子 { $label } 分成了两块，它的各格必须边边相连
layout-no-goal = 没有目标：请加上 Goal: 网格、--goal 或 --exit，或者用 4 列 5 行、有一个 2×2 棋子的棋盘
layout-no-goal-piece = 没有目标：Goal: 网格里没有棋子
layout-goal-size = 目标网格是 { $goal }，棋盘却是 { $board }
grid-size = { $width } 列 { $height } 行
layout-unknown-goal-piece = 目标里的棋子 { $label } 不在棋盘上
layout-spare-goal-piece = 目标里某种形状的棋子比棋盘上的多
layout-goal-shape = 目标里的棋子 { $label } 与棋盘上的形状不同
layout-goal-on-wall = 目标里的棋子 { $label } 压在墙上
layout-goal-or-puzzle = 下一个网格可能是这一题的目标，也可能是另一题，请在它上面写 Goal: 或 Title:
layout-second-goal = 出现了第二个 Goal: 网格；下一题请以 Title: 开头
layout-unknown-key = 无法识别的键 { $key }：可用的有 Title、Name、Rule 和 Goal
layout-unknown-rule = 无法识别的规则 { $rule }：可用的有 rush-hour 和 by-shape
layout-not-a-bar = 棋子 { $label } 不是两格以上的直条，不能用于塞车
layout-no-red-car = 没有目标：没有红车（如 X 或 A）对着出口，请给出 --red 或 --exit
layout-half-piece = { $symbol } 只是半个棋子：< 要写在 > 前面，^ 要写在 v 上面
layout-common-code = 通用编码有误：{ $cause }
layout-short-code = 短编码有误：{ $cause }
code-digits = 它应是五位数字或字母，且不含 0、I、L 和 O
code-past-last = 它超出了最后一个布局
code-off-board = 第一位把 2×2 的棋子放到了棋盘外
code-too-long = 棋盘已满，后面还有内容
code-overlap = 有棋子重叠或超出棋盘
code-too-full = 空格不足两个
layout-not-square = { $tiles } 个数排不成正方形，请在行间加上 / 或换行
layout-repeated-tile = 数字 { $tile } 出现了两次
layout-tile-out-of-range = 有数字超出范围：这个棋盘用 0 到 { $last }，0 是空格
layout-unknown-notation = 这不是网格、编码、塞车字符串或一行数字
layout-several = 这里有多个布局，而只能有一个，请把它们放进文件
layout-unknown-name = 没有叫这个名字的布局，它也不是已知的记法；是不是 { $nearest }？

## Sliding-block moves

slide-illegal = 第 { $number } 步（{ $text }）{ $fault }
slides-unfinished = 每一步都合规则，但没有解开
slide-unreadable = 无法读懂：请写成 棋子:路径（如 G:DL）或 G down 2，直条也可以写成 A+2
slide-no-such-piece = 所指的棋子不在这个布局里
slide-off-board = 走出了棋盘
slide-wall = 撞上了{ $square }的墙
slide-gate = 进了{ $square }的门，而只有目标棋子能进
slide-blocked = 被{ $square }的 { $label } 挡住了
slide-sideways = 让车横着走了
slide-not-beside-blank = 所指的方块不在空格旁边
slide-none-fits = 走不通：叫这个名字的棋子都不能这样走
slide-several-fit = 有歧义：{ $first } 和 { $second } 都能这样走，请用标号指明棋子

## Requests of the page

refused-too-large = 太大：{ $cause }
refused-memory = 超出了内存上限
refused-collection = 一个关卡集最多 { $limit } MiB，请把它拆开
