-- What is saved of each port, in `world.data.ports`, and the boxes that protect it. That table is encoded once a second
-- and never shrinks, so a record holds its marks as one line of text, and unpacks them when they are read.
local V = unmoor.vec

local records = {}

-- A world has 1,024 protected boxes, and ports leave the rest of them to mods.
local MOST_BOXES = 900
-- Metres: from a player within which a port is protected, and the side of the squares by which that is looked up.
local GUARDED_WITHIN, SQUARE = 400, 256

---@class game.PortRecord
---@field origin unmoor.Vec
---@field name string
---@field packed string As in "berth=3,-1,-20,90 17,-1,-20,90;cargo=...": cells from the origin, with any headings.
---@field is_unprotected? boolean It has given its boxes to a port that a player is nearer to.
---@field marks table<string, unmoor.Vec[]> It is not saved as such, and nor is `headings`.
---@field headings table<string, number[]>

---@type table<game.PortRecord, {marks: table<string, unmoor.Vec[]>, headings: table<string, number[]>}>
local unpacked = setmetatable({}, {__mode = "kv"})
---The keys of the ports that have been unprotected, by each square that is near them.
---@type table<integer, table<string, boolean>>
local waiting = {}

---@param record game.PortRecord
---@return {marks: table<string, unmoor.Vec[]>, headings: table<string, number[]>}
local function unpack_record(record)
  local marks, headings, origin = {}, {}, record.origin
  for name, list in record.packed:gmatch("([%w_]+)=([^;]*)") do
    marks[name] = {}
    for x, y, z, heading in list:gmatch("(-?%d+),(-?%d+),(-?%d+),?(%S*)") do
      table.insert(marks[name], V(origin[1] + tonumber(x), origin[2] + tonumber(y), origin[3] + tonumber(z)))
      if heading ~= "" then
        headings[name] = headings[name] or {}
        table.insert(headings[name], tonumber(heading))
      end
    end
  end
  return {marks = marks, headings = headings}
end

local Record = {
  ---@param record game.PortRecord
  ---@param field string
  ---@return table?
  __index = function(record, field)
    if field ~= "marks" and field ~= "headings" then return nil end
    local known = unpacked[record] or unpack_record(record)
    unpacked[record] = known
    return known[field]
  end,
}

---@param origin unmoor.Vector
---@param marks table<string, unmoor.Vector[]>
---@param headings table<string, number[]>
---@return string
local function pack(origin, marks, headings)
  local lists = {}
  for name, cells in pairs(marks) do
    local words = {}
    for index, cell in ipairs(cells) do
      local offset = (V(cell) - origin):floor()
      words[index] = ("%d,%d,%d"):format(offset.x, offset.y, offset.z)
        .. (headings[name] and (",%g"):format(headings[name][index]) or "")
    end
    lists[#lists + 1] = name .. "=" .. table.concat(words, " ")
  end
  return table.concat(lists, ";")
end

---@param x number
---@param z number
---@return integer
local function square_of(x, z) return math.floor(x / SQUARE) * 0x1000000 + math.floor(z / SQUARE) end

---@param key string
---@param origin unmoor.Vector
local function await_players(key, origin)
  local reach = math.ceil(GUARDED_WITHIN / SQUARE) * SQUARE
  for x = origin[1] - reach, origin[1] + reach, SQUARE do
    for z = origin[3] - reach, origin[3] + reach, SQUARE do
      local square = square_of(x, z)
      waiting[square] = waiting[square] or {}
      waiting[square][key] = true
    end
  end
end

---Takes the boxes of ports that no player is near, oldest first.
---@param world unmoor.World
---@param wanted integer Boxes.
---@return boolean has_room
local function make_room(world, wanted)
  local boxes = world:protected()
  local excess, freed = #boxes + wanted - MOST_BOXES, {}
  for _, box in ipairs(excess > 0 and boxes or {}) do
    local key = box.name:match("^port (%S+ %S+) %d+$")
    local record = key and world.data.ports[key]
    if record and excess > 0 and freed[key] == nil then
      freed[key] = not world:find_players(record.origin, 1.5 * GUARDED_WITHIN)[1]
      if freed[key] then
        record.is_unprotected = true
        await_players(key, record.origin)
      end
    end
    if record and freed[key] and world:unprotect(box.name) then excess = excess - 1 end
  end
  return excess <= 0
end

---@param world unmoor.World
---@param key string
local function protect(world, key)
  local record = world.data.ports[key]
  local corners = record.marks.protected
  record.is_unprotected = not make_room(world, #corners // 2) or nil
  if record.is_unprotected then
    await_players(key, record.origin)
    return
  end
  for index = 1, #corners, 2 do
    world:protect(("port %s %d"):format(key, index // 2), corners[index], corners[index + 1])
  end
end

---Records a new port, and protects it.
---@param world unmoor.World
---@param port game.Port
---@param marks table<string, unmoor.Vector[]> Its `protected` are the corners of boxes, in pairs.
---@param headings table<string, number[]> One for each cell of the mark of that name.
function records.add(world, port, marks, headings)
  world.data.ports = world.data.ports or {}
  world.data.ports[port.key] =
    setmetatable({origin = V(port.origin), name = port.name, packed = pack(port.origin, marks, headings)}, Record)
  protect(world, port.key)
end

---Gives the ports near a place their boxes back.
---@param world unmoor.World
---@param p unmoor.Vector
function records.protect_near(world, p)
  for key in pairs(waiting[square_of(p[1], p[3])] or {}) do
    local record = world.data.ports[key]
    if record.is_unprotected and V(record.origin):distance(p) < GUARDED_WITHIN then protect(world, key) end
  end
end

unmoor.on("world_opened", function(world)
  waiting = {}
  for key, record in next, world.data.ports or {} do
    if record.packed then setmetatable(record, Record) end
    if record.is_unprotected then await_players(key, record.origin) end
  end
end)

return records
