-- What a ship is drawn on. Its bow is at z = 0 and points north, its keel is at y = 0, and x = 0 is its middle.
local vec = unmoor.vec

---@class fleet.Gun
---@field cell unmoor.Vec
---@field side "port"|"starboard"
---@field station unmoor.Vec The free cell in which its gunner stands.
---@field store unmoor.Vec The barrel that supplies it.

---All in the ship's grid.
---@class fleet.Layout
---@field helm unmoor.Vec
---@field guns fleet.Gun[]
---@field pumps unmoor.Vec[]
---@field stores unmoor.Vec[] A chest, and then the barrels of the guns.
---@field engines unmoor.Vec[] With the burners.
---@field stations unmoor.Vec[] Free cells on deck, each over a floor.
---@field hold unmoor.Vec[] Free cells over a floor, each for one crate, in the order in which to fill them.
---@field flag unmoor.Vec The cell of its flag.
---@field forward unmoor.Vec
---@field waterline number The y at which it floats.
---@field length integer Of the hull, in blocks.
---@field beam integer

---@class fleet.Sketch
---@field blocks table<integer, string> By `key_of` their cells.
---@field layout fleet.Layout
local Sketch = {}
Sketch.__index = Sketch

local MIRRORED = {east = "west", west = "east"}
local SIDES = {{"north", 0, -1}, {"east", 1, 0}, {"south", 0, 1}, {"west", -1, 0}}

---@param x integer From -32 to 31.
---@param y integer From -8.
---@param z integer From -64 to 191.
---@return integer
local function key_of(x, y, z) return (y + 8) << 14 | (z + 64) << 6 | x + 32 end

---@param key integer
---@return integer x
---@return integer y
---@return integer z
function Sketch.cell_of(key) return (key & 63) - 32, (key >> 14) - 8, (key >> 6 & 255) - 64 end

---@return fleet.Sketch
function Sketch.new()
  local layout = {guns = {}, pumps = {}, stores = {}, engines = {}, stations = {}, hold = {}, forward = vec(0, 0, -1)}
  return setmetatable({blocks = {}, layout = layout}, Sketch)
end

---@param x integer
---@param y integer
---@param z integer
---@return string?
function Sketch:get(x, y, z) return self.blocks[key_of(x, y, z)] end

---@param x integer
---@param y integer
---@param z integer
---@param block string? Nil clears the cell.
---@return unmoor.Vec cell
function Sketch:set(x, y, z, block)
  self.blocks[key_of(x, y, z)] = block
  return vec(x, y, z)
end

---Sets a cell of the starboard side, and its mirror image.
---@param x integer
---@param y integer
---@param z integer
---@param block string?
function Sketch:pair(x, y, z, block)
  self.blocks[key_of(-x, y, z)] = block and (block:gsub("%f[%a][ew][ae]st%f[%A]", MIRRORED))
  self.blocks[key_of(x, y, z)] = block
end

---Fills a box of the starboard side, and its mirror image.
---@param a integer[] The lowest corner.
---@param b integer[]
---@param block string?
function Sketch:fill(a, b, block)
  for y = a[2], b[2] do
    for z = a[3], b[3] do
      for x = a[1], b[1] do self:pair(x, y, z, block) end
    end
  end
end

---@param block string?
---@return boolean
local function is_joinable(block)
  return block ~= nil and (block:find("_fence") or block:find("_planks") or block:find("_log") or block:find("_pane")
    or block:find("^barrel")) ~= nil
end

---Gives each fence and pane its arms toward its neighbours.
function Sketch:join()
  for key, block in pairs(self.blocks) do
    if block:sub(-6) == "_fence" or block:sub(-5) == "_pane" then
      local x, y, z = Sketch.cell_of(key)
      local arms = {}
      for _, side in ipairs(SIDES) do
        if is_joinable(self:get(x + side[2], y, z + side[3])) then arms[#arms + 1] = side[1] .. "=true" end
      end
      if #arms > 0 then self.blocks[key] = block .. "[" .. table.concat(arms, ",") .. "]" end
    end
  end
end

---@return [unmoor.Vector, string][] cells As `world:spawn_group` takes them.
function Sketch:cells()
  local cells = {}
  for key, block in pairs(self.blocks) do cells[#cells + 1] = {{Sketch.cell_of(key)}, block} end
  return cells
end

return Sketch
