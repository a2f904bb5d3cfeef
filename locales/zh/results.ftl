### The verdict on a puzzle.

status-solved = 已解开
status-unsolvable = 无解
status-limit = 未能算完
status-invalid = 关卡有误
status-rejected = 解法有误
status-missing = 未给出解法
status-valid = 关卡无误
verdict-solved = 已解开：{ $length }
verdict-solvable = 有解
verdict-hint = 提示：{ $move }
verdict-nothing-left = 已经解开，不用再走了
verdict-best-found = 已找到的最好解法：{ $length }
verdict-lower-bound = 至少要 { $length }
verdict-still-open = 这不代表无解
verdict-then = { $first }。{ $second }
verdict-assumed = 假定：{ $assumption }
verdict-rest = 这里从已走步骤之后的局面开始，只有剩下的部分。
