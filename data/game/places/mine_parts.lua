-- A mine's buildings and workings. Each is drawn around its pen's origin, with y = 0 over its floor.
local Pen = require "places.inland_pen"
local houses = require "places.inland_houses"
local track = require "places.mine_track"

local parts = {}

---@param pen game.Pen
---@param x integer
---@param z integer
---@param turns? integer
---@return game.Pen pen On the ground there.
function parts.on_ground(pen, x, z, turns) return pen:at(x, pen:ground(x, z), z, turns) end

---Fells the trees around the origin, and treads the ground bare in patches. Draw it first.
---@param pen game.Pen
---@param style game.InlandStyle
---@param radius number
function parts.clearing(pen, style, radius)
  local earth = pen:natural()
  Pen.each_in_ring(-1, radius, function(x, z, distance)
    if distance / radius + 0.45 * pen.site:noise(x, z, 9) < 0.55 then
      earth:set(x, pen:ground(x, z) - 1, z, style.yard)
    elseif x % 3 == 0 and z % 3 == 0 then
      pen:set(x, pen:ground(x, z) + 1, z, "air")
    end
  end)
end

---A timber tower with a sheave wheel, whose back stays lean to the south.
---@param pen game.Pen
---@param style game.InlandStyle
---@param height integer
function parts.head_frame(pen, style, height)
  local wood = style.wood
  local log, beam = wood .. "_log", "stripped_" .. wood .. "_log"
  for x = -4, 4 do
    for z = -4, 4 do
      pen:footing(x, -1, z, style.foot)
      pen:fill(x, 0, z, x, math.max(3, pen:ground(x, z)), z, "air")
    end
  end
  for turns = 0, 3 do
    local side = pen:at(0, 0, 0, turns)
    side:fill(3, 0, 3, 3, height - 1, 3, log)
    for y = height - 1, 4, -5 do
      side:fill(-2, y, 3, 2, y, 3, beam .. "[axis=x]")
      side:set(-2, y - 1, 3, wood .. "_stairs[facing=west,half=top]")
      side:set(2, y - 1, 3, wood .. "_stairs[facing=east,half=top]")
    end
    side:fill(-4, height, -4, 3, height, -3, wood .. "_planks")
    side:fill(-4, height + 1, -4, 3, height + 1, -4, wood .. "_fence")
    side:set(4, height - 1, 4, "lantern[hanging=true]")
  end
  for x = -1, 1, 2 do
    pen:fill(x, height, -2, x, height, 2, beam .. "[axis=z]")
    pen:fill(x, height + 1, 3, x, height + 4, 3, wood .. "_fence")
    pen:line({3 * x, height - 1, 4}, {3 * x, pen:ground(3 * x, 10), 10}, log)
  end
  Pen.each_in_ring(-1, 4.5, function(z, y, distance)
    if distance > 3.5 then
      pen:set(0, height + 5 + y, 3 + z, "red_concrete")
    elseif y == 0 or z == 0 then
      pen:set(0, height + 5 + y, 3 + z, y == 0 and "strut[axis=z]" or "strut")
    end
  end)
  pen:fill(-1, height + 5, 3, 1, height + 5, 3, beam .. "[axis=x]")
  pen:fill(0, 0, -1, 0, height + 2, -1, "rope")
  pen:fill(3, 0, -4, 3, height, -4, "ladder[facing=north]")
  pen:set(3, height + 1, -4, "air")
end

---A shaft 3 wide, with a ladder, a rope and lamps, down to the floor of a room that has been dug.
---@param pen game.Pen
---@param style game.InlandStyle
---@param depth integer
function parts.shaft(pen, style, depth)
  for y = -depth, -1 do
    local is_open = pen:get(2, y, 0) == "air"
    if not is_open then
      pen:natural():fill(-2, y, -2, 2, y, 2, y % 4 == 3 and "stripped_" .. style.wood .. "_wood" or style.foot)
      pen:fill(-1, y, -1, 1, y, 1, "air")
      if y % 6 == 0 then pen:set(-1, y, 0, "wall_torch[facing=east]") end
    end
  end
  pen:fill(1, -depth, 2, 1, -1, 2, style.wood .. "_log")
  pen:fill(1, -depth, 1, 1, -1, 1, "ladder[facing=north]")
  pen:fill(0, -depth, -1, 0, -1, -1, "rope")
  pen:walls(2, 2, 0, 0, style.wood .. "_fence")
  pen:set(1, 0, 2, "air")
  pen:mark("shaft", 1, 0, 2)
end

---A brick house with a tall chimney, and the mine's tools.
---@param pen game.Pen
---@param style game.InlandStyle
function parts.engine_house(pen, style)
  houses.house(pen, 4, 3, {wall = "bricks", foot = style.foot, wood = style.wood, roof = "deepslate_tile"})
  houses.approach(pen:at(0, 0, 5), 3, style)
  local top = pen.site:random(14, 18)
  for x = 5, 7 do
    for z = -1, 1 do pen:footing(x, -1, z, style.foot) end
  end
  pen:fill(5, 0, -1, 7, 5, 1, "bricks")
  pen:fill(5, 6, -1, 6, top, 0, "bricks")
  pen:fill(5, top - 1, -1, 6, top - 1, 0, "polished_deepslate")
  pen:set(3, 0, 0, "blast_furnace[facing=west]")
  pen:set(3, 0, -1, "furnace[facing=west]")
  pen:set(3, 0, 2, "coal_block")
  pen:set(-3, 0, 2, "anvil")
  pen:store(-3, 0, -2, "chest[facing=south]", "mine_tools")
end

---@param pen game.Pen
---@param style game.InlandStyle
function parts.bunkhouse(pen, style)
  houses.bunkhouse(pen, 4, 3, {wall = style.wood .. "_planks", foot = style.foot, wood = style.wood, roof = style.roof},
                   "mine_stores")
  houses.approach(pen:at(0, 0, 5), 3, style)
end

---A cone of waste rock, whose top is under the origin.
---@param pen game.Pen
---@param radius number
---@param ore string
function parts.spoil_heap(pen, radius, ore)
  Pen.each_in_ring(-1, radius, function(x, z, distance)
    local ground = pen:ground(x, z)
    local top = math.floor(math.min(-1 - distance * 0.7, ground + (radius - distance) * 1.5) + pen.site:random() * 0.7)
    pen:natural():fill(x, ground, z, x, top, z, {"tuff", "cobblestone", "andesite", "cobbled_deepslate", ore .. "_ore"})
  end)
end

---A side working that runs north for so many blocks to a face of ore. Draw it after the gallery that it leaves.
---@param pen game.Pen
---@param wood string
---@param length integer
---@param ore string
---@param rock game.Paint
---@param loot? string
function parts.stope(pen, wood, length, ore, rock, loot)
  local site = pen.site
  if pen:ground(0, -length) < 7 or pen:ground(0, -3) < 7 then return end
  pen:natural():fill(-2, -1, -3, 2, 3, -length - 2, rock)
  local vein = ore == "diamond" and {"deepslate", "deepslate_diamond_ore", "tuff"} or {ore .. "_ore", "stone"}
  pen:natural():fill(-1, 0, -length - 1, 1, 2, -length - (ore == "diamond" and 2 or 1), vein)
  pen:natural():set(0, 1, -length - 1, ore .. "_ore")
  pen:fill(-1, 0, -3, 1, 2, -length, "air")
  pen:fill(-1, 2, -4, 1, 2, -4, wood .. "_slab[type=top]")
  for x = -1, 1, 2 do
    pen:fill(x, 0, -4, x, 1, -4, wood .. "_fence")
    if site:random() < 0.5 then pen:set(x, 2, -site:random(5, length), "cobweb") end
  end
  pen:set(-1, 0, -length, "lantern")
  if loot then pen:store(1, 0, -length, "chest[facing=south]", loot) end
end

---@param pen game.Pen
---@param half integer
---@param rock game.Paint
function parts.prepare_hall(pen, half, rock) track.line_with_rock(pen, half + 1, half + 1, 8, rock) end

---A vaulted room whose corners are pillars of ore.
---@param pen game.Pen
---@param half integer
---@param ore string
function parts.dig_hall(pen, half, ore)
  local roof = math.max(4, math.min(7, pen:ground(0, 0) - 5))
  pen:fill(-half, 0, -half, half, roof - 2, half, "air")
  pen:fill(1 - half, roof - 1, 1 - half, half - 1, roof - 1, half - 1, "air")
  pen:fill(3 - half, roof, 3 - half, half - 3, roof, half - 3, "air")
  for turns = 0, 3 do
    local corner = pen:at(0, 0, 0, turns)
    corner:natural():fill(half - 1, 0, half - 1, half, roof - 1, half, {"stone", ore .. "_ore", ore .. "_ore"})
    corner:set(half - 2, 0, half - 1, "cobblestone")
    corner:set(half - 2, 1, half - 1, "lantern")
  end
end

return parts
