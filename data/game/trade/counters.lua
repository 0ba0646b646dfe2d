-- What holds at every counter in a port: a player has to stay by it, and is served only so fast.
local T = unmoor.translate
local counters = {}

local REACH = 12 -- metres
-- A player may be so many ticks of service ahead. A mod that falls behind for ten seconds is stopped.
local BURST_TICKS = 160

-- By the names of players.
---@type table<string, {form: string?, position: unmoor.Vec}>
local served = {}
---@type table<string, integer>
local busy_until = {}

unmoor.on("player_left", function(_, event)
  served[event.player:name()], busy_until[event.player:name()] = nil, nil
end)
unmoor.on("world_opened", function() served, busy_until = {}, {} end)

---Whether the player may ask for something now. If not, they are told so.
---@param world unmoor.World
---@param player unmoor.Player
---@param ticks integer How long it counts as taking.
---@return boolean
function counters.admit(world, player, ticks)
  local from = math.max(busy_until[player:name()] or 0, world:tick())
  if from - world:tick() > BURST_TICKS then
    player:set_hud("trade:busy", {type = "text", anchor = "top", text = T("One thing at a time"), lasts = 2})
    return false
  end
  busy_until[player:name()] = from + ticks
  return true
end

---Ties the form that the player has open to a place.
---@param player unmoor.Player
---@param position unmoor.Vector
function counters.keep_at(player, position)
  served[player:name()] = {form = player:form_name(), position = unmoor.vec(position)}
end

---Closes the form of a player who has left its counter. Called once a second for each player.
---@param player unmoor.Player
function counters.attend(player)
  local counter = served[player:name()]
  if not counter then return end
  local is_open = counter.form ~= nil and player:form_name() == counter.form
  if is_open and counter.position:distance(player:position()) <= REACH then return end
  served[player:name()] = nil
  if is_open then player:close_form() end
end

return counters
