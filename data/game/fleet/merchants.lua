-- Merchants that sail between ports. Far from players, one is only a record in `world.data.merchants`, and its place
-- follows from the time. Near a player it is a real ship.
local bearings = require "common.bearings"
local crew = require "crews.crew"
local helmsman = require "crews.helmsman"
local lost_merchants = require "fleet.lost_merchants"
local merchantman = require "fleet.merchantman"
local news = require "common.news"
local piracy = require "fleet.piracy"
local ports = require "common.ports"
local routes = require "fleet.routes"
local work = require "common.work"

local vec = unmoor.vec
local merchants = {}

---@class fleet.Voyage
---@field lane string
---@field back? boolean It runs against the lane's direction.
---@field seed? integer Chosen as it is added.
---@field left? number The tick at which it would have left, had it always made `merchants.SPEED`.
---@field ports? [game.Port, game.Port] Only until its lane is known.
---@field ship? integer Its group, while it is real.
---@field kept_until? integer The tick until which it stays real, or does not try to become so.
---@field arrived? integer The tick since which it has waited in the roads, as a real ship, to go unseen.
---@field manifest? fleet.Manifest

---m/s, while it is far.
merchants.SPEED = 3.5
-- Metres from the nearest player, within which it becomes real, and beyond which it stops being so.
local REAL_WITHIN, FAR_BEYOND = 150, 210
-- Ticks for which it stays real with nobody near; and with somebody aboard when last seen, who may have left the game.
local GRACE, PASSENGER_GRACE = 200, 24000
-- Ticks until a lane has another regular merchant, after one has arrived or has been lost.
local TURNAROUND, MOURNING = 1200, 48000
-- So many ticks after it has arrived, it goes as soon as nobody is within so many metres. A busy port always sees it.
local LONGEST_WAIT, ALONGSIDE = 2400, 30
local ROADS = 40 -- metres from the end of its lane at which it has arrived
-- With so many real ones within FAR_BEYOND of it, a regular merchant sails on unseen for so many ticks.
local MOST_IN_SIGHT, UNSEEN_TICKS = 2, 2400
local LONGEST_LANE = 2600 -- metres between two ports, in a straight line
local PORTS_SERVED, DISTRICT = 5, 512 -- the ports nearest to the middle of each square with a player on its water

---@param world unmoor.World
---@return table<integer, fleet.Voyage>
local function voyages(world) return world.data.merchants and world.data.merchants.voyages or {} end

---@param world unmoor.World
---@param voyage fleet.Voyage
---@return integer id
local function add(world, voyage)
  world.data.merchants = world.data.merchants or {count = 0, voyages = {}}
  local all = world.data.merchants
  all.count = all.count + 1
  voyage.seed = ports.hash(world, {all.count, 0, 0}, "merchant") % 1000000
  all.voyages[all.count] = voyage
  return all.count
end

---Where it would be if it were far.
---@param voyage fleet.Voyage
---@param points unmoor.Vec[]
---@param tick number
---@return number x
---@return number z
---@return number heading
---@return number left Metres to go.
local function reckon(voyage, points, tick)
  local length = routes.length(points)
  local run = math.min(length, (tick - voyage.left) * merchants.SPEED / 20)
  local x, z, heading = routes.place(points, voyage.back and length - run or run)
  return x, z, voyage.back and heading + 180 or heading, length - run
end

---Whether a ship can sail from one port to the other. The first call begins a search, which takes a few seconds.
---@param world unmoor.World
---@param from game.Port
---@param to game.Port
---@return number|false|nil metres Nil until the search has ended, and false if there is no way.
function merchants.distance(world, from, to)
  local lane = routes.find(world, from, to)
  return lane and (lane.points and routes.length(lane.points) or false)
end

---Sends a merchant from one port to another, whatever the rule `mob_spawning` says. It ends with
---the news `merchant_arrived {id}` or `merchant_lost {id, how, ship}`.
---`how` is "sunk", "taken" or "no_route".
---@param world unmoor.World
---@param from game.Port
---@param to game.Port
---@return integer id
function merchants.sail(world, from, to)
  local key, back = routes.key(from, to)
  local lane = routes.find(world, from, to)
  if lane and lane.points then return add(world, {lane = key, back = back or nil, left = world:tick()}) end
  return add(world, {lane = key, back = back or nil,
                     ports = {{key = from.key, name = from.name, origin = from.origin},
                              {key = to.key, name = to.name, origin = to.origin}}})
end

---Makes a merchant real at a place, bound along the nearest known lane for the end that lies more nearly ahead.
---@param world unmoor.World
---@param p unmoor.Vec In open water.
---@param heading number
---@param pace number Her throttle, for as long as she stays real.
---@return unmoor.Group? ship Nil if no lane is near, or there is no room.
function merchants.appear(world, p, heading, pace)
  local key, points, least = nil, nil, LONGEST_LANE
  for each, lane in next, world.data.lanes or {} do
    if lane.points then
      local x, z = routes.place(lane.points, routes.project(lane.points, p))
      local gap = bearings.distance(p, {x, 0, z})
      if gap < least then key, points, least = each, lane.points, gap end
    end
  end
  if not key or not points then return nil end
  local to_first, to_last = bearings.between(p, points[1]), bearings.between(p, points[#points])
  local back = math.abs(bearings.turn(heading, to_first)) < math.abs(bearings.turn(heading, to_last))
  local id = add(world, {lane = key, back = back or nil, left = world:tick(), kept_until = world:tick() + GRACE})
  local ship = merchantman.launch(world, id, voyages(world)[id], p, back and to_first or to_last, merchants.SPEED)
  if ship then
    helmsman.sail_to(world, ship, vec(points[back and 1 or #points]) * {1, 0, 1}, {pace = pace})
  else
    voyages(world)[id] = nil
  end
  return ship
end

---@param world unmoor.World
---@param id integer
---@return unmoor.Vec? position Nil once it has arrived or is lost. Until its lane is known, it is at its port.
---@return unmoor.Group? ship While it is real.
function merchants.position(world, id)
  local voyage = voyages(world)[id]
  if not voyage or voyage.arrived then return end
  if voyage.ports then return vec(voyage.ports[1].origin) end
  local ship = voyage.ship and world:group(voyage.ship)
  if ship then return vec(ship:center()), ship end
  local x, z = reckon(voyage, routes.lane(world, voyage.lane).points, world:tick())
  return vec(x, 0, z)
end

---Forgets a voyage, and tells of its end unless that has been told.
---@param world unmoor.World
---@param id integer
---@param how? "sunk"|"taken"|"no_route" Nil if it has arrived.
---@param ship? unmoor.Group What is left of it, which stays in the world for a while.
local function finish(world, id, how, ship)
  local voyage = voyages(world)[id]
  local lane = routes.lane(world, voyage.lane)
  voyages(world)[id] = nil
  if lane and lane.merchant == id then
    lane.merchant, lane.back, lane.sails_at = nil, not voyage.back, world:tick() + (how and MOURNING or TURNAROUND)
  end
  if how then piracy.answer_for_loss(world, voyage, ship) end
  if ship then
    crew.dismiss(world, ship)
    ship.data.merchant = nil
    lost_merchants.add(world, ship)
  end
  if not voyage.arrived then
    news.tell(world, how and "merchant_lost" or "merchant_arrived", {id = id, how = how, ship = ship})
  end
end

---@param places unmoor.Vector[]
---@param x number
---@param z number
---@param radius number
---@return boolean
local function is_watched(places, x, z, radius)
  for i = 1, #places do
    if (places[i][1] - x) ^ 2 + (places[i][3] - z) ^ 2 < radius * radius then return true end
  end
  return false
end

---@param world unmoor.World
---@param id integer
---@param points unmoor.Vec[]
---@param places unmoor.Vector[] Of the players.
---@return nil
local function attend_real(world, id, points, places)
  local voyage, now = voyages(world)[id], world:tick()
  local ship = world:group(voyage.ship)
  if not ship then return finish(world, id, "sunk") end
  local at = ship:center()
  local has_waited = voyage.arrived and now > voyage.arrived + LONGEST_WAIT
  local is_seen = is_watched(places, at[1], at[3], has_waited and ALONGSIDE or FAR_BEYOND)
  if not is_seen and now < voyage.kept_until then
    if helmsman.course(ship) then helmsman.set_course(ship, nil) end
    return
  end
  local fate = merchantman.fate(world, ship)
  if fate then return finish(world, id, fate, ship) end
  if not is_seen then
    local along = routes.project(points, at)
    if not merchantman.put_away(world, voyage, ship) then return finish(world, id, "sunk", ship) end
    voyage.left = now - (voyage.back and routes.length(points) - along or along) / merchants.SPEED * 20
    if voyage.arrived then finish(world, id) end
    return
  end
  -- Her crew gives her up to no claim.
  if ship:owner() then ship:set_owner(nil) end
  piracy.watch_goods(world, voyage, ship)
  local has_passenger = false
  for _, player in ipairs(world:find_players(at, 20)) do
    has_passenger = has_passenger or player:standing_on() == ship
  end
  voyage.kept_until = now + (has_passenger and PASSENGER_GRACE or GRACE)
  local goal = vec(points[voyage.back and 1 or #points]) * {1, 0, 1}
  if voyage.arrived then return end
  if goal:distance{at[1], 0, at[3]} < ROADS then
    voyage.arrived = now
    helmsman.set_course(ship, nil)
    news.tell(world, "merchant_arrived", {id = id, ship = ship})
  elseif not helmsman.course(ship) then
    helmsman.sail_to(world, ship, goal)
  end
end

---@param world unmoor.World
---@param id integer
---@param voyage fleet.Voyage
---@return nil
local function await_lane(world, id, voyage)
  local lane = routes.find(world, voyage.ports[1], voyage.ports[2])
  if not lane then return end
  if not lane.points then return finish(world, id, "no_route") end
  voyage.ports, voyage.left = nil, world:tick()
end

---@param world unmoor.World
---@param x number
---@param z number
---@return boolean
local function is_crowded(world, x, z)
  local count = 0
  for _, voyage in next, voyages(world) do
    local ship = voyage.ship and world:group(voyage.ship)
    if ship and is_watched({ship:center()}, x, z, FAR_BEYOND) then count = count + 1 end
  end
  return count >= MOST_IN_SIGHT
end

---Moves every voyage on. It makes at most one ship real.
---@param world unmoor.World
---@param places unmoor.Vector[] Of the players.
local function attend(world, places)
  local now, lanes, spawns = world:tick(), world.data.lanes, world:rule("mob_spawning")
  local due, may_launch = {}, true
  for id, voyage in pairs(voyages(world)) do
    if voyage.ports or voyage.ship then
      due[#due + 1] = id
    else
      local lane = lanes[voyage.lane]
      local x, z, heading, left = reckon(voyage, lane.points, now)
      if left <= 0 then
        due[#due + 1] = id
      elseif may_launch and is_watched(places, x, z, REAL_WITHIN) and (spawns or lane.merchant ~= id)
        and now >= (voyage.kept_until or 0) and not is_watched(places, x, z, 18)
        and not world:find_groups({x, 0, z}, 20)[1] then
        if lane.merchant == id and is_crowded(world, x, z) then
          voyage.kept_until = now + UNSEEN_TICKS
        else
          may_launch, voyage.kept_until = false, now + GRACE
          merchantman.launch(world, id, voyage, {x, 0, z}, heading, merchants.SPEED)
        end
      end
    end
  end
  -- These tell news, whose listeners may send other merchants.
  for _, id in ipairs(due) do
    local voyage = voyages(world)[id]
    if voyage.ports then
      await_lane(world, id, voyage)
    elseif voyage.ship then
      attend_real(world, id, lanes[voyage.lane].points, places)
    else
      finish(world, id)
    end
  end
end

---Puts a regular merchant on a lane that is due for one, out of sight. The first on a lane is already under way.
---@param world unmoor.World
---@param from game.Port
---@param to game.Port
---@param places unmoor.Vector[] Of the players.
---@return boolean is_known False while the lane is being searched for.
local function serve(world, from, to, places)
  local lane, now = routes.find(world, from, to), world:tick()
  if not lane or not lane.points or lane.merchant or now < (lane.sails_at or 0) then return lane ~= nil end
  local head_start = lane.sails_at and 0 or ports.hash(world, vec(from.origin) + to.origin, "head start") % 80 / 100
  for _, start in ipairs{{lane.back, head_start}, {not lane.back, head_start}, {lane.back, 0}, {not lane.back, 0}} do
    local voyage = {lane = routes.key(from, to), back = start[1] or nil,
                    left = now - start[2] * routes.length(lane.points) / merchants.SPEED * 20}
    local x, z = reckon(voyage, lane.points, now)
    if not is_watched(places, x, z, FAR_BEYOND) then
      lane.merchant = add(world, voyage)
      break
    end
  end
  return true
end

---Serves the lanes between the ports near a player. It searches for one lane at a time.
---@param world unmoor.World
---@param near game.Port[]
---@param places unmoor.Vector[] Of the players.
local function dispatch(world, near, places)
  for i, from in ipairs(near) do
    for j = i + 1, #near do
      local is_neighbour = vec(from.origin):distance(near[j].origin) <= LONGEST_LANE
      if is_neighbour and not serve(world, from, near[j], places) then return end
    end
  end
end

unmoor.on("world_opened", function(world)
  local seconds, has_ports = 0, ports.exist(world)
  world:every(1200, function()
    local sailed = {}
    for _, voyage in next, voyages(world) do sailed[voyage.lane] = true end
    routes.forget_idle(world, sailed)
  end)
  world:every(20, function()
    seconds = seconds + 1
    local dispatches = has_ports and seconds % 3 == 0 and world:rule("mob_spawning")
    if not dispatches and not world.data.merchants then return end
    local places = {}
    for i, player in ipairs(world:players()) do places[i] = player:position() end
    attend(world, places)
    if not dispatches or #places == 0 then return end
    local here = vec(places[seconds // 3 % #places + 1]):floor()
    if world:surface(here.x, here.z) >= 0 then return end
    local district = here // DISTRICT
    local middle = (district + {0.5, 0, 0.5}) * {DISTRICT, 0, DISTRICT}
    local near = work.result(world, "ports at " .. middle.x .. " " .. middle.z,
                             function() return ports.near(world, middle, PORTS_SERVED, LONGEST_LANE) end)
    dispatch(world, near or {}, places)
  end)
end)

return merchants
