-- The ports that have been generated, with their marks.
local bearings = require "common.bearings"
local news = require "common.news"
local V = unmoor.vec
local quays = {}

---@class game.Quay: game.Port
---@field marks table<string, unmoor.Vector[]>

---Metres from the cargo places within which dockers work, and within which a ship counts as being in port.
quays.REACH = 56
-- Metres from a cargo place within which a crate counts as landed.
local LANDING = 4.5
-- Metres from its mast at which the crane takes hold of a crate.
local CRANE_NEAREST, CRANE_FURTHEST = 3.5, 12.5
-- The cells of a cargo place in which a crate is set down, in the order in which they are filled.
local STANDS = {{0, 0, 0}, {1, 0, 1}, {-1, 0, -1}, {1, 0, -1}, {-1, 0, 1}}
local FOOTPRINT = {{0.5, 0, 0.5}, {0.05, 0, 0.05}, {0.95, 0, 0.05}, {0.05, 0, 0.95}, {0.95, 0, 0.95}}
local SQUARE = 1024 -- metres

-- The keys of the ports in each square of the map. An old world has thousands.
---@type table<integer, string[]>?
local squares

---@param x number
---@param z number
---@return integer
local function square_of(x, z) return math.floor(x / SQUARE) * 0x1000000 + math.floor(z / SQUARE) end

---@param index table<integer, string[]>
---@param key string
---@param origin unmoor.Vector
local function enter(index, key, origin)
  local square = square_of(origin[1], origin[3])
  index[square] = index[square] or {}
  table.insert(index[square], key)
end

unmoor.on("world_opened", function() squares = nil end)
news.on("port_generated", function(_, event)
  if squares then enter(squares, event.port.key, event.port.origin) end
end)

---@param world unmoor.World
---@param key string
---@return game.Quay? quay Nil until that port has been generated.
function quays.get(world, key)
  local saved = world.data.ports and world.data.ports[key]
  return saved and {key = key, name = saved.name, origin = saved.origin, marks = saved.marks}
end

---@param world unmoor.World
---@param p unmoor.Vector
---@param reach number From their origins.
---@return game.Port[] ports Those that have been generated, nearest first.
function quays.within(world, p, reach)
  local found = {}
  if not world.data.ports then return found end
  if not squares then
    squares = {}
    for key, saved in next, world.data.ports do enter(squares, key, saved.origin) end
  end
  for x = (p[1] - reach) // SQUARE, (p[1] + reach) // SQUARE do
    for z = (p[3] - reach) // SQUARE, (p[3] + reach) // SQUARE do
      for _, key in ipairs(squares[square_of(x * SQUARE, z * SQUARE)] or {}) do
        local saved = world.data.ports[key]
        if saved and bearings.distance(saved.origin, p) <= reach then
          found[#found + 1] = {key = key, name = saved.name, origin = V(saved.origin)}
        end
      end
    end
  end
  table.sort(found, function(a, b) return bearings.distance(a.origin, p) < bearings.distance(b.origin, p) end)
  return found
end

---@param world unmoor.World
---@param p unmoor.Vector
---@param reach number From its origin.
---@return game.Quay? nearest
function quays.near(world, p, reach)
  local port = quays.within(world, p, reach)[1]
  return port and quays.get(world, port.key)
end

---@param quay game.Quay
---@return unmoor.Vec middle Of its cargo places.
function quays.middle(quay)
  local sum = V(0, 0, 0)
  for _, cell in ipairs(quay.marks.cargo) do sum = sum + cell end
  return sum / #quay.marks.cargo + {0.5, 0, 0.5}
end

---@param world unmoor.World
---@param p unmoor.Vector
---@return game.Quay? quay The one whose dockers work there.
function quays.working_at(world, p)
  local quay = quays.near(world, p, 3 * quays.REACH)
  if quay and quays.middle(quay):distance(p) <= quays.REACH then return quay end
end

---@param quay game.Quay
---@param p unmoor.Vector The middle of a crate.
---@return boolean
function quays.is_on_cargo_place(quay, p)
  for _, cell in ipairs(quay.marks.cargo) do
    local is_level = p[2] > cell[2] and p[2] < cell[2] + 4
    if is_level and bearings.distance(V(cell) + {0.5, 0, 0.5}, p) <= LANDING then return true end
  end
  return false
end

---@param world unmoor.World
---@param cell unmoor.Vec
---@return boolean is_clear It has a floor, and neither a block, a crate nor a person is in it or over it.
local function is_clear(world, cell)
  for _, offset in ipairs(FOOTPRINT) do
    local hit = world:raycast(cell + offset + {0, 3.4, 0}, cell + offset - {0, 0.5, 0}, {blocks = "solid"})
    if not hit or hit.volume ~= world or hit.position.y > cell.y + 0.05 then return false end
  end
  return true
end

---Where crates can be set down. None goes on top of another, which might be a stranger's.
---@param world unmoor.World
---@param quay game.Quay
---@param most? integer
---@return unmoor.Vec[] corners
function quays.free_places(world, quay, most)
  local places, mast = {}, quay.marks.crane and quay.marks.crane[1]
  for rank, offset in ipairs(STANDS) do
    for _, mark in ipairs(quay.marks.cargo) do
      local cell = V(mark) + offset
      local out = mast and rank > 1 and bearings.distance(cell, mast)
      if (not out or out >= CRANE_NEAREST and out <= CRANE_FURTHEST) and is_clear(world, cell) then
        places[#places + 1] = cell + {0, 0.02, 0}
        if #places == most then return places end
      end
    end
  end
  return places
end

return quays
