-- A two-masted trader. Its stern is at x = 0, its keel at y = 0 and its middle at z = 0.

local ship = {deck = 4, gangway = 12, low = {-1, 0, -7}, high = {31, 23, 7}}

-- Half the beam of the deck, from stern to bow.
local half_beams = {3, 3, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, 3, 2, 2, 1, 1, 0}

---@param x integer
---@param y integer
---@return integer half_beam Negative where there is no hull.
local function half_beam(x, y)
  local rise = ship.deck - 1 - y
  if x < rise - 1 then return -1 end
  return (half_beams[x + 1 + rise] or -1) - math.max(0, rise - 1)
end

---@param site Site
local function hull(site)
  local posts = {} ---@type unmoor.Vector[]
  for x = 0, #half_beams - 1 do
    for y = 0, ship.deck - 1 do
      local half = half_beam(x, y)
      if half >= 0 then site:fill({x, y, -half}, {x, y, half}, y == ship.deck - 1 and "spruce_planks" or "dark_oak_planks") end
      if half > 0 and half > half_beam(x, y - 1) and y < ship.deck - 1 then
        site:set(x, y, -half, "dark_oak_stairs[facing=south,half=top]")
        site:set(x, y, half, "dark_oak_stairs[facing=north,half=top]")
      end
    end
    local half = half_beam(x, ship.deck - 1)
    local inner = math.min(half, half_beam(x + 1, ship.deck - 1))
    if inner > 0 then site:fill({x, ship.deck - 1, 1 - inner}, {x, ship.deck - 1, inner - 1}, "oak_planks") end
    for z = -half, half do
      local open = math.abs(x - ship.gangway) <= 1
      if x > 5 and math.abs(z) >= inner and not open then posts[#posts + 1] = {x, ship.deck, z} end
    end
  end
  site:rail(posts, "spruce_fence")
  site:fill({26, ship.deck, 0}, {29, ship.deck, 0}, "stripped_spruce_log[axis=x]")
  site:fill({30, ship.deck, 0}, {31, ship.deck, 0}, "spruce_slab[type=top]")
  site:set(29, ship.deck - 1, 0, "lantern[hanging=true]")
end

---@param site Site
local function cabin(site)
  local floor, roof = ship.deck, ship.deck + 2
  site:fill({0, floor, -3}, {5, roof - 1, 3}, "spruce_planks")
  site:fill({1, floor, -2}, {4, roof - 1, 2}, "air")
  site:fill({5, floor, 0}, {5, roof - 1, 0}, "air")
  site:fill({0, roof, -3}, {5, roof, 3}, "oak_slab")
  site:fill({-1, roof, -3}, {-1, roof, 3}, "dark_oak_slab")
  site:fill({0, floor + 1, -1}, {0, floor + 1, 1}, "glass")
  site:set(1, floor, 2, "chest[facing=east]")
  site:set(8, floor, 0, "helm[facing=east]")
  site:set(1, floor, -2, "lantern")
  for side = -1, 1, 2 do
    for _, x in ipairs{0, 5} do
      site:fill({x, floor, 3 * side}, {x, roof, 3 * side}, "stripped_dark_oak_log")
      site:set(x, roof + 1, 3 * side, "lantern")
    end
    site:fill({2, floor + 1, 3 * side}, {3, floor + 1, 3 * side}, "glass")
    site:set(6, floor + 1, 2 * side, "oak_stairs[facing=west]")
    site:set(6, floor, 2 * side, "oak_planks")
    site:set(7, floor, 2 * side, "oak_stairs[facing=west]")
  end
end

---A sail that hangs from a yard at `top`.
---@param site Site
---@param x integer
---@param top integer
---@param drop integer
---@param half integer
local function sail(site, x, top, drop, half)
  site:fill({x + 1, top, -half - 1}, {x + 1, top, half + 1}, "stripped_spruce_log[axis=z]")
  for row = 1, drop do
    for z = -half, half do
      site:set(x + 1, top - row, z, (math.abs(z) % 4 == 2 and "red_sail" or "sail") .. "[facing=east]")
    end
  end
end

---@param site Site
function ship.build(site)
  hull(site)
  cabin(site)
  site:fill({10, ship.deck, 0}, {10, 22, 0}, "spruce_log")
  sail(site, 10, 15, 7, 5)
  sail(site, 10, 21, 5, 3)
  site:fill({7, 22, 0}, {9, 22, 0}, "red_wool")
  site:fill({19, ship.deck, 0}, {19, 18, 0}, "spruce_log")
  sail(site, 19, 13, 6, 4)
  sail(site, 19, 18, 4, 2)
  site:fill({15, ship.deck, -1}, {16, ship.deck, 1}, "spruce_trapdoor")
  site:fill({17, ship.deck, 2}, {17, ship.deck + 1, 2}, "barrel")
  site:set(16, ship.deck, 3, "barrel")
  site:set(17, ship.deck, -3, "hay_block")
  site:fill({0, 0, 0}, {1, 0, 0}, "rudder[facing=west]")
  site:set(23, ship.deck - 1, 3, "anchor[facing=south]")
end

return ship
