-- Wrecks. The land has the bed, the debris and the buoy of each. The ship herself is a group that lies flooded there.
local designs = require "places.wreck_designs"
local news = require "common.news"

local V = unmoor.vec
local NATURAL = {natural = true}
-- Blocks of chain.
local DEEPEST = 32
local LITTER = {"seagrass", "seagrass", "seagrass", "spruce_slab", "mossy_cobblestone"}

---Levels the seabed under a wreck, as a reef or a hollow, and takes the kelp off it.
---@param site unmoor.Site
---@param design game.WreckDesign
---@param level integer The y of the first cell over the bed.
local function draw_bed(site, design, level)
  local radius = site.radius
  for x = -radius, radius do
    for z = -radius, radius do
      local abeam, ahead = math.max(0, math.abs(x) - design.bed[1] - 1), math.max(0, math.abs(z) - design.bed[2])
      local outside = math.sqrt(abeam * abeam + ahead * ahead)
      local slack = math.floor(outside * (0.6 + outside / 3) * (1 + 0.4 * site:noise(x, z, 6)))
      local natural, _, cover = site:ground(x, z)
      local height = math.min(math.max(natural, level - slack), level + slack)
      if height ~= natural or outside < 2 then
        if height > natural + 1 then site:fill({x, natural, z}, {x, height - 2, z}, "stone", NATURAL) end
        site:set({x, height - 1, z}, cover == "gravel" and cover or "sand", NATURAL)
        site:fill({x, height, z}, {x, math.max(natural, height), z}, "air")
      end
      if outside > 0 and outside < 4 and site:random() < 0.1 then
        site:set({x, height, z}, site:pick(LITTER), NATURAL)
      end
    end
  end
  site:fill({design.bilge, level, -3}, {design.bilge, level, 3}, design.heel, NATURAL)
end

---Draws the part that has broken off, pitched and swung aside.
---@param site unmoor.Site
---@param hull game.WreckHull
---@param level integer
local function draw_debris(site, hull, level)
  ---@param cell unmoor.Vector
  ---@return unmoor.Vector
  local function lying(cell)
    return {cell[1] + (cell[3] + 4) // 4 - 1, level + cell[2] + (cell[3] + 6) // 5, cell[3] - 4}
  end
  for _, cell in ipairs(hull:cells()) do site:set(lying(cell[1]), cell[2]) end
  for _, store in ipairs(hull.stores) do site:loot(lying(store[1]), store[2]) end
end

---A float with a flag and a lantern, chained to the seabed.
---@param site unmoor.Site
---@param x integer
local function draw_buoy(site, x)
  local y = site.sea_level
  for below = y - 1, y - DEEPEST, -1 do
    local drawn = site:get{x, below, 0}
    if drawn == "sand" or drawn == "gravel" or not drawn and below < site:ground(x, 0) then break end
    site:set({x, below, 0}, "chain")
  end
  site:set({x, y, 0}, "red_wool")
  site:set({x, y + 1, 0}, "spruce_fence")
  site:set({x, y + 2, 0}, "lantern")
  site:set({x, y, 1}, "spruce_wall_sign[facing=south]")
  site:sign({x, y, 1}, "WRECK\nPatch her holes, shut\nher hatches and pump.\nShe is the finder's.")
  site:mark("buoy", {x, y, 0})
end

---@param design game.WreckDesign
---@return unmoor.Builder
local function builder_of(design)
  return function(site)
    local level = site.sea_level - math.min(math.max(site.sea_level, design.depth[1]), design.depth[2])
    draw_bed(site, design, level)
    if design.debris then
      draw_debris(site, design.debris(function(low, high) return site:random(low, high) end), level)
    end
    draw_buoy(site, design.bed[1] + 5)
    site:mark("keel", {0, level + 1, 0})
  end
end

---Makes the ship whole and trims her, so that she floats level once she is dry again. Then it holes and floods her.
---@param world unmoor.World
---@param design game.WreckDesign
---@param event unmoor.StructureEvent
local function sink(world, design, event)
  local hull, angle = design.build(math.random), -event.turn * math.pi / 2
  local ship = world:spawn_group(hull:cells(), {
    at = V(event.marks.keel[1]) + {0.5, 0.02, 0.5} - V(0.5, 0, 0.5):rotated({0, 1, 0}, angle),
    rotation = {0, math.sin(angle / 2), 0, math.cos(angle / 2)},
  })
  for _, store in ipairs(hull.stores) do
    ship:fill_loot(store[1], store[2], ("%d %d"):format(event.origin[1], event.origin[3]))
  end
  -- Setting fluid has her compartments surveyed, which has to happen while she is whole.
  local inside = {0, hull.shape.deck - 1, 2}
  ship:set_fluid(inside, "water_source", 0)
  ship:trim()
  for _, cell in ipairs(hull.holes) do ship:set(cell, "air") end
  for _, cell in ipairs(hull.hatches) do ship:set(cell, "oak_trapdoor[facing=north,half=top,open=true]") end
  repeat
    local before = ship:flooded()
    ship:set_fluid(inside, "water_source", 8)
  until ship:flooded() < before + 0.01

  ship.data.wreck = {design = design.name, holes = hull.holes, hatches = hull.hatches, pumps = hull.pumps,
                     helm = hull.helm, strongbox = hull.strongbox, full = ship:flooded(), origin = event.origin,
                     buoy = event.marks.buoy[1]}
  local marks = {}
  for _, name in ipairs{"helm", "strongbox"} do
    marks[name] = {V(ship:to_world(V(hull[name]) + {0.5, 0.5, 0.5})):floor()}
  end
  news.tell(world, "wreck_generated", {origin = event.origin, marks = marks, ship = ship, design = design.name})
end

---@param name string
---@param kinds game.WreckDesign[]
---@param radius integer
---@param where unmoor.SiteRules
local function register(name, kinds, radius, where)
  local layouts = {}
  for index, design in ipairs(kinds) do layouts[index] = {build = builder_of(design), weight = design.weight} end
  where.on, where.biomes, where.from_spawn = "seabed", {"sea", "reef"}, 100
  unmoor.register_structure(name, {
    where = where, radius = radius, layouts = layouts, mirror = false, tags = {"wreck"},
    on_generated = function(world, event) sink(world, kinds[event.layout], event) end,
  })
end

register("shallow_wreck", designs.shallow, 15, {depth = {1, 26}, slope = 24, spacing = 320, tries = 64})
register("deep_wreck", designs.deep, 22, {depth = {7, 22}, slope = 10, spacing = 448, tries = 48})
