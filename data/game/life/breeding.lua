-- Two animals that are fed what they like have one young, which follows a parent until it is grown.
local animals = require "life.animals"
local news = require "common.news"

local T, vec = unmoor.translate, unmoor.vec

-- Ticks: for which a fed animal looks for a mate, until it breeds again, until its young is grown, and by which a meal
-- hurries that.
local COURTING, REST, GROWING, MEAL = 600, 6000, 12000, 1200
-- Metres.
local MATE_RANGE, TOUCHING, FOLLOWS_WITHIN = 10, 1.6, 20
-- No animal breeds among so much livestock within so many metres.
local CROWDS = {{count = 16, radius = 8}, {count = 48, radius = 48}}

---@param world unmoor.World
---@param animal unmoor.Entity
---@return boolean
local function is_crowded(world, animal)
  for _, crowd in ipairs(CROWDS) do
    local count = 0
    for _, other in ipairs(world:find_entities(animal:position(), crowd.radius)) do
      if animals.SPECIES[other:kind()] then count = count + 1 end
    end
    if count >= crowd.count then return true end
  end
  return false
end

---@param animal unmoor.Entity
---@return boolean
local function is_young(animal) return animals.YOUNG[animals.SPECIES[animal:kind()]] == animal:kind() end

---@param world unmoor.World
---@param animal unmoor.Entity
---@return boolean
local function is_courting(world, animal) return world:tick() < (animal.data.courts_until or 0) end

---@param world unmoor.World
---@param animal unmoor.Entity
---@param count integer
local function show_hearts(world, animal, count)
  world:particles{name = "hearts", texture = "unmoor:heart.png", on = animal, offset = {0, 0.6, 0}, count = count,
                  size = {0.22, 0.32}, area = 0.35, velocity = {0, 0.8, 0}, spread = 0.25, carried = true, glow = true}
end

---@param world unmoor.World
---@param mother unmoor.Entity
---@param father unmoor.Entity
local function give_birth(world, mother, father)
  mother.data.courts_until, father.data.courts_until = nil, nil
  mother:stop()
  father:stop()
  if is_crowded(world, mother) then return end
  mother.data.breeds_at, father.data.breeds_at = world:tick() + REST, world:tick() + REST
  local young = world:spawn(animals.YOUNG[animals.SPECIES[mother:kind()]], mother:position())
  young.data.parent = mother:id()
  show_hearts(world, young, 10)
  news.tell(world, "animal_born", {entity = young})
end

unmoor.register_timer("courting", function(world, event)
  local animal = world:entity(event.data.id)
  if not animal or not animal:alive() or not is_courting(world, animal) then return end
  world:start_timer("courting", 20, {key = event.key, data = event.data})
  show_hearts(world, animal, 1)
  local here, species = vec(animal:position()), animals.SPECIES[animal:kind()]
  for _, other in ipairs(world:find_entities(here, MATE_RANGE)) do
    if other ~= animal and animals.SPECIES[other:kind()] == species and is_courting(world, other) then
      if here:distance(other:position()) <= TOUCHING then return give_birth(world, animal, other) end
      if not animal:seat() then animal:go_to(other, {range = 0.3, pace = 0.7, timeout = 60}) end
      return
    end
  end
end)

animals.on_click(function(world, animal, item)
  return animals.likes(animal, item) and not is_courting(world, animal)
end, function(world, animal, player)
  local data = animal.data
  ---@param text string
  local function refuse(text)
    player:set_hud("life:breeding", {type = "text", anchor = "centre", offset = {0, 110}, text = text, lasts = 3})
  end
  if is_young(animal) then
    data.grows_at = (data.grows_at or world:tick() + GROWING) - MEAL
  elseif world:tick() < (data.breeds_at or 0) then
    return refuse(T("It is not ready to breed again yet."))
  elseif is_crowded(world, animal) then
    return refuse(T("It is too crowded here for more young."))
  else
    data.courts_until = world:tick() + COURTING
    world:start_timer("courting", 20, {key = tostring(animal:id()), data = {id = animal:id()}})
  end
  local food = player:held_stack() --[[@as unmoor.Stack]]
  world:particles{texture = food.item, on = animal, count = 5, size = 0.15, spread = 1.2, gravity = 8, life = 0.5}
  world:play_sound("broken_plant", {on = animal, gain = 0.6})
  show_hearts(world, animal, 4)
  animal:keep(true)
  animal:heal()
  if player:mode() == "creative" then return end
  food.count = food.count - 1
  player:set_held_stack(food.count > 0 and food or nil)
end)

---Its parent if that is near, or else the nearest adult of its species.
---@param world unmoor.World
---@param young unmoor.Entity
---@return unmoor.Entity?
local function find_guardian(world, young)
  local nearest, species = nil, animals.SPECIES[young:kind()]
  for _, other in ipairs(world:find_entities(young:position(), FOLLOWS_WITHIN)) do
    if other:id() == young.data.parent then return other end
    if not nearest and animals.SPECIES[other:kind()] == species and not is_young(other) then nearest = other end
  end
  return nearest
end

unmoor.register_mind("young", {
  interval = 30,
  on_think = function(world, young)
    local data = young.data
    data.grows_at = data.grows_at or world:tick() + GROWING
    if world:tick() < data.grows_at then return animals.roam(world, young, find_guardian(world, young)) end
    data.grows_at, data.parent = nil, nil
    animals.change(world, young, animals.SPECIES[young:kind()])
  end,
  on_hurt = animals.take_fright,
})
