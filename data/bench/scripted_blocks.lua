-- Blocks that each count in their own data once a second, in a world that is saved.
local meter = require "parts.meter"

unmoor.register_block("bench:counter", {
  like = "stone",
  ---@param _ unmoor.World
  ---@param event unmoor.BlockEvent
  on_tick = function(_, event)
    local data = event.volume:block_data(event.cell)
    data.seconds = (data.seconds or 0) + 1
    data.heat = (data.heat or 20) * 0.99 + 1
    event.volume:schedule(event.cell, 20)
  end,
})

meter.at_two_sizes(1000, 10000, function(count)
  local world, discard = meter.saved_world{generator = "flat"}
  world:fill({0, 0, 0}, {99, 0, count // 100 - 1}, "bench:counter")
  -- They were placed at different times, so their ticks are spread over the second.
  for i = 0, count - 1 do world:schedule({i % 100, 0, i // 100}, 1 + i % 20) end
  world:step(40)
  local ticks = meter.ticks(world, 200)
  for i = 0, count - 1 do assert(world:block_data{i % 100, 0, i // 100}.seconds == 12, "a block has missed a tick") end
  discard()
  return {blocks = count, tick_ms = ticks.mean, p99_ms = ticks.p99}
end)
