-- The minds of a fort's gunners and guards.
local danger = require "common.danger"
local forts = require "places.fort_state"
local guns = require "places.fort_guns"
local watch = require "places.fort_watch"
local V = unmoor.vec

local garrison = {}

-- Metres: how far from its post a guard fights, and how near an enemy draws a gunner from the gun.
local GUARD_RANGE, GUNNER_RANGE = 28, 4

---@param world unmoor.World
---@param fort game.Fort
---@param marks table<string, unmoor.Vector[]>
function garrison.spawn(world, fort, marks)
  for _, role in ipairs{"gunner", "guard", "commander"} do
    for i, cell in ipairs(marks[role]) do
      local post = V(cell) + {0.5, 0, 0.5}
      local creature = world:spawn("fort_" .. role, post)
      creature:keep(true)
      creature.data = {fort = fort.key, post = post}
      if role == "gunner" then
        creature.data.gun = guns.prepare(world, marks.gun[i])
      else
        local weapon = role == "guard" and "bow" or "iron_sword"
        creature:give(weapon)
        creature:hold(weapon)
      end
      table.insert(fort.garrison, creature:id())
    end
  end
end

---Attacks the nearest enemy in sight who is that near to its post.
---@param world unmoor.World
---@param creature unmoor.Entity
---@param range number
---@return boolean is_fighting
local function fight(world, creature, range)
  if not danger.is_allowed(world) then return false end
  for _, seen in ipairs(creature:look_around("player")) do
    local player = seen --[[@as unmoor.Player]]
    if danger.may_attack(world, player) and V(creature.data.post):distance(player:position()) < range then
      creature:attack(player)
      return true
    end
  end
  return false
end

---@param world unmoor.World
---@param creature unmoor.Entity
local function think(world, creature)
  local data = creature.data
  local fort = forts.get(world, data.fort)
  local sightings = fort and not fort.taken and watch.look_out(world, fort)
  if not fort or not sightings or fort.taken then
    creature:wander{range = 4}
    return
  end
  if fight(world, creature, data.gun and GUNNER_RANGE or GUARD_RANGE) then return end
  if V(data.post):distance(creature:position()) > 0.8 then
    creature:go_to(data.post)
  else
    creature:stop()
    if data.gun and sightings[1] then guns.work(world, creature, sightings) end
  end
end

---@param event unmoor.MindEvent
---@return unmoor.Player? player Nil if it was a creature's doing, or nobody's.
local function player_behind(event)
  local by = event.by --[[@as unmoor.Player?]]
  return by and by.name and by or nil
end

unmoor.register_mind("fort_garrison", {
  on_think = think,
  on_hurt = function(world, creature, event)
    local fort, player = forts.get(world, creature.data.fort), player_behind(event)
    if fort and player then forts.note_attack(world, fort, player) end
  end,
  on_died = function(world, creature, event)
    local fort = forts.get(world, creature.data.fort)
    if fort and #forts.defenders(world, fort) == 0 then forts.take(world, fort, "garrison", player_behind(event)) end
  end,
})

return garrison
