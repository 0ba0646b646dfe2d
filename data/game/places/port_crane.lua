-- A port's crane: a jib that turns on a hinge, a trolley that runs along it on a slider, and a winch under that.
-- The winch works as any does, on the engine in the pedestal. This file is the wiring from the seat's keys.
local crates = require "trade.crates"

local T, V = unmoor.translate, unmoor.vec

local crane = {}

-- Metres from the mast to the hook, and from the quay to the jib's own y = 0.
local LEAST_REACH, MOST_REACH, PEDESTAL = 3, 13, 2.03
-- In the jib's grid.
local JIB_HEIGHT, SEAT = 10, {1, 1, -1}
-- The hook's speed in m/s, the ticks in which it gets there, and the metres within which it finds a load.
local SPEED, EASING_TICKS, GRASP = 3.5, 12, 2.2
-- Kilograms. The winch's pull is set to a little more.
local MOST_LOAD = 8000
local SHORTEST_ROPE, LONGEST_ROPE = 1.5, 20
local WINCH, UP = {0, 0, 0}, V(0, 1, 0)

---Saved as `jib.data.crane`.
---@class game.CraneRecord
---@field foot unmoor.Vector The engine's cell. The hook's switch is under it.
---@field heading number
---@field trolley integer
---@field hinge integer
---@field slider integer
---@field load? integer The id of what it last took hold of.
---@field grip? unmoor.Vector Where, in that group's grid.

---@class game.CraneShift
---@field driver unmoor.Player
---@field jib unmoor.Group
---@field trolley unmoor.Group
---@field hinge unmoor.Joint
---@field slider unmoor.Joint
---@field task? "centring"|"hooking"|"lowering"|"releasing"
---@field since integer The tick at which the task began.
---@field held integer The ticks for which a key has been moving it.
---@field pressed? boolean Space was down in the last tick.

---@type table<string, boolean> By the names of players.
local driving = {}

unmoor.register_group_kind("crane", {
  extends = "build", bears_load = false, burns = false, explosions_affect = false, crushes = false,
})

---@return [unmoor.Vector, string][]
local function jib_cells()
  local cells = {{SEAT, "crane_seat[facing=north]"}}
  ---@param x integer
  ---@param y0 integer
  ---@param y1 integer
  ---@param z0 integer
  ---@param z1 integer
  ---@param block string
  local function fill(x, y0, y1, z0, z1, block)
    for y = y0, y1 do for z = z0, z1 do cells[#cells + 1] = {{x, y, z}, block} end end
  end
  for x = -1, 1 do fill(x, 0, 0, -1, 1, "crane_timber[axis=z]") end
  fill(-1, 1, 1, 1, 1, "crane_gearing")
  fill(0, JIB_HEIGHT, JIB_HEIGHT, -MOST_REACH, 4, "crane_lattice")
  fill(0, JIB_HEIGHT + 1, JIB_HEIGHT + 1, -7, 3, "crane_lattice")
  fill(0, JIB_HEIGHT + 2, JIB_HEIGHT + 2, -2, 1, "crane_lattice")
  fill(0, 1, JIB_HEIGHT + 3, 0, 0, "crane_timber")
  fill(0, JIB_HEIGHT - 1, JIB_HEIGHT - 1, 1, 2, "crane_timber[axis=z]")
  fill(0, JIB_HEIGHT - 2, JIB_HEIGHT - 1, 3, 4, "crane_weight")
  return cells
end

---@param world unmoor.World
---@param foot unmoor.Vector The cell of the engine in its pedestal.
---@param heading number Toward the water, in degrees clockwise from north.
---@return unmoor.Group jib
function crane.erect(world, foot, heading)
  local angle = -math.rad(heading)
  local rotation, pivot = {0, math.sin(angle / 2), 0, math.cos(angle / 2)}, V(foot) + {0.5, PEDESTAL, 0.5}
  local jib = world:spawn_group(jib_cells(), {kind = "crane", rotation = rotation,
                                              at = pivot - V(0.5, 0, 0.5):rotated(UP, angle)})
  local parked = jib:to_world{0, JIB_HEIGHT - 1, -LEAST_REACH}
  local trolley = world:spawn_group({{WINCH, "crane_winch[facing=north]"}},
                                    {kind = "crane", rotation = rotation, at = parked})
  local hinge = world:link(jib, nil, {kind = "hinge", at = pivot, force = 4e5})
  local slider = world:link(trolley, jib, {kind = "slider", axis = V(0, 0, -1):rotated(UP, angle), force = 5e4,
                                           at = trolley:to_world{0.5, 1, 0.5}, limits = {0, MOST_REACH - LEAST_REACH}})
  world:wire(world, V(foot) - UP, trolley, WINCH, {to = "hook"})
  jib.data.crane = {foot = foot, heading = heading, trolley = trolley:id(), hinge = hinge:id(), slider = slider:id()}
  return jib
end

---@param shift game.CraneShift
---@return unmoor.Vec
local function hook_of(shift)
  return V(shift.trolley:to_world{0.5, 0, 0.5})
end

---The first thing under the hook.
---@param world unmoor.World
---@param shift game.CraneShift
---@param load? unmoor.Group It does not count.
---@return unmoor.RayHit?
local function look_down(world, shift, load)
  local hook, ignore = hook_of(shift), {shift.trolley, load}
  return world:raycast(hook, hook - UP * LONGEST_ROPE, {blocks = "solid", actors = false, ignore = ignore})
end

---The load that is nearest to being under the hook, and of a stack the top one.
---@param world unmoor.World
---@param shift game.CraneShift
---@return unmoor.Group?
local function find_load(world, shift)
  local hook, best, least = hook_of(shift), nil, math.huge
  for _, group in ipairs(world:find_groups(hook - {GRASP, LONGEST_ROPE, GRASP}, hook + {GRASP, 0, GRASP})) do
    local offset = V(group:center()) - hook
    local aside = (offset * {1, 0, 1}):length()
    if group:kind() ~= "crane" and group:mass() <= MOST_LOAD and aside < GRASP and aside - offset.y / 3 < least then
      best, least = group, aside - offset.y / 3
    end
  end
  return best
end

---Turns and reaches toward a point.
---@param shift game.CraneShift
---@param p unmoor.Vector
---@return number metres How far the hook is from being over it.
local function centre_over(shift, p)
  local mast = V(shift.jib:to_world{0.5, 0, 0.5})
  local now, wanted = (hook_of(shift) - mast) * {1, 0, 1}, (V(p) - mast) * {1, 0, 1}
  shift.hinge:set_target(shift.hinge:travel() + math.atan(now:cross(wanted).y, now:dot(wanted)), SPEED / now:length())
  shift.slider:set_target(wanted:length() - LEAST_REACH, SPEED)
  return now:distance(wanted)
end

---@param shift game.CraneShift
---@param keys unmoor.Keys
local function follow_keys(shift, keys)
  local is_moving = keys.steer ~= 0 or keys.throttle ~= 0
  if not is_moving and shift.held == 0 then return end
  shift.held = is_moving and shift.held + 1 or 0
  local speed, travel = SPEED * math.min(1, 0.2 + shift.held / EASING_TICKS), shift.slider:travel()
  shift.hinge:set_target(shift.hinge:travel() - keys.steer, speed / (LEAST_REACH + travel))
  shift.slider:set_target(travel + keys.throttle * MOST_REACH, speed)
end

---@param shift game.CraneShift
local function halt(shift)
  shift.held = 0
  shift.hinge:set_target(shift.hinge:travel())
  shift.slider:set_target(shift.slider:travel())
end

---@param world unmoor.World
---@param shift game.CraneShift
---@param task? "centring"|"hooking"|"lowering"|"releasing"
local function begin(world, shift, task)
  shift.task, shift.since = task, world:tick()
  local switch = V(shift.jib.data.crane.foot) - UP
  world:configure(switch, {share = (task == "hooking" or task == "releasing") and 1 or 0})
  if task == "releasing" then return end
  local firebox = world:inventory(shift.jib.data.crane.foot)
  if firebox:count("coal") == 0 and firebox:room_for("coal") > 0 then firebox:add("coal") end
  shift.trolley:configure(WINCH, {on = true, target = task == "lowering" and LONGEST_ROPE or SHORTEST_ROPE, speed = 3,
                                  force = 20})
end

---Whether a load is the driver's to use, and so is any ship that it lies on.
---@param world unmoor.World
---@param driver unmoor.Player
---@param load unmoor.Group
---@return boolean
local function may_lift(world, driver, load)
  local middle = V(load:center())
  local under = world:raycast(middle, middle - UP * 4, {blocks = "solid", actors = false, ignore = {load}})
  return driver:may("use", load, (load:bounds())) and (not under or driver:may("use", under.volume, under.cell))
end

---@param world unmoor.World
---@param shift game.CraneShift
---@param load? unmoor.Group What hangs from the hook.
local function press_space(world, shift, load)
  local found, below = find_load(world, shift), look_down(world, shift, load)
  if shift.task then
    if shift.task == "lowering" then begin(world, shift, nil) end
  elseif load and below and not shift.driver:may("use", below.volume, below.cell) then
    shift.driver:tell(T("What is under the hook is someone else's."))
  elseif load and below and below.volume ~= world and not shift.driver:may("use", load, (load:bounds())) then
    shift.driver:tell(T("That load is someone else's. Set it down on the quay."))
  elseif load and below and (below.volume ~= world or below.position.y > 0) then
    halt(shift)
    begin(world, shift, "lowering")
  elseif load then
    shift.driver:tell(T("There is only water under the hook."))
  elseif not found then
    shift.driver:tell(T("There is no load of up to {} t near the hook.", MOST_LOAD // 1000))
  elseif not may_lift(world, shift.driver, found) then
    shift.driver:tell(T("That load is someone else's."))
  else
    local crate = crates.is_crate(found) and crates.at(found, (found:bounds()))
    if crate then crates.unlash(world, crate) end
    shift.jib.data.crane.load = found:id()
    begin(world, shift, "centring")
  end
end

---@param world unmoor.World
---@param shift game.CraneShift
---@param rope number The metres that are out, or 0 if the winch holds nothing.
local function carry_on(world, shift, rope)
  local record = shift.jib.data.crane
  local load, ticks = record.load and world:group(record.load), world:tick() - shift.since
  if shift.task == "centring" and load and ticks < 80 then
    local below = centre_over(shift, load:center()) < 0.12 and look_down(world, shift)
    if below and below.volume == load then
      record.grip = load:to_local(below.position)
      begin(world, shift, "hooking")
    end
  elseif shift.task == "lowering" and load and rope > 0 then
    local grip, below = V(load:to_world(record.grip)), look_down(world, shift, load)
    local clearance = below and 2 * load:center()[2] - grip.y - below.position.y or 0
    shift.trolley:configure(WINCH, {speed = clearance > 1.2 and 2.5 or 1})
    if rope > grip:distance(hook_of(shift)) + 0.25 or rope > LONGEST_ROPE - 0.1 then
      begin(world, shift, "releasing")
    end
  elseif ticks > 5 then
    if shift.task ~= "releasing" and rope == 0 then shift.driver:tell(T("The hook cannot get at that load.")) end
    begin(world, shift, nil)
  end
end

---@param world unmoor.World
---@param shift game.CraneShift
---@param load? unmoor.Group What hangs from the hook.
local function show_hook(world, shift, load)
  local found, below = not load and find_load(world, shift), look_down(world, shift, load)
  local position = found and found:center() or below and below.position or hook_of(shift)
  shift.driver:set_hud("crane:hook", {
    type = "marker", position = {position[1], math.max(position[2], 0), position[3]}, hidden = shift.task ~= nil,
    text = found and T("Lift this") or load and T("Set down") or T("Hook"), colour = found and "#80e080" or "#ffd860",
  })
end

---@param world unmoor.World
---@param shift game.CraneShift
local function work(world, shift)
  local keys, record, rope = shift.driver:keys(), shift.jib.data.crane, shift.trolley:signal(WINCH, "travel")
  local load = rope > 0 and record.load and world:group(record.load) or nil
  if keys.climb > 0 and not shift.pressed then press_space(world, shift, load) end
  shift.pressed = keys.climb > 0
  if shift.task then carry_on(world, shift, rope) end
  -- A load comes down where it was allowed to.
  if shift.task == nil or shift.task == "releasing" then follow_keys(shift, keys) end
  if load then
    -- The driver steadies the load, as that of any crane does.
    local swing = (V((load:velocity())) - shift.trolley:velocity()) * {1, 0, 1}
    if swing:length() > 0.05 then load:impulse(swing * (-0.15 * load:mass())) end
  end
  if world:tick() % 2 == 0 then show_hook(world, shift, load) end
end

---@param world unmoor.World
---@param shift game.CraneShift
---@return boolean
local function is_whole(world, shift)
  return shift.jib:alive() and shift.trolley:alive() and shift.hinge:alive() and shift.slider:alive() and
         #world:wires(V(shift.jib.data.crane.foot) - UP) > 0
end

---Stops the crane, and draws an empty hook in from the masts of ships.
---@param world unmoor.World
---@param shift game.CraneShift
local function end_shift(world, shift)
  if shift.driver:online() then
    shift.driver:set_hud("crane:keys", nil)
    shift.driver:set_hud("crane:hook", nil)
  end
  if not is_whole(world, shift) then return end
  begin(world, shift, nil)
  shift.hinge:set_target(shift.hinge:travel())
  shift.slider:set_target(shift.trolley:signal(WINCH, "travel") > 0 and shift.slider:travel() or 0, SPEED)
end

---Works the crane by a player's keys for as long as they sit in it. One that has been taken apart is erected anew.
---@param world unmoor.World
---@param driver unmoor.Player
---@param jib unmoor.Group
function crane.drive(world, driver, jib)
  local name = driver:name()
  if driving[name] or not jib.data.crane then return end
  ---@type game.CraneRecord
  local record = jib.data.crane
  local trolley, hinge, slider = world:group(record.trolley), world:joint(record.hinge), world:joint(record.slider)
  local shift = trolley and hinge and slider and
                {driver = driver, jib = jib, trolley = trolley, hinge = hinge, slider = slider, since = 0, held = 0}
  if not shift or not is_whole(world, shift) then
    local foot, heading = record.foot, record.heading
    if trolley then trolley:remove() end
    jib:remove()
    driver:sit(crane.erect(world, foot, heading), SEAT)
    return
  end
  driving[name] = true
  driver:set_hud("crane:keys", {type = "text", anchor = "top", order = 10,
                                text = T("A and D turn, W and S reach, and Space lifts or sets down")})
  local timer
  timer = world:every(1, function()
    if driver:online() and driver:seat() == jib and is_whole(world, shift) then return work(world, shift) end
    timer:cancel()
    driving[name] = nil
    end_shift(world, shift)
  end)
end

---Undoes `/claim ship` on a crane, which would shut everyone else out of it.
---@param groups unmoor.Group[] Those near a player.
function crane.keep_public(groups)
  for _, group in ipairs(groups) do
    if group:kind() == "crane" and group:owner() then group:set_owner(nil) end
  end
end

unmoor.on("world_opened", function() driving = {} end)

unmoor.on("block_used", function(world, event)
  local jib = event.volume --[[@as unmoor.Group]]
  if not event.player or event.volume == world or not jib:alive() or jib:kind() ~= "crane" then return end
  if not jib.data.crane or not event.player:online() or event.player:health() <= 0 then return end
  for _, other in ipairs(world:players()) do
    if other:seat() == jib then return end
  end
  event.player:sit(jib, SEAT)
  crane.drive(world, event.player, jib)
end)

return crane
