-- Fits a port's plan into the land: dredges basins, levels quays and terraces, and slopes the land to meet them.
local Frame = require "places.port_frame"

local ground = {}

-- Heights are those of the first cell over the ground, with the sea's level at 0.
local QUAY_LEVEL, BASIN_FLOOR, MOST_RISE = 2, -5, 4
-- The land is reshaped up to so many blocks from the plan.
local MARGIN = 11
-- A line of cells has the key x + z * ROW.
local ROW = 256
local SIDES = {north = -ROW, east = 1, south = ROW, west = -1}
local SIDE_NAMES = {"north", "east", "south", "west"}
local NATURAL = {natural = true}
local PLANTS = {"poppy", "dandelion", "oxeye_daisy", "cornflower"}

---@type table<string, string>
local SHADES = {}
for _, biome in ipairs(unmoor.definitions("biomes")) do SHADES[biome.name] = biome.shade end

---@class game.PortGround
---@field site unmoor.Site
---@field style game.PortStyle
---@field natural table<integer, integer> Heights as generated.
---@field heights table<integer, integer> Heights as they are to be.
---@field uses table<integer, "quay"|"jetty"|"street"|"green"> Nil outside the town.

---Calls a function for each line of an area and of a margin round it, with the line's distance from the area.
---@param radius integer
---@param area game.Area
---@param margin integer
---@param visit fun(key: integer, distance: number)
local function each_line(radius, area, margin, visit)
  local x0, z0, x1, z1 = table.unpack(area)
  for z = math.max(-radius, z0 - margin), math.min(radius, z1 + margin) do
    local dz = z < z0 and z0 - z or z > z1 and z - z1 or 0
    for x = math.max(-radius, x0 - margin), math.min(radius, x1 + margin) do
      local dx = x < x0 and x0 - x or x > x1 and x - x1 or 0
      visit(x + z * ROW, math.sqrt(dx * dx + dz * dz))
    end
  end
end

---@param land game.PortGround
---@param area game.Area
---@return integer
local function mean_height(land, area)
  local sum, count = 0, 0
  each_line(land.site.radius, area, 0, function(key) sum, count = sum + land.natural[key], count + 1 end)
  return math.floor(sum / count + 0.5)
end

---@param land game.PortGround
---@param area game.Area
---@param level integer
---@param use "quay"|"jetty"|"green"
local function level_area(land, area, level, use)
  local heights, uses, natural = land.heights, land.uses, land.natural
  each_line(land.site.radius, area, use == "jetty" and 0 or MARGIN, function(key, distance)
    if distance == 0 then
      heights[key], uses[key] = level, use
    elseif not uses[key] then
      local lowest = natural[key] >= 0 and level - distance * 2 // 3 or -math.huge
      heights[key] = math.floor(math.min(math.max(heights[key], lowest), level + distance * 0.8 // 1))
    end
  end)
end

---@param land game.PortGround
---@param plan game.PortPlan
local function shape(land, plan)
  local radius, heights, uses = land.site.radius, land.heights, land.uses
  for _, area in ipairs(plan.quays) do level_area(land, area, QUAY_LEVEL, "quay") end
  for _, area in ipairs(plan.jetties) do level_area(land, area, QUAY_LEVEL, "jetty") end
  local level = QUAY_LEVEL
  for _, area in ipairs(plan.terraces) do
    level = math.min(math.max(mean_height(land, area), level + 1), level + MOST_RISE)
    level_area(land, area, level, "green")
  end
  for _, area in ipairs(plan.streets) do each_line(radius, area, 0, function(key) uses[key] = "street" end) end
  for _, area in ipairs(plan.basins) do
    each_line(radius, area, MARGIN, function(key, distance)
      if not uses[key] then heights[key] = math.min(heights[key], BASIN_FLOOR + math.floor(distance)) end
    end)
  end
end

---Draws soil and its cover up to a height, or cuts the land down to it.
---@param land game.PortGround
---@param x integer
---@param z integer
---@param height integer
local function draw_soil(land, x, z, height)
  local site = land.site
  local natural, biome, cover = site:ground(x, z)
  local is_green = land.uses[x + z * ROW] == "green"
  if is_green and not land.style.flat_roofs then cover = "grass_block" end
  if height <= 0 and cover ~= "gravel" then cover = "sand" end
  if height > natural + 1 then
    site:fill({x, natural, z}, {x, height - 2, z}, cover == "grass_block" and "dirt" or cover, NATURAL)
  elseif height <= 0 and height < natural then
    if height < 0 then site:fill({x, height, z}, {x, -1, z}, "water_source") end
    if natural >= 0 then site:set({x, 0, z}, "air") end
  end
  local shade = cover == "grass_block" and "[shade=" .. (SHADES[biome] or "mild") .. "]"
  site:set({x, height - 1, z}, cover .. (shade or ""), NATURAL)
  if shade and site:random() < 0.16 then
    site:set({x, height, z}, site:random() < 0.3 and site:pick(PLANTS) or "short_grass" .. shade, NATURAL)
  end
end

---@param land game.PortGround
---@param key integer
---@return integer drop The most by which a line beside it is lower.
---@return string side Where that one lies.
local function drop_beside(land, key)
  local most, toward, heights = 0, "north", land.heights
  for _, side in ipairs(SIDE_NAMES) do
    local drop = heights[key] - (heights[key + SIDES[side]] or heights[key])
    if drop > most then most, toward = drop, side end
  end
  return most, toward
end

---A lantern on a post.
---@param frame game.Frame
---@param style game.PortStyle
function ground.draw_lamp(frame, style)
  frame:set(0, 0, 0, style.stem .. "_wall")
  frame:fill(0, 1, 0, 0, 2, 0, style.timber .. "_fence")
  frame:set(0, 3, 0, "lantern")
end

---Gives the edge of a quay a ladder, a bollard or a lamp at every few blocks.
---@param land game.PortGround
---@param x integer
---@param z integer
---@param side string Where the water is.
local function fit_edge(land, x, z, side)
  local step = (side == "north" or side == "south") and x % 16 or z % 16
  local edge = Frame.new(land.site, {x, QUAY_LEVEL, z}, side)
  if step == 4 then
    edge:fill(0, -QUAY_LEVEL - 2, 0, 0, -2, 0, land.uses[x + z * ROW] == "jetty" and "dark_oak_log" or land.style.stone)
    edge:fill(0, -QUAY_LEVEL - 2, -1, 0, -1, -1, "ladder[facing=north]")
  elseif step == 2 or step == 8 then
    edge:set(0, 0, 0, "polished_deepslate_wall")
  elseif step == 13 then
    ground.draw_lamp(edge, land.style)
  end
end

---@param land game.PortGround
---@param x integer
---@param z integer
local function draw_jetty(land, x, z)
  local site, style, key = land.site, land.style, x + z * ROW
  local natural, drop, side = land.natural[key], drop_beside(land, key)
  if natural > BASIN_FLOOR then draw_soil(land, x, z, BASIN_FLOOR) end
  local along = (side == "north" or side == "south") and "x" or "z"
  local deck = drop > 0 and ("%s_log[axis=%s]"):format(style.timber, along) or style.wood .. "_planks"
  site:set({x, QUAY_LEVEL - 1, z}, deck)
  if z % 4 == 1 and (drop > 0 or x % 4 == 0) then
    site:fill({x, math.min(natural, BASIN_FLOOR), z}, {x, QUAY_LEVEL - 2, z}, style.timber .. "_log")
  end
  if drop > QUAY_LEVEL then fit_edge(land, x, z, side) end
end

---@param land game.PortGround
---@param x integer
---@param z integer
local function draw_town_line(land, x, z)
  local site, style, key = land.site, land.style, x + z * ROW
  local height, use, drop, side = land.heights[key], land.uses[key], drop_beside(land, key)
  if use == "green" and drop < 2 then
    draw_soil(land, x, z, height)
    return
  end
  local foot = math.min(land.natural[key], height - drop, height - 1)
  if foot < height - 1 then site:fill({x, foot, z}, {x, height - 2, z}, style.stone) end
  if drop == 0 then
    local patch = site:noise(x, z, 7) + site:random() * 0.7 - 0.35
    site:set({x, height - 1, z}, style.paving[patch > 0.3 and 2 or patch < -0.45 and 3 or 1])
    return
  end
  site:set({x, height - 1, z}, style.kerb)
  if height - drop < 0 and height == QUAY_LEVEL then
    site:fill({x, -1, z}, {x, -site:random(0, 1), z}, style.weathered)
    if height - drop < -1 then fit_edge(land, x, z, side) end
  elseif drop >= 2 and height > QUAY_LEVEL then
    site:set({x, height, z}, style.wood .. "_fence")
  end
end

---@param land game.PortGround
---@param x integer
---@param top integer The z of the terrace's edge.
local function draw_stairs(land, x, top)
  local low, high = land.heights[x + (top - 1) * ROW], land.heights[x + top * ROW]
  land.site:fill({x - 1, high, top}, {x + 1, high, top}, "air")
  for y = low, high - 1 do
    local z = top - (high - 1 - y)
    land.site:fill({x - 1, low - 1, z}, {x + 1, y - 1, z}, land.style.stone)
    land.site:fill({x - 1, y, z}, {x + 1, y, z}, land.style.stem .. "_stairs[facing=south]")
  end
end

---@param site unmoor.Site
---@param plan game.PortPlan
---@param style game.PortStyle
---@return fun(x: integer, z: integer): integer level The height of the ground as it has been drawn.
function ground.draw(site, plan, style)
  ---@type game.PortGround
  local land = {site = site, style = style, natural = {}, heights = {}, uses = {}}
  local radius, natural, heights, uses = site.radius, land.natural, land.heights, land.uses
  for z = -radius, radius do
    for x = -radius, radius do
      local height = site:ground(x, z)
      natural[x + z * ROW], heights[x + z * ROW] = height, height
    end
  end
  shape(land, plan)
  -- The land goes first, since the ladders of the quay hang over it.
  for z = -radius, radius do
    for x = -radius, radius do
      local key = x + z * ROW
      if not uses[key] and heights[key] ~= natural[key] then draw_soil(land, x, z, heights[key]) end
    end
  end
  for z = -radius, radius do
    for x = -radius, radius do
      local use = uses[x + z * ROW]
      if use == "jetty" then draw_jetty(land, x, z) elseif use then draw_town_line(land, x, z) end
    end
  end
  for _, terrace in ipairs(plan.terraces) do
    for _, x in ipairs(plan.stairs) do draw_stairs(land, x, terrace[2]) end
  end
  return function(x, z) return heights[x + z * ROW] end
end

return ground
