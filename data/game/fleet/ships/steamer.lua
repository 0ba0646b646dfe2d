-- A coaster with two engines, high sides, three compartments and a bridge aft. She needs coal, and no wind.
local fittings = require "fleet.fittings"
local hulls = require "fleet.hulls"

local MOULD = {length = 25, half = 4, deck = 4, bow = {0, 0, 1, 1, 2, 2, 3, 3}, stern = {2, 3},
               run = {0, 1, 1, 2, 2, 3, 3}, waterline = 2.7}

---@param sketch fleet.Sketch
---@param livery fleet.Livery
---@param pick fun(count: integer): integer
return function(sketch, livery, pick)
  local layout = sketch.layout
  hulls.plank(sketch, MOULD, livery)
  for _, z in ipairs{6, 17} do hulls.bulkhead(sketch, MOULD, z, livery.hull .. "_planks") end
  fittings.hatch(sketch, MOULD, 2, 8, 14)
  fittings.stairs_athwart(sketch, MOULD, 15, livery.deck)
  fittings.guns(sketch, 4, 5, {10, 12})
  fittings.pump(sketch, -2, 5, 7)
  fittings.pump(sketch, 1, 5, 5)
  fittings.pump(sketch, 0, 5, 22)
  fittings.stations(sketch, 5, {{3, 16}, {3, 19}, {0, 7}, {3, 9}})

  -- The engine house is open aft, and its roof is the bridge.
  sketch:fill({0, 5, 17}, {2, 6, 20}, "birch_planks")
  sketch:fill({0, 5, 18}, {1, 6, 20}, nil)
  sketch:pair(1, 6, 17, "glass_pane")
  sketch:pair(2, 6, 19, "glass_pane")
  sketch:fill({0, 7, 17}, {2, 7, 20}, livery.strake .. "_planks")
  sketch:fill({0, 7, 18}, {1, 7, 20}, livery.deck .. "_slab[type=top]")
  for x = -1, 1, 2 do table.insert(layout.engines, sketch:set(x, 5, 18, "engine[facing=south]")) end
  fittings.chest(sketch, 0, 5, 18, "south")
  for step = 0, 2 do sketch:set(1, 5 + step, 23 - step, livery.deck .. "_stairs[facing=north]") end
  sketch:fill({0, 8, 17}, {2, 8, 17}, "birch_fence")
  sketch:fill({2, 8, 18}, {2, 8, 20}, "birch_fence")
  sketch:pair(2, 8, 17, "birch_planks")
  sketch:pair(2, 9, 17, "lantern")
  layout.helm = sketch:set(0, 8, 18, "helm[facing=north]")

  local band = 8 + pick(3)
  sketch:set(0, 7, 21, livery.strake .. "_planks")
  sketch:fill({0, 5, 21}, {0, 6, 21}, "spar")
  for y = 8, 12 do sketch:set(0, y, 21, (y == band or y == band - 1) and "red_funnel" or "funnel") end

  fittings.mast(sketch, 4, 5, 13, livery.flag)
  sketch:fill({1, 11, 4}, {2, 11, 4}, "spar[axis=x]")
  sketch:pair(2, 10, 4, "lantern[hanging=true]")
  hulls.edge(sketch, MOULD, 5, 0, 5, livery.strake .. "_planks")
  hulls.edge(sketch, MOULD, 5, 6, 24, "birch_fence")
  fittings.gangway(sketch, MOULD, 16)
  fittings.ground_tackle(sketch, MOULD)
  sketch:pair(1, 1, 24, "propeller[facing=south]")
  sketch:pair(2, 1, 22, "propeller[facing=south]")
  sketch:join()
  hulls.ballast(sketch, MOULD)
end
