-- Makes the showcase as a saved world in the folder arg[1], with the player on its pier.
local harbour = require "harbour"

local world = unmoor.open{path = arg[1], seed = harbour.seed, mode = "creative"}
local site = harbour.build(world)
local player = world:join("player", {at = site:at(8.5, harbour.quay, -0.5)})
player:look_at(site:at(34, 7, 6))
world:time(0.35)
world:rule("day_cycle", true)
world:rule("weather_cycle", true)
world:rule("mob_spawning", true)
world:step(2)
world:close()
