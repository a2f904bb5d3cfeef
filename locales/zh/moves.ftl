### Moves and pieces, in a player's words.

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
