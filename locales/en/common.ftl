### Words that the command and every screen use.

language-tag = en
other-language = 中文
theme = Light or dark
board = The board
goal = Goal
solution = Solution
solved = Solved
hint = Hint
copy = Copy
copied = Copied
not-copied = Not copied
undo = Undo
redo = Redo
cancel = Cancel
close = Close
zoom = Zoom
pair = { $first }, { $second }
sentences = { $first } { $second }

## Levels

levels = Levels
level = Level { $number }
previous-level = Previous level
next-level = Next level
search-levels = Search by name or number
key-level = level
    .keys = P N

## Lengths

metric-pushes = Pushes
metric-moves = Moves
metric-slides = Slides
metric-steps = Steps
count-pushes =
    { $count ->
        [one] 1 push
       *[other] { $count } pushes
    }
count-moves =
    { $count ->
        [one] 1 move
       *[other] { $count } moves
    }
count-slides =
    { $count ->
        [one] 1 slide
       *[other] { $count } slides
    }
count-steps =
    { $count ->
        [one] 1 step
       *[other] { $count } steps
    }
fewest-pushes = fewest pushes, proved
fewest-moves = fewest moves, proved
fewest-slides = fewest slides, proved
fewest-steps = fewest steps, proved
with-proof = { $verdict } ({ $proof })

## Statuses

status-solved = solved
status-unsolvable = unsolvable
status-limit = gave up
status-invalid = invalid
status-rejected = rejected
status-missing = no solution given
status-valid = valid
stopped = Stopped
out-of-memory = Gave up: the memory ran out
