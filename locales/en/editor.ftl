### Drawing a board.

mode-sokoban = Sokoban
mode-huarong = Huarong Dao
mode-rush = Rush Hour
mode-blocks = Blocks
drawing-name = Name it
new-drawing = New drawing
play-drawing = Play
width = Width
    .less = Narrower
    .more = Wider
height = Height
    .less = Shorter
    .more = Taller
rule-rush-hour = Rush Hour rule
    .detail = A piece slides only along its length
rule-by-shape = Goals by shape
    .detail = Any piece of the right shape will do

## Tools

tools = Tools
tool-wall = Wall
tool-box = Box
tool-goal = Goal
tool-player = Player
tool-erase = Erase
tool-cao-cao = Cao Cao
tool-across = Across
tool-upright = Upright
tool-soldier = Soldier
tool-red-car = Red car
tool-car-across = Car ↔
tool-car-upright = Car ↕
tool-truck-across = Truck ↔
tool-truck-upright = Truck ↕
tool-piece = Piece
tool-move = Move
tool-gate = Gate
guide-paint = Tap or drag to draw. Tap again to take it away.
guide-player = Tap the square that the player is on.
guide-erase = Tap or drag over what is to go.
guide-stamp = Tap a free place to put one there. Drag a piece to move it.
guide-piece = Drag over free cells to draw a piece of any shape.
guide-goal = Drag a piece to where it has to end.
guide-move = Drag a piece to a free place.
guide-gate = Only a piece that has a goal may pass a gate.

## Faults

fault-no-player = There is no player yet
fault-second-player = There is more than one player
fault-no-boxes = There are no boxes yet
fault-not-enclosed = The wall has a gap
fault-out-of-reach = The player can never get to what is marked
fault-counts-differ =
    There { $boxes ->
        [one] is 1 box
       *[other] are { $boxes } boxes
    }, but { $goals ->
        [one] 1 goal
       *[other] { $goals } goals
    }
fault-no-goal-huarong = Cao Cao is not on the board yet
fault-no-goal-rush = There is no red car yet
fault-no-goal-blocks = No piece has a goal yet
fault-no-pieces = There are no pieces yet
fault-no-room = No cell is free, so nothing can move
fault-goal-on-wall = A goal lies on a wall
fault-starts-solved = It is solved as it stands
ready = Ready to play
goal-out-of-reach = No moves reach the goal.
can-be-solved = It can be solved

## Keys

key-tool = tool
    .keys = 1–{ $tools }
key-cursor = cursor
    .keys = Arrows
key-tap = tap
    .keys = Space
key-drag = drag
    .keys = Shift + arrows
key-paste = paste a board
    .keys = Ctrl + V
key-play-drawing = play
    .keys = Enter
