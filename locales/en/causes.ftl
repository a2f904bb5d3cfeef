### Why a puzzle is invalid, or moves are rejected.

at-line = line { $line }: { $cause }
at-column = line { $line }, column { $column }: { $cause }
at-character = character { $number }: { $cause }
in-legend = { $cause }, in the legend of { $name }

## Whole files

file-no-puzzle = no puzzle found
file-no-layout = no layout found
file-no-level = no level found: { $cause }
file-board-format = a board is rows of # @ + $ * . and spaces, or needs --legend
file-no-such-level = there is no level { $number }; the last is { $last }
file-too-many-levels = too large: a file may hold { $limit } levels
file-too-many-moves = too large: run-length code may add { $limit } moves to the games stored with a level
file-bad-xml = the XML does not parse: { $cause }
file-binary = this is a picture or other binary data: type the board as rows of characters (UTF-16 with no byte order mark needs --encoding)
file-pddl = this is PDDL, which is not read: draw the board as rows of characters
file-piece-list = this is a list of pieces, which is not read: draw the board as rows of characters
file-sokoban = this is a Sokoban level: use `solve sokoban`
file-sliding-blocks = this is a sliding-block puzzle: use `solve klotski`

## Sokoban levels

grid-shape = the layers do not hold whole boards of { $width } by { $height } squares
grid-layers-differ = line { $line }, column { $column }: the state has { $state } where the fixed layer has { $fixed }, which cannot both hold
grid-hidden-goal = one layer may hide a goal under the player or a box, so give the fixed layer too
notation-needs-cars = --moves-as rush-hour is only for Rush Hour
level-unknown-character = unknown character { $symbol }; a board is made of # @ + $ * . and spaces, or needs --legend
level-not-in-legend = unknown character '{ $symbol }', which the legend does not have
level-in-numbers = the board is in numbers, on whose meaning programs differ: give --legend gym-sokoban, jumanji, or a list such as wall=1,floor=0,box=2,goal=3,player=4
level-unknown-legend = the board's characters are not known: give --legend, such as wall=W,box=B,goal=G,player=P (for sliding blocks, use `solve klotski`)
level-tab = tab in a row: its width cannot be known, so use spaces
level-too-large = too large: a board may be { $side } by { $side }, with groups nested { $depth } deep
level-ambiguous = ambiguous: it is one level if { $first }, and another if { $second }; write it as plain rows, or give --legend
level-no-player = no player
level-second-player = more than one player
level-not-enclosed = not enclosed: the player can walk off the board here (spaces may have been lost)
level-box-out-of-reach = out of reach: the player can never get to this box
level-goal-out-of-reach = out of reach: the player can never get to this goal
level-counts-differ = box and goal counts differ (boxes: { $boxes }, goals: { $goals })
level-no-boxes = no boxes
run-length-unclosed = bad run-length code: this `(` is never closed
run-length-unopened = bad run-length code: this `)` closes nothing
run-length-dangling = bad run-length code: this count has nothing to repeat
run-length-zero = bad run-length code: a count cannot start with 0

## Sokoban moves

lurd-unknown-character = { $symbol } is not a move; use l, u, r and d
lurd-unknown-word = { $word } is not a move; use up, down, left and right
lurd-too-large = too large: over { $limit } moves, or groups nested over { $depth } deep
lurd-reverse = these moves are a reverse game, which starts with `[`, not a solution
lurd-several-players = these moves change player with `{"{"}`, and a level has only one
step-into-wall = move { $number } ({ $direction }) is illegal: the player walks into the wall at { $square }
step-box-into-wall = move { $number } ({ $direction }) is illegal: the box at { $square } has a wall behind it
step-box-into-box = move { $number } ({ $direction }) is illegal: the box at { $square } has a box behind it
steps-unfinished =
    { $count ->
        [one] the moves are legal, but leave 1 box off a goal, at { $squares }
       *[other] the moves are legal, but leave { $boxes } boxes off goals, at { $squares }
    }
and-more = { $squares } and { $more } more

## Sliding-block layouts

layout-no-grid = no grid: the puzzle has no rows
layout-ragged = ragged rows: this row has { $found } cells, where the others have { $expected }
layout-too-large = the board is too large: the limit is { $side } by { $side }
layout-unknown-character = unknown character { $symbol } in the grid
layout-no-piece = no piece is on the board
layout-no-empty-cell = no empty cell is to be seen: write . for each
layout-two-empties = either { $first } or { $second } could be the empty cell: write . for it
layout-two-shapes = the digit { $digit } could stand for { $first } or for { $second }: give each piece a letter of its own
shape-square = the 2x2 piece
shape-wide = wide pieces
shape-tall = tall pieces
shape-single = singles
layout-two-red-cars = no goal: either { $first } or { $second } could be the red car, so name it with --red
layout-upright-red-car = no goal: the red car { $label } stands upright, so give --exit top or --exit bottom
layout-two-exits = the frame or the marks round the board show more than one exit: leave only one
layout-misses-exit = piece { $label } does not line up with the exit at the { $side }: give --red, --exit or --goal
layout-exit-for-tiles = a gap or a mark beside the board shows an exit, which numbered tiles do not have
layout-tiles-or-code = this could be an 8-puzzle or a Huarong Dao code: write it as rows, with / between them
layout-tile-or-numbering = the first number could be a tile or the number of the puzzle: put / between the rows
layout-split-piece = piece { $label } is in two parts: its cells have to join edge to edge
layout-no-goal = no goal: add a Goal: grid, --goal or --exit, or use a board 4 wide and 5 tall with one 2x2 piece
layout-no-goal-piece = no goal: the Goal: grid shows no piece
layout-goal-size = the goal grid is { $goal }, but the board is { $board }
grid-size = { $width } wide and { $height } tall
layout-unknown-goal-piece = goal piece { $label } is not on the board
layout-spare-goal-piece = the goal has more pieces of one shape than the board
layout-goal-shape = goal piece { $label } has another shape than on the board
layout-goal-on-wall = goal piece { $label } lies on a wall
layout-goal-or-puzzle = the next grid could be this puzzle's goal or another puzzle: put Goal: or Title: above it
layout-second-goal = a second Goal: grid; start the next puzzle with Title:
layout-unknown-key = unknown key { $key }: the keys are Title, Name, Rule and Goal
layout-unknown-rule = unknown rule { $rule }: the rules are rush-hour and by-shape
layout-not-a-bar = piece { $label } is not a straight bar of two or more cells, as Rush Hour needs
layout-no-red-car = no goal: no red car, such as X or A, is in line with the exit; give --red or --exit
layout-half-piece = { $symbol } is half a piece: write < before >, and ^ above v
layout-common-code = invalid common code: { $cause }
layout-short-code = invalid short code: { $cause }
code-digits = it has five digits or letters, and none is 0, I, L or O
code-past-last = it is past the last layout
code-off-board = its first digit puts the 2x2 piece off the board
code-too-long = it goes on after the board is full
code-overlap = a piece overlaps another or leaves the board
code-too-full = it leaves fewer than two cells empty
layout-not-square = { $tiles } numbers do not make a square board; put / or a new line between the rows
layout-repeated-tile = tile { $tile } appears twice
layout-tile-out-of-range = a tile is out of range: this board takes the numbers 0 to { $last }, with 0 for the blank
layout-unknown-notation = not a grid, a code, a Rush Hour string or a row of numbered tiles
layout-several = this is several layouts, where one is wanted: put them in a file
layout-unknown-name = no layout has this name, and it is no known notation; did you mean { $nearest }?

## Sliding-block moves

slide-illegal = move { $number } ({ $text }) { $fault }
slides-unfinished = the moves are legal but do not solve the puzzle
slide-unreadable = is not written as PIECE:PATH (such as G:DL), as G down 2 or, for a bar, as A+2
slide-no-such-piece = names no piece of this layout
slide-off-board = leaves the board
slide-wall = hits the wall at { $square }
slide-gate = enters the gate at { $square }, which only goal pieces may do
slide-blocked = is blocked by { $label } at { $square }
slide-sideways = slides a vehicle sideways
slide-not-beside-blank = names a tile that is not beside the blank
slide-none-fits = can be made by no piece of that name
slide-several-fit = could be made by { $first } or by { $second }: name the piece by its label

## Requests of the page

refused-too-large = too large: { $cause }
refused-memory = it does not fit in the memory limit
refused-collection = a collection may come to { $limit } MiB, so split it
