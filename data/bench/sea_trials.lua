-- What each design can do, beside a first boat of five logs. The arguments choose trials (`speed`, `cargo`, `storm`,
-- `holed`) and ships; with none of a sort, all are run.
local designs = assert(unmoor.mod "unmoor").fleet.designs
local vec = unmoor.vec

local SHIPS = {"raft", "log_row", "sloop", "merchant", "steamer", "airship", "flagship"}
local TRIALS = {"speed", "cargo", "storm", "holed"}

---@param names string[]
---@return string[]
local function chosen(names)
  local some = {}
  for _, name in ipairs(names) do
    for _, word in ipairs(arg) do some[#some + 1] = word == name and name or nil end
  end
  return #some > 0 and some or names
end

---Five logs as 15 planks and a helm, or as they are, with five sails standing on the deck.
---@param world unmoor.World
---@param name string
---@param p unmoor.Vector
---@param heading number
---@return unmoor.Group
---@return {hold: unmoor.Vector[], stations: unmoor.Vector[], beam: integer, length: integer}
local function first_boat(world, name, p, heading)
  local cells, hold, half = {{{0, 1, 4}, "helm[facing=north]"}}, {}, name == "raft" and 1 or 0
  for z = 0, 4 do
    for x = -half, half do cells[#cells + 1] = {{x, 0, z}, name == "raft" and "oak_planks" or "oak_log[axis=z]"} end
  end
  local sails = name == "raft" and {{-1, 1, 0}, {0, 1, 0}, {1, 1, 0}, {0, 2, 0}, {0, 3, 0}}
    or {{0, 1, 0}, {0, 1, 1}, {0, 1, 2}, {0, 2, 0}, {0, 2, 1}}
  for _, cell in ipairs(sails) do cells[#cells + 1] = {cell, "sail"} end
  for _, cell in ipairs{{0, 1, 2}, {0, 1, 3}, {0, 1, 1}, {1, 1, 2}, {-1, 1, 2}} do
    hold[#hold + 1] = half > 0 and cell or nil
  end
  local boat = designs.build(world, {cells = cells, wires = {}, settings = {}}, {0.5, 0.7, 2.5}, p, heading)
  boat:trim{keep_weight = true}
  return boat, {hold = hold, stations = {{0, 1, 3}}, beam = 2 * half + 1, length = 5}
end

---@param world unmoor.World
---@param name string
---@param p unmoor.Vector
---@param heading number
---@return unmoor.Group
---@return table layout
local function launch(world, name, p, heading)
  if not designs.exists(name) then return first_boat(world, name, p, heading) end
  return designs.spawn(world, name, p, heading, {seed = 1})
end

---@param ship unmoor.Group
---@return number degrees
local function tilt(ship) return math.deg((vec(ship:to_world{0, 1, 0}) - ship:to_world{0, 0, 0}):angle{0, 1, 0}) end

local trials = {}

---The wind is 9 m/s from the north. To windward a ship takes the best of five courses.
---@param world unmoor.World
---@param name string
function trials.speed(world, name)
  world:wind{0, 0, 9}
  local best = 0
  for _, heading in ipairs{180, 90, 60, 52, 45, 0} do
    local ship = launch(world, name, {0, 0, 0}, heading)
    ship:control{throttle = 1, heading = heading, height = name == "airship" and 40 or nil}
    world:step(900)
    local from = vec(ship:center())
    world:step(200)
    local made = (vec(ship:center()) - from) * {0.1, 0, 0.1}
    if heading >= 90 then unmoor.report(name .. (heading == 90 and "_abeam" or "_downwind"), made:length()) end
    if heading == 90 then unmoor.report(name .. "_heel", tilt(ship)) end
    best = math.max(best, -made.z)
    ship:remove()
  end
  unmoor.report(name .. "_to_windward", best)
end

---Crates of copper, or on a first boat of grain, until the hold is full, she lists by 10 degrees, or her deck's edge is
---half as high as it was. An airship must still be able to rise.
---@param world unmoor.World
---@param name string
function trials.cargo(world, name)
  local ship, layout = launch(world, name, {0, 0, 0}, 0)
  local edge, tonnes, count = {0.5, layout.stations[1][2], layout.length / 2}, 0, 0
  world:step(100)
  local freeboard = ship:to_world(edge)[2] + 1 / 9
  for _, cell in ipairs(layout.hold) do
    local crate = world:spawn_group({{{0, 0, 0}, designs.exists(name) and "copper_crate" or "grain_crate"}},
                                    {at = ship:to_world(cell), rotation = ship:rotation()})
    world:link(crate, ship, {kind = "weld"})
    if name == "airship" then ship:control{height = 20} end
    world:step(name == "airship" and 200 or 40)
    if tilt(ship) > 10 or ship:to_world(edge)[2] + 1 / 9 < (name == "airship" and 8 or freeboard / 2) then break end
    count, tonnes = count + 1, tonnes + crate:mass() / 1000
  end
  unmoor.report(name .. "_crates", count)
  unmoor.report(name .. "_tonnes", tonnes)
end

---Two minutes under way across a storm, with a player standing on deck and nobody at the pump.
---@param world unmoor.World
---@param name string
function trials.storm(world, name)
  world:wind{0, 0, 15}
  world:weather("storm")
  world:step(900)
  local ship, layout = launch(world, name, {0, 0, 0}, 90)
  local rider = world:join("rider", {at = ship:to_world(vec(layout.stations[1]) + {0.5, 0.1, 0.5}), operator = false})
  ship:control{throttle = 1, heading = 90, height = name == "airship" and 40 or nil}
  local worst, aboard = 0, 0
  for second = 1, 120 do
    world:step(20)
    worst = math.max(worst, tilt(ship))
    if aboard == second - 1 and (second < 3 or rider:standing_on() == ship) then aboard = second end
  end
  unmoor.report(name .. "_storm_heel", worst)
  unmoor.report(name .. "_storm_m3", ship:flooded())
  unmoor.report(name .. "_storm_seconds_aboard", aboard)
  unmoor.report(name .. "_storm_speed", ship:center()[1] / 120)
end

---One block is taken out of her side, under water and forward.
---@param world unmoor.World
---@param name string
function trials.holed(world, name)
  if not designs.exists(name) or name == "airship" then return end
  local ship, layout = launch(world, name, {0, 0, 0}, 0)
  ship:set({layout.beam // 2, 2, 9}, "air")
  local seconds = 0
  while seconds < 240 and ship:to_world{0.5, layout.stations[1][2], layout.length / 2}[2] > -1 do
    world:step(20)
    seconds = seconds + 1
  end
  world:step(400)
  unmoor.report(name .. "_holed_seconds_afloat", seconds)
  unmoor.report(name .. "_holed_deck_y", ship:to_world{0.5, layout.stations[1][2], layout.length / 2}[2])
end

for _, trial in ipairs(chosen(TRIALS)) do
  for _, name in ipairs(chosen(SHIPS)) do
    local world = unmoor.open{generator = "ocean"}
    world:rule("fuel", true)
    world:rule("world_load", true)
    trials[trial](world, name)
    world:close()
  end
end
