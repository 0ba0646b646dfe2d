-- Takes one picture with every effect, so that the game loads all its shaders. See `check_shaders` in lint.sh.
local world = unmoor.open{generator = "ocean"}
local eye = world:join("eye")
eye:screenshot(arg[1] .. "/picture.png", {width = 64, height = 64, distance = 32, shadows = 1, anisotropy = 2, msaa = 2})
