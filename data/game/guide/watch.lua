-- Looks at each player once a second. Each has a timer of their own, so many players do not share one tick.
local watch = {}

---What is known of a player until they leave. Each file adds its own fields.
---@class game.Session
---@field player unmoor.Player
---@field timer? unmoor.Timer
---@field shown table<string, table<string, unmoor.HudElement>> The ids on the HUD, by the set that they belong to.

---@alias game.Watcher fun(world: unmoor.World, player: unmoor.Player, session: game.Session)

---@type game.Watcher[]
local watchers = {}
---@type game.Session[]
local sessions = {}

---@param watcher game.Watcher
function watch.each_second(watcher)
  watchers[#watchers + 1] = watcher
end

---@param player unmoor.Player One who is online.
---@return game.Session
function watch.session(player)
  for _, session in ipairs(sessions) do
    if session.player == player then return session end
  end
  sessions[#sessions + 1] = {player = player, shown = {}}
  return sessions[#sessions]
end

---Shows these elements, and takes away the others that were last shown as that set.
---@param session game.Session
---@param set string
---@param elements table<string, unmoor.HudElement> By id.
function watch.show(session, set, elements)
  for id in pairs(session.shown[set] or {}) do
    if not elements[id] then session.player:set_hud(id, nil) end
  end
  for id, element in pairs(elements) do session.player:set_hud(id, element) end
  session.shown[set] = elements
end

---@param a unmoor.Vector
---@param b unmoor.Vector
---@return number metres Over the ground.
function watch.distance(a, b)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[3] - b[3]) ^ 2)
end

---@param player unmoor.Player
---@return unmoor.Group? group The one that they sit or stand on.
function watch.aboard(player)
  return player:seat() or player:standing_on()
end

unmoor.on("player_joined", function(world, event)
  local session = watch.session(event.player)
  session.timer = session.timer or world:every(20, function()
    if not event.player:online() then return end
    for _, watcher in ipairs(watchers) do watcher(world, event.player, session) end
  end)
end)

unmoor.on("player_left", function(_, event)
  for index, session in ipairs(sessions) do
    if session.player == event.player then
      if session.timer then session.timer:cancel() end
      table.remove(sessions, index)
      return
    end
  end
end)

return watch
