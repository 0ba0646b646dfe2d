-- A brig: two masts of square sails, a cabin, two guns and a wide hatch.
local fittings = require "fleet.fittings"
local hulls = require "fleet.hulls"

local MOULD = {length = 25, half = 4, deck = 4, bow = {0, 1, 2, 2, 3, 3}, stern = {3, 3}, run = {0, 1, 2, 3, 3},
               waterline = 2.9}

---@param sketch fleet.Sketch
---@param livery fleet.Livery
---@param pick fun(count: integer): integer
return function(sketch, livery, pick)
  hulls.plank(sketch, MOULD, livery)
  fittings.companion(sketch, MOULD, 3, 1, livery.deck)
  fittings.hatch(sketch, MOULD, 2, 9, 15)
  fittings.guns(sketch, 4, 5, {11})
  fittings.pump(sketch, -2, 5, 19)
  local poop = fittings.quarterdeck(sketch, MOULD, livery, 20)
  sketch.layout.helm = sketch:set(0, poop, 21, "helm[facing=north]")
  fittings.stations(sketch, 5, {{1, 16}, {3, 14}, {2, 8}, {1, 18}})

  sketch:fill({0, 5, -4}, {0, 5, 0}, "spar[axis=z]")
  hulls.edge(sketch, MOULD, 5, 1, 19, livery.rail .. "_fence")
  fittings.gangway(sketch, MOULD, 15)
  fittings.bilge_keels(sketch, MOULD)
  fittings.ground_tackle(sketch, MOULD)

  local cloth = fittings.cloth(livery, pick(4))
  fittings.mast(sketch, 8, 5, 19)
  fittings.square_sail(sketch, 8, 9, 13, 4, cloth)
  fittings.square_sail(sketch, 8, 15, 17, 3, cloth)
  fittings.mast(sketch, 17, 5, 22, livery.flag)
  fittings.square_sail(sketch, 17, 10, 15, 5, cloth)
  fittings.square_sail(sketch, 17, 17, 20, 3, cloth)
  fittings.jib(sketch, {6, -3}, 4, 8, fittings.cloth(livery, 0))
  if pick(2) == 1 then
    sketch:fill({0, 11, 18}, {0, 11, 23}, "spar[axis=z]")
    fittings.fore_and_aft_sail(sketch, 18, 12, {4, 4, 5, 5, 3, 1}, cloth)
  end
  sketch:join()
  hulls.ballast(sketch, MOULD)
end
