---@meta
-- The part of the Lua API that reads, overrides and removes content, be it the base game's or another mod's.

---@alias unmoor.List "blocks"|"items"|"recipes"|"smelting"|"creatures"|"projectiles"|"fluids"|"fluid_effects"|"loot"|"biomes"|"trees"|"ores"

---Chooses the recipes that match all that it has.
---@class unmoor.RecipeFilter
---@field makes? string An item.
---@field takes? string An item that is among the ingredients, also through a tag; or a "#tag" that is.

---A copy of a definition as it stands, with what it has from `like`, its material and overrides. A key that it lacks
---has its default. A block's own item is defined by its block.
---@param list unmoor.List Not one of recipes, which have no names.
---@param name string
---@return table<string, any>? definition Nil if there is none, or it is removed.
function unmoor.definition(list, name) end

---Copies of the definitions of a list, in the order in which they were made.
---@param list unmoor.List
---@param which? string|unmoor.RecipeFilter Only those with a "#tag", or the recipes that make an item or match a filter.
---@return table<string, any>[]
function unmoor.definitions(list, which) end

---Replaces some keys of a definition, each as a whole. Blocks and items also take their callbacks.
---@param list unmoor.List
---@param which string|unmoor.RecipeFilter A name or a "#tag"; for recipes, what they make or a filter.
---@param fields table<string, any>
---@param unset? string[] Keys that go back to their defaults.
function unmoor.override(list, which, fields, unset) end

---Takes something out of the game, with the recipes, drops, plants and veins that need it. Saved worlds keep it behind
---a stand-in.
---@param list "blocks"|"items"|"recipes"|"smelting"|"creatures"|"biomes"|"trees"|"ores"|"structures"
---@param which string|unmoor.RecipeFilter A name; for recipes, what they make or a filter.
function unmoor.remove(list, which) end
