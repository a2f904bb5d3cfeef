### The list of levels, and getting puzzles in and out.

tagline = Stuck on a level? Bring it here, and get one hint at a time.
puzzles = Puzzles
draw = Draw a board
    .detail = Copy it from your game
paste = Paste text
    .detail = XSB, a grid or a code
open-file = Open a file
    .detail = XSB, SOK, SLC or KLO
new-puzzle = New puzzle
    .detail = As hard as you like
    .busy = Making a puzzle…
    .title = { $kind }, { $difficulty }
new-puzzle-kind = Kind
new-puzzle-difficulty = Difficulty
mode-tiles = Numbered tiles
grade-easy = Easy
grade-medium = Medium
grade-hard = Hard
grade-expert = Expert
create = Create
open = Open
open-anyway = Keep it to edit
pasted = Pasted text
paste-guide = One puzzle or many: Sokoban, Huarong Dao, Rush Hour or numbered tiles.
untitled = My puzzle
solved-of = { $solved } of { $all } solved
begun = In progress
unfinished = Unfinished
previous-page = Previous page
next-page = Next page
no-matches = No level has that name or number.
no-levels = There are no levels here yet.

## Collections

collection-my-levels = My levels
collection-first-steps = Sokoban: first steps
collection-rooms = Sokoban: rooms
collection-dense = Sokoban: dense
collection-hard = Sokoban: hard
collection-traditional = Huarong Dao
collection-sliding = Rush Hour and tiles

## Arranging a collection

arrange = Arrange
edit-copy = Edit a copy
download-all = Download all
remove-collection = Remove collection
level-edit = Edit
level-rename = Name and number
level-name = Name
level-number = Number
level-copy = Make a copy
level-earlier = Move earlier
level-later = Move later
level-delete = Delete
level-text = The board as text
one-level-only = That is several puzzles. Paste them into the list of levels instead.
save = Save
copy-of = { $name } (copy)
did-change = Changed “{ $name }”
did-copy = Copied “{ $name }”
did-move = Moved “{ $name }”
did-delete = Deleted “{ $name }”

## Copies and downloads

share = Take away
copy-board = Copy board
copy-solution = Copy solution
copy-link = Copy link
web-page = Web page
download = Download { $format }
saved-without-solution = The file has no solution, since none is known yet.

## Failures

cannot-open = This cannot be opened
no-such-level = That level is not here any more.
no-server = The solver does not answer. Is “solve play” still running?
no-solver = The solver could not be loaded. Check the connection, and reload the page.
solver-failed = The solver has failed. This is a bug, so please report the puzzle: { $cause }
too-busy = Too many searches are running. Stop one in another tab.
too-large = That is more than 4 MiB. Open it with “solve play FILE”.
not-kept = The browser could not keep your latest changes
    .detail = Its storage is full or turned off. Download what you need before you close this tab.
