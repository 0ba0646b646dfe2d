-- The kraken's arms. Each lies over the rail of a ship, pulls on it, tears blocks off and strikes whoever stands near.
local danger = require "common.danger"
local water = require "life.water"

local vec = unmoor.vec

local arms = {}

-- Ticks. The first four follow the model's animations.
local RISING, SINKING, SLAM_LANDS, TEAR_LANDS = 48, 30, 22, 18
local SLAM_INTERVAL, TEAR_INTERVAL = 70, 280
-- Metres: from the rail to the trunk in the water, the highest rail that an arm reaches, and the range of its blow.
local TRUNK_OUT, HIGHEST_RAIL, SLAM_RANGE = 2, 8, 4.5
-- The most that one arm accelerates a ship by, in m/s²: downward, and along the water. A heavier ship counts as this
-- many kg.
local PULL, DRAG, STRONGEST = 1.5, 1.2, 3e6
-- The arms rock a ship between these heels in degrees, once in so many ticks, and drag it at this many m/s.
local LEAST_HEEL, MOST_HEEL, ROCKING, DRAG_SPEED = 6, 17, 160, 1

---@class game.Grip
---@field cell unmoor.Vec The top of the ship's side, in its grid.
---@field out unmoor.Vec The way out of that side.

---@class game.Arm
---@field head integer
---@field ship integer
---@field grip game.Grip
---@field at unmoor.Vec Its feet in the ship's grid, which ease toward the grip.
---@field along number Its station, from 0 to 1 along the ship.
---@field since integer The tick at which it began to rise.
---@field acts_at integer The tick of its next blow or tear.
---@field tears_at integer
---@field doing? "slam"|"tear"
---@field gone_at? integer

---The directions of a ship's grid along its length and across it, and its size along each.
---@param ship unmoor.Group
---@return unmoor.Vec along
---@return unmoor.Vec across
---@return number length
---@return number beam
function arms.axes(ship)
  local a, b = ship:bounds()
  local x, z = b[1] - a[1] + 1, b[3] - a[3] + 1
  if x > z then return vec(1, 0, 0), vec(0, 0, 1), x, z end
  return vec(0, 0, 1), vec(1, 0, 0), z, x
end

---@param ship unmoor.Group
---@param v unmoor.Vec A direction of its grid.
---@return unmoor.Vec direction In the world.
function arms.direction(ship, v) return vec(ship:to_world(v)) - ship:to_world{0, 0, 0} end

---Follows a ship's side up from the water, for as long as that is unbroken.
---@param world unmoor.World
---@param ship unmoor.Group
---@param station number From 0 to 1 along the ship.
---@param out unmoor.Vec The way out of that side, in its grid.
---@return game.Grip?
local function find_grip(world, ship, station, out)
  local along, _, length, beam = arms.axes(ship)
  local a, b = ship:bounds()
  local keel = ((vec(a) + b + {1, 1, 1}) / 2 + along * (station - 0.5) * length):floor() + {0.5, 0.5, 0.5}
  local waterline = math.floor(ship:to_local(water.level(ship:center()))[2])
  local top, top_distance = nil, math.huge
  for y = waterline - 1, waterline + HIGHEST_RAIL do
    keel.y = y + 0.2
    local hit = world:raycast(ship:to_world(keel + out * (beam / 2 + 1.5)), ship:to_world(keel), {actors = false})
    local is_side = hit and hit.volume == ship and hit.distance < top_distance + 1.6
    if hit and is_side then top, top_distance = hit.cell, hit.distance elseif top then break end
  end
  return top and {cell = top, out = out}
end

---@param world unmoor.World
---@param ship unmoor.Group
---@param state game.Arm
---@param size number
local function splash(world, ship, state, size)
  water.splash(world, water.surface(world, ship:to_world(state.at + state.grip.out * TRUNK_OUT)), size)
end

---@param world unmoor.World
---@param head unmoor.Entity
---@param ship unmoor.Group
---@param station number From 0 to 1 along the ship.
---@param out unmoor.Vec The way out of that side, in its grid.
---@return unmoor.Entity? arm Nil if the ship has no side there.
function arms.raise(world, head, ship, station, out)
  local grip, now = find_grip(world, ship, station, out), world:tick()
  if not grip then return nil end
  local at = grip.cell + {0.5, 1.02, 0.5}
  local arm = world:spawn("kraken_arm", ship:to_world(at))
  arm.data.arm = {head = head:id(), ship = ship:id(), grip = grip, at = at, along = station, since = now,
                  acts_at = now + RISING + 20, tears_at = now + RISING + math.random(60, TEAR_INTERVAL)}
  return arm
end

---Bears down until the ship has the heel that is wanted toward the head, and drags it that way.
---@param world unmoor.World
---@param ship unmoor.Group
---@param state game.Arm
---@param toward unmoor.Vec The side of the ship's grid on which the head lies.
local function pull(world, ship, state, toward)
  local side, mass = arms.direction(ship, toward), math.min(ship:mass(), STRONGEST)
  local velocity, spin = ship:velocity()
  local grip, center = vec(ship:to_world(state.at)), ship:center()
  local rocking = (1 + math.sin(world:tick() / ROCKING * 2 * math.pi)) / 2
  -- The heel of half a second from now, which damps the roll.
  local heel = math.deg(math.asin(math.max(-1, math.min(1, -side.y))) - vec(spin):cross(side).y / 2)
  local lacking = (LEAST_HEEL + (MOST_HEEL - LEAST_HEEL) * rocking - heel) / 6
  -- An arm on the far side lifts. No arm pulls the rail under, so that only torn planks let the sea in.
  local down = math.max(0, math.min(1, lacking, grip.y - 0.4)) * (state.grip.out:dot(toward) > 0 and 1 or -0.7)
  ship:impulse({0, -down * PULL * mass / 20, 0}, grip)
  local slip = water.level(side):normalized() * DRAG_SPEED - water.level(velocity)
  ship:impulse(slip * (math.min(1, 1 / slip:length()) * DRAG * mass / 20), {grip.x, center[2], grip.z})
end

---Breaks the block that it holds, which drops as if it were mined, and takes a new hold beside it.
---@param world unmoor.World
---@param ship unmoor.Group
---@param state game.Arm
---@param crew unmoor.Player[]
local function tear(world, ship, state, crew)
  local cell = state.grip.cell
  local block, p = ship:get(cell), ship:to_world(cell + {0.5, 0.5, 0.5})
  if block ~= "air" and block ~= "helm" and crew[1] and crew[1]:may("dig", ship, cell) and ship:break_block(cell) then
    world:particles{texture = block, at = p, count = 30, size = {0.1, 0.3}, spread = 4, velocity = {0, 4, 0},
                    gravity = 12}
    world:play_sound("creak", {at = p, gain = 2, pitch = 0.7, range = 64})
  end
  if not ship:alive() then return end
  local _, _, length = arms.axes(ship)
  state.grip = find_grip(world, ship, state.along + math.random(-2, 2) / length, state.grip.out) or state.grip
end

---@param world unmoor.World
---@param arm unmoor.Entity
---@return unmoor.Player?
local function find_victim(world, arm)
  for _, player in ipairs(world:find_players(arm:position(), SLAM_RANGE)) do
    if danger.may_attack(world, player) then return player end
  end
end

---Begins or lands a blow or a tear. An arm rears for a second before it strikes, which is the time to step back.
---@param world unmoor.World
---@param arm unmoor.Entity
---@param ship unmoor.Group
---@param state game.Arm
---@param attack game.Attack
local function act(world, arm, ship, state, attack)
  local now, done, victim = world:tick(), state.doing, find_victim(world, arm)
  state.doing, state.acts_at = nil, now + 10
  if done == "slam" then
    if victim then arm:attack(victim, {timeout = 3}) end
    world:play_sound("thud_wood", {on = arm, gain = 2.5, pitch = 0.6, range = 48})
  elseif done == "tear" then
    tear(world, ship, state, arms.crew(world, ship, attack))
    state.tears_at = now + TEAR_INTERVAL
  elseif now >= state.tears_at then
    state.doing, state.acts_at = "tear", now + TEAR_LANDS
  elseif victim and now >= attack.slams_at then
    state.doing, state.acts_at, attack.slams_at = "slam", now + SLAM_LANDS, now + SLAM_INTERVAL
  end
  if state.doing then arm:play_animation(state.doing) end
end

---The players whom the kraken came for, and who are alive and still at the ship.
---@param world unmoor.World
---@param ship unmoor.Group
---@param attack game.Attack
---@return unmoor.Player[]
function arms.crew(world, ship, attack)
  local crew, _, _, length = {}, arms.axes(ship)
  for _, player in ipairs(world:find_players(ship:center(), length / 2 + 20)) do
    if attack.crew[player:name()] and danger.may_attack(world, player) then crew[#crew + 1] = player end
  end
  return crew
end

unmoor.register_mind("kraken_arm", {
  interval = 1,
  on_think = function(world, arm)
    local state, now = arm.data.arm, world:tick()
    local ship = state and world:group(state.ship)
    if not ship or now >= (state.gone_at or math.huge) then return arm:remove() end
    state.at = state.at:lerp(state.grip.cell + {0.5, 1.02, 0.5}, 0.15)
    local feet = vec(ship:to_world(state.at))
    arm:teleport(feet)
    arm:set_velocity((ship:velocity()))
    arm:face(feet - water.level(arms.direction(ship, state.grip.out)) * 50 + {0, 2.55, 0})
    if state.gone_at then return end

    local head, age = world:entity(state.head), now - state.since
    local attack = head and head:alive() and head.data.attack
    if not attack or attack.phase ~= "holding" then
      state.gone_at = now + SINKING
      arm:play_animation("sink")
      return splash(world, ship, state, 2)
    end
    if age == 2 then arm:play_animation("rise") end
    if age == 8 then splash(world, ship, state, 3) end
    -- Said again now and then, since an animation is not saved.
    if age % 100 == 20 then arm:play_animation("grip") end
    if age == RISING then world:play_sound("thud_wood", {on = arm, gain = 3, pitch = 0.5, range = 64}) end
    if age < RISING then return end
    pull(world, ship, state, attack.side)
    if now >= state.acts_at then act(world, arm, ship, state, attack) end
  end,
  on_hurt = function(world, arm)
    world:particles{name = "ink", on = arm, count = 14, colour = "#3a1a4a", size = {0.15, 0.35}, spread = 3,
                    gravity = 10}
    world:play_sound("hit_organic", {on = arm, gain = 2, pitch = 0.6})
  end,
  on_died = function(world, arm)
    local state = arm.data.arm
    local head, ship = state and world:entity(state.head), state and world:group(state.ship)
    if ship then splash(world, ship, state, 3) end
    local attack = head and head:alive() and head.data.attack
    if attack then attack.cut, attack.raises_at = attack.cut + 1, math.max(attack.raises_at, world:tick() + 80) end
  end,
})

return arms
