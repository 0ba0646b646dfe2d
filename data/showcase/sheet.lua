-- Photographs every block, a terrace of them at a time, and writes the pictures into the folder arg[1].
local columns, rows, spacing = 12, 6, 2

local world = unmoor.open{generator = "flat", mode = "creative"}
local player = world:join("photographer", {at = {0.5, 1, 40.5}})

---Properties that show a block better than its defaults do. Each is set on the blocks that have it.
local poses = {"facing=south", "east=true", "west=true", "east=low", "west=low", "east=side", "north=side", "age=7",
               "level=3", "layers=3", "moisture=7", "face=floor", "lit=true"}

---@param at unmoor.Vector
---@param name string
local function exhibit(at, name)
  world:set(at, name)
  local _, has = world:get(at)
  local chosen = {}
  for _, pose in ipairs(poses) do
    -- Stairs are high on the side that they face.
    local wanted = has.shape and pose == "facing=south" and "facing=west" or pose
    if pcall(world.set, world, at, ("%s[%s]"):format(name, wanted)) then chosen[#chosen + 1] = wanted end
  end
  ---@param place unmoor.Vector
  ---@param ... string
  local function put(place, ...)
    local properties = {table.unpack(chosen)}
    for _, extra in ipairs({...}) do properties[#properties + 1] = extra end
    world:set(place, ("%s[%s]"):format(name, table.concat(properties, ",")))
  end
  if has.part then
    put(at, "facing=north")
    put({at[1], at[2], at[3] - 1}, "facing=north", "part=head")
  else
    put(at)
    if has.half == "lower" then put({at[1], at[2] + 1, at[3]}, "half=upper") end
  end
end

---Whether a block belongs against the wall behind its terrace.
---@param name string
---@return boolean
local function hangs(name)
  return name:find("wall_") ~= nil or name == "ladder" or name == "vine" or name == "tripwire_hook"
end

local names = unmoor.blocks()
local width = columns * spacing
for sheet = 1, math.ceil(#names / (columns * rows)) do
  local west = sheet * 200
  for row = -2, rows do
    local y, z = 2 * (rows - row) + 1, 2 * row
    world:fill({west - 16, 0, z - 1}, {west + width + 16, y - 1, z}, "smooth_sandstone")
    for column = 0, columns - 1 do
      local name = row >= 0 and row < rows and names[((sheet - 1) * rows + row) * columns + column + 1]
      local x = west + column * spacing
      if name == "lily_pad" then world:set({x, y - 1, z}, "air[waterlogged=true]") end
      if name then exhibit(hangs(name) and {x, y + 1, z - 1} or {x, y, z}, name) end
    end
  end
  local middle = west + width / 2 - 0.5
  player:teleport({middle, 13, 16.8})
  player:look_at({middle, 8.5, 6.5})
  player:screenshot(("%s/blocks-%d.png"):format(arg[1], sheet), {hud = false, distance = 64, width = 1920, height = 1080})
end
world:close()
