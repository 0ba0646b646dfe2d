-- What wild life adds to the tick of one player with `mob_spawning` on: the same places, with it and without it.
-- The argument is a seed.
local vec = unmoor.vec

local SETTLING, MEASURED = 600, 1000
local KINDS = {"herring", "cod", "snapper", "butterflyfish", "trout", "tuna", "shark", "whale", "gull", "parrot",
               "goat", "deer", "crab", "penguin", "tortoise"}

---The nearest place east of 300 m with that biome, which it also has so many metres to each side.
---@param world unmoor.World
---@param biome string
---@param margin integer
---@return unmoor.Vec
local function find(world, biome, margin)
  for x = 300, 20000, 20 do
    for z = -600, 600, 100 do
      local is_right = true
      for _, offset in ipairs{{0, 0}, {margin, 0}, {-margin, 0}, {0, margin}, {0, -margin}} do
        is_right = is_right and select(2, world:surface(x + offset[1], z + offset[2])) == biome
      end
      if is_right then return vec(x, math.max(0, (world:surface(x, z))), z) end
    end
  end
  error("there is no " .. biome)
end

---@param biome string
---@param margin integer
---@return number ms Of the ticking thread in a tick, the player's client included.
---@return integer creatures
local function measure(biome, margin)
  local world = unmoor.open{generator = "islands", seed = arg[1] or "1", unload = true}
  local at = find(world, biome, margin)
  local ship = margin > 0 and world:spawn_vehicle("ship", at)
  world:wind{0, 0, 0}
  world:join("ann", {at = ship and ship:to_world{0.5, 3, 0.5} or at}):set_view_distance(96)
  world:rule("mob_spawning", true)
  world:step(SETTLING)
  local began = unmoor.thread_clock()
  world:step(MEASURED)
  local ms, creatures = (unmoor.thread_clock() - began) * 1000 / MEASURED, #world:entities()
  world:close()
  return ms, creatures
end

for _, label in ipairs{"with wild life", "without"} do
  for _, place in ipairs{{"deep_sea", 60}, {"reef", 10}, {"beach", 0}} do
    local ms, creatures = measure(place[1], place[2])
    unmoor.report(("%s, %s: tick, ms"):format(place[1], label), ms)
    unmoor.report(("%s, %s: creatures"):format(place[1], label), creatures)
  end
  if label ~= "without" then unmoor.register_content{remove = {creatures = KINDS}} end
end
