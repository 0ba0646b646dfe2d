-- The ships that lie wrecked.
local Hull = require "places.wreck_hull"

---@alias game.Random fun(low: integer, high: integer): integer

---@class game.WreckDesign
---@field name string
---@field weight number
---@field depth [integer, integer] The least and the most water over her bed.
---@field bed [integer, integer] Half its width, and half its length.
---@field heel string What lies under her starboard bilge.
---@field bilge integer The x of that.
---@field build fun(random: game.Random): game.WreckHull
---@field debris? fun(random: game.Random): game.WreckHull A part that lies ahead of her as blocks of the world.

local HELM, CHEST = "helm[facing=north]", "chest[facing=north]"

---@param bow integer
---@param stern integer
---@param half integer
---@param deck integer
---@return game.HullShape
local function wooden(bow, stern, half, deck)
  return {bow = bow, stern = stern, half = half, deck = deck, skin = "sodden_planks", wale = "sodden_wale",
          rail = "spruce_fence"}
end

---@param random game.Random
---@return game.WreckHull
local function fishing_boat(random)
  local hull = Hull.new(wooden(random(6, 7), 5, 2, 3), random)
  hull:hatch(-2)
  hull:mast(-1, 8, 2, 5, "red_sail")
  hull:breach(random(0, 1), random(1, 2))
  hull.pumps, hull.helm = {hull:set(0, 4, 1, "pump")}, hull:set(0, 4, 3, HELM)
  hull.strongbox = hull:stow(1, 4, 2, "wreck_strongbox", "chest[facing=west]")
  hull:stow(0, 1, 3, "wreck_cargo")
  hull:set(-1, 2, 1, "lantern[hanging=true]")
  hull:stow(-1, 4, 2, "wreck_repairs")
  return hull
end

---@param random game.Random
---@return game.WreckHull
local function cutter(random)
  local hull = Hull.new(wooden(random(8, 9), 7, 3, 3), random)
  hull:hatch(-3)
  hull:mast(-2, 11, 3, 7)
  hull:fill(0, 4, -hull.shape.bow - 3, 0, 4, 1 - hull.shape.bow, "stripped_spruce_log[axis=z]")
  hull:breach(random(-3, -2), 2)
  hull:breach(random(1, 2), 1)
  hull.pumps, hull.helm = {hull:set(0, 4, 1, "pump")}, hull:set(0, 4, 5, HELM)
  hull.strongbox = hull:stow(1, 4, 3, "wreck_strongbox", "chest[facing=west]")
  hull:stow(-1, 4, 3, "wreck_repairs")
  hull:stow(1, 1, 3, "wreck_cargo")
  hull:set(0, 2, 0, "lantern[hanging=true]")
  return hull
end

---@param random game.Random
---@return game.WreckHull
local function brig(random)
  local hull = Hull.new(wooden(random(12, 13), 10, 3, 4), random)
  hull:hatch(-1, 2)
  hull:mast(0, 14, 4, 8)
  hull:mast(-7, random(3, 5), 0, 0)
  hull:fill(0, 5, -hull.shape.bow - 3, 0, 5, 1 - hull.shape.bow, "stripped_spruce_log[axis=z]")
  hull:cabin(6, 10, 2, "sodden_wale")
  hull:breach(random(-5, -4), 2)
  hull:breach(random(1, 2), 3)
  hull:set(2, 5, -3, "cannon[facing=east]")
  hull:set(-2, 5, -3, "cannon[facing=west]")
  hull.pumps, hull.helm = {hull:set(0, 1, 2, "pump"), hull:set(0, 1, 1, "pump")}, hull:set(0, 5, 3, HELM)
  hull.strongbox = hull:stow(0, 5, 9, "wreck_treasure", CHEST)
  hull:set(1, 5, 9, "lantern")
  hull:set(-1, 3, 1, "lantern[hanging=true]")
  hull:stow(-1, 5, 1, "wreck_repairs")
  hull:stow(1, 1, 6, "wreck_magazine")
  hull:stow(-1, 1, -5, "wreck_cargo")
  return hull
end

-- The merchant has broken just forward of the bulkhead that is at this z.
local BULKHEAD = -4

---@param random game.Random
---@param keeps_stern boolean
---@return game.WreckHull
local function merchant_half(random, keeps_stern)
  local hull = Hull.new(wooden(15, 12, 4, 5), random)
  for x = -4, 4 do
    for y = 0, 6 do
      local edge = BULKHEAD - random(1, 2) - (y < 2 and 1 or 0)
      if keeps_stern then hull:fill(x, y, -15, x, y, edge, nil) else hull:fill(x, y, edge, x, y, 13, nil) end
    end
  end
  return hull
end

---@param random game.Random
---@return game.WreckHull
local function merchant_stern(random)
  local hull = merchant_half(random, true)
  hull:fill(-3, 1, BULKHEAD, 3, 4, BULKHEAD, "sodden_wale")
  hull:hatch(0, 2)
  hull:mast(1, 13, 4, 8)
  hull:cabin(7, 12, 3, "sodden_wale")
  local breach = random(-2, 1)
  for x = breach, breach + 1 do for y = 2, 3 do table.insert(hull.holes, {x, y, BULKHEAD}) end end
  hull:breach(random(2, 4), 2)
  hull.pumps = {hull:set(0, 1, 3, "pump"), hull:set(0, 1, 2, "pump"), hull:set(0, 1, 4, "pump")}
  hull.helm = hull:set(0, 6, 4, HELM)
  hull.strongbox = hull:stow(0, 6, 11, "wreck_treasure", CHEST)
  hull:set(2, 6, 11, "lantern")
  hull:set(-1, 4, 2, "lantern[hanging=true]")
  hull:stow(-2, 6, 2, "wreck_repairs")
  for z = 5, 9, 2 do hull:stow(random(0, 1) * 4 - 2, 1, z, "wreck_cargo") end
  return hull
end

---@param random game.Random
---@return game.WreckHull
local function merchant_bow(random)
  local hull = merchant_half(random, false)
  hull:mast(-10, 2, 0, 0)
  for z = -10, -8, 2 do hull:stow(random(-1, 1), 1, z, "wreck_cargo") end
  return hull
end

---@param random game.Random
---@return game.WreckHull
local function steamer(random)
  local hull = Hull.new({bow = 14, stern = 11, half = 3, deck = 5, skin = "rusty_plate", wale = "rusty_plate",
                         rail = "iron_bars"}, random)
  hull:hatch(-1, 2)
  hull:hatch(8)
  hull:cabin(-7, -3, 2, "rusty_plate")
  hull:fill(-2, 7, -7, 2, 7, -7, nil)
  hull:fill(0, 6, 2, 0, 12, 3, "black_terracotta")
  hull:fill(0, 11, 2, 0, 11, 3, "red_terracotta")
  hull:mast(-10, 9, 0, 0)
  hull:breach(random(-6, -4), 4)
  hull:breach(random(2, 4), 3)
  table.insert(hull.holes, {random(0, 1) * 2 - 1, 5, 6})
  for x = -1, 1, 2 do hull:set(x, 1, 12, "propeller[facing=south]") end
  hull:set(0, 1, 5, "engine[facing=north]")
  hull.pumps = {hull:set(0, 1, 2, "pump"), hull:set(0, 1, 3, "pump"), hull:set(0, 1, 1, "pump")}
  hull.helm = hull:set(0, 6, -6, HELM)
  hull:set(-1, 4, 1, "lantern[hanging=true]")
  hull.strongbox = hull:stow(1, 6, -4, "wreck_treasure", CHEST)
  hull:set(-1, 6, -4, "lantern")
  hull:stow(-1, 6, 1, "wreck_repairs")
  hull:stow(-1, 1, 6, "wreck_bunker")
  hull:stow(1, 1, -7, "wreck_cargo")
  return hull
end

---@type table<"shallow"|"deep", game.WreckDesign[]>
return {
  shallow = {
    {name = "fishing_boat", weight = 3, depth = {5, 5}, bed = {3, 8}, heel = "sandstone_slab", bilge = 1,
     build = fishing_boat},
    {name = "cutter", weight = 2, depth = {4, 4}, bed = {4, 9}, heel = "sandstone", bilge = 2, build = cutter},
  },
  deep = {
    {name = "brig", weight = 3, depth = {8, 13}, bed = {4, 13}, heel = "sandstone", bilge = 2, build = brig},
    {name = "merchant", weight = 3, depth = {12, 14}, bed = {5, 15}, heel = "sandstone", bilge = 3,
     build = merchant_stern, debris = merchant_bow},
    {name = "steamer", weight = 1, depth = {12, 16}, bed = {4, 14}, heel = "sandstone", bilge = 2, build = steamer},
  },
}
