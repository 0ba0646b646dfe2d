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

---Calls the listeners at once, in the order in which they were added. The error of one stops neither the others nor
---the teller, who may be halfway through a payment: it is raised by itself at the end of the tick.
---@param world unmoor.World
---@param name string
---@param event table
function news.tell(world, name, event)
  for _, callback in ipairs(listeners[name] or {}) do
    local has_run, fault = pcall(callback, world, event)
    if not has_run then
      world:after(0, function() error(("a listener to %s has failed: %s"):format(name, fault), 0) end)
    end
  end
end

return news
