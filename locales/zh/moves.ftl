### Moves, pieces and lost positions, in a player's words.

direction-l = 向左
direction-u = 向上
direction-r = 向右
direction-d = 向下
square = 第 { $row } 行第 { $column } 列
path-slide = { $direction } { $count } 格
path-then = { $first }，再{ $second }
move-walk = 走：{ $path }
    .brief = 走：{ $path }
move-push = 把{ $square }的箱子{ $direction }推 { $count } 格
    .brief = { $square }：{ $path }
move-block = { $piece } { $path }
    .brief = { $piece } { $path }
move-named-block = { $name }（{ $label }）{ $path }
    .brief = { $name }（{ $label }）{ $path }

## The pieces of Huarong Dao

piece-cao-cao = 曹操
piece-guan-yu = 关羽
piece-zhang-fei = 张飞
piece-zhao-yun = 赵云
piece-ma-chao = 马超
piece-huang-zhong = 黄忠
piece-general = 将
piece-soldier = 卒

## Why a Sokoban position is lost

loss-cornered = 标出的箱子卡在了角落里。
loss-stranded = 标出的箱子再也到不了目标点。
loss-frozen = 标出的箱子再也推不动了。
loss-immovable = 标出的箱子怎么推都是死局。
loss-unfillable = 没有箱子能到达标出的目标点。
loss-cutOff = 卡在目标点上的箱子挡住了标出的箱子。
loss-unmatched = 有几个箱子能到的目标点不够分。
loss-together = 标出的箱子互相挡住了。
loss-exhausted = 无论怎么推，箱子都无法全部到位。
