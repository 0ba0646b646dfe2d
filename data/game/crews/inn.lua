-- A port's innkeeper has hands for hire.
local deck = require "crews.deck"
local hands = require "crews.hands"
local news = require "common.news"
local purse = require "trade.purse"

local T = unmoor.translate
local MOST_HANDS = 8
local IN_PORT = 150 -- metres

---@return {role: "helmsman"|"gunner"|"hand", price: integer, picture: string, title: string, text: string}[]
local function offers()
  return {
    {role = "helmsman", price = 80, picture = "helm", title = T("Helmsman"),
     text = T("Finds the way to any port, while you fish or work the guns.")},
    {role = "gunner", price = 70, picture = "cannon", title = T("Gunner"),
     text = T("Aims and fires your cannons at pirates.")},
    {role = "hand", price = 50, picture = "pump", title = T("Deckhand"),
     text = T("Patches shot holes, and works the pump.")},
  }
end

---@type unmoor.FormCallback
local function send_for_hands(world, event)
  local at = event.player:position()
  for _, hand in ipairs(hands.of(world, event.player)) do
    hand:stand_up()
    hand:teleport(deck.place_near(world, at, 2) or at)
    hand.data.crew.follows, hand.data.crew.ship = true, nil
  end
end

-- Hands leave a smaller ship in port for the one that a yard has built.
news.on("ship_launched", function(world, event)
  for _, hand in ipairs(hands.of(world, event.player)) do
    local is_near = unmoor.vec(hand:position()):distance(event.player:position()) < IN_PORT
    local old = is_near and hand.data.crew.ship and world:group(hand.data.crew.ship)
    if old and old:block_count() < event.ship:block_count() and not old.data.course then
      hand.data.crew.follows, hand.data.crew.ship = true, nil
    end
  end
end)

news.on("port_person_used", function(_, used)
  if used.role ~= "innkeeper" then return end
  local player = used.player ---@type unmoor.Player
  ---@type unmoor.Form
  local form = {title = T("The inn at {}", used.port.name),
                T("These sailors want a berth. You pay once, and they stay with your ship.")}
  for _, offer in ipairs(offers()) do
    ---@type unmoor.FormCallback
    local function hire(world)
      if #hands.of(world, player) >= MOST_HANDS or not purse.pay(player, offer.price) then return end
      local hand = hands.hire(world, player, offer.role)
      local words = T("{} signs on, and follows you to your ship", hand.data.crew.name)
      player:tell(words)
      player:update_form{notice = {text = words, colour = "#ffe070"}}
    end
    form[#form + 1] = {type = "row",
      {type = "picture", picture = offer.picture},
      {type = "column", grow = true, offer.title, {type = "label", text = offer.text, size = "small"}},
      {type = "button", id = offer.role, text = T("Hire for {}", offer.price), picture = "coin", on_press = hire},
    }
  end
  form[#form + 1] = {type = "row",
    {type = "label", id = "status", grow = true},
    {type = "button", id = "send", text = T("Send for my crew"), tooltip = T("They come here, wherever they are"),
     closes = true, on_press = send_for_hands},
  }
  form[#form + 1] = {type = "label", id = "notice", text = T("The beds are up the ladder, and cost nothing.")}
  form.update = function(world)
    local count, coins = #hands.of(world, player), purse.count(player)
    local changes = {status = T("Coins: {}   Crew: {} of {}", coins, count, MOST_HANDS), send = {disabled = count == 0}}
    for _, offer in ipairs(offers()) do
      changes[offer.role] = {disabled = count >= MOST_HANDS or coins < offer.price}
    end
    return changes
  end
  player:show_form(form)
end)
