-- The kraken: when it comes, its warning, its hold on a ship, and its prize. The head's data holds the whole attack.
local arms = require "life.kraken_arms"
local danger = require "common.danger"
local hoard = require "life.kraken_hoard"
local news = require "common.news"
local prey = require "crews.prey"
local water = require "life.water"

local T, vec = unmoor.translate, unmoor.vec

-- It comes for a ship of so many blocks, so many metres from the spawn, over so many metres of water.
local LEAST_BLOCKS, LEAST_DISTANCE, LEAST_DEPTH = 120, 800, 24
-- Metres. It cannot reach round a wider ship.
local MOST_BEAM = 100
-- It looks so many ticks apart, comes with this chance each time, and then rests for so many ticks.
local WATCH_INTERVAL, CHANCE, REST = 200, 1 / 120, 72000
-- Ticks: of warning, until it tires, between arms, to sink from sight, and until it drops an empty ship.
local WARNING, PATIENCE, ARM_INTERVAL, LEAVING, ABANDONED = 400, 2400, 30, 80, 300
-- By difficulty: the arms that hold at once, and those that must be cut.
local HOLDING, TO_CUT = {3, 4, 5}, {5, 8, 10}
-- The damage to its head that drives it off, which is that of five round shot.
local DRIVEN_OFF = 110
-- Metres: from the ship's side to the head, and the heights of its underside.
local ABEAM, LURKING, SURFACED, SUNK = 11, -14, -1.5, -20
-- Where arms take hold: from 0 to 1 along the ship, and on the head's side (1) or the other (-1).
local STATIONS = {{0.34, 1}, {0.66, 1}, {0.5, -1}, {0.75, -1}, {0.25, -1}, {0.5, 1}}

---@class game.Attack
---@field ship integer
---@field crew table<string, boolean> By name, the players who have been aboard and may change the ship.
---@field side unmoor.Vec The side of the ship's grid on which the head lies.
---@field phase "warning"|"holding"|"leaving"
---@field since integer The tick at which the phase began.
---@field at unmoor.Vec The underside of the head, in the world.
---@field arms table<integer, integer> The ids of arms, by their place in `STATIONS`.
---@field cut integer
---@field raises_at integer The tick before which no further arm rises.
---@field slams_at integer The tick before which no arm strikes, so that they take turns.
---@field beat? integer The last half second of the phase in which it has decided.
---@field aboard_at integer The last tick at which one of the crew was aboard.

---Whether a ship floats upright, with deep water under it and all round.
---@param world unmoor.World
---@param ship unmoor.Group
---@param depth number Metres.
---@return boolean
local function is_within_reach(world, ship, depth)
  if select(4, arms.axes(ship)) > MOST_BEAM then return false end
  local center = vec(ship:center())
  local keel = vec(ship:to_local(center))
  keel.y = ship:bounds()[2]
  if ship:to_world(keel)[2] > 1.5 or center.y < -5 or arms.direction(ship, vec(0, 1, 0)).y < 0.5 then return false end
  for _, offset in ipairs{{0, 0, 0}, {24, 0, 0}, {-24, 0, 0}, {0, 0, 24}, {0, 0, -24}} do
    if water.depth(world, center + offset) < depth then return false end
  end
  return true
end

---@param world unmoor.World
---@param attack game.Attack
---@param id string
---@param element? unmoor.HudElement
local function show(world, attack, id, element)
  for name in pairs(attack.crew) do
    local player = world:player(name)
    if player and player:online() then player:set_hud(id, element) end
  end
end

---@param world unmoor.World
---@param attack game.Attack
---@param text string
local function announce(world, attack, text)
  show(world, attack, "life:kraken_news", {type = "text", anchor = "centre", offset = {0, -130}, size = "large",
                                           colour = "#ffd9a0", text = text, lasts = 7})
end

---@param world unmoor.World
---@param ship unmoor.Group
---@param player unmoor.Player
local function begin(world, ship, player)
  local _, across = arms.axes(ship)
  local at = water.level(ship:center()) + {0, SUNK, 0}
  local head = world:spawn("kraken", at)
  head.data.attack = {ship = ship:id(), crew = {[player:name()] = true}, side = across * (math.random(2) * 2 - 3),
                      phase = "warning", since = world:tick(), at = at, arms = {}, cut = 0, raises_at = 0,
                      slams_at = 0, aboard_at = world:tick()}
  world:start_timer("kraken_rests", REST)
end

---@param world unmoor.World
---@param attack game.Attack
---@param text? string Why, for the crew.
local function leave(world, attack, text)
  attack.phase, attack.since = "leaving", world:tick()
  show(world, attack, "life:kraken_name", nil)
  show(world, attack, "life:kraken_hold", nil)
  if text then announce(world, attack, text) end
end

---Sets a chest adrift on wreckage where the head was, and tells of the victory.
---@param world unmoor.World
---@param attack game.Attack
local function defeat(world, attack)
  leave(world, attack, T("The kraken is beaten! Its hoard floats up."))
  local top = water.surface(world, attack.at)
  local flotsam = hoard.set_adrift(world, top)
  world:particles{name = "ink", at = top, count = 120, colour = "#241030", size = {0.8, 1.6}, area = {4, 0.2, 4},
                  spread = {1, 0.2, 1}, life = {3, 5}, collide = false}
  show(world, attack, "life:kraken_hoard", {type = "marker", text = T("The kraken's hoard"), follow = flotsam,
                                            position = {0.5, 2.5, 0.5}, picture = "pearl", lasts = 120})
  local players = {}
  for name in pairs(attack.crew) do
    local player = world:player(name)
    if player and player:online() then players[#players + 1] = player end
  end
  news.tell(world, "monster_defeated", {players = players})
end

---The sea boils and the hull groans, more and more.
---@param world unmoor.World
---@param ship unmoor.Group
---@param attack game.Attack
---@param age integer Ticks.
local function warn(world, ship, attack, age)
  local along, _, length, beam = arms.axes(ship)
  if age == 10 then announce(world, attack, T("Something huge stirs under the keel.")) end
  if age == 160 then announce(world, attack, T("Make for the shallows, or stand by with blades and guns!")) end
  local off = along * (math.random() - 0.5) * length + attack.side * (math.random(2) * 2 - 3) * (beam / 2 + 2)
  local p = water.surface(world, arms.direction(ship, off) + ship:center())
  world:particles{name = "foam", at = p, count = 50, colour = "#e4f4f8", opacity = 0.5, size = {0.4, 0.8}, growth = 2,
                  life = {2, 3}, area = {1.5, 0, 1.5}, spread = {0.8, 0.1, 0.8}, collide = false}
  water.splash(world, p, 1.5 + 2 * age / WARNING)
  if age % 100 == 10 then
    world:play_sound("thunder", {at = attack.at, gain = 1.5, pitch = 0.35, range = 160})
    world:play_sound("creak", {at = ship:center(), gain = 2, pitch = 0.6, range = 64})
    ship:impulse({0, 0.3 * math.min(ship:mass(), 3e6), 0}, p)
  end
end

---Raises arms at the free stations, until enough hold.
---@param world unmoor.World
---@param head unmoor.Entity
---@param ship unmoor.Group
---@param attack game.Attack
---@param wanted integer
local function raise_arms(world, head, ship, attack, wanted)
  local holding, free = 0, {}
  for place = 1, #STATIONS do
    local arm = attack.arms[place] and world:entity(attack.arms[place])
    if arm and arm:alive() then holding = holding + 1 else free[#free + 1] = place end
  end
  if holding >= wanted or world:tick() < attack.raises_at then return end
  for _, place in ipairs(free) do
    local arm = arms.raise(world, head, ship, STATIONS[place][1], attack.side * STATIONS[place][2])
    if arm then
      attack.arms[place], attack.raises_at = arm:id(), world:tick() + ARM_INTERVAL
      return
    end
  end
end

---Cut arms and wounds to the head add up to beat it.
---@param world unmoor.World
---@param head unmoor.Entity
---@param ship unmoor.Group
---@param attack game.Attack
local function hold(world, head, ship, attack)
  local difficulty = world:rule("difficulty")
  local left = 1 - attack.cut / TO_CUT[difficulty] - (head:max_health() - head:health()) / DRIVEN_OFF
  if left < 1e-6 then
    defeat(world, attack)
    return
  elseif world:tick() - attack.since >= PATIENCE then
    leave(world, attack, T("The kraken tires, and lets go."))
    return
  end
  show(world, attack, "life:kraken_name", {type = "text", anchor = "top", order = 20, text = T("The kraken's hold"),
                                           lasts = 5})
  show(world, attack, "life:kraken_hold", {type = "bar", anchor = "top", order = 21, value = left, width = 320,
                                           colour = "#c8405a", lasts = 5})
  raise_arms(world, head, ship, attack, math.min(HOLDING[difficulty], TO_CUT[difficulty] - attack.cut))
end

---Twice a second: who is aboard, whether it goes on, and the next step.
---@param world unmoor.World
---@param head unmoor.Entity
---@param ship unmoor.Group
---@param attack game.Attack
local function decide(world, head, ship, attack)
  local _, _, length = arms.axes(ship)
  for _, player in ipairs(world:find_players(ship:center(), length + 32)) do
    if prey.ship_of(world, player) == ship then attack.crew[player:name()], attack.aboard_at = true, world:tick() end
  end
  local age = attack.beat * 10
  if #arms.crew(world, ship, attack) == 0 or world:tick() - attack.aboard_at > ABANDONED then
    leave(world, attack)
  elseif not is_within_reach(world, ship, LEAST_DEPTH - 6) then
    leave(world, attack, T("The kraken sinks back into the deep."))
  elseif attack.phase == "holding" then
    hold(world, head, ship, attack)
  elseif age < WARNING then
    warn(world, ship, attack, age)
  else
    attack.phase, attack.since = "holding", world:tick()
    head:heal()
    announce(world, attack, T("The kraken! Cut its arms, or fire at its head!"))
    world:play_sound("thunder", {at = attack.at, gain = 3, pitch = 0.5, range = 200})
  end
end

---Keeps the head abeam, where a broadside bears on it.
---@param world unmoor.World
---@param head unmoor.Entity
---@param ship unmoor.Group?
---@param attack game.Attack
local function swim(world, head, ship, attack)
  local before = attack.at
  local goal = vec(before.x, SUNK, before.z)
  if ship and attack.phase ~= "leaving" then
    local _, _, _, beam = arms.axes(ship)
    goal = water.level(arms.direction(ship, attack.side)):normalized() * (beam / 2 + ABEAM) + ship:center()
    goal.y = attack.phase == "holding" and SURFACED or LURKING
    head:face(water.level(ship:center()) + {0, before.y + 7.65, 0})
  end
  attack.at = before + (goal - before) * {0.15, 0.04, 0.15}
  head:teleport(attack.at)
  head:set_velocity{0, 0, 0}
  if (before.y < -7) ~= (attack.at.y < -7) then water.splash(world, water.surface(world, attack.at), 7) end
end

unmoor.register_mind("kraken", {
  interval = 1,
  on_think = function(world, head)
    local attack = head.data.attack
    if not attack then return head:remove() end
    local ship, age = world:group(attack.ship), world:tick() - attack.since
    if attack.phase == "leaving" then
      if age >= LEAVING then return head:remove() end
    elseif not ship then
      leave(world, attack)
    elseif age // 10 ~= attack.beat then
      -- On a busy server a mind misses ticks.
      attack.beat = age // 10
      decide(world, head, ship, attack)
    end
    swim(world, head, ship, attack)
  end,
  on_hurt = function(world, head)
    world:particles{name = "ink", on = head, count = 40, colour = "#3a1a4a", size = {0.3, 0.7}, area = 1.5, spread = 5,
                    gravity = 10}
    world:play_sound("hit_organic", {on = head, gain = 4, pitch = 0.3, range = 96})
  end,
  on_died = function(world, head)
    local attack = head.data.attack
    if attack and attack.phase ~= "leaving" then defeat(world, attack) end
  end,
})

-- The timer only has to run: no kraken comes while it does.
unmoor.register_timer("kraken_rests", function() end)

---@param world unmoor.World
local function watch(world)
  if not danger.is_allowed(world) or not world:rule("mob_spawning") or world:timer("kraken_rests") then return end
  for _, player in ipairs(world:players()) do
    local ship = math.random() < CHANCE and prey.ship_of(world, player)
    if ship and ship:block_count() >= LEAST_BLOCKS and water.from_spawn(world, ship:center()) >= LEAST_DISTANCE
      and is_within_reach(world, ship, LEAST_DEPTH) then
      begin(world, ship, player)
      return
    end
  end
end

unmoor.on("world_opened", function(world) world:every(WATCH_INTERVAL, watch) end)

unmoor.register_command("kraken", {
  help = "Calls the kraken to the ship that you are aboard",
  run = function(world, player)
    local ship = player and prey.ship_of(world, player)
    if not player or not ship then
      return nil, T("It needs you aboard your ship, in survival mode, with the rule raids on and not in peaceful.")
    end
    if not is_within_reach(world, ship, LEAST_DEPTH) then
      return nil, T("The ship must float in {} m of water or more.", LEAST_DEPTH)
    end
    if #world:entities("kraken") > 0 then return nil, T("The kraken is here already.") end
    begin(world, ship, player)
    return T("The kraken is coming.")
  end,
})
