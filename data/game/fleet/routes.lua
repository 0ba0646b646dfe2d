-- The lanes between ports. Each is searched for once, a little at a time, and saved in `world.data.lanes`.
local soundings = require "crews.soundings"

local vec = unmoor.vec
local routes = {}

---It runs from the port whose key sorts first.
---@class fleet.Lane
---@field points? unmoor.Vec[] Nil if there is no way by sea. Each y is the metres along the lane to that point.
---@field merchant? integer The id of the regular merchant that is on it.
---@field sails_at? integer The tick at which the next one may leave.
---@field back? boolean The next one leaves from its far end.

-- Metres of water under a lane.
local DEPTH = 5
-- Metres from a port's origin, at which its open water is looked for until the port has been generated.
local OFFINGS = {88, 112, 136}
-- Nodes that are tried in a tick, and that a straight leg may span.
local EFFORT, LONGEST_LEG = 25, 16

-- The keys of the lanes that are being searched for, in the world that was opened last.
---@type table<string, boolean>
local searching = {}
unmoor.on("world_opened", function() searching = {} end)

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
    coroutine.yield()
  end
end

---It yields after each tick's share of the work.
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
    coroutine.yield()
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
    coroutine.yield()
  end
  return points
end

---The lane between two ports. If it is not known yet, the search for it begins.
---@param world unmoor.World
---@param from game.Port
---@param to game.Port
---@return fleet.Lane? lane Nil until the search has ended, which takes a few seconds.
function routes.find(world, from, to)
  local key, back = routes.key(from, to)
  if routes.lane(world, key) or searching[key] then return routes.lane(world, key) end
  searching[key] = true
  local work, timer = coroutine.create(search), nil
  timer = world:every(1, function()
    local _, points = assert(coroutine.resume(work, world, back and to or from, back and from or to))
    if coroutine.status(work) ~= "dead" then return end
    assert(timer):cancel()
    world.data.lanes = world.data.lanes or {}
    world.data.lanes[key], searching[key] = {points = points}, nil
  end)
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
  return a[1] + east * share, a[3] + south * share, math.deg(math.atan(east, -south))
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
