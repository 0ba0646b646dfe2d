-- The lanes between ports. Each is searched for once, a little at a time, and saved in `world.data.lanes` for as
-- long as it is of use.
local bearings = require "common.bearings"
local soundings = require "crews.soundings"
local work = require "common.work"

local vec = unmoor.vec
local routes = {}

---It runs from the port whose key sorts first.
---@class fleet.Lane
---@field points? unmoor.Vec[] Nil if there is no way by sea. Each y is the metres along the lane to that point.
---@field merchant? integer The id of the regular merchant that is on it.
---@field sails_at? integer The tick at which the next one may leave.
---@field back? boolean The next one leaves from its far end.
---@field used integer The tick at which it was last asked for.

-- Metres of water under a lane.
local DEPTH = 5
-- Metres from a port's origin, at which its open water is looked for until the port has been generated.
local OFFINGS = {88, 112, 136}
-- Nodes that are tried in a turn, and that a straight leg may span; and the share of a tick's work that a turn is.
local EFFORT, LONGEST_LEG, TURN = 25, 16, 0.25
local MOST_SEARCHES = 4 -- at once, since each takes up to 2 MB
-- Beyond so many lanes, those that have not been asked for in so many ticks are forgotten.
local ALWAYS_KEPT, IDLE_TICKS = 64, 24000

---@param from game.Port
---@param to game.Port
---@return string key
---@return boolean back The voyage runs against the lane's direction.
function routes.key(from, to)
  if from.key < to.key then return from.key .. " to " .. to.key, false end
  return to.key .. " to " .. from.key, true
end

---@param world unmoor.World
---@param key string
---@return fleet.Lane? lane Nil until its search has ended.
function routes.lane(world, key) return world.data.lanes and world.data.lanes[key] end

---@param world unmoor.World
---@param port game.Port
---@return unmoor.Vec? roads
local function roads_of(world, port)
  local saved = world.data.ports and world.data.ports[port.key]
  if saved then return vec(saved.marks.roads[1]) * {1, 0, 1} end
  for _, reach in ipairs(OFFINGS) do
    local best, deepest = nil, 0
    for turn = 0, 15 do
      local p = vec(port.origin) * {1, 0, 1} + vec(reach, 0, 0):rotated({0, 1, 0}, turn * math.pi / 8)
      local ground = soundings.ground(world, p.x, p.z)
      if ground < deepest and soundings.is_open_water(world, p, 20, DEPTH) then best, deepest = p, ground end
    end
    if best then return best:floor() end
    work.pause(TURN)
  end
end

---@param world unmoor.World
---@param from game.Port
---@param to game.Port
---@return unmoor.Vec[]? points
local function search(world, from, to)
  local start, goal = roads_of(world, from), roads_of(world, to)
  if not start or not goal then return end
  local step = soundings.route(world, start, goal, DEPTH, 24)
  local nodes = step(EFFORT)
  while not nodes do
    work.pause(TURN)
    nodes = step(EFFORT)
  end
  if #nodes < 2 or nodes[#nodes]:distance(goal) > 48 then return end
  local points, at = {nodes[1]}, 1
  while at < #nodes do
    local reach = at + 1
    while reach < math.min(#nodes, at + LONGEST_LEG)
      and soundings.is_deep_between(world, nodes[at], nodes[reach + 1], DEPTH + 2) do
      reach = reach + 1
    end
    points[#points + 1] = nodes[reach] + {0, points[#points].y + nodes[reach]:distance(nodes[at]), 0}
    at = reach
    work.pause(TURN)
  end
  return points
end

---The lane between two ports. If it is not known yet, the search for it begins, or does at a later call.
---@param world unmoor.World
---@param from game.Port
---@param to game.Port
---@return fleet.Lane? lane Nil until the search has ended, which takes a few seconds.
function routes.find(world, from, to)
  local key, back = routes.key(from, to)
  local lane = routes.lane(world, key)
  if lane then
    lane.used = world:tick()
    return lane
  end
  if work.count("lane ") >= MOST_SEARCHES then return nil end
  work.start(world, "lane " .. key, function()
    local points = search(world, back and to or from, back and from or to)
    world.data.lanes = world.data.lanes or {}
    world.data.lanes[key] = {points = points, used = world:tick()}
  end)
  return nil
end

---Keeps the saved lanes few. One that is wanted again is searched for again.
---@param world unmoor.World
---@param sailed table<string, boolean> The keys of those that a merchant is on.
function routes.forget_idle(world, sailed)
  local lanes, now, idle, count = world.data.lanes or {}, world:tick(), {}, 0
  for key, lane in pairs(lanes) do
    count = count + 1
    if not sailed[key] and now > math.max(lane.used + IDLE_TICKS, lane.sails_at or 0) then idle[#idle + 1] = key end
  end
  table.sort(idle, function(a, b) return lanes[a].used < lanes[b].used end)
  for i = 1, math.min(#idle, count - ALWAYS_KEPT) do lanes[idle[i]] = nil end
end

---@param points unmoor.Vec[]
---@return number metres
function routes.length(points) return points[#points][2] end

---@param points unmoor.Vec[]
---@param along number Metres.
---@return number x
---@return number z
---@return number heading Of the lane there, in degrees clockwise from north.
function routes.place(points, along)
  local leg = 2
  while points[leg + 1] and points[leg][2] < along do leg = leg + 1 end
  local a, b = points[leg - 1], points[leg]
  local share, east, south = math.max(0, math.min(1, (along - a[2]) / (b[2] - a[2]))), b[1] - a[1], b[3] - a[3]
  return a[1] + east * share, a[3] + south * share, bearings.between(a, b)
end

---@param points unmoor.Vec[]
---@param p unmoor.Vector
---@return number metres Along the lane, to its point that is nearest.
function routes.project(points, p)
  local best, least = 0, math.huge
  for leg = 2, #points do
    local a, b = points[leg - 1], points[leg]
    local way, off = (vec(b) - a) * {1, 0, 1}, (vec(p) - a) * {1, 0, 1}
    local share = math.max(0, math.min(1, off:dot(way) / way:dot(way)))
    local gap = off:distance(way * share)
    if gap < least then best, least = a[2] + share * (b[2] - a[2]), gap end
  end
  return best
end

return routes
