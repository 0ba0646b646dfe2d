-- The form in which a player gives orders to a hired hand.
local bearings = require "common.bearings"
local contracts = require "trade.contracts"
local crew = require "crews.crew"
local deck = require "crews.deck"
local helmsman = require "crews.helmsman"
local marks = require "guide.marks"
local news = require "common.news"
local quays = require "trade.quays"
local soundings = require "crews.soundings"

local orders = {}

local T = unmoor.translate
local MOST_PLACES = 24
local SHORE_RANGE, MARK_RANGE = 70, 25 -- metres from a place ashore, and at sea, at which the ship has arrived
local QUAY_RANGE, HARBOUR_PACE = 42, 0.3 -- metres from a port's cargo places at which it stops, and the throttle there
local FAIRWAY = 10 -- metres by which a way from the roads to the quay may be longer than the straight one
local PORTS_WITHIN = 3000 -- metres

---@class game.Destination
---@field text string
---@field position unmoor.Vector
---@field range number
---@field distance number
---@field port? string Its key, if it is one.
---@field has_cargo? boolean The player carries cargo for it.

---The ports that the player has cargo for, then the others nearby that they know of, and their marks.
---@param world unmoor.World
---@param player unmoor.Player
---@param from unmoor.Vector
---@return game.Destination[]
local function destinations(world, player, from)
  local places, near, cargo_marks = {}, {}, {}
  ---@param key string
  ---@param port {name: string, origin: unmoor.Vector}
  ---@param has_cargo? boolean
  local function add_port(key, port, has_cargo)
    if near[key] then return end
    near[key] = port
    places[#places + 1] = {text = T("{}", port.name), position = port.origin, range = SHORE_RANGE, port = key,
                           has_cargo = has_cargo}
  end
  for _, contract in ipairs(contracts.of(player)) do
    if contract.kind == "cargo" then
      add_port(contract.to.key, contract.to, true)
      cargo_marks["contract " .. contract.id] = true
    end
  end
  for key, port in next, world.data.ports or {} do
    if bearings.distance(from, port.origin) < PORTS_WITHIN
      and (not world:rule("map_fog") or player:has_charted(port.origin)) then
      add_port(key, port)
    end
  end
  for _, mark in ipairs(marks.all(player)) do
    local group = mark.group and world:group(mark.group)
    local position, is_port = group and group:center() or mark.position, cargo_marks[mark.id]
    for _, port in pairs(near) do is_port = is_port or bearings.distance(port.origin, position) < 20 end
    if not is_port then
      local range = soundings.ground(world, position[1], position[3]) > -2 and SHORE_RANGE or MARK_RANGE
      places[#places + 1] = {text = mark.text or T("Mark"), position = position, range = range}
    end
  end
  for index = #places, 1, -1 do
    places[index].distance = bearings.distance(from, places[index].position)
    local quay = places[index].port and quays.get(world, places[index].port)
    local left = quay and bearings.distance(from, quays.middle(quay)) - QUAY_RANGE
      or places[index].distance - places[index].range
    if left <= 0 then table.remove(places, index) end
  end
  table.sort(places, function(a, b)
    if a.has_cargo ~= b.has_cargo then return a.has_cargo == true end
    return a.distance < b.distance
  end)
  return {table.unpack(places, 1, math.min(#places, MOST_PLACES))}
end

---Turns a course for a port into one by its roads to within reach of its dockers, once it has been generated.
---@param world unmoor.World
---@param ship unmoor.Group
function orders.seek_quay(world, ship)
  local course = helmsman.course(ship)
  local quay = course and course.port and quays.get(world, course.port)
  if not quay then return end
  local at, roads, middle = ship:center(), unmoor.vec(quay.marks.roads[1]), quays.middle(quay)
  local inward = {to = middle, range = QUAY_RANGE, pace = HARBOUR_PACE, is_warped = true}
  local detour = bearings.distance(roads, at) + bearings.distance(at, middle) - bearings.distance(roads, middle)
  helmsman.set_course(ship, detour <= FAIRWAY and inward or {to = roads, range = MARK_RANGE, onward = inward})
end

---Its own player may, and so may those who share the claim on its ship.
---@param world unmoor.World
---@param player unmoor.Player
---@param hand unmoor.Entity
---@return boolean
local function may_command(world, player, hand)
  local post, ship = hand.data.crew, hand:standing_on()
  return player:name() == post.owner or ship ~= nil and ship:id() == post.ship and select(2, ship:owner())
    and player:may("use", ship, deck.of(world, ship).keel)
end

---A button that closes the form, and does nothing if the hand has gone meanwhile.
---@param hand unmoor.Entity
---@param id string
---@param text string
---@param act fun(world: unmoor.World, event: unmoor.FormEvent): string? Gives the hand's answer.
---@return unmoor.Widget
local function button(hand, id, text, act)
  return {type = "button", id = id, text = text, closes = true, grow = true, on_press = function(world, event)
    if not hand:alive() or not may_command(world, event.player, hand) then return end
    local name = hand.data.crew.name
    local answer = act(world, event)
    if answer then event.player:tell(T("{}: {}", name, answer)) end
  end}
end

---@param world unmoor.World
---@param player unmoor.Player
---@param hand unmoor.Entity
---@param ship unmoor.Group
---@return unmoor.Widget
local function helm_orders(world, player, hand, ship)
  local places, entries = destinations(world, player, ship:center()), {}
  for index, place in ipairs(places) do entries[index] = T("{}, {} m", place.text, math.floor(place.distance)) end
  ---@param course game.Course?
  ---@param answer string
  ---@return string?
  local function steer(course, answer)
    if not ship:alive() or hand.data.crew.ship ~= ship:id() or not player:may("use", ship, (ship:bounds())) then
      return nil
    end
    hand.data.crew.follows = nil
    helmsman.set_course(ship, course)
    ship:control{}
    return course and ship:driver() == player and T("Aye, as soon as you leave me the wheel.") or answer
  end
  local pirate = crew.pirate_near(world, ship:center(), 300)
  return {type = "column",
    places[1] and {type = "list", id = "place", entries = entries, value = 1, rows = math.min(6, #entries), width = 380}
      or T("Right-click the map to set a mark, and I will take us there."),
    places[1] and button(hand, "sail", T("Sail there"), function(_, event)
      local place = places[event.values.place or 1] or places[1]
      return steer({to = place.position, range = place.range, port = place.port}, T("Aye, making for {}.", place.text))
    end) or false,
    pirate and button(hand, "engage", T("Bring our guns to bear on the pirate"), function()
      return pirate:alive() and steer({engage = pirate:id()}, T("Aye, broadside on!")) or nil
    end) or false,
    {type = "row",
      button(hand, "steady", T("Keep this heading"), function()
        return ship:alive() and steer({heading = ship:heading()}, T("Steady as she goes.")) or nil
      end),
      button(hand, "hold", T("Stop, and leave the wheel"), function() return steer(nil, T("Aye, heaving to.")) end),
    },
  }
end

---@param world unmoor.World
---@param hand unmoor.Entity
---@param ship unmoor.Group?
---@return string
local function report(world, hand, ship)
  local post = hand.data.crew
  if not ship then return T("Go aboard your ship, and I will follow.") end
  local known = deck.of(world, ship)
  if post.role == "helmsman" then return T("Where to, captain?") end
  if post.role == "gunner" then
    for _, gun in ipairs(known.guns) do
      if ship:get(gun.cell) == "cannon" and ship:signal(gun.cell, "rounds") > 0 then
        return post.holds_fire and T("I am holding my fire.")
          or T("I fire at any pirate or monster that a gun bears on.")
      end
    end
    return T("I need a cannon, with shot and gunpowder in it or in a chest beside it.")
  end
  if not known.pumps[1] then
    return T("I can patch shot holes with planks from your chests, but this ship has no pump.")
  end
  return T("I patch shot holes with planks from your chests, and then I pump.")
end

---@param world unmoor.World
---@param player unmoor.Player
---@param hand unmoor.Entity
function orders.ask(world, player, hand)
  local post, here = hand.data.crew, hand:standing_on()
  local ship = here and here:id() == post.ship and here or nil
  local is_owner = player:name() == post.owner
  if not may_command(world, player, hand) then
    player:tell(T("{}: I take my orders from {}.", post.name, post.owner))
    return
  end
  local titles = {helmsman = T("{}, helmsman", post.name), gunner = T("{}, gunner", post.name),
                  hand = T("{}, deckhand", post.name)}
  local firing = post.holds_fire and T("Fire at will") or T("Hold your fire")
  player:show_form{
    title = titles[post.role],
    {type = "label", id = "report", text = report(world, hand, ship), width = 380},
    ship and post.role == "helmsman" and helm_orders(world, player, hand, ship) or false,
    post.role == "gunner" and button(hand, "fire", firing, function()
      hand.data.crew.holds_fire = not hand.data.crew.holds_fire or nil
      return T("Aye, captain.")
    end),
    is_owner and {type = "row",
      button(hand, "follow", post.follows and T("Stay here") or T("Follow me"), function()
        local now = hand.data.crew
        now.follows = not now.follows or nil
        if ship and ship:alive() then now.station = ship:to_local(hand:position()) else now.ship = nil end
        if now.role == "helmsman" and ship and ship:alive() then helmsman.set_course(ship, nil) end
        hand:stop()
        return T("Aye, captain.")
      end),
      {type = "button", id = "dismiss", text = T("Dismiss"), grow = true, on_press = function()
        player:update_form{dismiss = {hidden = true}, confirm = {hidden = false}}
      end},
      {type = "row", id = "confirm", hidden = true, grow = true,
        button(hand, "leave", T("Really dismiss"), function()
          local steered = hand:seat()
          if steered then helmsman.set_course(steered, nil) end
          hand:remove()
          return T("Fair winds, captain.")
        end),
      },
    },
  }
end

news.on("ship_arrived", function(world, event)
  for _, player in ipairs(event.ship.data.crew and {} or world:find_players(event.ship:center(), 60)) do
    if player:standing_on() == event.ship then
      player:tell(event.reached and T("We are there, captain. The wheel is yours.")
        or T("This is as near as the water takes us, captain."))
    end
  end
end)

return orders
