### What a reader assumed where the text of a puzzle did not say.

assumed-warning = it was assumed that { $assumption }, which { $remedy } changes
remedy-goal-line = a Goal: line above that grid
remedy-exit = --red, --exit or --goal
remedy-blank = --blank { $place } or --goal
side-l = left
side-u = top
side-r = right
side-d = bottom

## Sokoban

assumed-legend = the legend is { $name }
assumed-wall = { $symbol } is a wall
assumed-star-is-box = '*' is a box
assumed-separators = spaces or separators stand between the squares
assumed-number-column = the row numbers fill a column
assumed-rows-follow-numbers = each row starts just after its number
assumed-counts = the numbers are counts

## Sliding blocks

assumed-common-code = the text is a Huarong Dao common code
assumed-chinese-grid = the characters name the pieces of Huarong Dao
assumed-shapes = the characters stand for shapes
assumed-digits = a digit may stand for several pieces of one shape
assumed-rush-hour = the board is Rush Hour
assumed-tiles = the numbers are tiles
assumed-empty-cell = { $symbol } is an empty cell
assumed-blanks = blanks are empty cells
assumed-frame = the walls round the board are its frame
assumed-red-car = the red car is { $label }
assumed-exit = the exit is at the { $side }
assumed-piece-at-edge = the goal is piece { $label } at the { $side } edge
assumed-blank-first = the goal is the tiles in order with the blank first
assumed-blank-last = the goal is the tiles in order with the blank last
assumed-next-is-puzzle = the next grid is another puzzle, not the goal
