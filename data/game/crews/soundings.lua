-- The depth of the sea as it is generated, and routes through it. None of it loads terrain.
local soundings = {}

local CELL = 4 -- metres between soundings
local LEG = 20 -- metres between the nodes of a route
local MOST_KEPT = 30000
local MOST_NODES = 8000
-- A search takes up to 2 MB, so only so many run at once. One that has not been called for so many ticks is given up.
local MOST_SEARCHES, FORGOTTEN_AFTER = 4, 100
local NEIGHBOURS = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}

---@type table<integer, integer>
local heights = {}
local kept = 0
---@type unmoor.World?
local sounded
---@type table<string, boolean> By biome.
local is_frozen = {}

---@param x number
---@param z number
---@return integer key Of the square of 4 m that holds the place.
function soundings.key(x, z) return math.floor(x / CELL) * 0x4000000 + math.floor(z / CELL) end

---@param world unmoor.World
---@param x number
---@param z number
---@return integer y Of the first cell over the ground. A sea that freezes counts as 1 m deep, so that ships keep out.
function soundings.ground(world, x, z)
  if kept > MOST_KEPT or sounded ~= world then heights, kept, sounded = {}, 0, world end
  local key = soundings.key(x, z)
  local height = heights[key]
  if not height then
    local biome
    height, biome = world:surface(math.floor(x / CELL) * CELL + CELL // 2, math.floor(z / CELL) * CELL + CELL // 2)
    if is_frozen[biome] == nil then is_frozen[biome] = (unmoor.definition("biomes", biome) or {}).ice ~= nil end
    if is_frozen[biome] then height = math.max(height, -1) end
    heights[key], kept = height, kept + 1
  end
  return height
end

---@param world unmoor.World
---@param a unmoor.Vector
---@param b unmoor.Vector
---@param depth number Metres.
---@return boolean is_deep All along the line, as sounded every 8 m.
function soundings.is_deep_between(world, a, b, depth)
  local x, z = b[1] - a[1], b[3] - a[3]
  local steps = math.max(1, math.ceil(math.sqrt(x * x + z * z) / 8))
  for step = 1, steps do
    if soundings.ground(world, a[1] + x * step / steps, a[3] + z * step / steps) > -depth then return false end
  end
  return true
end

---@param world unmoor.World
---@param p unmoor.Vector
---@param radius number
---@param depth number
---@return boolean is_open The place is that deep, and so are two rings of eight soundings round it.
function soundings.is_open_water(world, p, radius, depth)
  for index = 0, 16 do
    local out, angle = radius * math.ceil(index / 8) / 2, index * math.pi / 4
    if soundings.ground(world, p[1] + out * math.sin(angle), p[3] + out * math.cos(angle)) > -depth then
      return false
    end
  end
  return true
end

---@class game.RouteNode
---@field x integer In legs.
---@field z integer
---@field cost number
---@field estimate number
---@field before? game.RouteNode

---@param heap game.RouteNode[]
---@param node game.RouteNode
local function push(heap, node)
  local at = #heap + 1
  while at > 1 and heap[at // 2].estimate > node.estimate do heap[at], at = heap[at // 2], at // 2 end
  heap[at] = node
end

---@param heap game.RouteNode[]
---@return game.RouteNode
local function pop(heap)
  local first, last, at = heap[1], table.remove(heap), 1
  while heap[2 * at] do
    local child = heap[2 * at + 1] and heap[2 * at + 1].estimate < heap[2 * at].estimate and 2 * at + 1 or 2 * at
    if heap[child].estimate >= last.estimate then break end
    heap[at], at = heap[child], child
  end
  if heap[1] then heap[at] = last end
  return first
end

---@param world unmoor.World
---@param from unmoor.Vector
---@param to unmoor.Vector
---@param depth number
---@param range number
---@return fun(effort: integer): unmoor.Vec[]? search
local function begin_search(world, from, to, depth, range)
  local start = {x = math.floor(from[1] / LEG + 0.5), z = math.floor(from[3] / LEG + 0.5), cost = 0, estimate = 0}
  local heap, seen, tried = {start}, {[start.x * 0x4000000 + start.z] = true}, 0
  local nearest, least = start, math.huge
  ---@param node game.RouteNode
  local function expand(node)
    for _, step in ipairs(NEIGHBOURS) do
      local x, z = node.x + step[1], node.z + step[2]
      local key = x * 0x4000000 + z
      if not seen[key] then
        local ground = soundings.ground(world, x * LEG, z * LEG)
        -- The first two legs may cross shallows, since a berth may have been dredged.
        local is_start = math.abs(x - start.x) <= 2 and math.abs(z - start.z) <= 2 and ground < 0
        if is_start or ground <= -depth
          and soundings.ground(world, (x + node.x) * LEG / 2, (z + node.z) * LEG / 2) <= -depth then
          seen[key] = true
          local cost = node.cost + math.sqrt(step[1] ^ 2 + step[2] ^ 2) * (1 + 0.5 * math.max(0, ground + depth + 3))
          local left = math.sqrt((x - to[1] / LEG) ^ 2 + (z - to[3] / LEG) ^ 2)
          push(heap, {x = x, z = z, cost = cost, estimate = cost + 1.6 * left, before = node})
        end
      end
    end
  end
  return function(effort)
    for _ = 1, effort do
      if not heap[1] or least < math.max(1.5, range / LEG) or tried == MOST_NODES then
        local back, waypoints = {}, {}
        local node = nearest ---@type game.RouteNode?
        while node do back[#back + 1], node = unmoor.vec(node.x * LEG, 0, node.z * LEG), node.before end
        for index = #back, 1, -1 do waypoints[#waypoints + 1] = back[index] end
        return waypoints
      end
      local node = pop(heap)
      local left = math.sqrt((node.x - to[1] / LEG) ^ 2 + (node.z - to[3] / LEG) ^ 2)
      if left < least then nearest, least = node, left end
      tried = tried + 1
      expand(node)
    end
    return nil
  end
end

---@type {search: (fun(effort: integer): unmoor.Vec[]?)?, tick: integer}[]
local turns = {}
unmoor.on("world_opened", function() turns = {} end)

---An A* search, which is spread over calls so that no tick is held up. It waits its turn while others run.
---@param world unmoor.World
---@param from unmoor.Vector
---@param to unmoor.Vector
---@param depth number Metres of water that the ship needs.
---@param range number Metres from `to` at which the route may end.
---@return fun(effort: integer): unmoor.Vec[]? search Tries so many more nodes. Once it is done it gives the waypoints,
---of which the last is as near to `to` as there is water.
function soundings.route(world, from, to, depth, range)
  local turn, waypoints = {tick = 0}, nil
  return function(effort)
    if waypoints then return waypoints end
    turn.tick = world:tick()
    for index = #turns, 1, -1 do
      if not turns[index].search or turn.tick - turns[index].tick > FORGOTTEN_AFTER then
        table.remove(turns, index).search = nil
      end
    end
    if not turn.search then
      if #turns == MOST_SEARCHES then return nil end
      turn.search = begin_search(world, from, to, depth, range)
      table.insert(turns, turn)
    end
    waypoints = turn.search(effort)
    if waypoints then turn.search = nil end
    return waypoints
  end
end

return soundings
