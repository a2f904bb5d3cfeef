### Stepping through a solution.

playback-start = Start
playback-end = End
previous-move = Previous move
next-move = Next move
previous-push = Previous push
next-push = Next push
playback-play = Play
playback-pause = Pause
playback-speed = Speed
playback-position = Position in the solution
move-of = Move { $done } of { $all }
push-of = Push { $done } of { $all }
no-more-moves = No more moves
move-list = List of moves
rest-of-solution = The rest of the solution

## Keys

key-play = play
    .keys = Space
key-one-move = one move
    .keys = ← →
key-one-push = one push
    .keys = ↑ ↓
key-ends = start, end
    .keys = Home End
key-speed = speed
    .keys = + −
