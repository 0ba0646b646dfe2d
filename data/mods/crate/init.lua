-- Right-click a crate to set it loose, with all the crates that touch it.

local most_crates = 64
local breaking_speed = 6

unmoor.register_block("crate:crate", {
  like = "oak_planks",
  texture = "crate:side.png",
  ---@param world unmoor.World
  ---@param event unmoor.BlockEvent
  on_use = function(world, event)
    if event.volume ~= world then return end
    local cells, places = {}, {event.cell}
    while #places > 0 and #cells < most_crates do
      local p = table.remove(places)
      if world:get(p) == "crate:crate" then
        world:set(p, "air")
        cells[#cells + 1] = {{p[1] - event.cell[1], p[2] - event.cell[2], p[3] - event.cell[3]}, "crate:crate"}
        for axis = 1, 3 do
          for _, step in ipairs{-1, 1} do
            local beside = {p[1], p[2], p[3]}
            beside[axis] = beside[axis] + step
            places[#places + 1] = beside
          end
        end
      end
    end
    world:spawn_group(cells, {kind = "crate:stack", at = event.cell})
  end,
})

unmoor.register_recipe{makes = "crate:crate", count = 2, rows = {"P/P", "/ /", "P/P"}, key = {P = "#planks", ["/"] = "stick"}}

unmoor.register_group_kind("crate:stack", {
  extends = "build",
  -- Half as dense as water.
  density = 500,
  fire_spreads_to_world = false,
  ---@param world unmoor.World
  ---@param event unmoor.ImpactEvent
  on_impact = function(world, event)
    local stack = event.group
    if event.speed < breaking_speed or not stack:alive() or stack:block_count() == 1 then return end
    local rotation, velocity, crates = stack:rotation(), stack:velocity(), {}
    for _, entry in ipairs(stack:blocks()) do
      -- Anything else that has been built on it stays as it is, so that no chest loses its items.
      if entry[2] ~= "crate:crate" then return end
      crates[#crates + 1] = stack:to_world(entry[1])
    end
    stack:remove()
    for _, corner in ipairs(crates) do
      local scatter = {velocity[1] + 4 * math.random() - 2, velocity[2] + 2, velocity[3] + 4 * math.random() - 2}
      world:spawn_group({{{0, 0, 0}, "crate:crate"}}, {kind = "crate:stack", at = corner, rotation = rotation, velocity = scatter})
    end
  end,
})
