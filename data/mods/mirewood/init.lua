-- The sapling needs code: it grows only with sap within two blocks.

---@param volume unmoor.Volume
---@param p unmoor.Vector
---@return boolean
local function is_beside_sap(volume, p)
  for dx = -2, 2 do
    for dy = -1, 0 do
      for dz = -2, 2 do
        local fluid = volume:fluid{p[1] + dx, p[2] + dy, p[3] + dz}
        if fluid == "mirewood:sap" or fluid == "mirewood:sap_source" then return true end
      end
    end
  end
  return false
end

unmoor.register_block("mirewood:sapling", {
  material = "plant",
  shape = "shoot",
  soil = {"#earth"},
  texture = "sapling #3ca890 #4c3c58",
  icon = "sapling #3ca890 #4c3c58",
  ---@param world unmoor.World
  ---@param event unmoor.BlockEvent
  on_random_tick = function(world, event)
    if math.random(3) == 1 and is_beside_sap(event.volume, event.cell) then
      event.volume:grow_tree(event.cell, "mirewood:tree")
    end
  end,
})
