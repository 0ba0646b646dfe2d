-- The pictures of the pages that other parts of the game add, by their ids. `data/showcase/handbook.lua` takes them.
return {
  forts = "unmoor:pictures/page_fort.png", ruins = "unmoor:page_ruin.png", mines = "unmoor:page_mine.png",
  sky_islands = "unmoor:pictures/page_sky_island.png", salvage = "unmoor:page_wreck.png", port_crane = "unmoor:page_port.png",
  crew = "unmoor:pictures/page_crew.png", pirates = "unmoor:page_pirate.png", flagship = "unmoor:page_flagship.png",
  shipyard = "unmoor:pictures/page_moored.png", charts = "unmoor:page_map.png",
  livestock = "unmoor:pictures/page_livestock.png", deep_sea = "unmoor:page_shark.png",
}
