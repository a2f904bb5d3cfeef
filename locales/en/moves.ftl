### Moves, pieces and lost positions, in a player's words.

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
        [one] Push the box at { $square } { $direction } 1 square
       *[other] Push the box at { $square } { $direction } { $count } squares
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

## Why a Sokoban position is lost

loss-cornered = The marked box is stuck in a corner.
loss-stranded = The marked box can never reach a goal.
loss-frozen = The marked box can never move again.
loss-immovable = The marked box can never be pushed safely.
loss-unfillable = No box can reach the marked goal.
loss-cutOff = Boxes that are stuck on goals keep the marked one from the rest.
loss-unmatched = Some boxes can reach too few goals between them.
loss-together = The marked boxes block each other.
loss-exhausted = No order of pushes gets every box to a goal.
