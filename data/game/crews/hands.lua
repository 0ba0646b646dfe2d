-- Hired hands: they follow their player aboard, and stay with that ship. `player.data.hands` lists their ids.
local crew = require "crews.crew"
local deck = require "crews.deck"
local helmsman = require "crews.helmsman"
local news = require "common.news"
local orders = require "crews.orders"

local hands = {}

local T, V = unmoor.translate, unmoor.vec
local NAMES = {"Abel", "Bram", "Cass", "Dunstan", "Edda", "Finn", "Gil", "Hob", "Ines", "Jory", "Kit", "Lars", "Mina",
               "Ned", "Odo", "Pia", "Rufus", "Sam", "Tam", "Ulla", "Wick", "Yara"}
local LEFT_BEHIND = 20 -- metres at which one who follows catches up unseen
local CLIMB_TICKS = 50
local HEALING = 0.1 -- points in a thought

---It loads none of them, and forgets those who are gone.
---@param world unmoor.World
---@param player unmoor.Player
---@return unmoor.Entity[]
function hands.of(world, player)
  local found, ids = {}, {}
  for _, id in ipairs(player.data.hands or {}) do
    local hand = world:entity(id)
    if hand then found[#found + 1], ids[#ids + 1] = hand, id end
  end
  player.data.hands = ids[1] and ids or nil
  return found
end

---It asks no pay.
---@param world unmoor.World
---@param player unmoor.Player
---@param role "helmsman"|"gunner"|"hand"
---@return unmoor.Entity
function hands.hire(world, player, role)
  local _, look = player:eye()
  local behind = V(player:position()) - V(look[1], 0, look[3]):normalized() * 1.5
  local hand = crew.spawn_hand(world, deck.place_near(world, behind, 2) or player:position(), "hired", role)
  local post = hand.data.crew
  post.owner, post.name, post.follows = player:name(), NAMES[(hand:id() * 7 + world:seed()) % #NAMES + 1], true
  post.rank = 0
  for _, other in ipairs(hands.of(world, player)) do
    if other.data.crew.role == role then post.rank = post.rank + 1 end
  end
  hand:set_owner(player)
  hand:set_mind("hired_hand")
  hand:give("wooden_sword")
  hand:hold("wooden_sword")
  player.data.hands = player.data.hands or {}
  table.insert(player.data.hands, hand:id())
  news.tell(world, "crew_hired", {player = player, role = role})
  return hand
end

---@param world unmoor.World
---@param player unmoor.Player
---@param group unmoor.Group?
---@return boolean
local function is_ship_of(world, player, group)
  local helm = group and not group.data.crew and deck.of(world, group).helm
  return group and helm and player:may("use", group, helm) or false
end

---@param world unmoor.World
---@param hand unmoor.Entity
---@param ship unmoor.Group
---@param near unmoor.Vector In its grid.
---@return boolean is_aboard
local function climb_aboard(world, hand, ship, near)
  local post = hand.data.crew
  post.ashore_since = post.ashore_since or world:tick()
  local place = world:tick() - post.ashore_since >= CLIMB_TICKS and deck.place_near(ship, near, 4, 2)
  if not place or ship:to_world(place)[2] < -0.5 and hand:in_water() then return false end
  hand:stop()
  hand:teleport(ship:to_world(place + {0, 0.05, 0}))
  hand:set_velocity((ship:velocity()))
  post.ship, post.station, post.ashore_since = ship:id(), place, nil
  return true
end

---@param world unmoor.World
---@param hand unmoor.Entity
---@param player unmoor.Player
local function follow(world, hand, player)
  local post, ship = hand.data.crew, player:standing_on()
  if not player:online() or player:health() <= 0 then
    hand:stop()
    return
  end
  if ship and ship:id() ~= post.ship and is_ship_of(world, player, ship) then
    local known = deck.of(world, ship)
    -- A helmsman waits by the wheel, where a player who leaves it can speak to them.
    local ahead = post.role == "helmsman" and 0 or 2 + hand:id() % 4
    local step = known.forward * ahead + V(known.forward.z, 0, known.forward.x) * (hand:id() % 2 * 2 - 1)
    if climb_aboard(world, hand, ship, known.helm + step) then
      post.follows = nil
      if post.role == "helmsman" and not ship:driver() then helmsman.set_course(ship, nil) end
      player:tell(T("{} is aboard. Right-click to give orders.", post.name))
    end
    return
  end
  post.ashore_since = nil
  if not ship and not player:in_water() then post.ship = nil end
  local volume, feet = ship or world, ship and ship:to_local(player:position()) or player:position()
  local distance = V(hand:position()):distance(player:position())
  local is_cut_off = distance > LEFT_BEHIND or distance > 5 and (hand:standing_on() ~= ship or hand:in_water())
  local place = is_cut_off and not player:in_water() and deck.place_near(volume, V(feet) + {1, 0, 1}, 2)
  if place then hand:teleport(ship and ship:to_world(place + {0, 0.05, 0}) or place) end
  if hand:standing_on() == ship then hand:follow(player, {range = 2 + hand:id() % 3 * 0.7}) else hand:stop() end
end

---@param world unmoor.World
---@param ship unmoor.Group
---@param known game.Deck
---@return boolean is_attended A player who may steer it is aboard.
local function has_master(world, ship, known)
  for _, player in ipairs(world:find_players(ship:center(), known.length)) do
    if player:standing_on() == ship and player:may("use", ship, known.keel) then return true end
  end
  return false
end

---@param world unmoor.World
---@param hand unmoor.Entity
local function think(world, hand)
  local post = hand.data.crew
  local player = world:player(post.owner)
  hand:heal(HEALING)
  if not player then return end
  if post.follows then
    follow(world, hand, player)
    return
  end
  local ship, here = post.ship and world:group(post.ship), hand:standing_on()
  if not ship then
    -- Its ship is moored, or lost. A moored one comes loose under its feet as a new group.
    if here and is_ship_of(world, player, here) then
      post.ship, post.station = here:id(), V(here:to_local(hand:position()))
    elseif hand:in_water() then
      post.follows = true
    end
    hand:stop()
    return
  end
  if not player:may("use", ship, deck.of(world, ship).keel) then
    -- The ship is no longer its player's to use, so it works nothing aboard.
    if post.role == "helmsman" then helmsman.set_course(ship, nil) end
    helmsman.leave_wheel(hand)
    post.follows, post.ship = true, nil
    return
  end
  if here ~= ship or hand:in_water() then
    if not climb_aboard(world, hand, ship, post.station) and world:tick() - post.ashore_since > 3 * CLIMB_TICKS then
      post.follows, post.ashore_since = true, nil
    end
    return
  end
  post.ashore_since = nil
  local known = deck.of(world, ship)
  local stays_put = post.role == "helmsman" and ship.data.course and not has_master(world, ship, known)
  if post.role == "helmsman" then orders.seek_quay(world, ship) end
  if stays_put then helmsman.leave_wheel(hand) end
  if not stays_put and crew.do_duty(world, hand, known) then return end
  if deck.can_stand(ship, V(post.station):floor()) and not deck.walk(world, hand, ship, V(post.station)) then return end
  if player:online() and V(hand:position()):distance(player:position()) < 6 then hand:face((player:eye())) end
end

unmoor.register_mind("hired_hand", {
  interval = 10,
  on_think = think,
  on_failed = crew.on_failed,
  on_use = function(world, hand, event) orders.ask(world, event.player, hand) end,
  on_died = function(world, hand)
    local player = world:player(hand.data.crew.owner)
    if player and player:online() then player:tell(T("{} is dead", hand.data.crew.name)) end
  end,
})

return hands
