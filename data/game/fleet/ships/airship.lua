-- A boat under a striped envelope. She floats where she comes down, and her winch hoists through a well in her deck.
local fittings = require "fleet.fittings"
local hulls = require "fleet.hulls"

local MOULD = {length = 17, half = 3, deck = 1, bow = {0, 1, 2, 2}, stern = {2}, run = {2}, waterline = 0.8}
-- The envelope's middle, and its half length and radius in metres.
local AXIS_Y, AXIS_Z, REACH, RADIUS = 11, 8, 13.4, 3.7

---@param x integer
---@param y integer
---@param z integer
---@return boolean
local function is_in_envelope(x, y, z)
  return (x * x + (y - AXIS_Y) ^ 2) / RADIUS ^ 2 + (math.abs(z - AXIS_Z) / REACH) ^ 2.4 <= 1
end

---@param sketch fleet.Sketch
---@param pattern integer
local function envelope(sketch, pattern)
  for z = AXIS_Z - 13, AXIS_Z + 13 do
    for y = AXIS_Y - 3, AXIS_Y + 3 do
      for x = 0, 3 do
        local is_inner = is_in_envelope(x + 1, y, z) and is_in_envelope(x, y + (y > AXIS_Y and 1 or -1), z)
          and is_in_envelope(x, y, z + (z > AXIS_Z and 1 or -1))
        local is_red = z < AXIS_Z - 10 or pattern == 1 and y == AXIS_Y or pattern == 2 and (z - AXIS_Z) % 6 == 0
          or pattern == 3 and y < AXIS_Y - 1
        if is_in_envelope(x, y, z) and not is_inner then sketch:pair(x, y, z, is_red and "red_balloon" or "balloon") end
      end
    end
  end
  for out = 2, 4 do
    for z = AXIS_Z + 6 + out, AXIS_Z + 12 do
      sketch:pair(out, AXIS_Y, z, "red_balloon")
      sketch:set(0, AXIS_Y + out, z, "red_balloon")
      sketch:set(0, AXIS_Y - out, z, "red_balloon")
    end
  end
  for _, y in ipairs{-3, -2, 2, 3} do sketch:set(0, AXIS_Y + y, AXIS_Z + 13, "rudder[facing=south]") end
end

---@param sketch fleet.Sketch
---@param livery fleet.Livery
---@param pick fun(count: integer): integer
return function(sketch, livery, pick)
  local layout = sketch.layout
  hulls.plank(sketch, MOULD, livery)
  hulls.floor(sketch, MOULD, 1, 1, 15, livery.deck .. "_planks")
  envelope(sketch, pick(3))
  sketch:fill({0, 0, 7}, {1, 1, 9}, nil)
  sketch:set(0, 7, 8, "winch[facing=north]")
  fittings.guns(sketch, 3, 2, {5, 7, 9})
  fittings.chest(sketch, 1, 2, 15, "north")
  fittings.pump(sketch, -1, 2, 15)
  for x = -2, 2, 4 do table.insert(layout.engines, sketch:set(x, 2, 14, "engine[facing=north]")) end
  for _, z in ipairs{4, 12} do
    sketch:fill({3, 2, z}, {3, 2, z}, livery.rail .. "_planks")
    sketch:fill({3, 3, z}, {3, 9, z}, "rope")
    sketch:fill({0, 5, z}, {2, 5, z}, "spar[axis=x]")
    table.insert(layout.engines, sketch:set(0, 6, z, "burner"))
    sketch:pair(2, 4, z, "lantern[hanging=true]")
  end
  layout.helm = sketch:set(0, 2, 2, "helm[facing=north]")
  fittings.stations(sketch, 2, {{1, 3}, {2, 10}, {0, 14}})
  fittings.hold(sketch, 2, 1, 11, 12)
  fittings.hold(sketch, 2, 1, 5, 5)

  sketch:fill({3, 3, 14}, {4, 3, 14}, "spar[axis=x]")
  sketch:pair(3, 2, 14, livery.rail .. "_planks")
  sketch:pair(5, 3, 14, livery.strake .. "_planks")
  sketch:pair(5, 3, 15, "air_propeller[facing=south]")
  sketch:pair(4, 5, 12, livery.strake .. "_planks")
  sketch:pair(3, 5, 12, "spar[axis=x]")
  sketch:pair(4, 5, 13, "air_propeller[facing=south]")
  sketch:fill({0, 2, -2}, {0, 2, 0}, "spar[axis=z]")
  fittings.mast(sketch, 16, 2, 3, livery.flag)
  hulls.edge(sketch, MOULD, 2, 1, 16, livery.rail .. "_fence")
  sketch:pair(3, 0, 11, livery.hull .. "_planks")
  fittings.gangway(sketch, MOULD, 11)
  sketch:join()
end
