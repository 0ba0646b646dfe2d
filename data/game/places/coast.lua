-- Ports and wrecks. Once a second it looks for players who have sat down in a crane, or have come to a wreck.
require "places.port"
require "places.port_pages"
require "places.wreck"

local crane = require "places.port_crane"
local haven = require "places.port_haven"
local records = require "places.port_records"
local salvage = require "places.wreck_salvage"

-- Metres from the bounds of a wreck or a crane.
local RANGE = 10

unmoor.on("world_opened", function(world)
  ---@type table<string, boolean> By the names of players.
  local salvaging = {}
  world:every(20, function()
    local was_salvaging = salvaging
    salvaging = {}
    for _, player in ipairs(world:players()) do
      local name, seat, p = player:name(), player:seat(), player:position()
      local groups = world:find_groups(p, RANGE)
      records.protect_near(world, p)
      haven.drive_off_hunters(world, player)
      crane.keep_public(groups)
      local wreck = salvage.wreck_among(groups)
      if seat and seat:kind() == "crane" then crane.drive(world, player, seat) end
      salvaging[name] = wreck and salvage.attend(world, player, wreck)
      if was_salvaging[name] and not salvaging[name] then salvage.hide(player) end
    end
  end)
end)
