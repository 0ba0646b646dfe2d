-- Merchants on ten lanes, all far from the four players, in a saved world.
local meter = require "parts.meter"

local merchants = assert(unmoor.mod "unmoor").fleet.merchants

---@param world unmoor.World
---@return bench.Ticks
---@return number milliseconds Of this thread's processor time for each tick, with the players' clients.
local function measure(world)
  local start = unmoor.thread_clock()
  return meter.ticks(world, 600), 1000 * (unmoor.thread_clock() - start) / 600
end

meter.at_two_sizes(100, 1000, function(count)
  local world, discard = meter.saved_world{generator = "ocean"}
  for i = 1, 4 do world:join("watcher" .. i, {at = {8 * i, 0, -2000}}):set_mode("creative") end
  local harbours = {}
  for i = 0, 10 do
    harbours[i] = {key = "port " .. i, origin = unmoor.vec(2000 * i, 0, 700 * (i % 2))}
    while i > 0 and not merchants.distance(world, harbours[i - 1], harbours[i]) do world:step(20) end
  end
  world:step(200)
  local _, empty = measure(world)
  for i = 1, count do
    merchants.sail(world, harbours[i % 10 + i // 10 % 2], harbours[i % 10 + 1 - i // 10 % 2])
    if i % (count // 20) == 0 then world:step(5) end
  end
  local ticks, busy = measure(world)
  assert(merchants.position(world, 1) and merchants.position(world, count), "some have arrived")
  discard()
  return {tick_ms = ticks.mean, p99_ms = ticks.p99, added_cpu_ms = busy - empty}
end)
