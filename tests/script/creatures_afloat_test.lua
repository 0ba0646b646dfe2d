-- What comes after a player who is out on the water.
local helpers = require "helpers"

---How near a creature that starts in the sea has come to a raft after ten seconds.
local function approach_of(kind)
  local world = unmoor.open{generator = "ocean", mode = "survival"}
  world:time(0)
  helpers.build(world, {-2, -1, -2}, {2, 0, 2}, "oak_planks")
  local player = world:join("sailor", {at = {0.5, 1, 0.5}})
  world:step(40)
  local creature = world:spawn(kind, {14.5, -1, 0.5})
  world:step(200)
  local gap = creature:alive() and helpers.distance(creature:position(), player:position()) or 0
  world:close()
  return gap
end

assert(approach_of("night_walker") < 5)
assert(approach_of("smoulder") > 6, "a smoulder swam after the raft")
