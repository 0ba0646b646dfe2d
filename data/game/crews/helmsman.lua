-- Sails a ship by its helm. The course is kept in `ship.data.course`, and nothing happens while nobody is at the wheel.
local bearings = require "common.bearings"
local deck = require "crews.deck"
local lookout = require "crews.lookout"
local news = require "common.news"
local soundings = require "crews.soundings"

local helmsman = {}

local V = unmoor.vec
local GUN_RANGE = 34 -- metres at which it likes to fight
local ROUTE_EFFORT = 100 -- nodes in one thought
local MOST_BACKINGS = 4 -- in one place, before it gives a course up
local ONWARD_WITHIN = 60 -- metres from a place at which a route that ends short of it is good enough to go on from
local STUCK_TICKS = 240
local LEEWAY = 10 -- degrees, with the wind abeam
local LONGEST_BOAT = 12 -- metres; one that is no longer is rowed: round on the spot, and straight to windward
-- Of a ship that is warped: its m/s, the most m/s that a thought changes those by, and the metres that it looks ahead.
-- Further off, the soundings take a dredged harbour for land.
local WARP_SPEED, WARP_PULL, WARP_OUTLOOK = 2.5, 0.5, 12
local HELM_SECONDS = 2
local CLEARANCE, FIGHTING_HEIGHT = 20, 7 -- metres under an airship: over land, and over an enemy's sea

---It has one of `to`, `heading`, `engage` and `board`.
---@class game.Course
---@field to? unmoor.Vector
---@field range? number Metres from that at which it has arrived.
---@field port? string The key of the port that it is bound for, until `orders.seek_quay` has found that.
---@field onward? game.Course What it goes on with from there.
---@field is_warped? boolean A port's line hauls it straight there, whatever the wind, and it takes no route.
---@field heading? number
---@field engage? integer A ship to keep under its guns.
---@field standoff? number The least metres at which it likes to fight that.
---@field board? integer A ship to come alongside.
---@field pace? number The throttle. Default: 1.

---It finds a way round land, and tacks. At the end the course is cleared, the ship stops, and the news is
---`ship_arrived {ship, reached}`, in which `reached` is false if it found no way to get within `range`.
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
  if known.length <= LONGEST_BOAT then return bearing end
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
    local can_cut = distance <= 180 and soundings.is_deep_between(world, at, route[plan.next + 1], depth + 1)
    if distance > 30 and not can_cut then break end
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
  -- A barrel dips by 15° and rises by 45°.
  local range = math.max(ship.data.course.standoff or GUN_RANGE, 1.3 * known.length, 1.5 * (there[2] - at[2]),
                         6.5 * (at[2] - there[2]))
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
    if not known.has_engines then
      cost = cost + math.max(0, 70 - math.abs(bearings.turn(bearings.windward(world), heading)))
    end
    if math.abs(gun.bearing) ~= 90 then cost = cost + 90 end
    if cost < least and ship:get(gun.cell) == "cannon" and ship:signal(gun.cell, "rounds") > 0 then
      best, least = heading, cost
    end
  end
  if not best then return bearing + 90, 1 end
  -- From leeward it cannot sail round a ship that lies still, so it heaves to while its guns bear.
  local is_to_leeward = not known.has_engines and math.abs(bearings.turn(bearings.windward(world), bearing)) < 60
  local bears = math.abs(bearings.turn(ship:heading(), best)) < (known.notes.lies_to and 26 or 9)
  known.notes.lies_to = is_to_leeward and bears and velocity:length() < 0.7
    and distance < range + (known.notes.lies_to and 30 or 16) and soundings.is_open_water(world, at, known.length, 4)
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
  known.notes.is_engaged = course.engage and known.notes.is_engaged
  if course.heading then return tack(world, known, course.heading), pace end
  local to, other = course.to, world:group(course.engage or course.board or 0)
  if other then
    local there, velocity = V(other:center()), V((other:velocity()))
    local distance = bearings.distance(at, there)
    to = there + velocity * math.min(12, distance / 6)
    if course.engage then
      local heading, throttle = broadside(world, known, other)
      if heading then return throttle > 0 and heading or nil, throttle * pace end
      if known.has_engines then pace = math.min(pace, 0.15 + (distance / 250) ^ 2 + velocity:length() / 12) end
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
  if at.y < 3 and not course.is_warped then place, is_last = next_waypoint(world, known, at, to, course.range or 30) end
  if course.to then
    local reached = bearings.distance(at, to) <= course.range
    local is_at_end = place and is_last and place ~= to and bearings.distance(at, place) <= 24
    if course.onward and (reached or is_at_end and bearings.distance(at, to) <= ONWARD_WITHIN) then
      ship.data.course, known.notes.plan, known.notes.backings = course.onward, nil, 0
      return wish(world, known, ship.data.course)
    end
    if reached or is_at_end or (known.notes.backings or 0) > MOST_BACKINGS then
      ship.data.course, known.notes.plan, known.notes.backings = nil, nil, 0
      news.tell(world, "ship_arrived", {ship = ship, reached = reached})
      return nil, 0
    end
  end
  place = place or to
  local within = not course.engage and is_last and math.max(12, bearings.distance(at, place) - (course.range or 0) / 2)
    or nil
  local bearing = bearings.between(at, place)
  if course.is_warped then return bearing, pace, WARP_OUTLOOK end
  return tack(world, known, bearing), pace, within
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
  if known.ship.data.course.engage then height = under + FIGHTING_HEIGHT end
  for metres = 0, 120, 15 do
    local ground = soundings.ground(world, at.x + way.x * metres, at.z + way.z * metres)
    if ground >= 0 then height = math.max(height, ground + under + CLEARANCE) end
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

---@param hand unmoor.Entity
function helmsman.leave_wheel(hand)
  if not hand:seat() then return end
  hand:stop()
  hand:stand_up()
end

---Goes straight astern, until it has made a length, has no more room or gets no further.
---@param world unmoor.World
---@param hand unmoor.Entity
---@param known game.Deck
local function back_off(world, hand, known)
  local ship, notes = known.ship, known.notes
  local backing, now = notes.backing, world:tick()
  local gone = bearings.distance(backing.from, ship:center())
  if gone > backing.gone + 0.5 then backing.gone, backing.at = gone, now end
  if gone > known.length or now - backing.at > STUCK_TICKS or not lookout.is_clear_astern(world, known) then
    notes.backing, notes.is_stopping, notes.backed_at, notes.headway = nil, true, now, nil
  end
  hand:steer{throttle = -1, steer = math.max(-1, math.min(1, bearings.turn(ship:heading(), backing.heading) / 20))}
end

---@param world unmoor.World
---@param known game.Deck
---@return boolean is_stuck It has neither moved nor turned for a while.
local function is_stuck(world, known)
  local ship, last = known.ship, known.notes.headway
  if not last or bearings.distance(last.at, ship:center()) > 3
    or math.abs(bearings.turn(last.heading, ship:heading())) > 25 then
    known.notes.headway = {at = ship:center(), heading = ship:heading(), tick = world:tick()}
    return false
  end
  return world:tick() - last.tick > STUCK_TICKS and not known.notes.is_engaged
end

---@param ship unmoor.Group
---@param heading number
local function warp(ship, heading)
  local lack = (bearings.direction(heading) * WARP_SPEED - ship:velocity()) * {1, 0, 1}
  ship:impulse(lack * (ship:mass() * WARP_PULL / math.max(WARP_PULL, lack:length())))
end

---@param world unmoor.World
---@param hand unmoor.Entity
---@param known game.Deck
---@param heading number
---@param pace number
---@param within number?
local function steer(world, hand, known, heading, pace, within)
  local ship, notes, now = known.ship, known.notes, world:tick()
  local ahead = V((ship:velocity())):dot(bearings.direction(ship:heading()))
  local under_sail = not known.has_engines and not ship.data.course.is_warped
  local outlook = lookout.choose(world, known, heading, {under_sail = under_sail, within = within,
                                                         alongside = world:group(ship.data.course.board or 0)})
  if ship.data.course.is_warped and outlook.clear >= WARP_OUTLOOK then warp(ship, outlook.heading) end
  local turn, to_wanted = bearings.turn(ship:heading(), outlook.heading), bearings.turn(ship:heading(), heading)
  if known.length <= LONGEST_BOAT and math.abs(ahead) < 1.5 and math.abs(to_wanted) > (notes.pivots and 15 or 70) and
     (notes.pivots or outlook.clear < 24 or now > (notes.pivoted_at or -600) + 600) and not is_stuck(world, known) then
    notes.pivots, notes.pivoted_at = true, now
    hand:steer{steer = to_wanted > 0 and 1 or -1}
    return
  end
  notes.pivots = nil
  -- With no room to come round under way, it stops and turns on the spot.
  local wanted_turn = math.abs(to_wanted)
  local circle = 2 * ahead / lookout.turn_rate(known) * math.sin(math.rad(math.min(90, wanted_turn)))
  local is_forced_off = math.abs(bearings.turn(heading, outlook.heading)) > 50
    and now > (notes.stopped_at or -600) + 600
  if wanted_turn > 50 and ahead > 2.2 and (is_forced_off or within and circle > within + 10) then
    notes.stopped_at, notes.is_stopping = now, true
  elseif outlook.clear < 2 + 2.5 * ahead and ahead > 1 then
    notes.is_stopping = true
  elseif outlook.clear < 8 and now > (notes.backed_at or -400) + 400 or is_stuck(world, known) then
    local is_same_place = notes.backed_from and bearings.distance(notes.backed_from, ship:center()) < 2 * known.length
    notes.backings, notes.backed_from = is_same_place and notes.backings + 1 or 1, ship:center()
    notes.backing = {from = ship:center(), heading = ship:heading(), gone = 0, at = now}
  end
  local is_tight = now < (notes.stopped_at or -600) + 400 or now < (notes.backed_at or -600) + 600
  if is_tight and math.abs(turn) > 40 and ahead > 1 then pace = 0 end
  -- The helm answers late, so it is asked for more than the turn that is left.
  local way = bearings.direction(ship:heading() + math.max(-120, math.min(120, 1.6 * turn)))
  hand:steer_to(way * 1000 + ship:center(), {pace = math.max(0.05, math.min(pace, 0.2 + outlook.clear / 40))})
end

---One thought of whoever has the wheel. An unmanned helm takes the way off, which is also how it stops in a hurry.
---@param world unmoor.World
---@param hand unmoor.Entity
---@param known game.Deck
---@return boolean is_busy False if there is nothing to steer for.
function helmsman.think(world, hand, known)
  local ship, notes = known.ship, known.notes
  local course = known.helm and ship.data.course
  local heading, pace, within
  if course then heading, pace, within = wish(world, known, course) end
  notes.is_stopping = notes.is_stopping and bearings.distance({0, 0, 0}, (ship:velocity())) > 0.7
  if not heading or notes.is_stopping then
    helmsman.leave_wheel(hand)
    notes.headway, notes.backing = nil, nil
  elseif not take_wheel(world, hand, known) then
    notes.headway = nil
  elseif ship:to_world(known.keel)[2] >= 3 then
    fly(world, hand, known, heading, pace)
  elseif notes.backing then
    back_off(world, hand, known)
  else
    steer(world, hand, known, heading, pace, within)
  end
  return course ~= nil
end

return helmsman
