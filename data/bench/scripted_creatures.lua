-- Creatures whose minds think once a second, and which are on the move all the time: six in ten walk among pillars, two
-- swim beside their island and two fly.
local meter = require "parts.meter"

local side, thoughts = 0, 0
local body = {{box = {-4, 0, -4, 4, 8, 4}, texture = "plain #808080"}}
local media = {"land", "water", "land", "air", "land"}
local heights = {land = 0, water = -4, air = 8}

---A place in its own medium. The open sea lies to the west.
---@param medium string
---@return unmoor.Vector
local function anywhere(medium)
  local x, z = math.random(0, side // 2 - 1) * 2 + 1.5, math.random(0, side // 2 - 1) * 2 + 1.5
  return {medium == "water" and -x - 2 or x, heights[medium] + (medium == "land" and 0 or math.random() * 2), z}
end

for medium in pairs(heights) do
  unmoor.register_creature("bench:" .. medium, {medium = medium, height = 0.6, mind = "bench:" .. medium, parts = body})
  unmoor.register_mind("bench:" .. medium, {
    on_think = function(_, creature)
      thoughts = thoughts + 1
      local player = creature:look_around("player")[1]
      if player and medium == "land" then
        creature:flee(player)
      elseif not creature:move() then
        creature:go_to(anywhere(medium))
      end
    end,
    on_arrived = function(_, creature) creature:go_to(anywhere(medium)) end,
  })
end

meter.at_two_sizes(100, 1000, function(count)
  math.randomseed(1)
  side = math.floor(math.sqrt(count) * 3)
  local world = unmoor.open{generator = "ocean"}
  world:fill({0, -32, 0}, {side + 2, -1, side + 10}, "stone")
  for x = 0, side, 12 do
    for z = 0, side, 12 do world:fill({x, 0, z}, {x, 11, z}, "stone") end
  end
  world:join("watcher", {at = {side / 2, 0, side + 8}})
  local creatures = {}
  for index = 1, count do
    local medium = media[index % #media + 1]
    creatures[index] = world:spawn("bench:" .. medium, anywhere(medium))
  end
  world:step(60)
  thoughts = 0
  local ticks = meter.ticks(world, 200)
  local moving = 0
  for _, creature in ipairs(creatures) do
    local velocity = creature:velocity()
    if velocity[1] ^ 2 + velocity[2] ^ 2 + velocity[3] ^ 2 > 1 then moving = moving + 1 end
  end
  assert(thoughts == 10 * count, "each thinks once a second")
  assert(moving > 0.8 * count, "most are on the move")
  world:close()
  return {creatures = count, moving = moving, tick_ms = ticks.mean, p99_ms = ticks.p99}
end)
