-- A ship's blocks as a list, for a wreck to be made of. Its bow is to the north, and its keel at y = 0.

---@class game.HullShape
---@field bow integer Blocks from z = 0 to the stem.
---@field stern integer And to the transom.
---@field half integer Blocks from the keel to each side.
---@field deck integer The y of the deck.
---@field skin string
---@field wale string The strake along the deck's edge.
---@field rail string

---@class game.WreckHull
---@field shape game.HullShape
---@field random fun(low: integer, high: integer): integer
---@field blocks table<integer, [unmoor.Vector, string]>
---@field holes unmoor.Vector[] Cells that are broken out once it has been trimmed.
---@field hatches unmoor.Vector[] Trapdoors that are opened then.
---@field stores [unmoor.Vector, string][] Containers, and their loot.
---@field helm unmoor.Vector
---@field pumps unmoor.Vector[]
---@field strongbox unmoor.Vector
local Hull = {}
Hull.__index = Hull

---@param x integer
---@param y integer
---@param z integer
---@return integer
local function key_of(x, y, z)
  return (y * 128 + z) * 128 + x
end

---@param x integer
---@param y integer
---@param z integer
---@param block? string Nil for none.
---@return unmoor.Vector cell
function Hull:set(x, y, z, block)
  self.blocks[key_of(x, y, z)] = block and {{x, y, z}, block}
  return {x, y, z}
end

---@param x0 integer
---@param y0 integer
---@param z0 integer
---@param x1 integer
---@param y1 integer
---@param z1 integer
---@param block? string Nil for none.
function Hull:fill(x0, y0, z0, x1, y1, z1, block)
  for x = x0, x1 do for y = y0, y1 do for z = z0, z1 do self:set(x, y, z, block) end end end
end

---@param y integer
---@param z integer
---@return integer half The blocks from the keel to each side there, or -1 outside the hull.
function Hull:width(y, z)
  local shape = self.shape
  local fore, aft = -z / (shape.bow + 0.5 - (shape.deck - y) * 0.7), z / (shape.stern + (y > 0 and 0.5 or -0.5))
  if y < 0 or y > shape.deck or fore > 1 or aft > 1 then return -1 end
  local plan = (1 - math.max(0, fore) ^ 2.6) * (1 - 0.3 * math.max(0, aft) ^ 3)
  return math.max(0, math.floor(shape.half * plan + 0.5) - (y == 0 and 1 or 0))
end

---Draws the rail, with the gaps that the sea has made in it.
---@param hull game.WreckHull
local function draw_rail(hull)
  local shape, posts = hull.shape, {}
  for z = -shape.bow, shape.stern do
    local half = hull:width(shape.deck, z)
    local inner = math.min(half, hull:width(shape.deck, z - 1), hull:width(shape.deck, z + 1))
    for x = -half, half do
      if math.abs(x) >= inner and math.abs(z) > 1 and hull.random(1, 9) > 1 then posts[key_of(x, 0, z)] = {x, z} end
    end
  end
  for key, post in pairs(posts) do
    hull:set(post[1], shape.deck + 1, post[2], ("%s[north=%s,east=%s,south=%s,west=%s]"):format(
      shape.rail, posts[key - 128] ~= nil, posts[key + 1] ~= nil, posts[key + 128] ~= nil, posts[key - 1] ~= nil))
  end
end

---A closed hull with its deck, rail and rudder.
---@param shape game.HullShape
---@param random fun(low: integer, high: integer): integer
---@return game.WreckHull
function Hull.new(shape, random)
  local hull = setmetatable({shape = shape, random = random, blocks = {}, holes = {}, hatches = {}, stores = {}}, Hull)
  for y = 0, shape.deck do
    for z = -shape.bow, shape.stern do
      local half = hull:width(y, z)
      local inner = math.min(half - 1, hull:width(y - 1, z), hull:width(y, z - 1), hull:width(y, z + 1))
      for x = -half, half do
        if math.abs(x) > inner then
          hull:set(x, y, z, y == shape.deck and shape.wale or shape.skin)
        elseif y == shape.deck then
          hull:set(x, y, z, "sodden_deck")
        end
      end
    end
  end
  draw_rail(hull)
  hull:set(0, 1, shape.stern + 1, "rudder[facing=south]")
  -- Once she floats, her side is too high for a swimmer.
  hull:fill(-shape.half - 1, 1, 0, -shape.half - 1, shape.deck, 0, "ladder[facing=west]")
  -- Without bilge keels she slides to leeward, on to the shore that she was wrecked by.
  for z = -shape.bow, shape.stern do
    local x = hull:width(1, z)
    if x > hull:width(0, z) and x >= shape.half - 1 then
      for side = -1, 1, 2 do hull:set(side * x, 0, z, "keel_board[facing=east]") end
    end
  end
  return hull
end

---Breaks a hole in the starboard side, which lies uppermost, just under the deck.
---@param z integer
---@param length integer
function Hull:breach(z, length)
  local y = self.shape.deck - 1
  for along = z, z + length - 1 do table.insert(self.holes, {self:width(y, along), y, along}) end
end

---A hatch, and a ladder down to the floor of the hold. The ladder hangs on a post or mast that stands south of it.
---@param z integer
---@param width? integer Trapdoors side by side, from x = 0 to starboard. Default: 1.
function Hull:hatch(z, width)
  local deck = self.shape.deck
  self:fill(0, 1, z, 0, deck - 1, z, "ladder[facing=north]")
  self:fill(0, 1, z + 1, 0, deck - 1, z + 1, "stripped_spruce_log")
  for x = 0, (width or 1) - 1 do
    table.insert(self.hatches, self:set(x, deck, z, "oak_trapdoor[facing=north,half=top]"))
  end
end

---A mast, with a yard and what is left of its sail.
---@param z integer
---@param height integer Over the deck.
---@param yard integer Blocks to each side, or 0 for a stump.
---@param drop integer Rows of sail.
---@param sail? string
function Hull:mast(z, height, yard, drop, sail)
  local top = self.shape.deck + height
  self:fill(0, self.shape.deck + 1, z, 0, top, z, "stripped_spruce_log")
  if yard == 0 then return end
  self:fill(-yard, top - 1, z - 1, yard, top - 1, z - 1, "spruce_fence[east=true,west=true]")
  for x = -yard, yard do
    self:fill(x, top - 1 - drop + self.random(0, 2), z - 1, x, top - 2, z - 1, (sail or "sail") .. "[facing=north]")
  end
  self:set(0, top + 1, z, "lantern")
end

---A house on deck, with a doorway forward and open windows, through which it drains.
---@param z0 integer
---@param z1 integer
---@param half integer
---@param wall string
function Hull:cabin(z0, z1, half, wall)
  local floor = self.shape.deck + 1
  self:fill(-half, floor, z0, half, floor + 1, z1, wall)
  self:fill(-half, floor + 2, z0, half, floor + 2, z1, "sodden_deck")
  self:fill(1 - half, floor, z0 + 1, half - 1, floor + 1, z1 - 1, nil)
  self:fill(0, floor, z0, 0, floor + 1, z0, nil)
  for z = z0 + 1, z1 - 1, 2 do self:fill(-half, floor + 1, z, half, floor + 1, z, nil) end
  self:set(0, floor + 1, z1, nil)
end

---@param x integer
---@param y integer
---@param z integer
---@param loot string
---@param block? string Default: a barrel.
---@return unmoor.Vector cell
function Hull:stow(x, y, z, loot, block)
  table.insert(self.stores, {{x, y, z}, loot})
  return self:set(x, y, z, block or "barrel")
end

---@return [unmoor.Vector, string][]
function Hull:cells()
  local cells = {}
  for _, cell in pairs(self.blocks) do cells[#cells + 1] = cell end
  return cells
end

return Hull
