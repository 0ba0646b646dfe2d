-- A whale cruises below, comes up to blow, and sounds with its flukes in the air. Now and then it leaps instead.
local ports = require "common.ports"
local water = require "life.water"

local vec = unmoor.vec

-- Whales come to one in so many squares of the deep sea, which have this side in metres.
local GROUNDS_ONE_IN, GROUNDS_SIDE = 3, 256
-- Metres. The heights are those of its belly.
local CRUISING_HEIGHT, SURFACED_HEIGHT, LEAST_DEPTH, SHIP_CLEARANCE, CURIOUS_BEYOND = -10, -1.55, 16, 14, 30
-- Ticks.
local CRUISING_TIME, BLOW_INTERVAL = {300, 600}, 90
local BLOWS, BREACH_CHANCE = 3, 0.3

---Turns by a little toward a far player, and away from ships and shallows.
---@param world unmoor.World
---@param here unmoor.Vec
---@param course number Radians, as for `water.bearing`.
---@return number course
local function steer(world, here, course)
  local wanted = course + math.random() * 0.4 - 0.2
  local player = world:find_players(here, 96)[1]
  local toward = player and water.level(vec(player:position()) - here)
  if toward and toward:length() > CURIOUS_BEYOND then wanted = math.atan(toward.z, toward.x) + 0.6 end
  local ahead = here + water.bearing(course) * SHIP_CLEARANCE
  local ship = world:find_groups(water.level(ahead), SHIP_CLEARANCE)[1]
  if ship then
    local away = here - ship:center()
    wanted = math.atan(away.z, away.x)
  end
  if water.depth(world, ahead) < LEAST_DEPTH then wanted = course + 1 end
  return course + math.max(-0.3, math.min(0.3, (wanted - course + math.pi) % (2 * math.pi) - math.pi))
end

---@param world unmoor.World
---@param whale unmoor.Entity
local function blow(world, whale)
  world:particles{name = "spout", on = whale, offset = {0, 1.7, -3.1}, rate = 160, seconds = 0.9, colour = "#f4faff",
                  opacity = 0.6, size = {0.25, 0.5}, growth = 4, life = {1.2, 2}, velocity = {0, 11, 0},
                  spread = {1.3, 2.5, 1.3}, drag = 1.4, gravity = 3, wind = 0.1, collide = false}
  world:play_sound("fizz", {on = whale, gain = 3, pitch = 0.35, range = 96})
end

---@param world unmoor.World
---@param whale unmoor.Entity
---@param course number
local function sound(world, whale, course)
  local leaps = math.random() < BREACH_CHANCE and #world:find_groups(whale:position(), SHIP_CLEARANCE) == 0
  whale:play_animation(leaps and "breach" or "dive")
  -- The ticks of each animation at which the body meets the water, with the metres of splash.
  for ticks, size in pairs(leaps and {[28] = 4, [66] = 8} or {[84] = 2.5}) do
    world:after(ticks, function()
      if not whale:alive() then return end
      water.splash(world, water.surface(world, water.bearing(course) * (leaps and 2 or -4) + whale:position()), size)
    end)
  end
end

unmoor.register_mind("whale", {
  on_spawn = function(world, whale)
    local square = vec(whale:position()) // GROUNDS_SIDE
    if not whale:keep() and ports.hash(world, square, "whales") % GROUNDS_ONE_IN ~= 0 then whale:remove() end
  end,
  on_think = function(world, whale)
    local now, here = world:tick(), vec(whale:position())
    whale.data.whale = whale.data.whale or {course = math.random() * 2 * math.pi, blows = 0, next_at = now + 60}
    local state = whale.data.whale
    state.course = steer(world, here, state.course)
    local is_up = now >= (state.rises_at or 0) or now < (state.sinks_at or 0)
    if is_up and now >= state.next_at and here.y > SURFACED_HEIGHT - 0.7 then
      if state.blows < BLOWS then
        blow(world, whale)
        state.blows, state.next_at = state.blows + 1, now + BLOW_INTERVAL
      else
        sound(world, whale, state.course)
        state.blows, state.sinks_at, state.rises_at = 0, now + 70, now + math.random(table.unpack(CRUISING_TIME))
        state.next_at = state.rises_at
      end
    end
    local goal = here + water.bearing(state.course) * 10
    goal.y = math.max(here.y - 5, math.min(here.y + 5, is_up and SURFACED_HEIGHT or CRUISING_HEIGHT))
    water.head_for(whale, goal, is_up and 0.45 or 0.6)
  end,
  on_hurt = function(world, whale)
    local state = whale.data.whale
    if state then state.sinks_at, state.rises_at = 0, world:tick() + 2 * CRUISING_TIME[2] end
  end,
})
