-- One mast with a mainsail and a jib, four guns and three compartments. Pirates sail her under black canvas.
local fittings = require "fleet.fittings"
local hulls = require "fleet.hulls"

local MOULD = {length = 21, half = 3, deck = 3, bow = {0, 1, 1, 2, 2, 2}, stern = {2, 2}, run = {0, 1, 1, 2, 2},
               waterline = 2.8}
local MAINSAILS = {{8, 8, 9, 9, 10, 8, 5, 2}, {11, 10, 9, 8, 7, 5, 4, 2}}

---@param sketch fleet.Sketch
---@param livery fleet.Livery
---@param pick fun(count: integer): integer
return function(sketch, livery, pick)
  hulls.plank(sketch, MOULD, livery)
  fittings.companion(sketch, MOULD, 4, 1, livery.deck)
  for _, z in ipairs{8, 15} do hulls.bulkhead(sketch, MOULD, z, livery.hull .. "_planks") end
  fittings.hatch(sketch, MOULD, 1, 10, 13)
  fittings.stairs_athwart(sketch, MOULD, 14, livery.deck)
  sketch:set(0, 3, 16, "deck_trapdoor[facing=north,half=top]")
  sketch:fill({0, 1, 16}, {0, 2, 16}, "ladder[facing=south]")
  fittings.guns(sketch, 3, 4, {10, 12})
  for _, place in ipairs{{-1, 9}, {1, 7}, {-1, 16}} do fittings.pump(sketch, place[1], 4, place[2]) end
  fittings.chest(sketch, 1, 4, 16, "south")
  sketch.layout.helm = sketch:set(0, 4, 18, "helm[facing=north]")
  fittings.stations(sketch, 4, {{1, 18}, {2, 15}, {2, 8}, {1, 5}})

  sketch:fill({0, 4, -3}, {0, 4, 0}, "spar[axis=z]")
  sketch:pair(2, 4, 20, livery.rail .. "_planks")
  sketch:pair(2, 5, 20, "lantern")
  hulls.edge(sketch, MOULD, 4, 1, 20, livery.rail .. "_fence")
  fittings.gangway(sketch, MOULD, 15)
  fittings.bilge_keels(sketch, MOULD)
  fittings.ground_tackle(sketch, MOULD)

  local cloth = fittings.cloth(livery, pick(4))
  fittings.mast(sketch, 8, 4, 17, livery.flag)
  sketch:fill({0, 6, 9}, {0, 6, 16}, "spar[axis=z]")
  fittings.fore_and_aft_sail(sketch, 9, 7, MAINSAILS[pick(#MAINSAILS)], cloth)
  fittings.jib(sketch, {5, -2}, 6, 6, cloth)
  sketch:join()
  hulls.ballast(sketch, MOULD)
end
