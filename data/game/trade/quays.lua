-- The ports that have been generated, with their marks.
local V = unmoor.vec
local quays = {}

---@class game.Quay: game.Port
---@field marks table<string, unmoor.Vector[]>

---Metres from the cargo places within which dockers work, and within which a ship counts as being in port.
quays.REACH = 56
-- Metres from a cargo place within which a crate counts as landed.
local LANDING = 4.5

---@param a unmoor.Vector
---@param b unmoor.Vector
---@return number metres Over the ground.
function quays.gap(a, b)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[3] - b[3]) ^ 2)
end

---@param world unmoor.World
---@param key string
---@return game.Quay? quay Nil until that port has been generated.
function quays.get(world, key)
  local saved = world.data.ports and world.data.ports[key]
  return saved and {key = key, name = saved.name, origin = saved.origin, marks = saved.marks}
end

---@param world unmoor.World
---@param p unmoor.Vector
---@param reach number From its origin.
---@return game.Quay? nearest
function quays.near(world, p, reach)
  local nearest
  for key, saved in pairs(world.data.ports or {}) do
    local gap = quays.gap(saved.origin, p)
    if gap <= reach then nearest, reach = key, gap end
  end
  return nearest and quays.get(world, nearest)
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
    if quays.gap(V(cell) + {0.5, 0, 0.5}, p) <= LANDING and p[2] > cell[2] and p[2] < cell[2] + 4 then return true end
  end
  return false
end

---Where crates can be set down: on the cargo places that are clear, and then on the crates that stand on the others.
---@param world unmoor.World
---@param quay game.Quay
---@return unmoor.Vec[] corners
function quays.free_places(world, quay)
  local places = {}
  for _, cell in ipairs(quay.marks.cargo) do
    local top, is_clear = cell[2], true
    for _, offset in ipairs{{0.5, 0.5}, {0.05, 0.05}, {0.95, 0.05}, {0.05, 0.95}, {0.95, 0.95}} do
      local foot = V(cell) + {offset[1], -0.5, offset[2]}
      local hit = world:raycast(foot + {0, 3.9, 0}, foot, {blocks = "solid"})
      if hit and hit.block then top = math.max(top, hit.position.y) else is_clear = false end
    end
    if is_clear and top < cell[2] + 2.2 then places[#places + 1] = V(cell[1], top + 0.02, cell[3]) end
  end
  table.sort(places, function(a, b) return a.y < b.y end)
  return places
end

return quays
