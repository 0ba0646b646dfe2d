-- The rod and its float. The float is a creature, which holds the whole state of a cast.
local catches = require "life.catches"
local news = require "common.news"
local tools = require "life.tools"
local water = require "life.water"

local T, vec = unmoor.translate, unmoor.vec

-- Metres and seconds. A float is towed at the end of its line, which parts at the second length.
local CAST_SPEED, CAST_LIFT, GRAVITY, FASTEST_FALL, LINE, PARTS_AT = 10, 3, 14, 20, 16, 32
-- Ticks: to strike in, and for which ripples show a fish coming.
local BITE, APPROACH = 26, 50

---@class game.Cast
---@field angler string
---@field velocity? unmoor.Vec While it is in the air.
---@field level? number The height of the water that it lies on, unless that is the sea.
---@field bites_at? integer A tick; nil while no fish is coming.
---@field played_at? integer The tick of its last thought on the water.
---@field from? number The bearing from which the fish comes.
---@field catch? game.Catch What is on the hook, from its first bite.

---@param player unmoor.Player
---@param text string
---@param picture? string
local function show(player, text, picture)
  player:set_hud("life:catch", picture and {type = "picture", anchor = "centre", offset = {0, 110}, picture = picture,
                                            width = 56, lasts = 3} or nil)
  player:set_hud("life:fishing", {type = "text", anchor = "centre", order = 1, offset = {0, 110}, text = text,
                                  lasts = 3})
end

---@param player unmoor.Player
---@return unmoor.Vec velocity
local function deck_velocity(player)
  local ship = player:standing_on()
  return vec(ship and ship:velocity() or {0, 0, 0})
end

---@param player unmoor.Player
---@return unmoor.Vec position
local function rod_tip(player)
  local eye, ahead = player:eye()
  local right = ahead:cross{0, 1, 0}:normalized()
  return eye + ahead * 1.1 + right * 0.48 + right:cross(ahead) * 0.12
end

---@param world unmoor.World
---@param cast game.Cast
---@param p unmoor.Vec
local function await_fish(world, cast, p)
  cast.catch, cast.from = nil, math.random() * 2 * math.pi
  cast.bites_at = world:tick() + catches.wait(world, p)
end

---@param world unmoor.World
---@param float unmoor.Entity
---@param cast game.Cast
---@param player unmoor.Player
local function fly(world, float, cast, player)
  local here = vec(float:position())
  if not float:in_water() then
    -- It stays where it has come down, on the ground or on a deck.
    local below = world:raycast(here + {0, 0.1, 0}, here - {0, 0.1, 0}, {blocks = "solid", actors = false})
    cast.velocity = below and deck_velocity(player) or cast.velocity - {0, GRAVITY / 20, 0}
    cast.velocity.y = math.max(cast.velocity.y, -FASTEST_FALL)
    float:set_velocity(cast.velocity)
    return
  end
  local top = (here + {0, 0.1, 0}):floor()
  while world:fluid(top + {0, 1, 0}) do top.y = top.y + 1 end
  cast.velocity, cast.level = nil, math.abs(top.y + 1) > 1 and top.y + 0.89 or nil
  here.y = cast.level or water.surface(world, here).y
  float:teleport(here - {0, 0.2, 0})
  float:set_velocity{0, 0, 0}
  water.splash(world, here, 0.25)
  await_fish(world, cast, here)
end

---Ripples close in on the float, which then goes under.
---@param world unmoor.World
---@param cast game.Cast
---@param player unmoor.Player
---@param top unmoor.Vec The surface at the float.
---@return number dip The metres by which the fish pulls it down.
local function play_fish(world, cast, player, top)
  local left = cast.bites_at - world:tick()
  local under = vec(top.x, (cast.level or 0) - 0.5, top.z)
  -- On a busy server a mind misses ticks, so it asks what has been passed since its last thought.
  local before = cast.bites_at - (cast.played_at or 0)
  cast.played_at = world:tick()
  local is_coming = before > APPROACH and left <= APPROACH and not cast.catch
  if is_coming and catches.depth(world, under) < catches.LEAST_DEPTH then
    show(player, T("The water is too shallow here."))
    await_fish(world, cast, top)
    return 0
  end
  if left > 0 then
    if left < APPROACH and left % 2 == 0 then
      local ripple = top + water.bearing(cast.from + math.sin(left / 6) * 0.25) * (left / 14) + {0, 0.08, 0}
      world:particles{name = "ripple", at = ripple, count = 3, size = {0.1, 0.18}, life = 0.7,
                      spread = {0.4, 0.1, 0.4}, collide = false}
    end
    return left < APPROACH and left % 18 > 15 and 0.08 or 0
  end
  if before > 0 then
    cast.catch = cast.catch or catches.draw(world, under)
    if cast.catch then
      water.splash(world, top, 1.2)
      -- From a deck under way the float is astern, and out of sight.
      player:set_hud("life:fishing", {type = "text", anchor = "centre", order = 1, offset = {0, 110}, size = "large",
                                      colour = "#80ff80", text = T("A bite! Right-click."), lasts = BITE / 20})
    end
  end
  if cast.catch and -left <= BITE then return 0.55 end
  if cast.catch then show(player, T("It got away. Strike as soon as the float goes under.")) end
  await_fish(world, cast, top)
  return 0
end

---@param world unmoor.World
---@param float unmoor.Entity
---@param cast game.Cast
---@param player unmoor.Player
local function drift(world, float, cast, player)
  local here = vec(float:position())
  local top = vec(here.x, cast.level or water.surface(world, here).y, here.z)
  local line = water.level(vec(player:position()) - here)
  local tow = line:normalized() * math.max(0, math.min(40, (line:length() - LINE) * 4))
  local height = top.y - 0.1 + 0.02 * math.sin(world:tick() / 5) - play_fish(world, cast, player, top)
  float:set_velocity{tow.x, math.max(-8, math.min(8, (height - here.y) * 12)), tow.z}
end

unmoor.register_mind("fishing_float", {
  interval = 1,
  on_think = function(world, float)
    local cast = float.data.cast
    local player = cast and world:player(cast.angler)
    if not player or not player:online() or player:health() <= 0 or player:held() ~= "fishing_rod"
      or vec(player:position()):distance(float:position()) > PARTS_AT + deck_velocity(player):length() then
      return float:remove()
    end
    local deck = player:standing_on()
    float:draw_line(deck or world, deck and deck:to_local(rod_tip(player)) or rod_tip(player))
    if cast.velocity then fly(world, float, cast, player) else drift(world, float, cast, player) end
  end,
})

---@param world unmoor.World
---@param player unmoor.Player
local function cast_line(world, player)
  local eye, ahead = player:eye()
  local velocity = ahead * CAST_SPEED + {0, CAST_LIFT, 0} + deck_velocity(player)
  local is_blocked = world:raycast(eye, rod_tip(player), {blocks = "solid", actors = false})
  local float = world:spawn("fishing_float", is_blocked and eye or rod_tip(player))
  float:set_velocity(velocity)
  float.data.cast = {angler = player:name(), velocity = velocity}
  world:play_sound("twang", {on = player, gain = 0.4, pitch = 1.6})
end

---@param world unmoor.World
---@param player unmoor.Player
---@param catch game.Catch
---@param from unmoor.Vec
local function land(world, player, catch, from)
  local item, seconds = catch.stack.item, 0.6
  local leap = (player:eye() - from) / seconds + {0, GRAVITY * seconds / 2, 0} + deck_velocity(player)
  world:particles{texture = item, at = from, count = 1, size = 0.6, life = seconds * 0.9, spread = 0,
                  velocity = leap * math.min(1, 100 / leap:length()), gravity = GRAVITY, collide = false}
  tools.hand_over(world, player, catch.stack)
  tools.wear_held(world, player)
  if catch.kg then
    local records = player.data.heaviest_fish or {}
    local is_record = records[item] and catch.kg > records[item]
    records[item] = math.max(records[item] or 0, catch.kg)
    player.data.heaviest_fish = records
    show(player, is_record and T("{}, {:.1f} kg: your heaviest yet!", catch.title, catch.kg)
      or T("{}, {:.1f} kg", catch.title, catch.kg), item)
  else
    show(player, T("That is no fish!"), item)
  end
  news.tell(world, "fish_caught", {player = player, item = item})
end

---Lands what bites, or plays a fish that has fight left in it. Otherwise it only takes the line in.
---@param world unmoor.World
---@param player unmoor.Player
---@param float unmoor.Entity
local function strike(world, player, float)
  local cast, here = float.data.cast, vec(float:position())
  local left = cast.bites_at and cast.bites_at - world:tick()
  if cast.catch and left <= 0 then
    water.splash(world, here + {0, 0.6, 0}, 0.5)
    cast.catch.strikes = cast.catch.strikes - 1
    if cast.catch.strikes > 0 then
      cast.bites_at, cast.from = world:tick() + math.random(25, 60), math.random() * 2 * math.pi
      show(player, T("A big one! Strike each time that it dives."))
      return
    end
    land(world, player, cast.catch, here + {0, 0.6, 0})
  elseif left and (cast.catch or left < APPROACH) then
    show(player, T("Too soon. Wait for the splash."))
  end
  float:remove()
end

unmoor.on("item_used", function(world, event)
  local player = event.player
  if event.item ~= "fishing_rod" or not player or not player:online() or player:held() ~= "fishing_rod" then return end
  for _, float in ipairs(world:entities("fishing_float")) do
    if float.data.cast and float.data.cast.angler == player:name() then return strike(world, player, float) end
  end
  cast_line(world, player)
end)
