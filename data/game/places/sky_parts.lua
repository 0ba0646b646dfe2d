-- The parts of a sky island. Each is drawn around its pen's origin, with y = 0 over the grass.
local Pen = require "places.inland_pen"
local houses = require "places.inland_houses"

local parts = {}

local ROCK = {"stone", "andesite", "calcite", "tuff"}
local PLANTS = {"short_grass", "short_grass", "short_grass", "cornflower", "oxeye_daisy", "allium", "poppy"}

---A lawn on a hanging crag, whose points are skystone. Its middle is level.
---@param pen game.Pen
---@param radius number It reaches a sixth further in places.
function parts.island(pen, radius)
  local site, earth, at = pen.site, pen:natural(), pen.origin
  Pen.each_in_ring(-1, radius * 7 / 6, function(x, z, distance)
    local noise = math.max(-1, math.min(1, site:noise(at[1] + x, at[3] + z, radius * 0.7)))
    local inward = 1 - distance / (radius * (1 + noise / 6))
    if inward <= 0 then return end
    local crag = site:noise(at[1] + x, at[3] + z, 4)
    local top = inward * radius < 1.2 and -2 or -1
    local bottom = top - 1 - math.floor(radius * (0.45 * inward ^ 0.5 + 0.95 * inward ^ 2) * (1 + 0.35 * crag))
    earth:fill(x, bottom, z, x, top - 1, z, "stone")
    earth:fill(x, bottom, z, x, math.min(top - 1, bottom + 2), z, ROCK)
    earth:fill(x, top - 2, z, x, top - 1, z, "dirt")
    earth:set(x, top, z, "grass_block[shade=lush]")
    if crag > 0.35 and inward > 0.3 then earth:fill(x, bottom - 1, z, x, bottom, z, "skystone") end
    local chance = site:random()
    if chance < 0.2 then
      earth:set(x, top + 1, z, site:pick(PLANTS))
    elseif chance > 0.8 and inward < 0.12 then
      earth:fill(x, bottom - site:random(1, 5), z, x, bottom - 1, z, "oak_leaves[persistent=true]")
    end
  end)
end

---Spikes of storm crystal on an outcrop of skystone.
---@param pen game.Pen
---@param height integer
function parts.crystals(pen, height)
  local rock = pen:natural()
  rock:disc(2.3, -3, -1, "skystone")
  rock:disc(1.5, 0, 0, {"skystone", "calcite"})
  rock:fill(0, 1, 0, 0, height - 1, 0, "skystone")
  rock:set(0, height, 0, "storm_crystal")
  for turns = 0, 3 do
    local rise = pen.site:random(0, height - 2)
    rock:at(0, 0, 0, turns):fill(1, 1, 0, 1, rise, 0, "skystone")
    if turns % 2 == 0 then rock:at(0, 0, 0, turns):set(1, rise + 1, 0, "storm_crystal") end
  end
end

---A sagging footbridge that runs north from the origin, and ends so much higher.
---@param pen game.Pen
---@param length integer
---@param rise integer
function parts.bridge(pen, length, rise)
  for step = 0, length do
    local share = step / length
    local halves = math.floor(2 * rise * share - 10 * share * (1 - share) * length / 16 + 0.5) - 1
    local y = halves // 2
    pen:fill(-1, y + 1, -step, 1, y + 3, -step, "air")
    pen:fill(-1, y, -step, 1, y, -step, halves % 2 == 1 and "spruce_slab[type=top]" or "spruce_slab")
    for x = -2, 2, 4 do
      pen:set(x, y, -step, "spruce_planks")
      pen:set(x, y + 1, -step, "spruce_fence")
      if step % length == 0 then houses.lamp_post(pen:at(x, y + 1, -step), "spruce") end
    end
  end
end

---A stage that juts north over the edge, for an airship to lie beside or on.
---@param pen game.Pen
---@param length integer
function parts.landing(pen, length)
  pen:fill(-2, 0, -length, 2, 1, 0, "air")
  pen:fill(-2, -1, -length, 2, -1, 0, "spruce_planks")
  pen:fill(-4, -1, -length, 4, -1, 4 - length, "spruce_planks")
  for x = -2, 2, 4 do
    pen:fill(x, -1, -length, x, -1, 0, "stripped_dark_oak_log[axis=z]")
    pen:line({x, -2, 4 - length}, {x, -7, 3}, "dark_oak_log")
    houses.lamp_post(pen:at(2 * x, 0, 4 - length), "spruce")
  end
  pen:store(-3, 0, 4 - length, "barrel", "sky_fuel")
  pen:mark("landing", 0, 0, 2 - length)
end

---@param pen game.Pen
---@param radius number
---@param y integer Of its rim.
---@param paint game.Paint
function parts.dome(pen, radius, y, paint)
  for rise = 0, math.floor(radius) do
    local outer = math.sqrt(radius ^ 2 - rise ^ 2)
    local inner = rise + 1 < radius and math.min(outer - 1.2, math.sqrt(radius ^ 2 - (rise + 1) ^ 2) - 0.5) or -1
    pen:ring(inner, outer, y + rise, y + rise, paint)
  end
end

---A little round temple over a chest.
---@param pen game.Pen
function parts.pavilion(pen)
  pen:disc(4.3, -1, -1, {"quartz_block", "quartz_bricks"})
  pen:disc(4.3, 0, 1, "air")
  for turns = 0, 3 do
    local side = pen:at(0, 0, 0, turns)
    side:fill(2, 0, 3, 2, 3, 3, "quartz_pillar")
    side:fill(3, 0, 2, 3, 3, 2, "quartz_pillar")
  end
  pen:ring(2.5, 4.3, 4, 4, "quartz_bricks")
  parts.dome(pen, 3.6, 5, "waxed_oxidized_cut_copper")
  pen:set(0, 9, 0, "storm_crystal")
  pen:set(0, -1, 0, "sea_lantern")
  pen:store(0, 0, 0, "chest[facing=north]", "sky_hoard")
end

return parts
