-- An open stone hull floats on the air inside it; holed, it fills and sinks.
local check = require "check"

local world = unmoor.open{generator = "ocean"}
world:fill({0, 0, 0}, {23, 9, 23}, "stone")
world:fill({1, 1, 1}, {22, 9, 22}, "air")
local hull = world:assemble({0, 0, 0}, {23, 9, 23})
local function keel() return hull:to_world({12, 0, 12})[2] end
world:step(1200)
-- 1,404 blocks of 2,400 kg over 576 square metres draw 5.85 m, under a surface at -0.11.
check.near(keel(), -5.96, 0.3, "depth of the keel")

hull:fill({10, 0, 10}, {13, 0, 13}, "air")
world:step(40)
assert(keel() > -6.8, "it filled at once")
world:step(2400)
check.near(hull:center()[2], -26, 6, "depth after flooding")
