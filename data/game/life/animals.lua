-- What breeding and shearing share: the kinds of livestock, and changing an animal from one kind to another.
local animals = {}

local vec = unmoor.vec

-- Metres from which an animal follows what it likes.
local LURE = 10

---The young of each species that breeds.
animals.YOUNG = {sheep = "lamb", boar = "piglet", hen = "chick", goat = "kid", deer = "fawn", penguin = "penguin_chick"}

---The species of each kind of livestock, which is the kind of its adults.
---@type table<string, string>
animals.SPECIES = {shorn_sheep = "sheep"}
for adult, young in pairs(animals.YOUNG) do animals.SPECIES[adult], animals.SPECIES[young] = adult, adult end

---@type table<string, table<string, boolean>>
local foods = {}

---Whether an item is among the `likes` of the animal's species.
---@param animal unmoor.Entity
---@param item string?
---@return boolean
function animals.likes(animal, item)
  local species = animals.SPECIES[animal:kind()]
  if not species or not item then return false end
  if not foods[species] then
    foods[species] = {}
    local likes = (unmoor.definition("creatures", species) or {}).likes or {}
    for _, name in ipairs(type(likes) == "table" and likes or {likes}) do
      for _, food in ipairs(name:find("^#") and unmoor.definitions("items", name) or {{name = name}}) do
        foods[species][food.name] = true
      end
    end
  end
  return foods[species][item] == true
end

---Follows food as the engine's own animals do, or else a companion, or else wanders. Fright and courting go first.
---@param world unmoor.World
---@param animal unmoor.Entity
---@param companion? unmoor.Entity
function animals.roam(world, animal, companion)
  local move = animal:move()
  if move == "flee" or move == "go_to" or animal:seat() then return end
  for _, player in ipairs(world:find_players(animal:position(), LURE)) do
    if animals.likes(animal, (player:held())) then
      animal:follow(player)
      return
    end
  end
  if companion then animal:follow(companion, {range = 1, pace = 0.8}) else animal:wander() end
end

---@param _ unmoor.World
---@param animal unmoor.Entity
---@param event unmoor.MindEvent
function animals.take_fright(_, animal, event)
  animal:flee(event.by or animal:position(), {range = 12, timeout = 100})
end

---Puts one of another kind in its place, with its wounds, data, owner, rope, seat and any mind that a mod has given it.
---@param world unmoor.World
---@param animal unmoor.Entity
---@param kind string
---@return unmoor.Entity
function animals.change(world, animal, kind)
  local here = vec(animal:position())
  local other = world:spawn(kind, here)
  for key, value in pairs(animal.data) do other.data[key] = value end
  other:set_owner(animal:owner() --[[@as unmoor.Player?]])
  local mind = animal:mind()
  if mind ~= unmoor.definition("creatures", animal:kind()).mind then other:set_mind(mind) end
  local wounds = math.min(animal:max_health() - animal:health(), other:max_health() - 1)
  local post, cell, length = animal:tether()
  local ship, seat = animal:seat()
  animal:remove()
  if wounds > 0 then other:hurt(wounds) end
  if post and cell and post:get(cell) ~= "air" then other:tie(post, cell, {length = math.max(1, length or 1)}) end
  if ship then other:sit(ship, seat) end
  return other
end

---Takes a player's right click on livestock when `wants` says so, and acts on it at the end of the tick.
---@param wants fun(world: unmoor.World, animal: unmoor.Entity, item: string?): boolean
---@param act fun(world: unmoor.World, animal: unmoor.Entity, player: unmoor.Player)
function animals.on_click(wants, act)
  unmoor.on("before_entity_used", function(world, event)
    local animal, player = event.entity, event.player
    if not animals.SPECIES[animal:kind()] or not wants(world, animal, event.item) then return end
    local is_allowed, why_not = player:may("hurt", animal)
    if not is_allowed then return false, why_not end
    world:after(0, function()
      -- Another player's click in the same tick may have come first.
      local is_still_wanted = animal:alive() and player:online() and wants(world, animal, (player:held()))
      if is_still_wanted then act(world, animal, player) end
    end)
    return false
  end)
end

return animals
