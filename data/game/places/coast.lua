-- Ports and wrecks. Once a second it looks for players who have sat down in a crane, or have come to a wreck.
require "places.port"
require "places.port_pages"
require "places.wreck"

local crane = require "places.port_crane"
local salvage = require "places.wreck_salvage"

-- Metres from a wreck's bounds.
local WRECK_RANGE = 10

unmoor.on("world_opened", function(world)
  -- By the names of players.
  local salvaging = {}
  world:every(20, function()
    for _, player in ipairs(world:players()) do
      local name, seat = player:name(), player:seat()
      if seat and seat:kind() == "crane" then crane.drive(world, player, seat) end
      local wreck = salvage.wreck_near(world, player:position(), WRECK_RANGE)
      local is_shown = wreck and salvage.attend(world, player, wreck) or nil
      if salvaging[name] and not is_shown then salvage.hide(player) end
      salvaging[name] = is_shown
    end
  end)
end)
