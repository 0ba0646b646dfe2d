-- A harbour on a generated coast: a quay, a pier, a lighthouse on the point, a cottage, and a ship that lies ready.
-- The shore is at x = 0, the sea to the east, and the pier runs out along z = 0.
local Site = require "site"
local airfield = require "airfield"
local guide = require "guide"
local ship = require "ship"

-- This seed has a wreck where the ship puts to sea.
unmoor.remove("structures", "shallow_wreck")
unmoor.remove("structures", "deep_wreck")

local harbour = {seed = "old harbour", quay = 2, pier_length = 40}

---Whether a place is a beach under high ground, from which the bed falls away east to water deep enough for the ship.
---@param world unmoor.World
---@param x integer
---@param z integer
---@return boolean
local function is_haven(world, x, z)
  local height, biome = world:surface(x, z)
  if height ~= 0 or biome ~= "beach" then return false end
  if world:surface(x - 45, z) > 22 or world:surface(x - 130, z - 50) < 60 then return false end
  for dz = -16, 20, 6 do
    local land = world:surface(x - 14, z + dz)
    if land < 1 or land > 5 or world:surface(x + 8, z + dz) > -1 then return false end
    for dx = 20, 140, 12 do
      if world:surface(x + dx, z + dz) > -5 then return false end
    end
  end
  return true
end

---@param world unmoor.World
---@return unmoor.Vector
local function find_coast(world)
  for z = 0, 2000, 8 do
    for x = -1200, 1200, 60 do
      if world:surface(x, z) >= 0 and world:surface(x + 60, z) < 0 then
        for shore = x, x + 58, 2 do
          if is_haven(world, shore, z) then return {shore, 0, z} end
        end
      end
    end
  end
  error("this world has no coast for the harbour")
end

---@param world unmoor.World
---@param site Site
local function quay(world, site)
  local top = harbour.quay - 1
  site:fill({-18, top + 1, -17}, {4, 20, 13}, "air")
  site:fill({-18, -6, -17}, {4, top, 13}, "stone_bricks")
  -- A wall holds back the hillside where the quay cuts into it.
  for x = -19, 0 do
    for z = -18, 14, x == -19 and 1 or 32 do
      local at = site:at(x, 0, z)
      local ground = world:surface(math.floor(at[1]), math.floor(at[3]))
      if ground > top + 1 then site:fill({x, top, z}, {x, ground - 1, z}, "mossy_stone_bricks") end
    end
  end
  site:fill({-17, top, -16}, {3, top, 12}, "cobblestone")
  site:fill({-18, top, -1}, {3, top, 1}, "polished_andesite")
  site:fill({5, top - 1, -8}, {5, top - 1, -6}, "stone_brick_stairs[facing=west]")
  site:fill({5, -6, -8}, {6, top - 2, -6}, "stone_bricks")
  site:fill({4, top, -8}, {4, top, -6}, "stone_brick_stairs[facing=west]")

  site:fill({5, top, -2}, {harbour.pier_length, top, 2}, "spruce_slab[type=top]")
  for x = 5, harbour.pier_length, 7 do
    for z = -2, 2, 4 do site:fill({x, -24, z}, {x, top, z}, "oak_log") end
    site:fill({x, top + 1, -2}, {x, top + 2, -2}, "spruce_fence")
    site:set(x, top + 3, -2, "lantern")
  end
  -- Something to try the wand on.
  site:fill({0, top + 1, 4}, {1, top + 2, 5}, "barrel")
  site:fill({1, top + 1, 7}, {2, top + 1, 9}, "hay_block")
end

---Steps from the back of the quay up to the hillside.
---@param world unmoor.World
---@param site Site
local function steps(world, site)
  local x, y = -16, harbour.quay
  repeat
    site:fill({x, y + 1, -1}, {x, y + 4, 1}, "air")
    site:fill({x, 0, -1}, {x, y - 1, 1}, "stone_bricks")
    site:fill({x, y, -1}, {x, y, 1}, "stone_brick_stairs[facing=west]")
    x, y = x - 1, y + 1
    local ahead = site:at(x, 0, 0)
  until x < -18 and y >= world:surface(math.floor(ahead[1]), math.floor(ahead[3]))
end

---A causeway from the quay along the north shore, and the terrace at its end on which the lighthouse stands.
---@param site Site Its origin is on the quay.
local function causeway(site)
  local x, z = guide.lighthouse[1], guide.lighthouse[3]
  for _, box in ipairs{{-1, -26, 3, -18}, {-1, -26, x + 2, -22}, {x - 7, z - 7, x + 7, z + 7}} do
    local west, north, east, south = table.unpack(box)
    site:fill({west, 0, north}, {east, 26, south}, "air")
    site:fill({west, -10, north}, {east, -1, south}, "stone_bricks")
  end
  site:fill({0, -1, -25}, {2, -1, -17}, "cobblestone")
  site:fill({0, -1, -25}, {x + 1, -1, -23}, "cobblestone")
  site:fill({x - 1, -1, z}, {x + 1, -1, -23}, "cobblestone")
  site:fill({x - 6, -1, z - 6}, {x + 6, -1, z + 6}, "cobblestone")
end

---@param site Site
local function lighthouse(site)
  local gallery = 19
  local posts = {} ---@type unmoor.Vector[]
  for x = -4, 4 do
    for z = -4, 4 do
      local square = x * x + z * z
      for y = 0, gallery - 1 do
        if square <= (y < 3 and 13 or y < 11 and 10 or 5) then
          site:set(x, y, z, y < 3 and "stone_bricks" or (y + 1) // 4 % 2 == 0 and "red_concrete" or "white_concrete")
        end
      end
      if square <= 13 then site:set(x, gallery, z, "polished_andesite_slab[type=top]") end
      if square <= 13 and square > 5 then posts[#posts + 1] = {x, gallery + 1, z} end
      if square <= 5 then site:set(x, gallery + 4, z, square <= 2 and "nether_bricks" or "nether_brick_slab") end
    end
  end
  site:rail(posts, "iron_bars")
  site:fill({-1, gallery, -1}, {1, gallery + 1, 1}, "white_concrete")
  site:fill({-1, gallery + 2, -1}, {1, gallery + 3, 1}, "glass")
  site:fill({0, gallery + 2, 0}, {0, gallery + 3, 0}, "glowstone")
  site:set(0, gallery + 5, 0, "nether_brick_slab")
  -- With charges on one side, and loose from its terrace, it topples and does not just drop.
  site:fill({3, 4, -1}, {3, 4, 1}, "tnt")
  -- The blast may throw the outer ones clear, but not this one.
  site:set(0, 4, 0, "tnt")
end

---@param site Site
local function cottage(site)
  site:fill({0, -1, 0}, {8, -1, 6}, "oak_planks")
  site:fill({0, 0, 0}, {8, 0, 6}, "bricks")
  site:fill({0, 1, 0}, {8, 3, 6}, "white_concrete")
  site:fill({1, 0, 1}, {7, 3, 5}, "air")
  for step = 0, 3 do
    local y = 3 + step
    if step > 0 then
      for x = 0, 8, 8 do site:fill({x, y, step}, {x, y, 6 - step}, "spruce_planks") end
    end
    site:fill({-1, y, step - 1}, {9, y, step - 1}, "brick_stairs[facing=south]")
    site:fill({-1, y, 7 - step}, {9, y, 7 - step}, "brick_stairs[facing=north]")
  end
  site:fill({-1, 6, 3}, {9, 6, 3}, "bricks")
  site:fill({-1, 7, 3}, {9, 7, 3}, "brick_slab")
  site:fill({1, 0, 5}, {1, 8, 5}, "cobblestone")
  for z = 0, 6, 6 do
    for x = 0, 8, 4 do site:fill({x, 0, z}, {x, 3, z}, "dark_oak_log") end
    for x = 2, 6, 4 do site:fill({x, 1, z}, {x, 2, z}, "glass_pane[east=true,west=true]") end
  end
  site:fill({8, 0, 3}, {8, 1, 3}, "air")
  site:set(9, 2, 2, "wall_torch[facing=east]")
  site:fill({1, 0, 1}, {1, 1, 3}, "bookshelf")
  site:set(2, 0, 5, "furnace[facing=north]")
  site:fill({3, 0, 2}, {6, 0, 4}, "red_carpet")
  site:set(4, 5, 3, "lantern[hanging=true]")
end

---Builds it all, and lets the ship find its level.
---@param world unmoor.World
---@return Site site
---@return unmoor.Group vessel
---@return unmoor.Group tower
function harbour.build(world)
  local site = Site.new(world, find_coast(world))
  quay(world, site)
  steps(world, site)
  local on_quay = Site.new(world, site:at(0, harbour.quay, 0))
  local point = Site.new(world, on_quay:at(table.unpack(guide.lighthouse)))
  causeway(on_quay)
  lighthouse(point)
  cottage(Site.new(world, site:at(-15, harbour.quay, 4)))
  guide.build(on_quay)

  local tower = world:assemble(point:at(-4, 0, -4), point:at(4, 25, 4))

  -- The ship is built in the air, and comes down beside the pier.
  local slip = Site.new(world, site:at(20, 2, 10))
  ship.build(slip)
  local vessel = world:assemble(slip:at(table.unpack(ship.low)), slip:at(table.unpack(ship.high)), {trim = true})
  airfield.build(world, on_quay)
  world:step(240)
  vessel:drive({0, 0, -1.3})
  world:step(40)
  vessel:drive({0, 0, 0})
  vessel:drive()
  world:step(40)
  return site, vessel, tower
end

return harbour
