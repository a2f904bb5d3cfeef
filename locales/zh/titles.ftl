### The titles of the levels in `levels/`, by collection and number.

title-first-steps-1 = 门廊
title-first-steps-2 = 绕柱而行
title-first-steps-3 = 后门
title-first-steps-4 = 十字路口
title-rooms-1 = 装货区
title-rooms-2 = 两层楼
title-rooms-3 = 冷库
title-dense-1 = 储藏室
title-dense-2 = 鞋帽间
title-dense-3 = 货舱
title-hard-1 = 保税仓库
title-hard-2 = 夜班
title-sliding-1 = 小巷
title-sliding-2 = 赶集日
title-sliding-3 = 接送高峰
title-sliding-4 = 大堵车
title-sliding-5 = 八数码
title-sliding-6 = 十五数码
