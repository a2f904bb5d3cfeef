### The list of levels, and getting puzzles in and out.

tagline = 卡关了？把关卡搬到这里，一次只看一步提示。
puzzles = 选关
draw = 画棋盘
    .detail = 照着游戏画出来
paste = 粘贴文本
    .detail = XSB、网格或编码
open-file = 打开文件
    .detail = XSB、SOK、SLC 或 KLO
new-puzzle = 新关卡
    .detail = 难度由你选
    .busy = 正在生成关卡…
    .title = { $kind }（{ $difficulty }）
new-puzzle-kind = 种类
new-puzzle-difficulty = 难度
mode-tiles = 数字拼图
grade-easy = 简单
grade-medium = 中等
grade-hard = 困难
grade-expert = 专家
create = 生成
open = 打开
open-anyway = 留下来修改
pasted = 粘贴的文本
paste-guide = 一关或多关都可以：推箱子、华容道、塞车或数字拼图。
untitled = 我的关卡
solved-of = 已解开 { $solved } / { $all }
begun = 进行中
unfinished = 未画完
previous-page = 上一页
next-page = 下一页
no-matches = 没有这个名称或编号的关卡。
no-levels = 这里还没有关卡。

## Collections

collection-my-levels = 我的关卡
collection-first-steps = 推箱子：入门
collection-rooms = 推箱子：仓库
collection-dense = 推箱子：拥挤
collection-hard = 推箱子：难题
collection-traditional = 华容道
collection-sliding = 塞车与数字拼图

## Arranging a collection

arrange = 整理
edit-copy = 编辑副本
download-all = 全部下载
remove-collection = 移除关卡集
level-edit = 编辑
level-rename = 名称和编号
level-name = 名称
level-number = 编号
level-copy = 复制一份
level-earlier = 前移
level-later = 后移
level-delete = 删除
level-text = 棋盘文本
one-level-only = 这里有不止一关，请改在选关页面粘贴。
save = 保存
copy-of = { $name }（副本）
did-change = 已修改“{ $name }”
did-copy = 已复制“{ $name }”
did-move = 已移动“{ $name }”
did-delete = 已删除“{ $name }”

## Copies and downloads

share = 带走
copy-board = 复制棋盘
copy-solution = 复制解法
copy-link = 复制链接
web-page = 网页
download = 下载 { $format }
saved-without-solution = 文件里没有解法，因为还没有找到。

## Failures

cannot-open = 无法打开
no-such-level = 这一关已经不在了。
no-server = 求解器没有响应。“solve play” 还在运行吗？
no-solver = 求解器未能加载。请检查网络连接，然后刷新页面。
solver-failed = 求解器出错了。这是程序的缺陷，请报告这道题：{ $cause }
too-busy = 同时进行的搜索太多，请先停止其他标签页里的搜索。
too-large = 超过了 4 MiB，请用 “solve play 文件名” 打开。
not-kept = 浏览器没能保存最近的改动
    .detail = 存储空间已满或被禁用。关闭这个标签页之前，请先下载需要的内容。
