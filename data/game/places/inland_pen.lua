-- Draws the parts of a structure in their own coordinates, so that one part can be put anywhere and face any way.

---One block, or a list of them: the first is the body, and the others speckle three cells in ten.
---@alias game.Paint string|string[]

---@class game.Pen
---@field site unmoor.Site
---@field origin integer[] In the site.
---@field turns integer Quarter turns clockwise.
---@field options? unmoor.DrawOptions
---@field skyline? fun(x: integer, z: integer): number In the site's cells: nothing over it is drawn, except air.
local Pen = {}
Pen.__index = Pen

local CLOCKWISE = {north = "east", east = "south", south = "west", west = "north"}
local SWAPPED_AXIS = {x = "axis=z", z = "axis=x"}
local DEEPEST_FOOTING = 64
local NATURAL = {natural = true}

---@param site unmoor.Site
---@return game.Pen
function Pen.new(site) return setmetatable({site = site, origin = {0, 0, 0}, turns = 0}, Pen) end

---@param x integer
---@param y integer
---@param z integer
---@return integer[] cell In the site.
function Pen:cell(x, y, z)
  for _ = 1, self.turns do x, z = -z, x end
  return {self.origin[1] + x, self.origin[2] + y, self.origin[3] + z}
end

---A pen whose origin is that cell.
---@param x integer
---@param y integer
---@param z integer
---@param turns? integer With 1, its north is this one's east.
---@return game.Pen
function Pen:at(x, y, z, turns)
  return setmetatable({site = self.site, origin = self:cell(x, y, z), turns = (self.turns + (turns or 0)) % 4,
                       options = self.options, skyline = self.skyline}, Pen)
end

---A pen whose blocks count as ground.
---@return game.Pen
function Pen:natural()
  local pen = self:at(0, 0, 0)
  pen.options = NATURAL
  return pen
end

---A pen that draws a new group.
---@return game.Pen
function Pen:group()
  local pen = self:at(0, 0, 0)
  pen.site, pen.options, pen.skyline = self.site:group(), nil, nil
  return pen
end

---@param block string
---@return string block Turned as the pen is.
function Pen:turned(block)
  if self.turns == 0 or not block:find("[", 1, true) then return block end
  for _ = 1, self.turns do
    block = block:gsub("facing=(%a+)", function(side) return "facing=" .. (CLOCKWISE[side] or side) end)
    block = block:gsub("axis=(%a)", SWAPPED_AXIS)
  end
  return block
end

---@param x integer
---@param y integer
---@param z integer
---@param paint game.Paint
function Pen:set(x, y, z, paint)
  local cell = self:cell(x, y, z)
  if self.skyline and paint ~= "air" and cell[2] > self.skyline(cell[1], cell[3]) then return end
  if type(paint) == "table" then paint = self.site:random() < 0.3 and self.site:pick(paint) or paint[1] end
  self.site:set(cell, self:turned(paint), self.options)
end

---It draws nothing if `y1` is under `y0`.
---@param x0 integer
---@param y0 integer
---@param z0 integer
---@param x1 integer
---@param y1 integer
---@param z1 integer
---@param paint game.Paint
function Pen:fill(x0, y0, z0, x1, y1, z1, paint)
  if y1 < y0 then return end
  local a, b = self:cell(x0, y0, z0), self:cell(x1, y1, z1)
  for axis = 1, 3, 2 do a[axis], b[axis] = math.min(a[axis], b[axis]), math.max(a[axis], b[axis]) end
  if not self.skyline or paint == "air" then
    self:fill_site(a, b, paint)
    return
  end
  for x = a[1], b[1] do
    for z = a[3], b[3] do
      local top = math.min(b[2], math.floor(self.skyline(x, z)))
      if top >= a[2] then self:fill_site({x, a[2], z}, {x, top, z}, paint) end
    end
  end
end

---@param a integer[] The lowest corner, in the site.
---@param b integer[]
---@param paint game.Paint
function Pen:fill_site(a, b, paint)
  local site = self.site
  if type(paint) == "string" then
    site:fill(a, b, self:turned(paint), self.options)
    return
  end
  site:fill(a, b, paint[1], self.options)
  local width, height = b[1] - a[1] + 1, b[2] - a[2] + 1
  local cells = width * height * (b[3] - a[3] + 1)
  for _ = 1, math.floor(cells * 0.3 + site:random()) do
    local index = site:random(0, cells * #paint - 1)
    local place = index % cells
    site:set({a[1] + place % width, a[2] + place // width % height, a[3] + place // (width * height)},
             paint[index // cells + 1], self.options)
  end
end

---Four walls around the origin.
---@param half_x integer
---@param half_z integer
---@param y0 integer
---@param y1 integer
---@param paint game.Paint
function Pen:walls(half_x, half_z, y0, y1, paint)
  for side = -1, 1, 2 do
    self:fill(-half_x, y0, side * half_z, half_x, y1, side * half_z, paint)
    self:fill(side * half_x, y0, 1 - half_z, side * half_x, y1, half_z - 1, paint)
  end
end

---Calls a function for each column whose distance from the origin is over `inner` and up to `outer`.
---@param inner number
---@param outer number
---@param visit fun(x: integer, z: integer, distance: number)
function Pen.each_in_ring(inner, outer, visit)
  local reach = math.floor(outer)
  for x = -reach, reach do
    for z = -reach, reach do
      local distance = math.sqrt(x * x + z * z)
      if distance > inner and distance <= outer then visit(x, z, distance) end
    end
  end
end

---@param inner number
---@param outer number
---@param y0 integer
---@param y1 integer
---@param paint game.Paint
function Pen:ring(inner, outer, y0, y1, paint)
  Pen.each_in_ring(inner, outer, function(x, z) self:fill(x, y0, z, x, y1, z, paint) end)
end

---@param radius number
---@param y0 integer
---@param y1 integer
---@param paint game.Paint
function Pen:disc(radius, y0, y1, paint)
  for x = -math.floor(radius), math.floor(radius) do
    local half = math.floor(math.sqrt(radius * radius - x * x))
    self:fill(x, y0, -half, x, y1, half, paint)
  end
end

---A line of blocks, each of which shares a face with the next.
---@param from integer[]
---@param to integer[]
---@param paint game.Paint
function Pen:line(from, to, paint)
  local at, steps = {from[1], from[2], from[3]}, 0
  for axis = 1, 3 do steps = math.max(steps, math.abs(to[axis] - from[axis])) end
  self:set(at[1], at[2], at[3], paint)
  for step = 1, steps do
    for axis = 1, 3 do
      local next = math.floor(from[axis] + (to[axis] - from[axis]) * step / steps + 0.5)
      if next ~= at[axis] then
        at[axis] = next
        self:set(at[1], at[2], at[3], paint)
      end
    end
  end
end

---@param x integer
---@param z integer
---@return integer y Of the first cell over the generated ground.
function Pen:ground(x, z)
  local cell = self:cell(x, 0, z)
  return self.site:ground(cell[1], cell[3]) - self.origin[2]
end

---Fills from the ground up to `y`, which counts as ground. Where the ground is higher, or far below as it is in the
---sky, it draws only the cell at `y`.
---@param x integer
---@param y integer
---@param z integer
---@param paint game.Paint
function Pen:footing(x, y, z, paint)
  local ground = self:ground(x, z)
  self:natural():fill(x, y - ground > DEEPEST_FOOTING and y or math.min(y, ground), z, x, y, z, paint)
end

---@param x integer
---@param y integer
---@param z integer
---@return string? block What has been drawn there.
function Pen:get(x, y, z) return self.site:get(self:cell(x, y, z)) end

---@param name string
---@param x integer
---@param y integer
---@param z integer
function Pen:mark(name, x, y, z) self.site:mark(name, self:cell(x, y, z)) end

---Draws a container, and fills it.
---@param x integer
---@param y integer
---@param z integer
---@param block string
---@param loot string
function Pen:store(x, y, z, block, loot)
  self.site:set(self:cell(x, y, z), self:turned(block))
  self.site:loot(self:cell(x, y, z), loot)
end

return Pen
