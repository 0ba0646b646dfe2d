-- Finds a tree that a player can walk or swim to, since the nearest may stand on a cliff.
local work = require "common.work"

local V = unmoor.vec

local trees = {}

-- Blocks: the most that a step may go up and down, and the deepest water that counts as along the shore.
local CLIMB, DROP, DEEPEST = 1, 3, 6
local MOST_POINTS, POINTS_IN_A_TURN = 6000, 40
local WAYS = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
-- The points of a trail are 2 m apart. Its marker keeps up to so many ahead.
-- It is given up from so many metres off it.
local LEAD, STRAYED = 7, 24

---@class game.TrailPoint
---@field p unmoor.Vec
---@field from? game.TrailPoint

---@type string[]
local log_names = {}

---@return string[]
local function logs()
  for index, block in ipairs(log_names[1] and {} or unmoor.definitions("blocks", "#logs")) do
    log_names[index] = block.name
  end
  return log_names
end

---Two steps over the ground as it was generated. A ledge on a cliff is no way.
---@param world unmoor.World
---@param p unmoor.Vec
---@param way [integer, integer]
---@return unmoor.Vec? reached
local function stride(world, p, way)
  for _ = 1, 2 do
    local x, z = math.floor(p.x + way[1]), math.floor(p.z + way[2])
    local ground = world:surface(x, z)
    local rise = math.max(0, ground) - p.y
    if ground < -DEEPEST or rise > CLIMB or rise < -DROP then return end
    p = V(x, p.y + rise, z)
  end
  local x, z = math.floor(p.x), math.floor(p.z)
  local across = world:surface(x + way[2], z + way[1]) - world:surface(x - way[2], z - way[1])
  local is_ledge = p.y > DROP and math.abs(across) > DROP
  return not is_ledge and p or nil
end

---It loads the dry land that it crosses.
---@param world unmoor.World
---@param from unmoor.Vec A cell.
---@return unmoor.Vec[] trail From the trunk back to the start. It is empty if there is no tree.
local function search(world, from)
  local seen, columns, trail = {}, {}, {}
  ---@type game.TrailPoint[]
  local queue = {{p = V(from.x, math.max(0, (world:surface(from.x, from.z))), from.z)}}
  for index, point in ipairs(queue) do
    if index > MOST_POINTS then break end
    local p = point.p
    local column = p.y > 0 and p.x // 16 .. " " .. p.z // 16
    if index % POINTS_IN_A_TURN == 0 or column and not columns[column] then work.pause(0.5) end
    if column then
      columns[column] = true
      trail[1] = world:find_blocks(p + {0, 1, 0}, p + {1, 1, 1}, logs(), 1)[1]
    end
    if trail[1] then
      while point do trail[#trail + 1], point = point.p, point.from end
      break
    end
    for _, way in ipairs(WAYS) do
      local key = math.floor(p.x + 2 * way[1]) .. " " .. math.floor(p.z + 2 * way[2])
      local reached = not seen[key] and stride(world, p, way)
      if reached then seen[key], queue[#queue + 1] = true, {p = reached, from = point} end
    end
  end
  return trail
end

---A log of a tree that has come down nearby, and not into the sea.
---@param world unmoor.World
---@param here unmoor.Vec
---@return unmoor.Vector? position
function trees.fallen(world, here)
  for _, group in ipairs(world:find_groups(here, STRAYED)) do
    local a, b = group:bounds()
    local log = group:kind() == "tree" and group:find_blocks(a, b, logs(), 1)[1]
    local p = log and V(group:to_world(log + {0.5, 0.5, 0.5}))
    if p and world:surface(math.floor(p.x), math.floor(p.z)) >= -1 then return p end
  end
end

---@class game.Session
---@field trail? unmoor.Vec[] The way to their tree.

---The next point on the way. Another tree is looked for once that one is cut, or they have gone elsewhere.
---@param world unmoor.World
---@param session game.Session
---@return unmoor.Vec? cell Nil while it is being looked for, or if there is none.
---@return boolean? is_trunk
function trees.next_point(world, session)
  local here, trail = V(session.player:position()), session.trail
  if trail and not trail[1] then return end
  local nearest, least = nil, STRAYED
  for index, p in ipairs(trail or {}) do
    -- A bend of the trail overhead is near, but out of reach.
    local distance = here:distance(p) + 4 * math.max(0, p.y - math.max(0, here.y) - CLIMB)
    if distance < least then nearest, least = index, distance end
  end
  if trail and nearest and world:get(trail[1]) ~= "air" then
    local ahead = nearest
    while ahead > math.max(1, nearest - LEAD) and trail[ahead].y <= trail[nearest].y + CLIMB do ahead = ahead - 1 end
    return trail[ahead], ahead == 1
  end
  work.start(world, "tree for " .. session.player:name(), function() session.trail = search(world, here:floor()) end)
end

return trees
