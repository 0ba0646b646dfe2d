-- Finds where a person can get on foot, by rules of its own: a step or a jump of one block, a drop of three, ladders,
-- doors and swimming.
local paths = {}

local THIN = {"air", "door", "torch", "banner", "grass$", "fern", "carpet", "rail", "cobweb", "^snow$", "kelp", "wheat",
              "poppy", "daisy", "allium", "cornflower", "dandelion", "bush", "pad", "mushroom"}
local kinds = setmetatable({ladder = "climb", rope = "climb", vine = "climb"}, {__index = function(known, block)
  known[block] = (block:find("_fence$") or block:find("_wall$")) and "tall" or "solid"
  for _, pattern in ipairs(THIN) do
    if block:find(pattern) and not block:find("stairs") then known[block] = "open" end
  end
  return known[block]
end})

-- Returns a function that says whether a block is within arm's reach of someone who set out from `start`, and stayed
-- within `radius` of `middle` along x and z.
function paths.from(world, start, middle, radius)
  local function key(x, y, z) return ((x - middle[1]) * 256 + (z - middle[3])) * 2048 + y end
  local cells, reached, queue = {}, {}, {}
  local function kind(x, y, z)
    local at = key(x, y, z)
    if not cells[at] then
      cells[at] = kinds[world:get{x, y, z}]
      if cells[at] == "open" and y == -1 and world:fluid{x, y, z} then cells[at] = "climb" end
    end
    return cells[at]
  end
  local function is_free(x, y, z) return kind(x, y, z) == "open" or kind(x, y, z) == "climb" end
  local function enter(x, y, z)
    if math.abs(x - middle[1]) > radius or math.abs(z - middle[3]) > radius then return end
    if not is_free(x, y, z) or not is_free(x, y + 1, z) or kind(x, y - 1, z) == "tall" then return end
    for feet = y, y - 3, -1 do
      if kind(x, feet, z) == "climb" or kind(x, feet - 1, z) ~= "open" then
        if not reached[key(x, feet, z)] then reached[key(x, feet, z)], queue[#queue + 1] = true, {x, feet, z} end
        return
      end
    end
  end
  enter(table.unpack(start))
  for _, at in ipairs(queue) do
    local x, y, z = table.unpack(at)
    for _, step in ipairs{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} do
      enter(x + step[1], y, z + step[2])
      if is_free(x, y + 2, z) then enter(x + step[1], y + 1, z + step[2]) end
    end
    if kind(x, y, z) == "climb" and y ~= -1 or world:get{x, y, z} == "ladder" then enter(x, y + 1, z) end
    if y ~= -1 or not world:fluid{x, y, z} then enter(x, y - 1, z) end
  end
  return function(cell)
    for _, side in ipairs{{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}} do
      for down = 0, 1 do
        if reached[key(cell[1] + side[1], cell[2] - down, cell[3] + side[2])] then return true end
      end
    end
    return false
  end
end

return paths
