### The text around a verdict, on a terminal.

text-start = Start
text-goal = { goal }:
text-cut-short = The rest is too long to print; --replay and --render show all of it.
text-best-pushes = Best by pushes: { $length }
text-best-moves = Best by moves: { $length }
text-same = the same
text-hardest = The hardest start takes { $length }:
stats-expanded = { $count } expanded
stats-generated = { $count } generated
stats-in-tables = { $count } in tables

## The list of moves. A piece of Huarong Dao has a name, and its label may be that name's first character.

list-path = { $first }, { $second }
list-block = { $label } { $path }
list-tile-labels = { $first }, { $second }
list-tiles = { $tiles } { $direction }
list-named-block = { $label } { $path } ({ $name })
list-initialled-block = { $label } { $path } ({ $name })

## --replay

replay-keys = q quit  space play  ←→ move  ↑↓ piece  home end  +- speed
replay-level-keys = n p level
replay-playing = playing
replay-paused = paused
replay-start = start

## The table of `analyze sokoban`

column-status = status
column-boxes = boxes
column-floor = floor
column-dead = dead
column-pushes = pushes
column-moves = moves
column-bound = bound
column-idle = idle
column-unused = unused
column-reachable = reachable
column-lost = lost
column-ways = ways
column-difficulty = difficulty
column-level = level
short-limit = limit
short-missing = missing
mark-dead = dead
mark-unused = unused
mark-dead-unused = dead and unused
mark-idle = idle box
mark-dead-box = box on a dead square
mark-dead-player = player on a dead square

## Standard error

summary = { $done } in { $time }: { $statuses }
summary-out-of = { $done } of { $all }
summary-status = { $number } { $status }
count-results =
    { $count ->
        [one] 1 result
       *[other] { $count } results
    }
remark-lurd = The letters l, u, r and d are steps, and capitals are pushes. --show draws each push.
remark-time = Stopped at the time limit of { $limit }. --time-limit gives more time, and 0 is no limit.
remark-work = Stopped at the work limit. --work-limit gives more.
remark-memory = Stopped at the memory limit. --memory-limit gives more.
remark-resume = Interrupted. --resume carries on from here.
remark-interrupted = Interrupted. A run with --format json --output FILE can be carried on with --resume.
remark-old-difficulty = { $path } has ratings of release 0.2.0, on another scale. They are now under old_difficulty, and each solved level is rated again when it is resumed.
