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
note-goal-assumed = the goal was assumed to be { $goal }, which { $options } changes
note-blank-last = the tiles in order with the blank last
note-blank-first = the tiles in order with the blank first
note-car-at-edge = car { $label } at the right edge
note-piece-at-bottom = piece { $label } at bottom centre
note-or = { $first } or { $second }
note-lost-by = it could still be solved after move { $last }, and move { $lost } lost it
note-lost-at-once = it could be solved at the start, and move 1 lost it
note-never-solvable = the level has no solution from its start either
