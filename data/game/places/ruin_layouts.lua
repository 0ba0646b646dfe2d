-- The four kinds of ruin. The sea lies to the north of z = 0, and each marks the place of its relic by that name.
local Pen = require "places.inland_pen"
local houses = require "places.inland_houses"
local parts = require "places.ruin_parts"
local styles = require "places.inland_styles"

local MARBLE = {"quartz_block", "calcite", "quartz_bricks", "polished_diorite"}

---@param site unmoor.Site
---@return game.Pen pen In the middle of the ruin's floor.
---@return game.InlandStyle
local function begin(site)
  local style, ground = styles.behind_shore(site)
  return Pen.new(site):at(0, math.max(2, math.min(8, ground + 1)), 19), style
end

---A stepped pyramid, with the idol in a shrine on top and a tomb within.
---@param site unmoor.Site
local function draw_pyramid(site)
  local pen, style = begin(site)
  local tiers = site:random(3, 4)
  local half, top = 4 + 2 * tiers, 3 * tiers
  parts.terrace(pen, half + 1, half + 1, style.yard, style.foot)
  local core = pen:natural()
  for tier = 0, tiers - 1 do
    local side, y = half - 2 * tier, 3 * tier
    core:fill(-side, y, -side, side, y + 2, side, style.old[1])
    core:walls(side, side, y, y + 1, style.old)
    core:walls(side, side, y + 2, y + 2, {style.trim, style.old[1]})
    core:walls(side - 1, side - 1, y + 2, y + 2, style.foot)
    for turns = 0, 3 do
      local face = core:at(0, y, 0, turns)
      for x = 4, side - 1, 3 do
        face:set(x, 1, -side, "chiseled_stone_bricks")
        face:set(-x, 1, -side, "chiseled_stone_bricks")
      end
      if site:random() < 0.4 then
        face:fill(side - site:random(0, 2), site:random(1, 2), -side, side, 2, 1 - side, "air")
      end
    end
  end
  local foot = -6 - top
  local stair = core:at(0, 0, foot, 2)
  parts.terrace(pen:at(0, 0, foot + 3), 3, 3, style.yard, style.foot)
  houses.steps(stair:at(-1, 0, 0), top, 3, style.stem, style.old)
  for step = 0, top - 1 do
    for x = -2, 2, 4 do stair:fill(x, 0, -step, x, step + (step % 4 == 0 and 1 or 0), -step, style.trim) end
  end
  local shrine = pen:at(0, top, 0)
  for turns = 0, 3 do
    local side = shrine:at(0, 0, 0, turns)
    side:fill(2, 0, -3, 3, 3, -3, style.old)
    side:fill(3, 0, -2, 3, 3, -2, style.old)
    side:fill(-4, 4, -4, 3, 4, -2, style.trim)
    side:fill(-3, 5, -3, 2, 5, -2, style.old)
    side:fill(-3, 6, -3, -3, 6 + site:random(0, 1), -3, style.stem .. "_wall")
    side:set(5, 0, -5, style.trim)
    side:set(5, 1, -5, turns % 3 == 0 and "campfire" or style.stem .. "_slab")
  end
  shrine:mark("golden_idol", 0, 0, 0)
  parts.tomb(pen:at(0, 0, 0, 2), style)
  pen:fill(0, 0, 4, 0, 1, half, "air")
  pen:set(0, 1, half - 2, "cobweb")
  parts.sea_way(pen:at(0, 0, foot - 1), style)
  parts.rubble(pen, style, 20, 14)
  parts.overgrow(pen, style, half, half, top + 5)
end

---A pointed opening, three wide, in a wall that runs along x.
---@param pen game.Pen
---@param height integer
---@param stem string
local function lancet(pen, height, stem)
  pen:fill(-1, 0, 0, 1, height - 2, 0, "air")
  pen:set(0, height - 1, 0, "air")
  pen:set(-1, height - 1, 0, stem .. "_stairs[facing=west,half=top]")
  pen:set(1, height - 1, 0, stem .. "_stairs[facing=east,half=top]")
end

---A roofless church with a rose window. Its bell still lies on the timbers of the belfry.
---@param site unmoor.Site
local function draw_abbey(site)
  local pen, style = begin(site)
  parts.terrace(pen, 8, 13, {style.foot[1], "moss_block", style.old[1], style.yard[1]}, style.foot)
  local nave = parts.decayed(pen, 8, 8)
  for side = -1, 1, 2 do
    nave:fill(6 * side, 0, -11, 6 * side, 10, 11, style.old)
    for z = -10, 10, 5 do
      nave:fill(7 * side, 0, z, 7 * side, 7, z, style.old)
      nave:fill(8 * side, 0, z, 8 * side, 3, z, style.old)
      nave:set(7 * side, 8, z, style.stem .. "_stairs[facing=" .. (side > 0 and "west]" or "east]"))
      nave:set(8 * side, 4, z, style.stem .. "_stairs[facing=" .. (side > 0 and "west]" or "east]"))
      if z < 10 then nave:fill(6 * side, 3, z + 2, 6 * side, 7, z + 3, "air") end
      if math.abs(z) < 10 then nave:fill(3 * side, 0, z, 3 * side, site:random(0, 5), z, style.trim) end
    end
  end
  for z = -12, 12, 24 do
    local gable = z < 0 and pen or parts.decayed(pen, 15, 5)
    for x = -6, 6 do gable:fill(x, 0, z, x, 19 - math.abs(x) * 3 // 2, z, style.old) end
  end
  pen:fill(0, 20, -12, 0, 22, -12, style.stem .. "_wall")
  pen:fill(-1, 21, -12, 1, 21, -12, style.stem .. "_wall")
  Pen.each_in_ring(-1, 3.4, function(x, y, distance)
    local glass = distance < 1.1 and "yellow" or (x == 0 or y == 0 or math.abs(x) == math.abs(y)) and "red" or "blue"
    pen:set(x, 11 + y, -12, distance > 2.4 and style.trim or site:random() < 0.1 and "air" or glass .. "_stained_glass")
  end)
  pen:fill(-2, 0, -12, 2, 5, -12, style.trim)
  lancet(pen:at(0, 0, -12), 5, style.stem)
  lancet(pen:at(0, 3, 12), 8, style.stem)
  pen:fill(-1, 0, 9, 1, 0, 9, style.trim)
  parts.crypt(pen:at(0, 0, 5), style)

  local belfry, floor = pen:at(-12, 0, -8), site:random(12, 15)
  parts.terrace(belfry, 4, 4, style.foot, style.foot)
  parts.decayed(belfry, floor + 9, 3):walls(3, 3, 0, floor + 9, style.old)
  for turns = 0, 3 do
    local side = belfry:at(0, 0, 0, turns)
    side:fill(-3, floor - 1, -3, 2, floor - 1, -3, style.trim)
    side:fill(4, 0, -3, 4, floor - 5, -3, style.old)
    side:fill(-4, 0, -3, -4, floor - 5, -3, style.old)
    side:fill(0, 6, -3, 0, 8, -3, "air")
    lancet(side:at(0, floor, -3), 5, style.stem)
  end
  lancet(belfry:at(0, 0, -3), 4, style.stem)
  belfry:fill(-2, floor - 1, -2, 2, floor - 1, 2, style.wood .. "_planks")
  belfry:fill(-3, floor + 5, 0, 3, floor + 5, 0, style.wood .. "_log[axis=x]")
  belfry:fill(0, floor + 3, 0, 0, floor + 4, 0, "chain")
  belfry:fill(2, 0, 2, 2, floor - 1, 2, "ladder[facing=north]")
  belfry:mark("bronze_bell", 0, floor, 0)
  for z = -8, 8, 4 do
    for x = 12, 16, 4 do
      if site:random() < 0.7 then pen:set(x, pen:ground(x, z), z, style.stem .. "_wall") end
    end
  end
  parts.sea_way(pen:at(0, 0, -14), style)
  parts.rubble(pen, style, 20, 14)
  parts.overgrow(pen, style, 16, 12, 24)
end

---@param pen game.Pen
---@param height integer
---@param standing integer How much of its shaft is left.
local function column(pen, height, standing)
  pen:set(0, 0, 0, "chiseled_quartz_block")
  pen:fill(0, 1, 0, 0, math.min(standing, height - 2), 0, "quartz_pillar")
  if standing >= height - 2 then pen:set(0, height - 1, 0, "chiseled_quartz_block") end
end

---A marble temple whose front still stands, with a statue among the stumps of its inner walls.
---@param site unmoor.Site
local function draw_temple(site)
  local ground, style = begin(site)
  parts.terrace(ground, 10, 14, MARBLE, style.foot)
  local pen, height = ground:at(0, 1, 0), site:random(8, 9)
  pen:natural():fill(-8, -1, -12, 8, -1, 12, MARBLE)
  pen:natural():walls(9, 13, -1, -1, "quartz_slab")
  for x = -7, 7, 14 do
    local last = site:pick{-5, -2, 1, 4}
    for z = -11, 10, 3 do
      column(pen:at(x, 0, z), height, (z <= last or site:random() < 0.25) and height or site:random(0, 4))
    end
    pen:fill(x, height, -11, x, height, last, "quartz_bricks")
    pen:fill(x, height + 1, -11, x, height + 1, last - 1, "quartz_slab")
    for z = last + 3, 10, 4 do
      for out = 11, site:random(13, 17) do
        local at = out * x // 7
        if site:random() < 0.8 then pen:set(at, pen:ground(at, z), z, "quartz_pillar[axis=x]") end
      end
    end
  end
  for _, x in ipairs{-4, -2, 2, 4} do
    column(pen:at(x + (math.abs(x) == 4 and x // 4 or 0), 0, -11), height, height)
    column(pen:at(x, 0, 10), height, site:random(0, 5))
  end
  pen:fill(-8, height, -11, 8, height, -11, "quartz_bricks")
  for x = -8, site:random(4, 8) do
    local halves = 9 - math.abs(x)
    pen:fill(x, height + 1, -11, x, height + halves // 2, -11, math.abs(x) < 5 and "cyan_terracotta" or MARBLE)
    pen:set(x, height + 1 + halves // 2, -11, halves % 2 == 1 and "quartz_slab[type=double]" or "quartz_slab")
  end
  pen:set(0, height + 2, -11, "gold_block")
  local cella = parts.decayed(pen, 3, 5)
  cella:at(0, 0, 1):walls(4, 6, 0, 6, MARBLE)
  pen:fill(-2, 0, -5, 2, 6, -5, "air")
  parts.crypt(pen:at(0, 0, 2, 2), style)
  pen:natural():fill(-1, 0, 0, 1, 0, 2, "chiseled_quartz_block")
  pen:mark("marble_statue", 0, 1, 1)
  parts.sea_way(ground:at(0, 0, -15), style)
  parts.rubble(ground, style, 20, 14)
  parts.overgrow(pen, style, 8, 12, height + 1)
end

---A ring of standing stones around a deep well. Earlier finders have left a winch over the sun disc at its bottom.
---@param site unmoor.Site
local function draw_well(site)
  local pen, style = begin(site)
  local depth, earth = site:random(9, 12), pen:natural()
  Pen.each_in_ring(-1, 13.4, function(x, z, distance)
    pen:footing(x, -2, z, style.foot[1])
    earth:set(x, -1, z, (distance < 7.5 or math.abs(x) < 2 or math.abs(z) < 2) and style.old or style.yard)
    pen:fill(x, 0, z, x, math.max(0, pen:ground(x, z) - 1), z, "air")
  end)
  earth:disc(6.5, -depth - 1, -depth - 1, style.foot)
  earth:ring(4.5, 6.5, -depth, -1, style.old)
  earth:ring(4.5, 5.7, -1, -1, style.trim)
  pen:disc(4.5, -depth, -1, "air")
  Pen.each_in_ring(2.5, 4.5, function(x, z)
    local halves = math.floor((math.atan(x, -z) % (2 * math.pi)) / (2 * math.pi) * 2 * depth)
    earth:set(x, -1 - halves // 2, z, style.stem .. (halves % 2 == 0 and "_slab[type=top]" or "_slab"))
  end)
  earth:ring(0, 1, -depth - 1, -depth - 1, "glowstone")
  pen:mark("sun_disc", 0, -depth, 0)
  parts.tomb(pen:at(0, -depth, 9), style)
  pen:fill(0, -depth, 5, 0, 1 - depth, 5, "air")
  for turns = 0, 3 do
    local side, height = pen:at(0, 0, 0, turns), site:random(6, 8)
    for x = -3, 2, 5 do side:fill(x, 0, -12, x + 1, height - 1, -11, style.old) end
    if turns == 0 or site:random() < 0.7 then
      side:fill(-4, height, -12, 4, height, -11, style.trim)
      side:fill(-2, height + 1, -12, 2, height + 1, -11, style.stem .. "_slab")
    end
    parts.decayed(side, site:random(3, 9), 2):fill(7, 0, -9, 8, 10, -8, style.old)
  end
  local log = style.wood .. "_log"
  for x = -6, 6, 12 do
    pen:fill(x, 0, 0, x, 4, 0, log)
    for z = -1, 1, 2 do pen:set(x, 0, z, style.wood .. "_stairs[facing=" .. (z < 0 and "south]" or "north]")) end
  end
  pen:fill(-6, 5, 0, 6, 5, 0, log .. "[axis=x]")
  pen:fill(7, 0, 0, 7, 5, 0, "ladder[facing=east]")
  pen:set(0, 5, 0, "winch")
  pen:set(3, 4, 0, "lantern[hanging=true]")
  pen:mark("winch", 0, 5, 0)
  pen:set(-7, 0, 3, "engine[facing=south]")
  pen:store(-8, 0, 3, "barrel", "ruin_camp")
  parts.sea_way(pen:at(0, 0, -14), style)
  parts.rubble(pen, style, 20, 14)
  parts.overgrow(pen, style, 12, 12, 10)
end

return {draw_pyramid, draw_abbey, draw_temple, draw_well}
