-- Sails a ship by its helm. The course is kept in `ship.data.course`, and nothing happens while nobody is at the wheel.
local bearings = require "crews.bearings"
local deck = require "crews.deck"
local lookout = require "crews.lookout"
local news = require "common.news"
local soundings = require "crews.soundings"

local helmsman = {}

local V = unmoor.vec
local GUN_RANGE = 34 -- metres at which it likes to fight
local ROUTE_EFFORT = 60 -- nodes in one thought
local STUCK_TICKS, BACKING_TICKS = 300, 160
local LEEWAY = 10 -- degrees, with the wind abeam
local HELM_SECONDS = 2
local CLEARANCE = 20 -- metres under an airship

---It has one of `to`, `heading`, `engage` and `board`.
---@class game.Course
---@field to? unmoor.Vector
---@field range? number Metres from that at which it has arrived.
---@field heading? number
---@field engage? integer A ship to keep under its guns.
---@field board? integer A ship to come alongside.
---@field pace? number The throttle. Default: 1.

---It finds a way round land, and tacks. At the end the course is cleared, the ship stops, and the news is
---`ship_arrived {ship, reached}`, in which `reached` is false if there was no water to get within `range`.
---@param _ unmoor.World
---@param ship unmoor.Group
---@param p unmoor.Vector
---@param options? {range: number?, pace: number?} By default 20 m, and full sail.
function helmsman.sail_to(_, ship, p, options)
  ship.data.course = {to = V(p), range = options and options.range or 20, pace = options and options.pace}
end

---@param ship unmoor.Group
---@param course game.Course? With nil the helmsman leaves the wheel, and the ship stops.
function helmsman.set_course(ship, course) ship.data.course = course end

---@param ship unmoor.Group
---@return game.Course? course Nil once it has arrived.
function helmsman.course(ship) return ship.data.course end

---The heading that makes good a bearing. Upwind it holds its tack until the bearing is well over on the other one.
---@param world unmoor.World
---@param known game.Deck
---@param bearing number
---@return number
local function tack(world, known, bearing)
  local windward = bearings.windward(world)
  local off = bearings.turn(windward, bearing)
  if known.has_engines then return bearing end
  local allowed = off - LEEWAY * math.sin(math.rad(off))
  if math.abs(allowed) >= lookout.CLOSE_HAULED then return windward + allowed end
  local side = bearings.turn(windward, known.notes.steered or known.ship:heading()) >= 0 and 1 or -1
  if off * side < -30 then side = -side end
  return windward + side * lookout.CLOSE_HAULED
end

---The place to make for now: the furthest waypoint of the next few that is in plain sight over deep water.
---@param world unmoor.World
---@param known game.Deck
---@param at unmoor.Vec
---@param to unmoor.Vector
---@param range number
---@return unmoor.Vector? place Nil while the route is being worked out.
---@return boolean is_last
local function next_waypoint(world, known, at, to, range)
  local notes, depth = known.notes, math.max(1, 1 - at.y)
  local plan = notes.plan
  local is_astray = plan and plan.route and bearings.distance(at, plan.route[plan.next]) > 260
  if not plan or is_astray or bearings.distance(plan.to, to) > 40 then
    if bearings.distance(at, to) < 400 and soundings.is_deep_between(world, at, to, depth) then
      notes.plan = nil
      return to, true
    end
    plan = {to = V(to), search = soundings.route(world, at, to, depth, range), next = 1}
    notes.plan = plan
  end
  plan.route = plan.route or plan.search(ROUTE_EFFORT)
  local route = plan.route
  if not route then return nil, false end
  while route[plan.next + 1] do
    local distance = bearings.distance(at, route[plan.next])
    if distance > 30 and (distance > 180 or not soundings.is_deep_between(world, at, route[plan.next + 1], depth + 1)) then
      break
    end
    plan.next = plan.next + 1
  end
  if plan.next < #route then return route[plan.next], false end
  return bearings.distance(route[#route], to) <= math.max(24, range) and to or route[#route], true
end

---Turns a broadside to the enemy, and edges in or out as far as the guns still bear.
---@param world unmoor.World
---@param known game.Deck
---@param enemy unmoor.Group
---@return number? heading Nil if it has to close first.
---@return number pace With 0 it is to lie still.
local function broadside(world, known, enemy)
  local ship = known.ship
  local at, there, velocity = ship:center(), enemy:center(), V((enemy:velocity()))
  local range = math.max(GUN_RANGE, 1.3 * known.length, 1.5 * math.abs(there[2] - at[2]))
  local distance, bearing = bearings.distance(at, there), bearings.between(at, there)
  local is_escaping = velocity:dot(bearings.direction(bearing)) > 2
  known.notes.is_engaged = distance < range + (known.notes.is_engaged and 30 or is_escaping and 0 or 26)
  if not known.notes.is_engaged then return nil, 1 end
  -- It steers for the bearing as that will be once the helm has answered.
  local own = V((ship:velocity()))
  bearing = bearings.between(own * HELM_SECONDS + at, velocity * HELM_SECONDS + there)
  local best, least = nil, math.huge
  for _, gun in ipairs(known.guns) do
    local edge = math.max(-12, math.min(12, distance - range)) * math.sin(math.rad(gun.bearing))
    local heading = bearing - gun.bearing + edge
    local cost = math.abs(bearings.turn(ship:heading(), heading)) - 12 * velocity:dot(bearings.direction(heading))
    if not known.has_engines then cost = cost + math.max(0, 70 - math.abs(bearings.turn(bearings.windward(world), heading))) end
    if math.abs(gun.bearing) ~= 90 then cost = cost + 90 end
    if cost < least and ship:get(gun.cell) == "cannon" and ship:signal(gun.cell, "rounds") > 0 then best, least = heading, cost end
  end
  if not best then return bearing + 90, 1 end
  -- From leeward it cannot sail round a ship that lies still, so it heaves to while its guns bear.
  local is_to_leeward = not known.has_engines and math.abs(bearings.turn(bearings.windward(world), bearing)) < 60
  local bears = math.abs(bearings.turn(ship:heading(), best)) < (known.notes.lies_to and 26 or 9)
  known.notes.lies_to = is_to_leeward and bears and velocity:length() < 0.7 and distance < range + 16
  if known.notes.lies_to then return best, 0 end
  local lag = math.max(2, velocity:dot(bearings.direction(best)) + 0.5) - own:dot(bearings.direction(ship:heading()))
  return best, math.max(0.05, math.min(1, 0.3 + lag / 2))
end

---@param world unmoor.World
---@param known game.Deck
---@param course game.Course
---@return number? heading Nil to lie still.
---@return number pace
---@return number? within The metres that are left to go.
local function wish(world, known, course)
  local ship, pace = known.ship, course.pace or 1
  local at = V(ship:to_world(known.keel))
  if course.heading then return tack(world, known, course.heading), pace end
  local to, other = course.to, world:group(course.engage or course.board or 0)
  if other then
    local there, velocity = V(other:center()), V((other:velocity()))
    local distance = bearings.distance(at, there)
    to = there + velocity * math.min(12, distance / 6)
    if course.engage then
      local heading, throttle = broadside(world, known, other)
      if heading then return throttle > 0 and heading or nil, throttle * pace end
    else
      local gap = known.beam + 4
      local abeam = bearings.direction(other:heading() + 90)
      to = to + abeam * (abeam:dot(at - there) > 0 and gap or -gap)
      if distance < gap + 6 and velocity:length() < 1 then return nil, 0 end
      pace = math.min(pace, 0.3 + distance / 80 + velocity:length() / 3)
    end
  end
  if not to then return nil, 0 end
  local place, is_last = to, true ---@type unmoor.Vector?, boolean
  if at.y < 3 then place, is_last = next_waypoint(world, known, at, to, course.range or 30) end
  if course.to then
    local reached = bearings.distance(at, to) <= course.range
    if reached or place and is_last and place ~= to and bearings.distance(at, place) <= 24 then
      ship.data.course, known.notes.plan = nil, nil
      news.tell(world, "ship_arrived", {ship = ship, reached = reached})
      return nil, 0
    end
  end
  place = place or to
  local within = not course.engage and is_last and math.max(12, bearings.distance(at, place) - (course.range or 0) / 2) or nil
  return tack(world, known, bearings.between(at, place)), pace, within
end

---Flies at the height that it has, or over the ground ahead.
---@param world unmoor.World
---@param hand unmoor.Entity
---@param known game.Deck
---@param heading number
---@param pace number
local function fly(world, hand, known, heading, pace)
  local at, way = V(known.ship:center()), bearings.direction(heading)
  local under, height = at.y - known.ship:to_world(known.keel)[2], at.y
  for metres = 0, 120, 15 do
    height = math.max(height, soundings.ground(world, at.x + way.x * metres, at.z + way.z * metres) + under + CLEARANCE)
  end
  hand:steer_to(V(at.x, height, at.z) + way * 1000, {pace = height > at.y + CLEARANCE / 2 and 0.05 or pace})
end

---@param world unmoor.World
---@param hand unmoor.Entity
---@param known game.Deck
---@return boolean is_at_wheel
local function take_wheel(world, hand, known)
  local ship = known.ship
  if hand:seat() then return true end
  if ship:driver() or ship:get(known.helm) ~= "helm" then return false end
  local place = deck.place_near(ship, known.helm - known.forward, 2)
  if place and not deck.walk(world, hand, ship, place) then return false end
  hand:sit(ship, known.helm)
  return true
end

---One thought of whoever has the wheel. An unmanned helm takes the way off, which is also how it stops in a hurry.
---@param world unmoor.World
---@param hand unmoor.Entity
---@param known game.Deck
---@return boolean is_busy False if there is nothing to steer for.
function helmsman.think(world, hand, known)
  local ship, notes, now = known.ship, known.notes, world:tick()
  local course = known.helm and ship.data.course
  local heading, pace, within
  if course then heading, pace, within = wish(world, known, course) end
  local ahead = V((ship:velocity())):dot(bearings.direction(ship:heading()))
  if not heading or notes.is_stopping and ahead > 0.8 then
    if hand:seat() then
      hand:stop()
      hand:stand_up()
    end
    notes.moved_at = now
    return course ~= nil
  end
  notes.is_stopping = false
  if not take_wheel(world, hand, known) then
    notes.moved_at = now
    return true
  end
  if ship:to_world(known.keel)[2] >= 3 then
    fly(world, hand, known, heading, pace)
    return true
  end
  local outlook = lookout.choose(world, known, heading, {under_sail = not known.has_engines, within = within,
                                                         alongside = course.board and world:group(course.board)})
  local turn = bearings.turn(ship:heading(), outlook.heading)
  local _, spin = ship:velocity()
  if math.abs(ahead) > 0.3 or math.abs(spin[2]) > 0.03 or notes.is_engaged or not notes.moved_at then notes.moved_at = now end
  -- With no room to come round under way, it stops and turns on the spot.
  local wanted_turn = math.abs(bearings.turn(ship:heading(), heading))
  local circle = 2 * ahead / lookout.turn_rate(known) * math.sin(math.rad(math.min(90, wanted_turn)))
  local lacks_room = wanted_turn > 50 and ahead > 2.2
    and (math.abs(bearings.turn(heading, outlook.heading)) > 50 and now > (notes.stopped_at or -600) + 600 or within and circle > within + 10)
  if lacks_room then notes.stopped_at = now end
  if lacks_room or outlook.clear < 2 + 2.5 * ahead and ahead > 1 then
    notes.is_stopping = true
  elseif outlook.clear < 4 or now - notes.moved_at > STUCK_TICKS then
    notes.backs_until, notes.moved_at = now + (outlook.clear < 4 and BACKING_TICKS / 4 or BACKING_TICKS), now
  end
  local is_tight = now < (notes.stopped_at or -600) + 400
  if now < (notes.backs_until or 0) then
    hand:steer{throttle = -1, steer = math.max(-1, math.min(1, turn / 20))}
  else
    hand:steer_to(V(ship:center()) + bearings.direction(ship:heading() + math.max(-120, math.min(120, 1.6 * turn))) * 1000,
                  {pace = math.max(0.05, math.min(pace, outlook.clear / 40, math.abs(turn) > 40 and ahead > 1.5 and is_tight and 0 or 1))})
  end
  return true
end

return helmsman
