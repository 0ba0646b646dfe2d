-- Draws a building in cells of its own: y = 0 is where one stands, and its front looks north.

---@class game.Frame
---@field site unmoor.Site
---@field origin unmoor.Vector In the site.
---@field turn integer Quarter turns clockwise.
local Frame = {}
Frame.__index = Frame

local SIDES = {"north", "east", "south", "west"}
local TURNS = {north = 0, east = 1, south = 2, west = 3}
local OTHER_AXIS = {["axis=x"] = "axis=z", ["axis=z"] = "axis=x"}

---@param site unmoor.Site
---@param origin unmoor.Vector
---@param facing? string The side of the site that its front looks to. Default: "north".
---@return game.Frame
function Frame.new(site, origin, facing)
  return setmetatable({site = site, origin = origin, turn = TURNS[facing or "north"]}, Frame)
end

---@param x integer
---@param y integer
---@param z integer
---@return unmoor.Vector cell Of the site.
function Frame:at(x, y, z)
  for _ = 1, self.turn do x, z = -z, x end
  return {self.origin[1] + x, self.origin[2] + y, self.origin[3] + z}
end

---A frame inside this one.
---@param x integer
---@param y integer
---@param z integer
---@param turn? integer Further quarter turns clockwise.
---@return game.Frame
function Frame:moved(x, y, z, turn)
  return Frame.new(self.site, self:at(x, y, z), SIDES[(self.turn + (turn or 0)) % 4 + 1])
end

---@param block string
---@return string block As it stands in the site.
function Frame:turned(block)
  if self.turn == 0 or block:byte(-1) ~= 93 then return block end
  block = block:gsub("facing=(%a+)", function(side)
    return TURNS[side] and "facing=" .. SIDES[(TURNS[side] + self.turn) % 4 + 1]
  end)
  return self.turn == 2 and block or (block:gsub("axis=%a", OTHER_AXIS))
end

---@param x integer
---@param y integer
---@param z integer
---@param block string
function Frame:set(x, y, z, block)
  self.site:set(self:at(x, y, z), self:turned(block))
end

---@param x0 integer
---@param y0 integer
---@param z0 integer
---@param x1 integer
---@param y1 integer
---@param z1 integer
---@param block string
function Frame:fill(x0, y0, z0, x1, y1, z1, block)
  self.site:fill(self:at(x0, y0, z0), self:at(x1, y1, z1), self:turned(block))
end

---Hangs a sign on the block south of a cell.
---@param x integer
---@param y integer
---@param z integer
---@param text string
function Frame:sign(x, y, z, text)
  self:set(x, y, z, "oak_wall_sign[facing=north]")
  self.site:sign(self:at(x, y, z), text)
end

---@param name string
---@param x integer
---@param y integer
---@param z integer
function Frame:mark(name, x, y, z)
  self.site:mark(name, self:at(x, y, z))
end

return Frame
