-- Makes a world in the folder arg[1] with Ann in it, and draws what she sees into arg[2]-low.png and -high.png.
local world = unmoor.open{path = arg[1], generator = "terrain", seed = "1", mode = "creative"}
local spawn = world:spawn_point()
local x, y, z = math.floor(spawn[1]), math.floor(spawn[2]), math.floor(spawn[3])
-- A loose build falls into view, and casts a shadow.
world:fill({x - 7, y + 6, z + 2}, {x - 5, y + 6, z + 4}, "oak_planks")
world:fill({x - 7, y + 7, z + 2}, {x - 7, y + 8, z + 4}, "glass")
world:set({x - 5, y + 7, z + 3}, "lantern")
world:assemble({x - 7, y + 6, z + 2}, {x - 5, y + 8, z + 4})
local ann = world:join("Ann")
world:step(200)
ann:look_at({x - 12, y - 1, z + 8})
world:step(5)
local size = {width = 640, height = 360, hud = false, distance = 96}
local function shoot(name, options)
  for key, value in pairs(size) do options[key] = value end
  ann:screenshot(arg[2] .. name, options)
end
shoot("-low.png", {shadows = 0, water = 0, msaa = 1, anisotropy = 0})
shoot("-high.png", {shadows = 2, water = 2, msaa = 4, anisotropy = 4})
world:close()
