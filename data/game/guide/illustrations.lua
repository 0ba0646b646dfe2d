-- The pictures of the pages that other parts of the game add, by their ids. `data/showcase/handbook.lua` takes them.
local illustrations = {}

for id, name in pairs{
  forts = "fort", ruins = "ruin", mines = "mine", sky_islands = "sky_island", salvage = "wreck", port_crane = "port",
  crew = "crew", pirates = "pirate", flagship = "flagship", shipyard = "moored", charts = "map",
  livestock = "livestock", deep_sea = "shark",
} do
  illustrations[id] = ("unmoor:pictures/page_%s.png"):format(name)
end

return illustrations
