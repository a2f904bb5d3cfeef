### The titles of the levels in `levels/`, by collection and number.

title-first-steps-1 = Porch
title-first-steps-2 = Round the pillar
title-first-steps-3 = Back door
title-first-steps-4 = Crossroads
title-rooms-1 = Loading bay
title-rooms-2 = Two storeys
title-rooms-3 = Cold store
title-dense-1 = Pantry
title-dense-2 = Boot room
title-dense-3 = Hold
title-hard-1 = Bonded warehouse
title-hard-2 = Night shift
title-sliding-1 = Side street
title-sliding-2 = Market day
title-sliding-3 = School run
title-sliding-4 = Gridlock
title-sliding-5 = Eight
title-sliding-6 = Fifteen
