-- Reading before overriding builds on whatever earlier mods have made of glass.
local glass = assert(unmoor.definition("blocks", "glass"))

unmoor.override("blocks", "glass", {
  texture = glass.texture .. " + bevel #384048",
  hardness = glass.hardness * 10,
  resistance = 600,
  tool = "pickaxe",
})

unmoor.remove("recipes", "tnt")
