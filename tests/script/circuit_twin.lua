-- The rules of docs/circuits.md, written as plainly as can be: every tick works out everything from all the blocks.
-- It shares nothing with the game.
local Twin = {}
Twin.__index = Twin

local steps = {north = {0, 0, -1}, east = {1, 0, 0}, south = {0, 0, 1}, west = {-1, 0, 0}, up = {0, 1, 0}, down = {0, -1, 0}}
local back = {north = "south", south = "north", east = "west", west = "east", up = "down", down = "up"}
local across = {north = {"east", "west"}, south = {"east", "west"}, east = {"north", "south"}, west = {"north", "south"}}
local air = {kind = "air"}
Twin.back = back

local function key(x, y, z) return (x + 8) * 10000 + (y + 8) * 100 + z + 8 end

function Twin.new() return setmetatable({cells = {}, list = {}, ticks = 0}, Twin) end

-- A block has a `kind`, and as it needs: `on`, `facing`, `support`, `delay` and `subtracts`.
function Twin:add(x, y, z, block)
  block.at, block.level, block.wait, block.heat = {x, y, z}, 0, 0, 0
  self.cells[key(x, y, z)] = block
  self.list[#self.list + 1] = block
end

function Twin:next_to(at, ...)
  local x, y, z = at[1], at[2], at[3]
  for _, side in ipairs{...} do x, y, z = x + steps[side][1], y + steps[side][2], z + steps[side][3] end
  return self.cells[key(x, y, z)] or air
end

local function is_solid(block) return block.kind == "stone" or block.kind == "lamp" end
local function is_diode(block) return block.kind == "repeater" or block.kind == "comparator" end

function Twin:joins(dust, side)
  local other = self:next_to(dust.at, side)
  if other.kind == "repeater" and (other.facing == side or other.facing == back[side]) then return true end
  if other.kind == "observer" and other.facing == side then return true end
  if ("dust torch lever button battery comparator"):find(other.kind, 1, true) then return true end
  if self:next_to(dust.at, side, "up").kind == "dust" and not is_solid(self:next_to(dust.at, "up")) then return true end
  return self:next_to(dust.at, side, "down").kind == "dust" and not is_solid(other)
end

function Twin:points(dust, side)
  if not across[side] then return side == "down" end
  return self:joins(dust, side) or not (self:joins(dust, across[side][1]) or self:joins(dust, across[side][2]))
end

-- What a block gives toward a side, and whether that is strong.
function Twin:given(block, side)
  local kind, full = block.kind, block.on and 15 or 0
  if kind == "dust" then return block.level > 0 and self:points(block, side) and block.level or 0, false end
  if kind == "battery" then return 15, false end
  if kind == "torch" then return side ~= block.support and full or 0, side == "up" end
  if kind == "lever" or kind == "button" then return full, side == block.support end
  if (is_diode(block) or kind == "observer") and side == back[block.facing] then
    return kind == "comparator" and block.level or full, true
  end
  return 0, false
end

function Twin:power_from(block, side, without_dust)
  local other, most = self:next_to(block.at, side), 0
  if not is_solid(other) then return without_dust and other.kind == "dust" and 0 or (self:given(other, back[side])) end
  for onward in pairs(steps) do
    local source = self:next_to(other.at, onward)
    local level, is_strong = self:given(source, back[onward])
    if is_strong or (source.kind == "dust" and not without_dust) then most = math.max(most, level) end
  end
  return most
end

function Twin:power_around(block, without_dust)
  local most = 0
  for side in pairs(steps) do most = math.max(most, self:power_from(block, side, without_dust)) end
  return most
end

function Twin:settle_dust()
  local all = {}
  for _, block in ipairs(self.list) do
    if block.kind == "dust" then all[#all + 1], block.level = block, self:power_around(block, true) end
  end
  repeat
    local has_risen = false
    for _, dust in ipairs(all) do
      for side in pairs(across) do
        local other = self:next_to(dust.at, side)
        local step = not is_solid(other) and self:next_to(dust.at, side, "down")
                     or not is_solid(self:next_to(dust.at, "up")) and self:next_to(dust.at, side, "up") or air
        for _, from in ipairs{other, step} do
          if from.kind == "dust" and from.level - 1 > dust.level then dust.level, has_risen = from.level - 1, true end
        end
      end
    end
  until not has_risen
end

local function compared(block)
  if block.subtracts then return math.max(0, block.rear - block.flank) end
  return block.rear >= block.flank and block.rear or 0
end

local function end_delay(block)
  if block.kind == "torch" then
    if block.on and block.rear > 0 then
      block.heat = block.heat + 8
      if block.heat >= 36 then block.wait = 160 end
    end
    block.on = block.rear == 0
  elseif block.kind == "repeater" then
    if not block.locked then block.on = block.rear > 0 or not block.on end
  elseif block.kind == "comparator" then
    block.level = compared(block)
    block.on = block.level > 0
  else
    block.on = not block.on
  end
end

-- Returns the delay that the block wants to begin, if any.
function Twin:look(block)
  if block.kind == "torch" then
    block.rear = self:power_from(block, block.support)
    return block.on == (block.rear > 0) and 2
  elseif is_diode(block) then
    block.rear, block.flank = self:power_from(block, block.facing), 0
    for _, side in ipairs(across[block.facing]) do
      local other = self:next_to(block.at, side)
      if is_diode(other) or (block.kind == "comparator" and ("dust observer battery"):find(other.kind, 1, true)) then
        block.flank = math.max(block.flank, (self:given(other, back[side])))
      end
    end
    if block.kind == "comparator" then return compared(block) ~= block.level and 2 end
    block.locked = block.flank > 0
    return not block.locked and block.on ~= (block.rear > 0) and 2 * block.delay
  elseif block.kind == "lamp" then
    block.on = self:power_around(block) > 0
  end
  return block.kind == "button" and block.on and 20
end

function Twin.looks(block) return ("%s %d %s"):format(block.on or false, block.level, block.locked or false) end

function Twin:step()
  self.ticks = self.ticks + 1
  for _, block in ipairs(self.list) do
    block.heat = math.max(0, block.heat - 1)
    if block.wait > 0 then
      block.wait = block.wait - 1
      if block.wait == 0 then end_delay(block) end
    end
  end
  self:settle_dust()
  for _, block in ipairs(self.list) do
    local delay = self:look(block)
    if delay and block.wait == 0 then block.wait = delay end
  end
  -- Nothing goes off in the first tick of a build that has been pasted.
  for _, block in ipairs(self.list) do
    if block.kind == "observer" then
      local front = self:next_to(block.at, block.facing)
      local seen = front == air and "" or Twin.looks(front)
      if block.wait == 0 and (block.on or (self.ticks > 1 and seen ~= block.seen)) then block.wait = 2 end
      block.seen = seen
    end
  end
  for _, block in ipairs(self.list) do
    if block.kind == "hatch" then
      local has_power = self:power_around(block) > 0
      if self.ticks > 1 and has_power ~= block.had_power then block.on = has_power end
      block.had_power = has_power
    end
  end
end

return Twin
