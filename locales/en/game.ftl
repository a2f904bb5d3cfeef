### Playing a puzzle, and getting help with it.

restart = Restart
next = Next
edit-position = Edit this position
edit-level = Edit this level
direction-pad = Direction pad
pad-l = Left
pad-u = Up
pad-r = Right
pad-d = Down
best-known = best { $count }
best-proved = fewest { $count }
best-own = yours { $count }
how-to-play-sokoban = Push every box onto a goal. Swipe or use the arrow keys, tap a square to walk there, or drag a box.
how-to-play-klotski = Drag the pieces to bring each red one to its shaded place.
how-to-play-blocks = Drag the pieces until the red ones stand as in the picture of the goal.
how-to-play-tiles = Tap or drag the tiles until they stand as in the goal.
proposal = { $length } to there
    .detail = Tap that square again, or choose another.
won = Solved in { $length }!
unbeatable-pushes = It cannot be done in fewer pushes.
unbeatable-moves = It cannot be done in fewer moves.
unbeatable-steps = It cannot be done in fewer steps.

## The player's other games

my-games = My games
earlier-game = Earlier: { $length }
best-game = Best: { $length }
game-set-aside = Your earlier game is kept.
from-link = This position is from a link. Your own game is kept.
back-to-game = Back to my game

## Help

take-hint = Do it
solve = Solve
watch = Still solvable?
    .detail = Check after each move
prove-pushes = Prove fewest pushes
prove-moves = Prove fewest moves
prove-steps = Prove fewest steps
stop = Stop
searching = Searching…
proving = Looking for the shortest…
seconds = { $count } s
positions = { $count } positions
best-so-far = best so far { $length }
at-least = at least { $length }
to-go = { $length } to go
to-go-unproved = { $length } to go, which may not be the shortest way
solvable = It can still be solved
back-to =
    { $move ->
        [0] Back to the start
       *[other] Back to move { $move }
    }
looking-back = Looking for the last good move…
still-open = There may still be a solution.
show-best = Show the best

## Watching a solution

no-solution-here = The moves in this address do not solve the puzzle.
play-from-here = Play on from here
solution-from-start = A solution in { $length }
solution-from-position = From your position: { $length }

## Keys

key-walk = move
    .keys = Arrows
key-choose = choose a piece
    .keys = Space
key-slide = slide it
    .keys = Arrows
key-undo = undo, redo
    .keys = Z Y
key-restart = restart
    .keys = R
key-hint = hint
    .keys = H
key-take-hint = take it
    .keys = Enter
