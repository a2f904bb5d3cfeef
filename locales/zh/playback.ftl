### Stepping through a solution.

playback-start = 回到开头
playback-end = 跳到结尾
previous-move = 上一步
next-move = 下一步
previous-push = 上一推
next-push = 下一推
playback-play = 播放
playback-pause = 暂停
playback-speed = 速度
playback-position = 解法进度
move-of = 第 { $done } / { $all } 步
push-of = 第 { $done } / { $all } 推
no-more-moves = 后面没有了
move-list = 步骤列表
rest-of-solution = 接下来的解法

## Keys

key-play = 播放
    .keys = 空格
key-one-move = 一步
    .keys = ← →
key-one-push = 一推
    .keys = ↑ ↓
key-ends = 开头、结尾
    .keys = Home End
key-speed = 速度
    .keys = + −
