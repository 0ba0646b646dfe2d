-- Ten crewed sloops fight in two lines, five pirates against five armed merchants, while a player watches. A ship that
-- is beaten is replaced, so that ten fight all the while.
local meter = require "parts.meter"

local game = unmoor.mod "unmoor"
local crews, V = game.crews, unmoor.vec
local PAIRS, TICKS = 5, 1800
local MERCHANT_CREW = {"helmsman", "gunner", "gunner", "hand", "hand", "boarder"}

local world = unmoor.open{generator = "ocean"}
world:rule("raids", true)
world:rule("fuel", true)
world:wind{9, 0, 0}
world:fill({-1, 30, -1}, {1, 30, 1}, "glass")
world:join("watcher", {at = {0.5, 31, 0.5}, operator = false}):set_view_distance(160)

local hits, beaten, fights = 0, 0, {}
unmoor.on("projectile_hit", function() hits = hits + 1 end)

---@param near unmoor.Vec
---@return unmoor.Vec place Where there is no other ship.
local function free_water(near)
  while world:find_groups(near, 16)[1] do near = near + {math.random(-12, 12), 0, math.random(-12, 12)} end
  return near
end

---@param index integer
local function begin_fight(index)
  local z = (index - (PAIRS + 1) / 2) * 45
  local merchant, layout = game.fleet.designs.spawn(world, "sloop", free_water(V(20, 0, z)), 0)
  crews.crew.man(world, merchant, layout, "merchant", MERCHANT_CREW)
  local pirate = crews.pirates.spawn(world, free_water(V(-20, 0, z)), {target = merchant, heading = 0, guards = true})
  crews.helmsman.set_course(merchant, {engage = pirate:id()})
  fights[index] = {merchant = merchant, pirate = pirate}
end

for index = 1, PAIRS do begin_fight(index) end
world:step(40)
local own = {}
local ticks = meter.ticks(world, TICKS, function(tick)
  own[tick] = unmoor.thread_clock()
  local index = tick % 20 + 1
  local fight = fights[index]
  if fight and (not crews.crew.is_pirate(fight.pirate) or fight.merchant:to_world{0.5, 4, 10}[2] < 0) then
    beaten = beaten + 1
    for _, ship in ipairs{fight.merchant, fight.pirate} do
      if ship:center()[2] > -1.5 then ship:remove() else crews.helmsman.set_course(ship, nil) end
    end
    begin_fight(index)
  end
end)
-- The processor time of this thread for each step, which also holds the work of the watcher's client.
local steps = {}
for tick = 2, TICKS do steps[tick - 1] = 1000 * (own[tick] - own[tick - 1]) end
table.sort(steps)
assert(hits > 50, "they fight")
unmoor.report("ships", 2 * PAIRS)
unmoor.report("hits", hits)
unmoor.report("ships_beaten", beaten)
unmoor.report("tick_ms", ticks.mean)
unmoor.report("p99_ms", ticks.p99)
unmoor.report("slowest_ms", ticks.slowest)
unmoor.report("thread_p99_ms", steps[math.ceil(#steps * 0.99)])
unmoor.report("thread_slowest_ms", steps[#steps])
