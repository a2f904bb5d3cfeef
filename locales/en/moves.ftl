### Moves and pieces, in a player's words.

direction-l = left
direction-u = up
direction-r = right
direction-d = down
square = row { $row }, column { $column }
path-slide =
    { $count ->
        [one] { $direction }
       *[other] { $direction } { $count }
    }
path-then = { $first }, then { $second }
move-walk = Walk { $path }
    .brief = Walk { $path }
move-push =
    { $count ->
        [one] Push the box at { $square } { $direction } by 1 square
       *[other] Push the box at { $square } { $direction } by { $count } squares
    }
    .brief = { $square }: { $path }
move-block = Move { $piece } { $path }
    .brief = { $piece } { $path }
move-named-block = Move { $name } ({ $label }) { $path }
    .brief = { $name } ({ $label }) { $path }

## The pieces of Huarong Dao

piece-cao-cao = Cao Cao
piece-guan-yu = Guan Yu
piece-zhang-fei = Zhang Fei
piece-zhao-yun = Zhao Yun
piece-ma-chao = Ma Chao
piece-huang-zhong = Huang Zhong
piece-general = general
piece-soldier = soldier
