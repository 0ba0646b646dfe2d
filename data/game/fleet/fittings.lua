-- What several designs share: guns, rigs, hatches, stairs and steering. Each notes its places in the layout.
local hulls = require "fleet.hulls"

local vec = unmoor.vec
local fittings = {}

---A gun to each side in each of the rows, with a barrel of its stores beside it.
---@param sketch fleet.Sketch
---@param x integer Of the ship's side.
---@param y integer
---@param rows integer[] Their z, in order. Two that are 2 apart share a barrel.
function fittings.guns(sketch, x, y, rows)
  local layout = sketch.layout
  for _, side in ipairs{{"port", -1, "west"}, {"starboard", 1, "east"}} do
    local store
    for _, z in ipairs(rows) do
      if not store or store.z ~= z - 1 then
        store = sketch:set(x * side[2], y, z + 1, "barrel")
        table.insert(layout.stores, store)
      end
      table.insert(layout.guns,
                   {cell = sketch:set(x * side[2], y, z, "cannon[facing=" .. side[3] .. "]"), side = side[1],
                                 station = vec((x - 1) * side[2], y, z), store = store})
    end
  end
end

---@param sketch fleet.Sketch
---@param x integer
---@param y integer
---@param z integer
---@param facing string
function fittings.chest(sketch, x, y, z, facing)
  table.insert(sketch.layout.stores, 1, sketch:set(x, y, z, "chest[facing=" .. facing .. "]"))
end

---@param sketch fleet.Sketch
---@param x integer
---@param y integer
---@param z integer
function fittings.pump(sketch, x, y, z) table.insert(sketch.layout.pumps, sketch:set(x, y, z, "pump[facing=south]")) end

---@param sketch fleet.Sketch
---@param y integer
---@param places integer[][] Each an x and a z, which is used on both sides.
function fittings.stations(sketch, y, places)
  for _, place in ipairs(places) do
    table.insert(sketch.layout.stations, vec(place[1], y, place[2]))
    if place[1] ~= 0 then table.insert(sketch.layout.stations, vec(-place[1], y, place[2])) end
  end
end

---Notes a floor as room for crates, from its middle outward, so that any first few of them leave the ship level.
---@param sketch fleet.Sketch
---@param y integer
---@param half integer
---@param first integer Its foremost z.
---@param last integer
function fittings.hold(sketch, y, half, first, last)
  local cells, middle = {}, vec(0, y, (first + last) // 2)
  for z = first, last do
    for x = -half, half do cells[#cells + 1] = vec(x, y, z) end
  end
  local function rank(cell)
    local off = cell - middle
    return 100 * math.abs(off.x) + 10 * math.abs(off.z) + (off.x * off.z > 0 and 1 or 0)
  end
  table.sort(cells, function(a, b) return rank(a) < rank(b) end)
  table.move(cells, 1, #cells, #sketch.layout.hold + 1, sketch.layout.hold)
end

---Opens the deck over the floor of the hold, so that a crane can lower crates straight in.
---@param sketch fleet.Sketch
---@param mould fleet.Mould
---@param half integer
---@param first integer Its foremost z.
---@param last integer
function fittings.hatch(sketch, mould, half, first, last)
  sketch:fill({0, mould.deck, first}, {half, mould.deck, last}, nil)
  fittings.hold(sketch, 1, half, first, last)
end

---Stairs from the deck to the floor of the hold, on the middle line.
---@param sketch fleet.Sketch
---@param mould fleet.Mould
---@param z integer Of the highest step.
---@param way 1|-1 Whether they lead down aft or forward.
---@param wood string
function fittings.companion(sketch, mould, z, way, wood)
  for step = 0, math.min(mould.deck, 4) do sketch:set(0, mould.deck, z + step * way, nil) end
  for step = 0, mould.deck - 1 do
    sketch:set(0, mould.deck - step, z + step * way,
               ("%s_stairs[facing=%s]"):format(wood, way > 0 and "north" or "south"))
  end
end

---Stairs down to the floor of the hold from the port side, in the row abaft a hatch.
---@param sketch fleet.Sketch
---@param mould fleet.Mould
---@param z integer
---@param wood string
function fittings.stairs_athwart(sketch, mould, z, wood)
  sketch:fill({0, mould.deck, z}, {mould.half - 2, mould.deck, z}, nil)
  for step = 0, mould.deck - 1 do
    sketch:set(2 - mould.half + step, mould.deck - step, z, wood .. "_stairs[facing=west]")
  end
end

---A gap in the rail on each side, with a ladder for a swimmer.
---@param sketch fleet.Sketch
---@param mould fleet.Mould
---@param z integer
function fittings.gangway(sketch, mould, z)
  sketch:fill({mould.half, mould.deck + 1, z}, {mould.half, mould.deck + 2, z}, nil)
  sketch:fill({mould.half + 1, math.floor(mould.waterline), z}, {mould.half + 1, mould.deck, z}, "ladder[facing=east]")
end

---Boards under the turn of each bilge. They take a third off the leeway, and draw no more water than the hull.
---@param sketch fleet.Sketch
---@param mould fleet.Mould
function fittings.bilge_keels(sketch, mould)
  for z = 0, mould.length - 1 do
    local x = hulls.half(mould, 1, z)
    if x > hulls.half(mould, 0, z) and x >= mould.half - 1 then sketch:pair(x, 0, z, "keel_board[facing=east]") end
  end
end

---A rudder under the stern, and an anchor at the bow.
---@param sketch fleet.Sketch
---@param mould fleet.Mould
function fittings.ground_tackle(sketch, mould)
  sketch:set(0, 0, mould.length - 1, "rudder[facing=south]")
  sketch:fill({0, 1, mould.length}, {0, math.floor(mould.waterline), mould.length}, "rudder[facing=south]")
  sketch:set(hulls.half(mould, mould.deck, 3) + 1, mould.deck, 3, "anchor[facing=east]")
end

---@param sketch fleet.Sketch
---@param z integer
---@param foot integer
---@param top integer
---@param flag? string A block for its head.
function fittings.mast(sketch, z, foot, top, flag)
  sketch:fill({0, foot, z}, {0, top, z}, "spar")
  if flag then sketch.layout.flag = sketch:set(0, top + 1, z, flag) end
end

---A square sail under its yard, just before a mast. It narrows by a block to each side toward its head.
---@param sketch fleet.Sketch
---@param z integer Of the mast.
---@param foot integer
---@param head integer The y of its highest cloth.
---@param half integer
---@param cloth fun(across: integer, up: integer): string
function fittings.square_sail(sketch, z, foot, head, half, cloth)
  sketch:fill({0, head + 1, z - 1}, {half, head + 1, z - 1}, "spar[axis=x]")
  for y = foot, head do
    for x = 0, y > (foot + head) / 2 and half - 1 or half do sketch:pair(x, y, z - 1, cloth(x, y - foot)) end
  end
end

---A sail on the middle line, whose columns go aft from `z`.
---@param sketch fleet.Sketch
---@param z integer
---@param foot integer
---@param heights integer[]
---@param cloth fun(across: integer, up: integer): string
function fittings.fore_and_aft_sail(sketch, z, foot, heights, cloth)
  for column, height in ipairs(heights) do
    for up = 0, height - 1 do sketch:set(0, foot + up, z + column - 1, cloth(column, up) .. "[facing=east]") end
  end
end

---A triangle whose leading edge rises from the bowsprit at 45 degrees, with a line from its head to what is abaft it.
---@param sketch fleet.Sketch
---@param tack integer[] The y and the z of its foremost cell.
---@param last integer The z of its aftmost column.
---@param foot integer The y of its lower edge.
---@param cloth fun(across: integer, up: integer): string
function fittings.jib(sketch, tack, last, foot, cloth)
  local rise = tack[1] + 1 - tack[2]
  for z = tack[2], last do
    for y = math.min(foot, z + rise - 1), z + rise do sketch:set(0, y, z, cloth(z, y - foot - 1) .. "[facing=east]") end
  end
  local z = last + 1
  while not sketch:get(0, last + rise, z) do
    sketch:set(0, last + rise, z, "rope[axis=z]")
    z = z + 1
  end
end

---@param livery fleet.Livery
---@param pattern integer 0 is plain, 1 a band, 2 upright stripes, 3 a coloured foot and 4 several bands.
---@return fun(across: integer, up: integer): string
function fittings.cloth(livery, pattern)
  return function(across, up)
    local is_stripe = pattern == 1 and up == 2 or pattern == 2 and across % 3 == 2 or pattern == 3 and up == 0
      or pattern == 4 and up % 3 == 1
    return is_stripe and livery.stripe or livery.sail
  end
end

---A cabin over the stern, whose roof is a deck with stairs up to it on both sides.
---@param sketch fleet.Sketch
---@param mould fleet.Mould
---@param livery fleet.Livery
---@param front integer The z of its forward wall.
---@return integer y Of the cells over its roof.
function fittings.quarterdeck(sketch, mould, livery, front)
  local floor, last = mould.deck + 1, mould.length - 1
  for z = front + 2, last - 1, 2 do sketch:pair(hulls.half(mould, floor, z), floor + 1, z, "glass_pane") end
  sketch:fill({0, floor + 1, last}, {hulls.half(mould, floor, last) - 1, floor + 1, last}, "glass_pane")
  for y = floor, floor + 2 do
    hulls.edge(sketch, mould, y, front, last, (y == floor + 2 and livery.strake or livery.hull) .. "_planks")
  end
  hulls.floor(sketch, mould, floor + 2, front, last, livery.deck .. "_slab[type=top]")
  sketch:fill({1, floor, front}, {mould.half - 1, floor + 1, front}, livery.hull .. "_planks")
  sketch:fill({0, floor + 2, front}, {mould.half - 1, floor + 2, front}, livery.strake .. "_planks")
  for step = 0, 2 do
    sketch:pair(mould.half - 1, floor + step, front - 3 + step, livery.deck .. "_stairs[facing=south]")
  end
  sketch:pair(hulls.half(mould, floor, last), floor + 3, last, livery.rail .. "_planks")
  sketch:pair(hulls.half(mould, floor, last), floor + 4, last, "lantern")
  hulls.edge(sketch, mould, floor + 3, front, last, livery.rail .. "_fence")
  sketch:fill({0, floor + 3, front}, {mould.half - 2, floor + 3, front}, livery.rail .. "_fence")
  sketch:set(0, floor, last - 1, "table")
  sketch:set(0, floor + 1, last - 1, "lantern")
  fittings.chest(sketch, 1, floor, last - 1, "north")
  return floor + 3
end

return fittings
