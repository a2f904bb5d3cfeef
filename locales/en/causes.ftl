### Why a puzzle is invalid, and the notes on a result.

cause-at-column = line { $line }, column { $column }:{" "}
cause-at-line = line { $line }:{" "}
cause-no-player = no player
cause-second-player = more than one player
cause-no-boxes = no boxes
cause-not-enclosed = not enclosed: the player can walk off the board here
cause-box-out-of-reach = out of reach: the player can never get to this box
cause-goal-out-of-reach = out of reach: the player can never get to this goal
cause-counts-differ = box and goal counts differ (boxes: { $boxes }, goals: { $goals })
cause-unknown-character = unknown character { $character }
cause-tab = tab in a row: its width cannot be known, so use spaces
cause-ragged = ragged rows: this row has { $found } cells, where the others have { $expected }
cause-split-piece = piece { $label } is in two parts
cause-no-empty-cell = no empty cell is to be seen: write . for each
cause-no-goal = no goal: add a Goal: grid
cause-no-puzzle = no puzzle found

## Notes

note-time-limit = time limit reached
note-memory-limit = memory limit reached
note-work-limit = work limit reached
note-wrong-parity = the tiles have the wrong parity: two of them would have to be swapped
note-assumed = it was assumed that { $assumption }, which { $options } changes
note-blank-last = the goal is the tiles in order with the blank last
note-blank-first = the goal is the tiles in order with the blank first
note-piece-at-edge = the goal is piece { $label } at the { $side } edge
note-exit = the exit is at the { $side }
note-red-car = the red car is { $label }
note-rush-hour = the board is Rush Hour
note-tiles = the numbers are tiles
note-or = { $first } or { $second }
note-lost-by = it could still be solved after move { $last }, and move { $lost } lost it
note-lost-at-once = it could be solved at the start, and move 1 lost it
note-never-solvable = the level has no solution from its start either
