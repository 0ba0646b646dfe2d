-- The four kinds of fort. The sea lies to the north of z = 0.
local Pen = require "places.inland_pen"
local houses = require "places.inland_houses"
local parts = require "places.fort_parts"
local styles = require "places.inland_styles"

---@param site unmoor.Site
---@return game.Pen pen At the level of the yard.
---@return game.InlandStyle
local function begin(site)
  local style, ground = styles.behind_shore(site)
  return Pen.new(site):at(0, math.max(3, math.min(7, ground)), 0), style
end

---@param pen game.Pen
---@param style game.InlandStyle
---@param half_length integer
local function barracks(pen, style, half_length)
  local look = {wall = "white_terracotta", foot = style.foot, wood = style.wood, roof = style.roof}
  houses.bunkhouse(pen, half_length, 3, look, "fort_stores")
end

---Low and thick, with an arrowhead bastion at each corner.
---@param site unmoor.Site
local function draw_star(site)
  local shore, style = begin(site)
  local pen, height, tip = shore:at(0, 0, 5), site:random(5, 6), site:random(44, 47)
  ---@param x integer
  ---@param z integer
  ---@return boolean
  local function is_bastion(x, z)
    local along, across = math.abs(x) + math.abs(z), math.abs(math.abs(x) - math.abs(z))
    return along >= 22 and across <= math.min(along - 18, (tip - along) * 0.62)
  end
  parts.rampart(pen, style, {reach = 24, height = height, thickness = 4, solid = is_bastion, inside = function(x, z)
    return math.max(math.abs(x), math.abs(z)) <= 14 or is_bastion(x, z)
  end})
  for side = -1, 1, 2 do
    parts.pivot_gun(pen:at(16 * side, height, -16), style.trim)
    parts.casemate(pen:at(7 * side, 0, -14), style, 3)
    pen:mark("guard", 15 * side, height, 15)
    houses.lamp_post(pen:at(13 * side, height, 13), style.wood)
    houses.lamp_post(pen:at(12 * side, height, -12), style.wood)
    local box = pen:at(19 * side, height, 19)
    box:walls(1, 1, 0, 2, style.wall)
    box:fill(-1, 1, 0, 1, 1, 0, "air")
    box:fill(0, 0, -1, 0, 1, -1, "air")
    houses.spire(box, 2.3, 3, style)
  end
  parts.strongroom(pen:at(0, 0, -10), style, height + 1)
  parts.flag_tower(pen:at(0, height + 1, -10), style, site:random(15, 19))
  barracks(pen:at(-7, 0, 3, 3), style, 5)
  houses.steps(pen:at(9, 0, 6), height, 2, style.stem, style.wall)
  pen:fill(9, 0, 5 - height, 10, height - 1, 6 - height, style.wall)
  parts.stores(pen:at(6, 0, 8))
  parts.gate(pen:at(0, 0, 14, 2), style, 3)
  houses.approach(pen:at(0, 0, 16), 9, style)
  pen:mark("guard", 2, 0, 8)
end

---High walls and round towers, with the flag tower out on a spur in the sea.
---@param site unmoor.Site
local function draw_castle(site)
  local shore, style = begin(site)
  local pen, height = shore:at(0, 0, 7), site:random(7, 8)
  parts.rampart(pen, style, {reach = 18, height = height, thickness = 3, inside = function(x, z)
    return math.abs(x) <= 17 and math.abs(z) <= 13
  end})
  for side = -1, 1, 2 do
    for z = -12, 12, 24 do
      local tower, inward = pen:at(16 * side, 0, z), z < 0 and 1 or -1
      parts.round_tower(tower, style, height + (z < 0 and 4 or site:random(5, 8)), z < 0)
      tower:fill(-2 * side, 0, 2 * inward, -4 * side, 1, 3 * inward, "air")
      tower:fill(-3 * side, height, 0, -4 * side, height + 1, 0, "air")
      tower:disc(2.3, height - 1, height - 1, style.wood .. "_planks")
      tower:fill(-3, height - 1, -1, 3, height - 1, 1, style.wood .. "_planks")
    end
    parts.casemate(pen:at(7 * side, 0, -13), style, 2)
    pen:mark("guard", 6 * side, height, 11)
    houses.lamp_post(pen:at(3 * side, 0, -7), style.wood)
  end
  parts.strongroom(pen:at(-10, 0, 0, 3), style, 5)
  houses.roof(pen:at(-10, 0, 0, 3), 4, 4, 6, style.roof, style.wall)
  pen:at(-10, 0, 0):walls(4, 4, 5, 5, style.wall)
  barracks(pen:at(10, 0, 0, 1), style, 6)
  houses.steps(pen:at(-3, 0, 10, 3), height, 1, style.stem, style.wall)
  parts.stores(pen:at(5, 0, 9))
  parts.gate(pen:at(0, 0, 13, 2), style, 2)
  houses.approach(pen:at(0, 0, 15), 8, style)
  parts.gate(pen:at(0, 0, -13), style, 2)
  for x = -5, 5 do
    for z = -28, -14 do
      if z <= -18 and math.abs(x) + math.abs(z + 23) < 10 or math.abs(x) <= 1 then pen:footing(x, -1, z, style.foot) end
    end
  end
  parts.flag_tower(pen:at(0, 0, -23), style, site:random(23, 27))
  pen:mark("guard", 0, 0, -16)
end

---A drum that stands in the sea, with an arched bridge to a redoubt on land.
---@param site unmoor.Site
local function draw_sea_fort(site)
  local shore, style = begin(site)
  local pen, height = shore:at(0, 0, -14), 5
  parts.rampart(pen, style, {reach = 15, height = height, thickness = 5,
                             inside = function(x, z) return x * x + z * z <= 14.5 ^ 2 end})
  for turns = -1, 1 do parts.casemate(pen:at(0, 0, 0, turns):at(0, 0, -14), style, 5) end
  for side = -1, 1, 2 do
    local platform = pen:at(8 * side, height, -8)
    platform:disc(3.2, -1, 0, style.wall)
    parts.pivot_gun(platform:at(0, 1, 0), style.trim)
    pen:mark("guard", 8 * side, height, 8)
    houses.lamp_post(pen:at(11 * side, height, 3), style.wood)
  end
  parts.strongroom(pen, style, height + 2)
  parts.flag_tower(pen:at(0, height + 2, 0), style, site:random(17, 21))
  pen:fill(3, 0, 5, 3, height + 1, 5, "ladder[facing=south]")
  houses.steps(pen:at(-7, 0, 2), height, 2, style.stem, style.wall)
  pen:fill(-9, height - 1, -4, -6, height - 1, -3, "smooth_stone")
  parts.gate(pen:at(0, 0, 14, 2), style, 5)

  for z = 1, 12 do
    for x = -2, 2 do
      if z % 5 == 1 then shore:footing(x, -2, z, style.foot) end
      if z % 5 == 0 or z % 5 == 2 then
        shore:set(x, -2, z, style.stem .. "_stairs[half=top,facing=" .. (z % 5 == 0 and "south]" or "north]"))
      end
      shore:set(x, -1, z, style.wall)
      shore:set(x, 0, z, math.abs(x) == 2 and style.stem .. "_wall" or "air")
    end
  end
  local redoubt = shore:at(0, 0, 19)
  parts.rampart(redoubt, style, {reach = 14, height = 2, thickness = 1, inside = function(x, z)
    return math.abs(z) <= 6 and math.abs(x) <= 13 and math.abs(x) + math.abs(z) <= 18
  end})
  barracks(redoubt:at(-7, 0, 0, 3), style, 4)
  parts.stores(redoubt:at(8, 0, -1))
  redoubt:set(6, 0, 2, "campfire")
  parts.gate(redoubt:at(0, 0, -6), style, 0)
  parts.gate(redoubt:at(0, 0, 6, 2), style, 0)
  houses.approach(redoubt:at(0, 0, 8), 4, style)
  redoubt:mark("guard", 3, 0, 0)
end

---A platform on four posts, with a ladder on one of them.
---@param pen game.Pen
---@param wood string
---@param height integer The first cell over the platform.
local function timber_tower(pen, wood, height)
  pen:fill(-3, height - 1, -3, 3, height - 1, 3, wood .. "_planks")
  pen:walls(3, 3, height, height, wood .. "_fence")
  for turns = 0, 3 do
    local side = pen:at(0, 0, 0, turns)
    side:fill(2, math.min(0, side:ground(2, 2)), 2, 2, height - 1, 2, wood .. "_log")
    for y = height - 2, 3, -4 do
      side:fill(-1, y, 2, 1, y, 2, "stripped_" .. wood .. "_log[axis=x]")
      side:set(-1, y - 1, 2, wood .. "_stairs[facing=west,half=top]")
      side:set(1, y - 1, 2, wood .. "_stairs[facing=east,half=top]")
    end
  end
  pen:fill(-2, 0, 3, -2, height - 1, 3, "ladder[facing=south]")
  pen:set(-2, height, 3, "air")
  pen:set(3, height + 1, 3, "lantern")
end

---A palisade with timber towers and thatched huts, behind a gun deck on piles. It burns.
---@param site unmoor.Site
local function draw_stockade(site)
  local shore, style = begin(site)
  local pen, wood = shore:at(0, 0, 11), style.wood
  Pen.each_in_ring(-1, 15.5, function(x, z, distance)
    pen:footing(x, -2, z, style.foot)
    pen:natural():set(x, -1, z, distance > 13.4 and style.foot or style.yard)
    pen:set(x, 0, z, "air")
    if distance > 13.4 and distance <= 14.5 and math.abs(x) > 1 then
      local top = site:random(3, 4)
      pen:fill(x, 0, z, x, top, z, {wood .. "_log", "stripped_" .. wood .. "_log"})
      pen:set(x, top + 1, z, wood .. "_fence")
    end
  end)
  for z = -14, 14, 28 do
    pen:fill(-2, 4, z, 2, 4, z, wood .. "_log[axis=x]")
    pen:set(0, 3, z, "lantern[hanging=true]")
  end
  houses.approach(pen:at(0, 0, 16), 4, style)
  local hut = {wall = wood .. "_planks", foot = style.foot, wood = wood, roof = "thatch"}
  houses.bunkhouse(pen:at(8, 0, 2, 1), 4, 3, hut, "fort_stores")
  parts.strongroom(pen:at(-7, 0, 2, 3), style, 4)
  houses.roof(pen:at(-7, 0, 2, 3), 4, 4, 4, "thatch", hut.wall)
  pen:set(1, 0, 6, "campfire")
  parts.stores(pen:at(5, 0, -8))
  pen:mark("guard", 2, 0, 11)
  pen:mark("guard", -3, 0, -8)

  local deck = shore:at(0, 0, -9)
  deck:fill(-19, -1, -5, 19, -1, 3, wood .. "_planks")
  deck:fill(-2, -1, 4, 2, -1, 5, wood .. "_planks")
  for x = -18, 18, 4 do
    for z = -5, 3, 8 do deck:fill(x, deck:ground(x, z), z, x, math.abs(x) > 2 and 0 or -1, z, wood .. "_log") end
  end
  deck:fill(2, -shore.origin[2] - 1, -6, 2, -1, -6, "ladder[facing=north]")
  for side = -1, 1, 2 do
    deck:fill(3 * side, 0, -5, 12 * side, 1, -5, wood .. "_log[axis=x]")
    deck:fill(7 * side, 0, -5, 9 * side, 1, -5, "air")
    deck:set(8 * side, 0, -5, "cannon[facing=north]")
    deck:mark("gun", 8 * side, 0, -5)
    deck:mark("gunner", 8 * side, 0, -4)
    deck:set(11 * side, 0, -4, "powder_keg")
    timber_tower(deck:at(16 * side, 0, -2), wood, 6)
    parts.pivot_gun(deck:at(16 * side, 6, -2), wood .. "_planks")
  end
  local height = site:random(15, 18)
  timber_tower(deck:at(0, 0, -2), wood, height)
  deck:mark("tower", 0, 0, -2)
  deck:mark("guard", 4, 0, 1)
  parts.flag(deck:at(0, height, -2), wood)
end

return {draw_star, draw_castle, draw_sea_fort, draw_stockade}
