-- A pirate captain's choices, made once a second: whom to attack, and when to board, flee, break off or surrender.
local bearings = require "common.bearings"
local crew = require "crews.crew"
local danger = require "common.danger"
local deck = require "crews.deck"
local gunner = require "crews.gunner"
local helmsman = require "crews.helmsman"
local prey = require "crews.prey"

local captain = {}

local V = unmoor.vec
local SIGHT = 260 -- metres at which a pirate who lies in wait gives chase
local LOST_AT = 380 -- metres
local ATTENDED_WITHIN = 24 -- metres from a ship's side, within which a player counts as with it
local ESCORTED_WITHIN = 250 -- metres from a merchant
local HARBOUR = 110 -- metres from a port, within which a pirate gives up
local HOME_WATERS = 200 -- metres from the spawn, within which a pirate picks no new prey
local STILL_SEA = -1 / 9
local GRUDGE_TICKS = 1200 -- for which it turns on a player who has shot at it
local PATIENCE_TICKS = 200 -- with nobody to attack
local CHASE_TICKS = 4800 -- out of range
local PRACTICE_TICKS = 1800 -- within range, until its gunners are at their best
local SOFTENING_TICKS = 500 -- within range, before it boards and its gunners begin to improve

---@alias game.PiratePhase "wait"|"hunt"|"flee"|"withdraw"|"struck"

---@param world unmoor.World
---@param player unmoor.Player
---@return unmoor.Group? ship The one with a helm that they are aboard and answer for, unless it is a pirate's.
function captain.ship_of(world, player)
  local ship = player:seat() or player:standing_on()
  if not ship or ship.data.crew and ship.data.crew.faction == "pirate" then return nil end
  return prey.answers_for(player, ship) and deck.of(world, ship).helm and ship or nil
end

---Whether a player who may be attacked is with the enemy, or escorts it if it is a merchant.
---@param world unmoor.World
---@param enemy unmoor.Group
---@return boolean
function captain.is_attended(world, enemy)
  local is_merchant, there = enemy.data.crew ~= nil, V(enemy:center())
  local reach = is_merchant and ESCORTED_WITHIN or deck.of(world, enemy).length / 2 + ATTENDED_WITHIN
  for _, player in ipairs(world:find_players(there, reach)) do
    if danger.may_attack(world, player) and (is_merchant or prey.answers_for(player, enemy)) then return true end
  end
  return false
end

---The ship of a player who has just shot at it. Failing that, one that lies in wait takes the nearest.
---@param world unmoor.World
---@param record game.Pirate
---@param ship unmoor.Group
---@return unmoor.Group? enemy
local function find_prey(world, record, ship)
  local shot_at = record.shot_at
  local shooter = shot_at and world:tick() - shot_at.tick < GRUDGE_TICKS and world:player(shot_at.by)
  local players = record.phase == "wait" and world:find_players(ship:center(), SIGHT) or {}
  if shooter then table.insert(players, 1, shooter) end
  for _, player in ipairs(players) do
    local enemy = danger.may_attack(world, player) and captain.ship_of(world, player)
    if enemy and enemy:center()[2] >= -4 and bearings.distance(ship:center(), enemy:center()) < LOST_AT
      and not prey.is_sheltered(world, enemy:center(), player == shooter and 0 or HOME_WATERS, HARBOUR) then
      return enemy
    end
  end
  return nil
end

---@param world unmoor.World
---@param ship unmoor.Group
---@return boolean has_rounds
function captain.is_armed(world, ship)
  for _, gun in ipairs(deck.of(world, ship).guns) do
    if ship:get(gun.cell) == "cannon" and ship:signal(gun.cell, "rounds") > 0 then return true end
  end
  return false
end

---@param world unmoor.World
---@param record game.Pirate
---@param ship unmoor.Group
---@return number share Of its freeboard that it has lost, whatever the waves do. At 1 the deck is awash.
function captain.settled(world, record, ship)
  -- One that has appeared under a crest has yet to rise to it.
  if world:tick() - record.made_at < 60 then return 0 end
  local waist, swell = V(ship:to_world(record.waist)), 0
  local quarter = bearings.direction(ship:heading()) * (deck.of(world, ship).length / 6)
  for step = -2, 2 do
    swell = swell + (world:sea_height(waist.x + quarter.x * step, waist.z + quarter.z * step) - STILL_SEA) / 5
  end
  return 1 - (waist.y - swell) / record.freeboard
end

---@param world unmoor.World
---@param record game.Pirate
---@param ship unmoor.Group
---@param phase game.PiratePhase
---@param from? unmoor.Vector What it sails away from.
function captain.enter(world, record, ship, phase, from)
  local orders = ship.data.crew
  record.phase, record.since = phase, world:tick()
  if phase == "hunt" then return end
  orders.boards = nil
  if phase ~= "flee" then orders.enemy = nil end
  helmsman.set_course(ship, from and {heading = bearings.between(from, ship:center())})
  if phase == "struck" then
    orders.has_struck = true
    local flag = orders.masthead
    if flag and ship:get(flag) == "black_banner" then ship:set(flag, "white_banner[facing=east]") end
  end
end

---@param world unmoor.World
---@param ship unmoor.Group
---@return table<string, integer> count Of the living in each role, of them `all`, and of the boarders who are `ready`.
local function muster(world, ship)
  local count = {all = 0, ready = 0, helmsman = 0, gunner = 0, hand = 0, boarder = 0, captain = 0}
  for _, hand in ipairs(crew.hands(world, ship)) do
    local role = hand.data.crew.role
    count.all, count[role] = count.all + 1, count[role] + 1
    if role == "boarder" and hand:standing_on() == ship then count.ready = count.ready + 1 end
  end
  return count
end

---@param world unmoor.World
---@param record game.Pirate
---@param ship unmoor.Group
---@param enemy unmoor.Group
---@param count table<string, integer>
local function attack(world, record, ship, enemy, count)
  local orders, now = ship.data.crew, world:tick()
  local distance = bearings.distance(ship:center(), enemy:center())
  local can_shoot = count.gunner > 0 and captain.is_armed(world, ship)
  local can_be_boarded = enemy:to_world(deck.of(world, enemy).keel)[2] < 2
  -- A raider wants an unarmed ship whole, so after the warning shot it only boards.
  local spares = not record.guards and not deck.of(world, enemy).guns[1]
  if spares and count.boarder == 0 then
    record.shot_at = nil
    captain.enter(world, record, ship, "withdraw", enemy:center())
    return
  end
  local is_beaten = captain.settled(world, record, ship) > 0.5 or not can_shoot and count.boarder == 0
  if is_beaten then
    -- The flagship is too proud to run.
    local flees = record.design ~= "flagship"
    captain.enter(world, record, ship, flees and "flee" or "struck", flees and enemy:center() or nil)
    return
  end
  if distance < (orders.range or gunner.RANGE) - 10 then
    record.in_range_at, record.fought = now, (record.fought or 0) + 20
  end
  local practised = (record.fought or 0) - SOFTENING_TICKS
  orders.practice = math.max(0, math.min(1, practised / (PRACTICE_TICKS - SOFTENING_TICKS)))
  if spares and not orders.warns then orders.holds_fire_until = now + 40 end
  local off_wind = math.abs(bearings.turn(bearings.windward(world), bearings.between(ship:center(), enemy:center())))
  local is_soft = (record.fought or 0) > SOFTENING_TICKS and V((enemy:velocity())):length() < 1
    and (distance < 25 or off_wind > 70 or record.fought > 1.5 * PRACTICE_TICKS)
  local closes = can_be_boarded and (count.ready > 0 and is_soft or count.boarder > 0 and (spares or not can_shoot))
  orders.enemy, orders.boards = enemy:id(), can_be_boarded and (closes or (record.fought or 0) > 200) or nil
  helmsman.set_course(ship, closes and {board = enemy:id()} or {engage = enemy:id(), standoff = orders.standoff})
end

---@param world unmoor.World
---@param record game.Pirate
---@param ship unmoor.Group
---@param enemy unmoor.Group?
---@return boolean
local function gives_up(world, record, ship, enemy)
  if not enemy or not danger.is_allowed(world) then return true end
  local there, now = enemy:center(), world:tick()
  if there[2] < -4 or bearings.distance(ship:center(), there) > LOST_AT then return true end
  if now - (record.attended_at or record.since) > PATIENCE_TICKS then return true end
  if now % 100 < 20 and prey.is_near_port(world, there, HARBOUR) then return true end
  return not record.guards and now - (record.in_range_at or record.since) > CHASE_TICKS
end

---@param world unmoor.World
---@param record game.Pirate
---@param ship unmoor.Group
function captain.think(world, record, ship)
  local orders, count, now = ship.data.crew, muster(world, ship), world:tick()
  local enemy = record.enemy and world:group(record.enemy) or nil
  local is_cornered = record.phase == "flee" and enemy and now - record.since > 100
    and (bearings.distance(ship:center(), enemy:center()) < 25 or not deck.of(world, ship).helm)
  if count.all <= record.crew // 3 and count.captain == 0 or is_cornered or record.has_lost_heart then
    captain.enter(world, record, ship, "struck")
    return
  end
  if record.phase == "wait" or record.phase == "withdraw" then
    enemy = find_prey(world, record, ship)
    if not enemy then return end
    record.enemy, record.attended_at, record.in_range_at = enemy:id(), now, now
    captain.enter(world, record, ship, "hunt")
  end
  local is_there = enemy ~= nil and captain.is_attended(world, enemy)
  if is_there then record.attended_at = now else orders.enemy = nil end
  if gives_up(world, record, ship, enemy) then
    local from = enemy and enemy:center() or V(ship:center()) - bearings.direction(ship:heading())
    -- Only a new shot brings it back to a ship that it has given up.
    local shooter = record.shot_at and world:player(record.shot_at.by)
    if shooter and shooter:online() and captain.ship_of(world, shooter) == enemy then record.shot_at = nil end
    if record.guards then
      captain.enter(world, record, ship, "wait")
      return
    end
    captain.enter(world, record, ship, "withdraw", from)
    return
  end
  if not enemy or not is_there then return end
  if record.phase == "hunt" then
    attack(world, record, ship, enemy, count)
    return
  end
  orders.enemy = enemy:id()
  helmsman.set_course(ship, {heading = bearings.between(enemy:center(), ship:center())})
end

return captain
