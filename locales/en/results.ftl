### The verdict on a puzzle.

status-solved = solved
status-unsolvable = unsolvable
status-limit = gave up
status-invalid = invalid
status-rejected = rejected
status-missing = no solution given
status-valid = valid
verdict-solved = Solved in { $length }
verdict-solvable = Solvable
verdict-hint = Hint: { $move }
verdict-nothing-left = Nothing is left to do: the puzzle is solved
verdict-best-found = Best found: { $length }
verdict-lower-bound = At least { $length } are needed
verdict-still-open = There may still be a solution
verdict-then = { $first }. { $second }
verdict-assumed = Assumed: { $assumption }
verdict-rest = This starts from the position after the moves that were played, and holds only the rest.
