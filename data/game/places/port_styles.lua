-- What a port is built of, by the land behind it.

---@class game.PortStyle
---@field stone string Of quays, plinths and chimneys.
---@field stem string Of that stone's stairs, slabs and walls.
---@field weathered string The stone at the waterline.
---@field kerb string
---@field paving string[] The first is the commonest.
---@field timber string The wood of posts and beams.
---@field wood string That of floors, doors and jetties.
---@field walls string[]
---@field roofs string[] Stems of stairs and slabs.
---@field flat_roofs? boolean
---@field tree string
---@field bands string[] The colours from which the lighthouse's is drawn.

---@type table<string, game.PortStyle>
local STYLES = {
  temperate = {
    stone = "stone_bricks", stem = "stone_brick", weathered = "mossy_stone_bricks", kerb = "polished_andesite",
    paving = {"cobblestone", "andesite", "stone_bricks"}, timber = "dark_oak", wood = "spruce", tree = "oak",
    walls = {"white_concrete", "white_concrete", "smooth_sandstone", "white_terracotta", "bricks"},
    roofs = {"brick", "brick", "deepslate_tile", "granite"}, bands = {"red", "red", "blue"},
  },
  northern = {
    stone = "cobblestone", stem = "cobblestone", weathered = "mossy_cobblestone", kerb = "stone_bricks",
    paving = {"andesite", "cobblestone", "tuff"}, timber = "spruce", wood = "spruce", tree = "spruce",
    walls = {"red_terracotta", "red_terracotta", "yellow_terracotta", "white_concrete", "cyan_concrete"},
    roofs = {"deepslate_tile", "dark_oak", "dark_prismarine"}, bands = {"red", "black"},
  },
  southern = {
    stone = "cut_sandstone", stem = "sandstone", weathered = "mud_bricks", kerb = "smooth_sandstone",
    paving = {"mud_bricks", "packed_mud", "polished_granite"}, timber = "oak", wood = "acacia", tree = "acacia",
    walls = {"white_concrete", "white_concrete", "smooth_quartz", "yellow_terracotta"},
    roofs = {"red_sandstone", "smooth_red_sandstone", "brick"}, bands = {"blue", "orange"},
  },
  desert = {
    stone = "cut_sandstone", stem = "sandstone", weathered = "mud_bricks", kerb = "smooth_sandstone",
    paving = {"packed_mud", "mud_bricks", "terracotta"}, timber = "jungle", wood = "jungle", tree = "palm",
    walls = {"smooth_sandstone", "white_terracotta", "white_concrete", "terracotta"}, flat_roofs = true,
    roofs = {"prismarine_brick", "smooth_quartz"}, bands = {"cyan", "orange"},
  },
  tropical = {
    stone = "mossy_stone_bricks", stem = "mossy_stone_brick", weathered = "mossy_cobblestone", kerb = "stone_bricks",
    paving = {"packed_mud", "mud_bricks", "cobblestone"}, timber = "jungle", wood = "jungle", tree = "palm",
    walls = {"white_concrete", "light_blue_concrete", "pink_concrete", "yellow_concrete", "birch_planks"},
    roofs = {"thatch", "thatch", "acacia"}, bands = {"red", "green"},
  },
}

local BY_BIOME = {
  taiga = "northern", snowy_taiga = "northern", tundra = "northern", shingle = "northern", snowy_beach = "northern",
  crags = "northern", savanna = "southern", palm_beach = "southern", desert = "desert", badlands = "desert",
  red_peaks = "desert", jungle = "tropical", swamp = "tropical", cloud_forest = "tropical",
}

---@param site unmoor.Site
---@return game.PortStyle
return function(site)
  local _, biome = site:ground(0, site.radius)
  return STYLES[BY_BIOME[biome] or BY_BIOME[site.biome] or "temperate"]
end
