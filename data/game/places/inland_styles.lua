-- What people build with in each biome.
local styles = {}

---@class game.InlandStyle
---@field wall string[]
---@field foot string[] The weathered courses near the ground.
---@field old string[] The walls of a ruin.
---@field yard string[]
---@field stem string Of the stairs, slabs and low walls that match `wall`.
---@field trim string
---@field roof string The stem of its stairs and slabs.
---@field tiles string The full block of the same.
---@field wood string
---@field green? boolean Moss and vines grow here.
---@field snowy? boolean

---@type table<string, game.InlandStyle>
local STYLES = {
  mild = {wall = {"stone_bricks", "cracked_stone_bricks", "mossy_stone_bricks", "andesite"},
          foot = {"cobblestone", "mossy_cobblestone", "mossy_cobblestone"},
          old = {"stone_bricks", "mossy_stone_bricks", "mossy_stone_bricks", "cracked_stone_bricks"},
          yard = {"coarse_dirt", "cobblestone", "packed_mud"}, stem = "stone_brick", trim = "polished_diorite",
          roof = "brick", tiles = "bricks", wood = "spruce", green = true},
  cold = {wall = {"stone_bricks", "cracked_stone_bricks", "tuff"}, foot = {"cobbled_deepslate", "tuff"},
          old = {"stone_bricks", "cracked_stone_bricks", "tuff"}, yard = {"cobblestone", "andesite", "coarse_dirt"},
          stem = "stone_brick", trim = "polished_deepslate", roof = "deepslate_tile", tiles = "deepslate_tiles",
          wood = "dark_oak"},
  lush = {wall = {"stone_bricks", "mossy_stone_bricks", "mossy_stone_bricks"},
          foot = {"mossy_cobblestone", "cobblestone"},
          old = {"mossy_stone_bricks", "stone_bricks", "mossy_cobblestone"},
          yard = {"coarse_dirt", "moss_block", "mossy_cobblestone"}, stem = "mossy_stone_brick", trim = "calcite",
          roof = "dark_prismarine", tiles = "dark_prismarine", wood = "jungle", green = true},
  dry = {wall = {"cut_sandstone", "sandstone", "smooth_sandstone"}, foot = {"mud_bricks", "packed_mud"},
         old = {"cut_sandstone", "sandstone", "smooth_sandstone"}, yard = {"packed_mud", "smooth_sandstone"},
         stem = "sandstone", trim = "cut_red_sandstone", roof = "brick", tiles = "bricks", wood = "acacia"},
  red = {wall = {"cut_red_sandstone", "red_sandstone", "smooth_red_sandstone"}, foot = {"terracotta", "granite"},
         old = {"cut_red_sandstone", "red_sandstone", "terracotta"}, yard = {"packed_mud", "terracotta"},
         stem = "red_sandstone", trim = "smooth_sandstone", roof = "deepslate_tile", tiles = "deepslate_tiles",
         wood = "dark_oak"},
}

STYLES.snowy = setmetatable({snowy = true}, {__index = STYLES.cold})

local STYLE_OF_BIOME = {
  meadow = "mild", forest = "mild", birch_forest = "mild", dark_forest = "mild", highlands = "mild", beach = "mild",
  taiga = "cold", crags = "cold", shingle = "cold", snowy_taiga = "snowy", tundra = "snowy", snowy_beach = "snowy",
  swamp = "lush", jungle = "lush", cloud_forest = "lush", savanna = "dry", desert = "dry", palm_beach = "dry",
  badlands = "red", red_peaks = "red",
}

---Every biome that has a style. The flat and the ocean generators have none of them.
---@type string[]
styles.biomes = {}
for biome in pairs(STYLE_OF_BIOME) do styles.biomes[#styles.biomes + 1] = biome end

---@param biome string
---@return game.InlandStyle
function styles.of(biome) return STYLES[STYLE_OF_BIOME[biome] or "mild"] end

---The style and the middle height of the land behind a shore.
---@param site unmoor.Site
---@return game.InlandStyle
---@return integer height
function styles.behind_shore(site)
  local heights = {}
  for x = -12, 12, 12 do
    for z = 10, 26, 8 do heights[#heights + 1] = site:ground(x, z) end
  end
  table.sort(heights)
  return styles.of((select(2, site:ground(0, site.radius)))), heights[5]
end

return styles
