-- What happens on a voyage, told by one part of the game to the others and to mods.
local news = {}

---@type table<string, fun(world: unmoor.World, event: table)[]>
local listeners = {}

---@param name string
---@param callback fun(world: unmoor.World, event: table)
function news.on(name, callback)
  listeners[name] = listeners[name] or {}
  table.insert(listeners[name], callback)
end

---Calls the listeners at once, in the order in which they were added.
---@param world unmoor.World
---@param name string
---@param event table
function news.tell(world, name, event)
  for _, callback in ipairs(listeners[name] or {}) do callback(world, event) end
end

return news
