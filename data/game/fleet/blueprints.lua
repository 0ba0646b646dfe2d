-- The item `blueprint`. Its data names one of the game's designs, or holds the lines of a player's own ship.
local builds = require "common.builds"
local designs = require "fleet.designs"
local materials = require "fleet.materials"

local T, vec = unmoor.translate, unmoor.vec
local blueprints = {}

---@class fleet.Lines
---@field low unmoor.Vec The lowest corner of its blocks, in the ship's grid.
---@field size unmoor.Vec
---@field blocks integer
---@field palette string[]
---@field runs string For each run, as UTF-8: the cells skipped plus 1, the place in the palette, and the length.
---@field wires fleet.Wire[]
---@field settings [unmoor.Vector, table][]
---@field pivot unmoor.Vec The middle of its waterline.
---@field bow number The degrees clockwise from the north of its grid that its helm faces.
---@field laying_helm? unmoor.Vec
---@field mass number kg, with any ballast that a trim has added.

---@class fleet.Blueprint: fleet.Plan
---@field pivot unmoor.Vector
---@field bow number
---@field mass? number
---@field design? {name: string, seed: integer}

blueprints.MOST_BLOCKS, blueprints.LONGEST_SIDE = 4000, 64
-- Of the 16 KB that a stack's data may have.
local MOST_BYTES = 14000
-- A copy has none of these: they are what a block has grown, been filled with or is doing.
local PASSING = {age = true, layers = true, level = true, charge = true, lit = true, waterlogged = true, running = true,
                 down = true, extended = true, powered = true, power = true, gear = true, barrel = true,
                 moisture = true}

---@param block string
---@return string? block As it is built new. Nil if it cannot be.
local function as_new(block)
  local name, kept = builds.name_of(block), {}
  if not materials.item_of(name) then return end
  for key, value in block:gmatch("([%w_]+)=([%w_]+)") do
    if not PASSING[key] then kept[#kept + 1] = key .. "=" .. value end
  end
  return #kept > 0 and name .. "[" .. table.concat(kept, ",") .. "]" or name
end

---Notes a block's settings, and the wires that come to it from the same ship.
---@param lines fleet.Lines
---@param ship unmoor.Group
---@param cell unmoor.Vector
---@return integer? bytes About as many as that took. Nil if the block is no device.
local function note_device(lines, ship, cell)
  local is_device, settings = pcall(ship.settings, ship, cell)
  if not is_device then return end
  local bytes = 0
  for key, value in pairs(settings) do bytes = bytes + 24 + #key + #tostring(value) end
  if bytes > 0 then table.insert(lines.settings, {vec(cell), settings}) end
  for _, wire in ipairs(ship:wires(cell)) do
    if wire.incoming and wire.volume == ship then
      table.insert(lines.wires, {from = wire.cell, to = vec(cell), ports = {from = wire.from, to = wire.to}})
      bytes = bytes + 160
    end
  end
  return bytes
end

---@param ship unmoor.Group
---@return fleet.Lines? lines Nil if she is too large or too intricate.
function blueprints.take_lines(ship)
  local helm, low, high = builds.helm_of(ship), ship:bounds()
  local size, middle = vec(high) - low + {1, 1, 1}, ship:center()
  if not helm or ship:block_count() > blueprints.MOST_BLOCKS then return end
  if math.max(size.x, size.y, size.z) > blueprints.LONGEST_SIDE then return end
  local waterline = math.max(low[2], math.min(high[2] + 1, ship:to_local{middle[1], 0, middle[3]}[2]))
  ---@type fleet.Lines
  local lines = {low = vec(low), size = size, palette = {}, runs = "", wires = {}, settings = {}, mass = ship:mass(),
                 blocks = ship:block_count(), pivot = vec(low[1] + size.x / 2, waterline, low[3] + size.z / 2),
                 laying_helm = ship:block_data(helm).lays_guns and helm or nil,
                 bow = builds.BEARINGS[select(2, ship:get(helm)).facing]}
  local entries, is_plain, by_index, bytes = {}, {}, {}, 0
  for _, entry in ipairs(ship:blocks()) do
    local cell, block = entry[1], entry[2]
    if entries[block] == nil then
      local new = as_new(block)
      entries[block] = new and #lines.palette + 1 or false
      table.insert(lines.palette, new)
      bytes = bytes + #(new or "") + 12
    end
    if entries[block] then
      by_index[((cell[2] - low[2]) * size.x + cell[1] - low[1]) * size.z + cell[3] - low[3]] = entries[block]
      local noted = not is_plain[block] and note_device(lines, ship, cell)
      is_plain[block], bytes = not noted, bytes + (noted or 0)
      if bytes > MOST_BYTES then return end
    end
  end
  local runs, next_index = {}, 0
  for index, entry in pairs(by_index) do
    local run = runs[#runs]
    if run and index == next_index and run[2] == entry then
      run[3] = run[3] + 1
    else
      runs[#runs + 1] = {index - next_index + 1, entry, 1}
    end
    next_index = index + 1
  end
  for i, run in ipairs(runs) do runs[i] = utf8.char(table.unpack(run)) end
  lines.runs = table.concat(runs)
  return bytes + #lines.runs <= MOST_BYTES and lines or nil
end

---@param lines fleet.Lines
---@return [unmoor.Vector, string][] cells Without the blocks that the game no longer has.
local function cells_of(lines)
  local numbers, cells, index, low, size = {}, {}, 0, lines.low, lines.size
  for _, number in utf8.codes(lines.runs, true) do numbers[#numbers + 1] = number end
  for at = 1, #numbers, 3 do
    index = index + numbers[at] - 1
    local block = lines.palette[numbers[at + 1]]
    for each = index, materials.item_of(builds.name_of(block)) and index + numbers[at + 2] - 1 or -1 do
      local row = each // size[3]
      cells[#cells + 1] = {{low[1] + row % size[1], low[2] + row // size[1], low[3] + each % size[3]}, block}
    end
    index = index + numbers[at + 2]
  end
  return cells
end

---@param data table A blueprint's, or a ship's.
---@return fleet.Blueprint? blueprint Nil if it is blank.
function blueprints.read(data)
  local design, lines = data.design, data.lines
  if lines then
    return {cells = cells_of(lines), wires = lines.wires, settings = lines.settings, pivot = lines.pivot,
            bow = lines.bow, mass = lines.mass, laying_helm = lines.laying_helm}
  end
  if type(design) ~= "table" or not designs.exists(design.name) then return end
  local plan = designs.plan(design.name, design.seed) --[[@as fleet.Blueprint]]
  for i = #plan.cells, 1, -1 do
    if not materials.item_of(builds.name_of(plan.cells[i][2])) then table.remove(plan.cells, i) end
  end
  plan.pivot, plan.bow, plan.design = designs.pivot(assert(plan.layout)), 0, {name = design.name, seed = design.seed}
  return plan
end

---@type table<string, integer>
local blocks_of_design = {}

---@param data table A blueprint's, or a ship's.
---@return integer blocks About as many as it has; 0 if it is blank.
function blueprints.size(data)
  if data.lines then return data.lines.blocks end
  if type(data.design) ~= "table" or not designs.exists(data.design.name) then return 0 end
  local name = data.design.name
  blocks_of_design[name] = blocks_of_design[name] or #designs.plan(name, 0).cells
  return blocks_of_design[name]
end

---@param title string The ship's, or its design's.
---@param data {design: table?, lines: fleet.Lines?}
---@return unmoor.Stack
function blueprints.stack(title, data)
  return {item = "blueprint", title = T("{} (blueprint)", title), data = data}
end

---@param player unmoor.Player
---@return unmoor.Stack[] drawn Those that they carry.
---@return integer? slot Of a blank one.
function blueprints.carried(player)
  local drawn, blank = {}, nil
  for slot, stack in ipairs(player:inventory():stacks()) do
    if stack and stack.item == "blueprint" then
      if stack.data.design or stack.data.lines then drawn[#drawn + 1] = stack else blank = slot end
    end
  end
  return drawn, blank
end

return blueprints
