### The verdict on a puzzle. An attribute is the wording for `solve play`, which marks the board.

verdict-solved = Solved in { $length }
verdict-checked = Valid solution: { $length }
verdict-solvable = Solvable
verdict-unsolvable = Unsolvable
    .from-start = This puzzle has no solution
    .from-here = It cannot be solved from here
verdict-limit = Gave up
verdict-invalid = Invalid
verdict-rejected = Rejected
verdict-valid = Valid
verdict-missing = Missing
verdict-unfinished = Not solved yet, after { $length }
verdict-best-found = Best found: { $length }
verdict-lower-bound = At least { $length } are needed
verdict-assumed = Assumed: { $assumption }
verdict-rest = This starts from the position after the moves that were played, and holds only the rest.
hint-block = Move { $words }
hint-none = Nothing is left to do: the puzzle is solved

## Punctuation

colon = { $first }: { $second }
semicolon = { $first }; { $second }
full-stop = { $first }. { $second }

## What a result is about

subject-layout = Layout
subject-stdin = standard input
subject-level = { $file }, level { $number }
subject-titled = { $place } ({ $title })
subject-solution = solution { $number }
subject-titled-solution = solution { $number } "{ $title }"

## Counts

count-box-changes =
    { $count ->
        [one] 1 box change
       *[other] { $count } box changes
    }
length-unchanged = { $length }, as before
length-changed = { $length }, from { $before }
space-reachable =
    { $count ->
        [one] 1 reachable position, { $solved } of them solved
       *[other] { $count } reachable positions, { $solved } of them solved
    }
space-shortest =
    { $count ->
        [one] { $ways } shortest solution of { $length }
       *[other] { $ways } shortest solutions of { $length }
    }
space-shortest-at-least = at least { $ways } shortest solutions of { $length }

## Why a search gave up

stop-time = time limit reached
    .verdict = Gave up: the time ran out
stop-memory = memory limit reached
    .verdict = { out-of-memory }
stop-cancelled = interrupted
    .verdict = { stopped }
stop-gave-up = this search has nothing left to try
    .verdict = { verdict-limit }
stop-work = work limit reached
    .verdict = { verdict-limit }

## Why a position is lost

loss-cornered = the box at { $square } is stuck in a corner, off a goal
    .marked = The marked box is stuck in a corner.
loss-stranded = the box at { $square } can never be pushed to a goal
    .marked = The marked box can never reach a goal.
loss-frozen = the box at { $square } is frozen off a goal
    .marked = The marked box can never move again.
loss-immovable = the box at { $square } is off a goal, and the player can never get to make a safe push of it
    .marked = The marked box can never be pushed safely.
loss-unfillable = no box can ever be pushed to the goal at { $square }
    .marked = No box can reach the marked goal.
loss-goal-cut-off = boxes frozen on goals keep every other box from the goal at { $square }
    .marked = { loss-unfillable.marked }
loss-cut-off = boxes frozen on goals keep the box at { $square } from every other goal
    .marked = Boxes that are stuck on goals keep the marked one from the rest.
loss-unmatched = some boxes can reach fewer goals between them than they need
    .marked = Some boxes can reach too few goals between them.
loss-together = the boxes at { $square } block each other: they cannot all get to goals
    .marked = The marked boxes block each other.
loss-exhausted = no order of pushes gets every box to a goal
    .marked = No order of pushes gets every box to a goal.
loss-parity = the tiles have the wrong parity: two of them would have to be swapped
loss-piece-stranded = piece { $label } could not reach its goal even on an empty board
loss-no-way = No moves reach the goal that is shown. If yours is another, paste the board with a “Goal:” grid below it.

## When it was lost

lost-at-once = it could be solved at the start, and move { $lost } lost it
    .brief = Move { $lost } lost it.
lost-by = it could still be solved after move { $last }, and move { $lost } lost it
    .brief = { lost-at-once.brief }
lost-from-start = the level has no solution from its start either
lost-later = it could still be solved after move { $last }, and perhaps later
    .brief = { lost-unknown }
lost-sooner = it was already lost after move { $lost }, and perhaps sooner
    .brief = { lost-unknown }
lost-unknown = The search for the last good move gave up.

## Notes

note-starts-solved = the level starts solved
note-blank-needs-tiles = --moves-as blank is only for numbered tiles
note-try-quick = --quick looks for a solution that need not be the shortest
note-replay-disagrees = the search and the replay disagree about its length, so nothing is proved
note-hint-stopped = { $stop }, so the next hint may not follow on from this one
note-hints-not-retraced = earlier hints took too long to retrace, so this one may not follow on from them
note-stored-bound = the proof rests on a stored bound of { $bound }, which this run did not check
note-no-memory-left = the program itself takes all of --memory-limit
note-moves-too-long = { $stop }: the given moves do not fit in it
note-no-stored-solution = no solution is stored with this level; give one with --solution
note-no-solution-line = give the moves with --solution, or on a Solution: line
note-solution-rejected = { $solution } is rejected: { $cause }
note-not-counted = not counted: { $cause }
note-too-many-positions = more than --max-positions
note-duplicate = duplicate of { $original }

## Certificates

certificate-shows = the certificate shows that it takes { $length } or more
certificate-partial = the whole proof is too large to write, so the certificate shows only { $length }
certificate-not-written = no certificate was written: { $cause }
certificate-only-pushes = it can show only a number of pushes
certificate-large-level = the level is too large for one
certificate-large-proof = the proof is too large ({ $stop })
certificate-keeps-bound = { $path } has a bound of { $length }, and only --force replaces it
certificate-keeps-solution = { $path } has a solution of { $length }, and only --force replaces it
certificate-not-one = the file is not a certificate: it should begin with `{ $heading }`
certificate-version = the certificate is in another version of the format than `{ $heading }`
certificate-damaged = the certificate is damaged: its last line is not the checksum of the others
certificate-other-level = the certificate is for another level
certificate-too-large = the level has more than { $limit } floor squares, which no certificate covers
certificate-at-line = line { $line } of the certificate: { $cause }

## New puzzles

generate-shortfall = puzzle { $number } could not be made: { $cause }
generate-none-found = none was found that meets the request
generate-only-repeats = there seem to be no more that meet the request and differ from the others
generate-nearest = The nearest takes { $length } and has a difficulty of { $difficulty }: { $board }
verdict-difficulty = difficulty { $figure }
generate-empty-range = a range has no value in it; lengths and boxes count from 1
generate-size = the width and the height have to be from { $least } to { $most }
generate-boxes = a level may have at most { $most } boxes
generate-open-room = the room's walls enclose no floor
generate-other-goals = the room's goals need another number of boxes: { $goals }
