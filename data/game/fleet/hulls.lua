-- Planks a hull over a mould, and ballasts it with stone so that it floats level at its blocks' true weight.
local Sketch = require "fleet.sketch"

local hulls = {}

---@class fleet.Mould
---@field length integer
---@field half integer Blocks to each side of the middle one.
---@field deck integer The y of the deck's blocks.
---@field bow integer[] The half breadths of the deck from the stem aft, until they reach `half`.
---@field stern integer[] The same, from the stern forward.
---@field run integer[] The same for the layers under water, which are finer.
---@field waterline number

---Names of woods, but for the last three.
---@class fleet.Livery
---@field hull string
---@field strake string
---@field deck string
---@field rail string
---@field sail string
---@field stripe string The sail block of its stripes.
---@field flag string A block.

local BALLAST = "cobblestone"
-- The m³ of the collision boxes of a shape. Those that are left out are near enough to half a block.
local VOLUMES = {cube = 1, pillar = 1, directed = 1, funnel = 1, engine = 1, stairs = 0.75, cannon = 0.71, chest = 0.67,
                 fence = 0.34, spar = 0.25, rudder = 0.25, keel = 0.19, sail = 0.125, pane = 0.125,
                 lantern = 0.08, line = 0.016, ladder = 0, flag = 0, ensign = 0}

---@type table<string, [number, number]>
local measures = {}

---@param block string
---@return number volume m³.
---@return number mass kg.
local function measure(block)
  if not measures[block] then
    local definition = assert(unmoor.definition("blocks", block:match("^[^[]+")), block)
    local volume = VOLUMES[definition.shape or "cube"] or 0.5
    measures[block] = {volume, volume * (definition.density or 1000)}
  end
  return measures[block][1], measures[block][2]
end

---@param mould fleet.Mould
---@param y integer
---@param z integer
---@return integer half Blocks to each side of the middle, or -1 outside the hull.
function hulls.half(mould, y, z)
  if y < 0 then return -1 end
  local below = math.max(0, mould.deck - y)
  local from_bow, from_stern = z - (below + 1) // 2, mould.length - 1 - z - (y == 0 and 1 or 0)
  if from_bow < 0 or from_stern < 0 then return -1 end
  local stern = y + 1 < mould.waterline and mould.run or mould.stern
  local half = math.min(mould.bow[from_bow + 1] or mould.half, stern[from_stern + 1] or mould.half)
  return y == 0 and math.max(0, half - 1) or half
end

---The least x of the outer skin in a row. With `closed`, the skin has no gaps at its corners.
---@param mould fleet.Mould
---@param y integer
---@param z integer
---@param closed? boolean
---@return integer
function hulls.skin(mould, y, z, closed)
  local narrowest = math.min(hulls.half(mould, y, z - 1), hulls.half(mould, y, z + 1))
  return math.max(0, math.min(hulls.half(mould, y, z), narrowest + (closed and 0 or 1)))
end

---@param sketch fleet.Sketch
---@param mould fleet.Mould
---@param livery fleet.Livery
function hulls.plank(sketch, mould, livery)
  for y = 0, mould.deck do
    local wood = y == mould.deck and livery.strake or livery.hull
    for z = 0, mould.length - 1 do
      local under, skin = hulls.half(mould, y - 1, z), hulls.skin(mould, y, z)
      for x = 0, hulls.half(mould, y, z) do
        if y > 0 and x > under and x >= skin then
          local inboard = x > 0 and under >= 0 and "west" or z < mould.length / 2 and "south" or "north"
          sketch:pair(x, y, z, ("%s_stairs[facing=%s,half=top]"):format(wood, inboard))
        elseif x >= skin or x > under then
          sketch:pair(x, y, z, wood .. "_planks")
        elseif y == mould.deck then
          sketch:pair(x, y, z, livery.deck .. "_slab[type=top]")
        end
      end
    end
  end
  sketch.layout.length, sketch.layout.beam, sketch.layout.waterline = mould.length, 2 * mould.half + 1, mould.waterline
end

---Runs a block round the edge of a deck, in the cells that are still free.
---@param sketch fleet.Sketch
---@param mould fleet.Mould
---@param y integer
---@param first integer The z at which it begins.
---@param last integer
---@param block string
function hulls.edge(sketch, mould, y, first, last, block)
  for z = first, last do
    for x = hulls.skin(mould, mould.deck, z, block:find("_fence") ~= nil), hulls.half(mould, mould.deck, z) do
      if not sketch:get(x, y, z) then sketch:pair(x, y, z, block) end
    end
  end
end

---Lays a floor within the edge of the deck.
---@param sketch fleet.Sketch
---@param mould fleet.Mould
---@param y integer
---@param first integer The z at which it begins.
---@param last integer
---@param block string
function hulls.floor(sketch, mould, y, first, last, block)
  for z = first, last do sketch:fill({0, y, z}, {hulls.skin(mould, mould.deck, z) - 1, y, z}, block) end
end

---Walls off the hold across a row.
---@param sketch fleet.Sketch
---@param mould fleet.Mould
---@param z integer
---@param block string
function hulls.bulkhead(sketch, mould, z, block)
  for y = 1, mould.deck - 1 do sketch:fill({0, y, z}, {hulls.skin(mould, y, z) - 1, y, z}, block) end
end

---@param sketch fleet.Sketch
---@param mould fleet.Mould
---@return number kg By which the water that it displaces at its waterline outweighs it.
---@return number moment The same, times z.
local function spare_lift(sketch, mould)
  local lift, moment = 0, 0
  for y = 0, math.floor(mould.waterline) do
    for z = 0, mould.length - 1 do
      for x = -hulls.half(mould, y, z), hulls.half(mould, y, z) do
        local block = sketch:get(x, y, z)
        local kg = 1000 * math.min(1, mould.waterline - y) * (block and block:find("half=top") and measure(block) or 1)
        lift, moment = lift + kg, moment + kg * z
      end
    end
  end
  for key, block in pairs(sketch.blocks) do
    local _, kg = measure(block)
    local _, _, z = Sketch.cell_of(key)
    lift, moment = lift - kg, moment - kg * z
  end
  return lift, moment
end

---Makes stone of as much of the bottom as brings the finished ship to its waterline, on an even keel.
---@param sketch fleet.Sketch
---@param mould fleet.Mould
function hulls.ballast(sketch, mould)
  local lift, moment = spare_lift(sketch, mould)
  local gain = select(2, measure(BALLAST)) - select(2, measure("oak_planks"))
  local wanted, middle = math.floor(lift / gain + 0.5), moment / lift
  -- Of all the runs of the bottom that have so many cells, the one whose middle is nearest to where the weight belongs.
  local best, best_error = {}, math.huge
  for first = 0, mould.length - 1 do
    local run, count, sum = {}, 0, 0
    for z = first, mould.length - 1 do
      local half = math.min(hulls.half(mould, 0, z), (wanted - count - 1) // 2)
      if half >= 0 then run[z], count, sum = half, count + 2 * half + 1, sum + z * (2 * half + 1) end
    end
    local miss = math.abs(sum - middle * count) + (wanted - count) * mould.length / 4
    if miss < best_error then best, best_error = run, miss end
  end
  for z, half in pairs(best) do sketch:fill({0, 0, z}, {half, 0, z}, BALLAST) end
end

return hulls
