-- Puts a crew aboard a ship, and has each of them do their duty. A hand's post is saved in `hand.data.crew`, and the
-- orders of a ship that no player owns in `ship.data.crew`.
local boarding = require "crews.boarding"
local danger = require "common.danger"
local deck = require "crews.deck"
local gunner = require "crews.gunner"
local helmsman = require "crews.helmsman"
local repairs = require "crews.repairs"

local crew = {}

local V = unmoor.vec
local OVERBOARD_TICKS = 200
local RELIEF_TICKS = 40 -- until the crew sees that the wheel is empty
local RELIEF_ORDER = {"hand", "boarder", "captain", "gunner"}
local LOOKS = {
  pirate = {helmsman = "pirate_mate", gunner = "pirate_gunner", hand = "pirate", boarder = "pirate",
            captain = "pirate_captain"},
  other = {helmsman = "ship_helmsman", gunner = "ship_gunner", hand = "deckhand", boarder = "deckhand",
           captain = "ship_helmsman"},
}
---@type game.Skill[] Of pirates, by the rule `difficulty`. Only a picked crew has the last.
local PIRATE_SKILL = {
  {scatter = 8, ticks = 240, height = 0.8, short = 0.4},
  {scatter = 6, ticks = 190, height = 0.7, short = 0.25},
  {scatter = 4, ticks = 120, height = 0.4, short = 0.1},
  {scatter = 3, ticks = 100, height = 0.3, short = 0.05},
}
local HONEST_SKILL = {scatter = 5, ticks = 120, height = 0.3, short = 0.15}

---@alias game.Role "helmsman"|"gunner"|"hand"|"boarder"|"captain" A "hand" pumps and patches. The last two only fight.

---@class game.Orders
---@field faction string
---@field hands integer[]
---@field enemy? integer The ship that pirates attack.
---@field boards? boolean
---@field practice? number From 0 to 1, as the gunners find the range: they miss less, and aim lower.
---@field range? number Metres within which its gunners fire. Default: `gunner.RANGE`.
---@field standoff? number Metres at which it likes to fight, if that is more than its size calls for.
---@field is_picked? boolean Its gunners are those of the next difficulty up.
---@field warns? boolean The next shot is to fall short.
---@field holds_fire_until? integer
---@field has_struck? boolean They have surrendered.
---@field masthead? unmoor.Vector

---@param world unmoor.World
---@param p unmoor.Vector
---@param faction string
---@param role game.Role
---@return unmoor.Entity
function crew.spawn_hand(world, p, faction, role)
  local hand = world:spawn((LOOKS[faction] or LOOKS.other)[role], p)
  hand:keep(true)
  hand.data.crew = {faction = faction, role = role}
  if role == "hand" then
    hand:give("oak_planks", 12)
    hand.data.crew.planks = "oak_planks"
  end
  return hand
end

---They go when the ship does. Any faction but "pirate" fires at pirates, and at nobody else.
---@param world unmoor.World
---@param ship unmoor.Group
---@param layout? {stations: unmoor.Vector[], flag: unmoor.Vector?} As `designs.spawn` gives it.
---@param faction string "pirate" or "merchant".
---@param roles game.Role[] One for each hand.
---@return unmoor.Entity[] hands
function crew.man(world, ship, layout, faction, roles)
  local known, stations = deck.of(world, ship), layout and layout.stations or {}
  local orders = ship.data.crew or {faction = faction, hands = {}, masthead = layout and layout.flag}
  ship.data.crew = orders
  local hands, ranks = {}, {}
  for index, role in ipairs(roles) do
    local near = role == "helmsman" and known.helm and known.helm - known.forward
      or stations[(index - 1) % math.max(1, #stations) + 1]
    local place = deck.place_near(ship, near or known.helm or ship:to_local(ship:center()), 4, 3)
    assert(place, "the ship has no place to stand")
    local hand = crew.spawn_hand(world, ship:to_world(place + {0, 0.05, 0}), faction, role)
    hand:set_velocity((ship:velocity()))
    local post = hand.data.crew
    post.ship, post.station, post.rank = ship:id(), place, ranks[role] or 0
    ranks[role] = post.rank + 1
    hands[index] = hand
    table.insert(orders.hands, hand:id())
  end
  return hands
end

---@param world unmoor.World
---@param ship unmoor.Group
---@return unmoor.Entity[] hands Those of `crew.man` who are alive, wherever they are.
function crew.hands(world, ship)
  local hands = {}
  for _, id in ipairs(ship.data.crew and ship.data.crew.hands or {}) do
    local hand = world:entity(id)
    if hand and hand:health() > 0 then hands[#hands + 1] = hand end
  end
  return hands
end

---Takes the crew out of the world, and leaves the ship.
---@param world unmoor.World
---@param ship unmoor.Group
function crew.dismiss(world, ship)
  for _, hand in ipairs(crew.hands(world, ship)) do hand:remove() end
  ship.data.crew, ship.data.course, ship.data.holes = nil, nil, nil
end

---@param ship unmoor.Group
---@return boolean is_pirate It has a pirate crew that has not surrendered.
function crew.is_pirate(ship)
  local orders = ship.data.crew
  return orders ~= nil and orders.faction == "pirate" and not orders.has_struck
end

---@param world unmoor.World
---@param p unmoor.Vector
---@param radius number
---@return unmoor.Group? pirate The nearest that still fights.
function crew.pirate_near(world, p, radius)
  local nearest
  for _, record in ipairs(world.data.pirates or {}) do
    local ship = not record.beaten and record.phase ~= "withdraw" and world:group(record.id)
    local distance = ship and V(p):distance(ship:center()) or math.huge
    if ship and distance < radius and crew.is_pirate(ship) then nearest, radius = ship, distance end
  end
  return nearest
end

---Those of the other side who are about a deck. It is worked out twice a second for each deck.
---@param world unmoor.World
---@param known game.Deck
---@param of_pirates boolean
---@return unmoor.Actor[]
local function foes_on(world, known, of_pirates)
  local notes, now = known.notes, world:tick()
  if now >= (notes.counted_until or 0) then
    local at, radius = known.ship:center(), known.length / 2 + 6
    notes.counted_until, notes.pirates, notes.honest = now + 10, {}, {}
    for _, entity in ipairs(world.data.pirates and world:find_entities(at, radius) or {}) do
      local post = entity:kind() ~= "item" and entity:max_health() > 0 and entity.data.crew
      if post and not post.has_struck then
        table.insert(post.faction == "pirate" and notes.pirates or notes.honest, entity)
      end
    end
    for _, player in ipairs(world:find_players(at, radius)) do
      if danger.may_attack(world, player) then table.insert(notes.honest, player) end
    end
  end
  local foes = {}
  for _, foe in ipairs(of_pirates and notes.honest or notes.pirates) do
    if (not foe.online or foe:online()) and foe:health() > 0 then foes[#foes + 1] = foe end
  end
  return foes
end

---Sends another hand to a wheel that has lost its helmsman.
---@param world unmoor.World
---@param known game.Deck
local function relieve_helm(world, known)
  local notes, now = known.notes, world:tick()
  if now < (notes.mustered_until or 0) then return end
  notes.mustered_until = now + RELIEF_TICKS
  local aboard = {}
  for _, hand in ipairs(crew.hands(world, known.ship)) do
    if hand:standing_on() == known.ship then aboard[hand.data.crew.role] = hand end
  end
  for _, role in ipairs(aboard.helmsman and {} or RELIEF_ORDER) do
    if aboard[role] then
      aboard[role].data.crew.role = "helmsman"
      return
    end
  end
end

---What a hand of any faction does aboard.
---@param world unmoor.World
---@param hand unmoor.Entity
---@param known game.Deck
---@return boolean is_busy
function crew.do_duty(world, hand, known)
  local post, ship = hand.data.crew, known.ship
  local is_pirate, role = post.faction == "pirate", post.role
  local is_fighter = role == "boarder" or role == "captain"
  local is_at_war = (is_pirate or world.data.pirates) and danger.is_allowed(world)
  local foes = is_at_war and foes_on(world, known, is_pirate) or {}
  if boarding.fight(hand, foes, is_fighter and 40 or role == "helmsman" and 2 or 5) then return true end
  if role == "helmsman" then return helmsman.think(world, hand, known) end
  if role == "hand" then return repairs.think(world, hand, known) end
  local orders, enemy = ship.data.crew, nil
  if is_pirate then
    enemy = orders.enemy and world:tick() >= (orders.holds_fire_until or 0) and danger.is_allowed(world)
      and world:group(orders.enemy)
  elseif role == "gunner" and not post.holds_fire then
    if gunner.fight_kraken(world, hand, known, HONEST_SKILL) then return true end
    enemy = crew.pirate_near(world, ship:center(), 1.5 * gunner.RANGE)
  end
  if not enemy then return false end
  if role == "gunner" then
    -- Nobody fires into a ship that their own side has boarded.
    for _, friend in ipairs(foes_on(world, deck.of(world, enemy), not is_pirate)) do
      if friend:standing_on() == enemy then return false end
    end
    local skill = is_pirate and PIRATE_SKILL[world:rule("difficulty") + (orders.is_picked and 1 or 0)] or HONEST_SKILL
    return gunner.think(world, hand, known, enemy, skill)
  end
  local landing = role == "boarder" and is_pirate and orders.boards and boarding.landing_on(world, hand, enemy)
  if landing then boarding.swing(world, hand, ship, enemy, landing) end
  return landing and true or false
end

---A boarder fights on until the attack is called off. Then it swings home, or goes over the side.
---@param world unmoor.World
---@param hand unmoor.Entity
---@param home unmoor.Group
---@param here unmoor.Group
local function fight_abroad(world, hand, home, here)
  if home.data.crew.enemy == here:id() and danger.is_allowed(world) then
    if not boarding.fight(hand, foes_on(world, deck.of(world, here), true), 60) then hand:stop() end
    return
  end
  local landing = boarding.landing_on(world, hand, home)
  if landing then
    boarding.swing(world, hand, here, home, landing)
    return
  end
  world:play_sound("splash_water", {at = hand:position()})
  hand:remove()
end

---@param world unmoor.World
---@param hand unmoor.Entity
local function think(world, hand)
  local post = hand.data.crew
  if not post or not post.ship then
    -- One that a command or a mod has made has no ship.
    local player = hand:kind():find("^pirate") and hand:look_around("player")[1]
    if player then hand:attack(player) else hand:wander() end
    return
  end
  local ship = world:group(post.ship)
  if not ship or not ship.data.crew then
    hand:remove()
    return
  end
  if boarding.is_swinging(world, hand) then return end
  -- A swing is not saved, and its rope is.
  if hand:tether() then hand:untie() end
  local here = hand:standing_on()
  if (here ~= ship and post.role ~= "boarder" or ship.data.crew.has_struck) and hand:move() == "attack" then
    hand:stop()
  end
  if here ~= ship then
    if here and here:block_count() >= 9 and post.role == "boarder" then
      fight_abroad(world, hand, ship, here)
      return
    end
    post.overboard_since = post.overboard_since or world:tick()
    if world:tick() - post.overboard_since > OVERBOARD_TICKS then hand:remove() end
    return
  end
  post.overboard_since, post.has_struck = nil, ship.data.crew.has_struck
  local known = deck.of(world, ship)
  if post.has_struck then
    helmsman.leave_wheel(hand)
    if post.role == "hand" and repairs.think(world, hand, known) then return end
  else
    relieve_helm(world, known)
    if crew.do_duty(world, hand, known) then return end
  end
  if deck.can_stand(ship, V(post.station):floor()) then deck.walk(world, hand, ship, V(post.station)) end
end

---@type unmoor.MindCallback
function crew.on_failed(world, hand, event)
  local post, ship = hand.data.crew, hand:standing_on()
  if not post or not ship then return end
  if event.move == "go_to" then post.blocked_since = post.blocked_since or world:tick() end
  if event.move == "use" and post.role == "gunner" then gunner.give_up_gun(world, hand, deck.of(world, ship)) end
end

unmoor.register_mind("crew", {interval = 10, on_think = think, on_failed = crew.on_failed})

-- As blocks of the world she would be anybody's, and a flagship or a wanted pirate would appear anew.
unmoor.on("before_moor", function(_, event)
  if event.group.data.crew then return false, unmoor.translate("Her crew will not have her moored.") end
end)

return crew
