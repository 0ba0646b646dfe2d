-- A trimmed ship with many decks under sail. A block of it is mined in every tick.
local meter = require "parts.meter"

---It heads east, and has a cabin in every eight blocks each way.
---@param world unmoor.World
---@param far integer[] The corner opposite {0, 0, 0}.
local function build(world, far)
  world:fill({0, 0, 0}, far, "oak_planks")
  for y = 1, far[2] - 4, 4 do
    for x = 1, far[1] - 8, 8 do
      for z = 1, far[3] - 8, 8 do world:fill({x, y, z}, {x + 6, y + 2, z + 6}, "air") end
    end
  end
  for x = 16, far[1] - 16, 32 do world:fill({x, far[2] + 1, 8}, {x, far[2] + 16, far[3] - 8}, "sail") end
  world:set({4, far[2] + 1, far[3] // 2}, "helm[facing=west]")
end

meter.at_two_sizes({176, 20, 40}, {416, 44, 96}, function(far)
  local world = unmoor.open{generator = "ocean"}
  build(world, far)
  world:step(1)
  local before = meter.megabytes()
  local ship ---@type unmoor.Group
  local assembling = meter.time(function() ship = world:assemble({0, 0, 0}, {far[1], far[2] + 16, far[3]}) end)
  local trimming = meter.time(ship.trim, ship)
  world:step(400)

  local captain = world:join("captain", {at = ship:to_world{2.5, far[2] + 1, far[3] // 2 + 0.5}})
  world:step(5)
  captain:look_at(ship:to_world{4.5, far[2] + 1.4, far[3] // 2 + 0.5})
  captain:input{use = true}
  world:step(2)
  captain:input{forward = 1}
  world:step(200)
  assert(captain:seat(), "the captain is not at the helm")

  local ticks = meter.ticks(world, 400, function(tick) ship:break_block{8 + tick % 200, far[2], 2 + tick // 200} end)
  local velocity = ship:velocity()
  local figures = {blocks = ship:block_count(), assemble_ms = assembling, trim_ms = trimming, tick_ms = ticks.mean,
                   slowest_ms = ticks.slowest, speed = math.sqrt(velocity[1] ^ 2 + velocity[3] ^ 2),
                   mb = meter.megabytes() - before}
  world:close()
  return figures
end)
