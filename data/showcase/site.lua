-- Builds on a volume in coordinates that count from a corner of one's choosing.

---@class Site
---@field volume unmoor.Volume
---@field origin unmoor.Vector
local Site = {}
Site.__index = Site

---@param volume unmoor.Volume
---@param origin unmoor.Vector
---@return Site
function Site.new(volume, origin)
  return setmetatable({volume = volume, origin = origin}, Site)
end

---@param x number
---@param y number
---@param z number
---@return unmoor.Vector
function Site:at(x, y, z)
  return {self.origin[1] + x, self.origin[2] + y, self.origin[3] + z}
end

---@param x integer
---@param y integer
---@param z integer
---@param block string
function Site:set(x, y, z, block)
  self.volume:set(self:at(x, y, z), block)
end

---@param a unmoor.Vector
---@param b unmoor.Vector
---@param block string
function Site:fill(a, b, block)
  self.volume:fill(self:at(a[1], a[2], a[3]), self:at(b[1], b[2], b[3]), block)
end

---Puts up fence posts, each joined to those beside it.
---@param posts unmoor.Vector[]
---@param fence string
function Site:rail(posts, fence)
  local taken = {} ---@type table<string, boolean>
  for _, post in ipairs(posts) do taken[table.concat(post, ",")] = true end
  for _, post in ipairs(posts) do
    local x, y, z = post[1], post[2], post[3]
    ---@param dx integer
    ---@param dz integer
    ---@return boolean
    local function joins(dx, dz) return taken[table.concat({x + dx, y, z + dz}, ",")] == true end
    self.volume:set(self:at(x, y, z), ("%s[north=%s,east=%s,south=%s,west=%s]"):format(
      fence, joins(0, -1), joins(1, 0), joins(0, 1), joins(-1, 0)))
  end
end

return Site
