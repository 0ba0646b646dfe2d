-- Three masts, twelve guns, a double skin at the waterline and three compartments.
local fittings = require "fleet.fittings"
local hulls = require "fleet.hulls"

local MOULD = {length = 37, half = 5, deck = 6, bow = {0, 1, 2, 2, 3, 3, 4, 4}, stern = {3, 4, 4, 4},
               run = {0, 1, 2, 3, 3, 4, 4}, waterline = 3.9}

---@param sketch fleet.Sketch
---@param livery fleet.Livery
---@param pick fun(count: integer): integer
return function(sketch, livery, pick)
  hulls.plank(sketch, MOULD, livery)
  for z = 8, 30 do
    sketch:fill({4, 3, z}, {4, 4, z}, livery.hull .. "_planks")
    if z % 3 ~= 0 then sketch:pair(5, 5, z, livery.strake .. "_planks") end
    sketch:pair(5, 6, z, livery.hull .. "_planks")
  end
  for _, z in ipairs{12, 24} do hulls.bulkhead(sketch, MOULD, z, livery.hull .. "_planks") end
  fittings.companion(sketch, MOULD, 14, 1, livery.deck)
  fittings.guns(sketch, 5, 7, {10, 12, 15, 17, 21, 23})
  for _, z in ipairs{10, 22, 27} do fittings.pump(sketch, -2, 7, z) end
  local poop = fittings.quarterdeck(sketch, MOULD, livery, 29)
  sketch.layout.helm = sketch:set(0, poop, 33, "helm[facing=north]")
  fittings.stations(sketch, 7, {{2, 25}, {2, 19}, {2, 13}, {2, 7}, {3, 16}, {1, 27}, {0, 5}})
  fittings.hold(sketch, 7, 1, 22, 24)

  sketch:fill({0, 7, -3}, {0, 7, 0}, "stripped_spruce_log[axis=z]")
  sketch:fill({0, 8, -7}, {0, 8, -3}, "spar[axis=z]")
  sketch:set(0, 6, -2, "lantern[hanging=true]")
  hulls.edge(sketch, MOULD, 7, 1, 8, livery.strake .. "_planks")
  hulls.edge(sketch, MOULD, 8, 1, 7, livery.rail .. "_fence")
  hulls.edge(sketch, MOULD, 7, 9, 28, livery.rail .. "_fence")
  fittings.gangway(sketch, MOULD, 19)
  fittings.bilge_keels(sketch, MOULD)
  fittings.ground_tackle(sketch, MOULD)

  local cloth = fittings.cloth(livery, pick(4))
  for _, mast in ipairs{{z = 9, top = 27, half = 6}, {z = 20, top = 30, half = 7}} do
    fittings.mast(sketch, mast.z, 7, mast.top, livery.flag)
    sketch:fill({0, 7, mast.z}, {0, mast.top - 11, mast.z}, "stripped_spruce_log")
    fittings.square_sail(sketch, mast.z, 11, mast.top - 12, mast.half, cloth)
    fittings.square_sail(sketch, mast.z, mast.top - 10, mast.top - 6, mast.half - 1, cloth)
    fittings.square_sail(sketch, mast.z, mast.top - 4, mast.top - 2, mast.half - 3, cloth)
    sketch:fill({0, mast.top - 11, mast.z + 1}, {1, mast.top - 11, mast.z + 1}, livery.strake .. "_slab[type=top]")
  end
  fittings.mast(sketch, 30, poop, 26)
  fittings.square_sail(sketch, 30, 20, 24, 4, cloth)
  sketch:fill({0, 13, 31}, {0, 13, 37}, "spar[axis=z]")
  fittings.fore_and_aft_sail(sketch, 31, 14, {5, 5, 6, 6, 7, 4, 2}, cloth)
  fittings.jib(sketch, {9, -6}, 5, 11, fittings.cloth(livery, 0))
  sketch:join()
  hulls.ballast(sketch, MOULD)
end
