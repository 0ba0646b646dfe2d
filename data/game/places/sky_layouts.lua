-- The three kinds of sky island.
local Pen = require "places.inland_pen"
local houses = require "places.inland_houses"
local parts = require "places.sky_parts"

local WHITE = {"quartz_bricks", "calcite", "quartz_block"}

---Small rocks that drift in the corners of the site.
---@param pen game.Pen
local function add_rocks(pen)
  local site = pen.site
  for turns = 0, 3 do
    local rock = pen:at(0, 0, 0, turns):at(site:random(24, 36), site:random(-14, 12), site:random(24, 36))
    parts.island(rock, site:random(3, 5))
    if turns % 2 == 0 then parts.crystals(rock, 3) else site:tree(rock:cell(0, 0, 0), "birch") end
  end
end

---A tower with a copper dome and a telescope, and a bridge to a second island.
---@param site unmoor.Site
local function draw_observatory(site)
  local pen, height = Pen.new(site), site:random(11, 14)
  parts.island(pen, 20)
  parts.island(pen:at(34, 3, 0), 8)
  parts.bridge(pen:at(15, 0, 0, 1), 14, 3)
  parts.crystals(pen:at(35, 3, 0), 6)
  parts.landing(pen:at(0, 0, -14), 16)
  pen:natural():fill(-1, -1, -14, 1, -1, -4, {"calcite", "andesite"})
  pen:fill(-1, 0, -14, 1, 0, -4, "air")
  local tower = pen:at(0, 0, 3)
  tower:disc(7.5, -1, -1, "polished_andesite")
  tower:disc(7.5, 0, 0, "air")
  tower:ring(5.3, 6.5, 0, height - 2, WHITE)
  tower:disc(8.4, height - 1, height - 1, "smooth_quartz")
  tower:ring(7.4, 8.4, height, height, "quartz_wall")
  tower:ring(5.3, 6.5, height, height + 1, WHITE)
  parts.dome(tower, 6.5, height + 2, {"waxed_oxidized_cut_copper", "waxed_weathered_cut_copper"})
  tower:fill(-1, height, -6, 1, height + 9, -1, "air")
  for turns = 0, 3 do
    local side = tower:at(0, 0, 0, turns)
    side:fill(0, 5, -6, 0, height - 4, -6, "light_blue_stained_glass")
    side:fill(5, 0, 5, 5, height - 2, 5, "quartz_pillar")
    side:set(0, height - 2, -8, "lantern[hanging=true]")
    side:fill(3, 0, 4, 3, 2, 4, "bookshelf")
    side:set(3, 3, 4, "lantern")
  end
  tower:fill(-1, 0, -6, 1, 2, -6, "air")
  tower:fill(1, 0, 5, 1, height - 1, 5, "ladder[facing=north]")
  tower:fill(0, height, 0, 0, height + 2, 0, "polished_deepslate")
  for step = -2, 8 do
    local tube = step % 4 == 0 and "yellow_terracotta" or "waxed_cut_copper"
    tower:fill(0, height + 3 + step, -step, 0, height + 4 + step, -step, tube)
  end
  tower:set(0, height + 12, -9, "light_blue_stained_glass")
  tower:store(4, height, 0, "chest[facing=west]", "sky_hoard")
  tower:set(-4, height, 0, "sea_lantern")
  for _, at in ipairs{{-12, -6}, {-12, 8}, {9, -10}} do site:tree({at[1], 0, at[2]}, "birch") end
  add_rocks(pen)
end

---@param pen game.Pen
---@param radius number
local function blossom(pen, radius)
  for y = -2, 3 do
    local reach = radius * math.sqrt(1 - (y / (y < 0 and 2.6 or 3.6)) ^ 2)
    pen:natural():disc(reach, y, y, "sky_blossom[persistent=true]")
  end
end

---A great tree in blossom by a pond, with terraces that bridges lead up and down to.
---@param site unmoor.Site
local function draw_garden(site)
  local pen = Pen.new(site)
  parts.island(pen, 17)
  local shrine, orchard = pen:at(-32, 4, 0), pen:at(0, -4, 32)
  parts.island(shrine, 9)
  parts.island(orchard, 9)
  parts.bridge(pen:at(-12, 0, 0, 3), 14, 4)
  parts.bridge(pen:at(0, 0, 12, 2), 14, -4)
  parts.pavilion(shrine:at(-1, 0, 0, 1))
  parts.crystals(orchard:at(0, 0, 2), 6)
  parts.landing(pen:at(0, 0, -12), 15)
  local pond = pen:at(7, 0, 4)
  pond:natural():disc(4.5, -3, -1, {"moss_block", "mossy_cobblestone"})
  pond:disc(4.5, 0, 0, "air")
  pond:disc(3.2, -2, -1, "water_source")
  pond:set(0, -3, 0, "sea_lantern")
  pond:set(1, 0, 1, "lily_pad")
  pond:set(-2, 0, 0, "lily_pad")
  local tree, height = pen:natural():at(-2, 0, -1), site:random(13, 16)
  local boughs = {{0, height + 5, 0}}
  for i = 1, 6 do
    local angle, reach = i * math.pi / 3 + site:random() * 0.6, site:random(7, 10)
    boughs[i + 1] = {math.floor(math.cos(angle) * reach), height + site:random(-3, 2),
                     math.floor(math.sin(angle) * reach)}
  end
  for _, tip in ipairs(boughs) do blossom(tree:at(tip[1], tip[2], tip[3]), 4.5 + site:random() * 1.5) end
  for _, tip in ipairs(boughs) do
    tree:line({0, height - 7, 0}, tip, "dark_oak_wood")
    tree:line({0, 2, 0}, {tip[1] // 2, -1, tip[3] // 2}, "dark_oak_wood")
    tree:fill(tip[1], tip[2] - 4, tip[3], tip[1], tip[2] - 1, tip[3], "chain")
    tree:set(tip[1], tip[2] - 5, tip[3], "lantern[hanging=true]")
  end
  tree:disc(1.5, 0, height - 5, "dark_oak_log")
  add_rocks(pen)
end

---@param pen game.Pen
local function windmill(pen)
  for y = 0, 12 do
    local radius = 4.4 - y * 0.12
    pen:disc(radius, y, y, "air")
    pen:ring(radius - 1.3, radius, y, y, y < 3 and {"cobblestone", "andesite"} or WHITE)
  end
  pen:disc(4.4, -1, -1, "spruce_planks")
  pen:disc(3.9, 13, 13, "spruce_planks")
  houses.spire(pen, 4.3, 14, {tiles = "red_terracotta", roof = "brick"})
  pen:fill(0, 0, 3, 0, 1, 4, "air")
  pen:fill(0, 13, -6, 0, 13, -3, "spruce_log[axis=z]")
  for _, arm in ipairs{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} do
    for out = 1, 9 do
      pen:set(arm[1] * out, 13 + arm[2] * out, -6, "stripped_spruce_wood")
      for across = 1, out > 2 and 2 or 0 do
        pen:set(arm[1] * out - arm[2] * across, 13 + arm[2] * out + arm[1] * across, -6, "white_wool")
      end
    end
  end
  pen:store(0, 0, -2, "chest[facing=south]", "sky_hoard")
  pen:set(2, 0, 0, "lantern")
end

---A tethered balloon, whose envelope can be taken for an airship.
---@param pen game.Pen
local function balloon(pen)
  local basket = 8
  pen:fill(0, 0, 0, 0, basket - 1, 0, "rope")
  pen:fill(-1, basket, -1, 1, basket, 1, "thatch")
  pen:set(0, basket, 0, "rope")
  pen:walls(1, 1, basket + 1, basket + 1, "spruce_fence")
  for turns = 0, 3 do pen:at(0, 0, 0, turns):fill(1, basket + 2, 1, 1, basket + 4, 1, "rope") end
  local radii = {1.5, 2.3, 3.2, 3.7, 3.7, 3.7, 3.2, 2.3}
  for rise, radius in ipairs(radii) do
    Pen.each_in_ring((rise == 1 or rise == #radii) and -1 or radius - 1.4, radius, function(x, z)
      pen:set(x, basket + 4 + rise, z, math.cos(4 * math.atan(z, x)) > 0 and "red_balloon" or "balloon")
    end)
  end
end

---An aeronauts' farm on two islands, with a windmill, a field and a balloon.
---@param site unmoor.Site
local function draw_farm(site)
  local pen = Pen.new(site)
  local farm, hill = pen:at(-14, 0, 0), pen:at(25, 5, 0)
  parts.island(farm, 19)
  parts.island(hill, 12)
  parts.bridge(pen:at(0, 0, 0, 1), 17, 5)
  parts.landing(farm:at(0, 0, -13), 16)
  windmill(hill:at(1, 0, -1))
  parts.crystals(hill:at(3, 0, 7), 4)
  parts.crystals(farm:at(-12, 0, -5), 5)
  houses.bunkhouse(farm:at(-3, 0, 9, 2), 5, 3, {wall = "white_terracotta", foot = {"cobblestone", "mossy_cobblestone"},
                                                wood = "dark_oak", roof = "thatch"}, "sky_fuel")
  farm:natural():fill(-8, -1, -8, -2, -1, 0, "farmland[moisture=7]")
  farm:fill(-8, 0, -8, -2, 0, 0, "wheat[age=7]")
  farm:fill(-5, 0, -7, -5, 0, -1, "air")
  farm:fill(-5, -1, -7, -5, -1, -1, "water_source")
  balloon(farm:at(7, 0, -7))
  site:tree(farm:cell(8, 0, 8), "oak")
  add_rocks(pen)
end

return {draw_observatory, draw_garden, draw_farm}
