-- Right-click the engine to start it, and again to stop it.

-- From the middle of the block, with its firebox facing north.
local chimney = {-0.06, 1.05, 0.28}
local whistle = {0.125, 0.6, -0.31}

unmoor.register_block("steam_engine:engine", {
  like = "iron_block",
  model = "steam_engine:engine",
  ---@param event unmoor.BlockEvent
  on_use = function(_, event)
    local volume, cell = event.volume, event.cell
    volume:stop_particles{block = cell}
    if volume:stop_sounds{block = cell} > 0 then return end
    volume:play_sound("steam_engine:chuff", {block = cell, loop = true})
    volume:particles{like = "smoke", block = cell, offset = chimney, rate = 12}
    volume:play_sound("steam_engine:whistle", {block = cell, range = 96})
    volume:particles{like = "steam", block = cell, offset = whistle, rate = 30, seconds = 1.4}
  end,
})
