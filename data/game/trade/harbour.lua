-- The harbour master's form: today's offers, the player's contracts, and handing over. `/contracts` shows the second
-- part of it anywhere.
local bearings = require "common.bearings"
local cargo = require "trade.jobs.cargo"
local contracts = require "trade.contracts"
local counters = require "trade.counters"
local delivery = require "trade.delivery"
local ferry = require "trade.ferry"
local goods = require "trade.goods"
local neighbours = require "trade.neighbours"
local news = require "common.news"
local offers = require "trade.offers"
local purse = require "trade.purse"
local quays = require "trade.quays"
local widgets = require "trade.widgets"
local T = unmoor.translate

---@class game.Desk
---@field name string Of its form.
---@field world unmoor.World
---@field player unmoor.Player
---@field quay? game.Quay Nil away from a harbour master.
---@field offers game.Offer[]
---@field day integer That of the offers.
---@field arrivals? game.Arrivals
---@field chosen? game.Offer|game.Contract
---@field is_waiting? boolean For the offers.
---@field is_doubting? boolean They have pressed "Give up" once.

-- A way by sea is named if it is this many times as long as the straight line.
local ROUNDABOUT = 1.15
-- Degrees between a course and where the wind comes from.
local AGAINST, ASTERN = 55, 135
local PRESS_TICKS = 4
local WINDS = {T("to the north"), T("to the north-east"), T("to the east"), T("to the south-east"), T("to the south"),
               T("to the south-west"), T("to the west"), T("to the north-west")}

---@type fun(desk: game.Desk, notice?: string)
local show

---@param desk game.Desk
---@param work game.Offer|game.Contract
---@return string
local function way_text(desk, work)
  local port = desk.quay and desk.quay.key
  if port == work.to.key and not work.place then return T("It ends here") end
  local from, to = desk.quay and desk.quay.origin or desk.player:position(), work.place or work.to.origin
  local degrees = bearings.between(from, to)
  local metres, wind = math.floor(bearings.distance(from, to)), WINDS[math.floor(degrees / 45 + 0.5) % 8 + 1]
  if port == work.from.key and work.metres > ROUNDABOUT * metres then
    return T("{} m {}, but {} m by sea", metres, wind, work.metres)
  end
  return T("{} m {}", metres, wind)
end

---@param desk game.Desk
---@param work game.Offer|game.Contract
---@return string? text Nil where the work ends.
local function wind_text(desk, work)
  if desk.quay and desk.quay.key == work.to.key and not work.place then return nil end
  local course = bearings.between(desk.quay and desk.quay.origin or desk.player:position(), work.place or work.to.origin)
  local off = math.abs(bearings.turn(bearings.windward(desk.world), course))
  return off < AGAINST and T("Against you: slow under sail") or off < ASTERN and T("From the side: fast under sail") or
         T("From behind")
end

---Fetches today's offers. While the lanes to other ports are being searched for, it asks again each second.
---@param desk game.Desk
local function fetch_offers(desk)
  local world, player = desk.world, desk.player
  local around = neighbours.of(world, desk.quay, true)
  desk.day, desk.is_waiting = offers.day(world), not around
  desk.offers = around and offers.of(world, desk.quay, around) or {}
  if around then return end
  world:after(20, function()
    if not player:online() or player:form_name() ~= desk.name then return end
    fetch_offers(desk)
    if not desk.is_waiting then show(desk) end
  end)
end

---@param desk game.Desk
local function look_around(desk)
  desk.arrivals = desk.quay and delivery.survey(desk.world, desk.quay, desk.player)
end

---A button that looks at the port afresh before it acts, and shows what has come of it.
---@param desk game.Desk
---@param widget table Its fields, but for its type.
---@param act fun(): string?
---@return unmoor.Widget
local function button(desk, widget, act)
  widget.type = "button"
  widget.on_press = function()
    if not counters.admit(desk.world, desk.player, PRESS_TICKS) then return end
    look_around(desk)
    local notice = act()
    look_around(desk)
    show(desk, notice)
  end
  return widget
end

---@param desk game.Desk
---@param list "due"|"for_sale"
---@return unmoor.Widget|false
local function banner(desk, list)
  local consignments, coins = desk.arrivals[list], 0
  local count = #consignments
  if count == 0 then return false end
  for _, each in ipairs(consignments) do coins = coins + each.coins end
  local text = unmoor.translate_plural("{} crate of yours has arrived.", "{} crates of yours have arrived.", count)
  if list == "for_sale" then
    text = unmoor.translate_plural("I would buy {} crate from you.", "I would buy {} crates from you.", count)
  end
  return {type = "row",
    {type = "picture", picture = consignments[1].crate.goods.block, width = 36, height = 36},
    {type = "label", text = text, colour = widgets.GOLD, grow = true},
    button(desk, {id = list == "due" and "deliver" or "sell", picture = "coin", width = 260,
                  text = list == "due" and T("Hand over for {}", coins) or T("Sell for {}", coins)},
           function()
             local paid = delivery.hand_over(desk.world, desk.quay, desk.player, desk.arrivals[list])
             return T("You are paid {} coins, and now have {}.", paid, purse.count(desk.player))
           end)}
end

---@param desk game.Desk
---@return unmoor.Widget|false
local function loading_banner(desk)
  local waiting = desk.arrivals.to_load
  if #waiting == 0 then return false end
  return {type = "row",
    {type = "picture", picture = waiting[1].goods.block, width = 36, height = 36},
    {type = "label", colour = widgets.GOLD, grow = true,
     text = unmoor.translate_plural("{} crate waits on the quay.", "{} crates wait on the quay.", #waiting)},
    button(desk, {id = "load", text = delivery.order_text(desk.world, waiting, "aboard"), width = 320}, function()
      for _, crate in ipairs(desk.arrivals.to_load) do
        local why_not = delivery.load(desk.world, desk.quay, desk.player, crate)
        if why_not then return why_not end
      end
      return T("The dockers swing it aboard and lash it. Follow the mark, and fair winds!")
    end)}
end

---@param desk game.Desk
---@param quay game.Quay
---@return unmoor.Widget|false
local function ferry_banner(desk, quay)
  local crossing = ferry.offer(desk.world, quay, desk.player)
  local arrivals = desk.arrivals --[[@as game.Arrivals]]
  if not crossing or arrivals.due[1] or arrivals.to_load[1] and crossing.is_in_port then return false end
  ---@type unmoor.FormCallback
  local function cross(world)
    if counters.admit(world, desk.player, PRESS_TICKS) and not ferry.cross(world, quay, desk.player) then
      show(desk, T("The boatman takes you only to a ship that has a helm."))
    end
  end
  return {type = "row",
    {type = "picture", picture = "helm", width = 36, height = 36},
    {type = "label", text = T("{} lies {} m away.", crossing.name, crossing.metres), colour = widgets.GOLD, grow = true},
    {type = "button", id = "ferry", width = 320, on_press = cross,
     text = crossing.coins > 0 and T("Row me out to her for {}", crossing.coins) or T("Row me out to her")}}
end

---@param desk game.Desk
---@param offer game.Offer
---@return string?
local function take(desk, offer)
  if desk.day ~= offers.day(desk.world) then
    fetch_offers(desk)
    return T("A new day has brought other offers.")
  end
  local contract, why_not = contracts.take(desk.world, desk.player, offer)
  desk.chosen, desk.is_doubting = contract or offer, false
  return why_not or T("Agreed. It is marked on your map.")
end

---@param desk game.Desk
---@param contract game.Contract
---@return string?
local function give_up(desk, contract)
  desk.is_doubting = not desk.is_doubting
  if desk.is_doubting then
    return T("Press again to give it up. It costs nothing, but it is not offered again today.")
  end
  contracts.close(desk.world, contract)
end

---@param name string
---@param value string
---@return unmoor.Widget
local function fact(name, value)
  return {type = "row", {type = "label", text = name, colour = widgets.FAINT, width = 110},
          {type = "label", text = value, grow = true}}
end

---@param desk game.Desk
---@param work game.Offer|game.Contract
---@return unmoor.Widget
local function details(desk, work)
  local job, contract = contracts.jobs[work.kind], work.id and work --[[@as game.Contract]]
  local count = contract and contract.count and cargo.outstanding(contract) or work.count
  local wind = not work.by_air and wind_text(desk, work)
  return {type = "column", width = 400,
    {type = "row",
      {type = "picture", picture = job.picture(work), width = 56, height = 56},
      {type = "label", id = "title", text = job.title(work), size = "large", grow = true}},
    count ~= nil and fact(T("Crates"), T("{} × {}", count, goods.weight_text(goods.named[work.goods].kg))),
    fact(T("Distance"), way_text(desk, work)),
    wind and fact(T("Wind"), wind) or false,
    fact(T("Reward"), count and count > 1 and T("{} coins, {} a crate", work.coins * count, work.coins) or
         T("{} coins", work.coins)),
    {type = "label", text = job.terms(work), width = 400},
    {type = "space", grow = true},
    contract and button(desk, {id = "give_up", text = desk.is_doubting and T("Yes, give it up") or T("Give up")},
                        function() return give_up(desk, contract) end)
    or button(desk, {id = "take", text = T("Take the contract")}, function() return take(desk, work) end)}
end

---@param desk game.Desk
---@param notice? string
function show(desk, notice)
  local world, player, quay = desk.world, desk.player, desk.quay
  ---@type (game.Offer|game.Contract)[]
  local listed = {table.unpack(contracts.of(player))}
  offers.arrange(player, desk.offers)
  for _, offer in ipairs(desk.offers) do
    if not contracts.is_taken(world, player, offer) then listed[#listed + 1] = offer end
  end
  local entries, place = {}, 1
  for i, work in ipairs(listed) do
    local job = contracts.jobs[work.kind]
    entries[i] = {picture = job.picture(work),
                  text = work.id and T("Yours: {}", job.title(work)) or
                         T("{} · {} coins", job.title(work), work.coins * (work.count or 1))}
    if work == desk.chosen or work.id and desk.chosen and work.id == desk.chosen.id then place = i end
  end
  local arrivals = desk.arrivals
  if not notice and arrivals and arrivals.too_heavy > 0 then
    notice = unmoor.translate_plural("{} heavy crate has yet to be hoisted on to the quay, by the crane.",
                                     "{} heavy crates have yet to be hoisted on to the quay, by the crane.",
                                     arrivals.too_heavy)
  end
  if not notice and quay and arrivals and not arrivals.due[1] then
    for _, contract in ipairs(contracts.of(player)) do
      if contract.kind == "cargo" and contract.to.key == quay.key then
        notice = T("I see none of your crates. Bring your ship within {} m of the crane.", quays.REACH - 6)
      end
    end
  end
  player:show_form{
    name = desk.name, title = quay and T("Harbour master of {}", quay.name) or T("Your contracts"),
    quay ~= nil and widgets.heading(world, player, quay, "harbour_master",
                                    T("Take up to {} at a time. There will be new work in {} min.", contracts.MOST,
                                      offers.minutes_left(world))),
    quay ~= nil and banner(desk, "due"), quay ~= nil and banner(desk, "for_sale"), quay ~= nil and loading_banner(desk),
    quay ~= nil and ferry_banner(desk, quay),
    #listed > 0 and {type = "row",
      {type = "list", id = "work", entries = entries, value = place, rows = 10, width = 360,
       ---@param _ unmoor.World
       ---@param event unmoor.FormEvent
       on_change = function(_, event)
         desk.chosen, desk.is_doubting = listed[event.value], false
         show(desk)
       end},
      {type = "space", width = 8},
      details(desk, listed[place])}
    or quay and {type = "column", width = 780, height = 300,
                 desk.is_waiting and T("One moment. I am looking at my charts.") or T("There is no more work today.")}
    or T("You have none. The harbour master of any port has work."),
    {type = "label", id = "notice", text = notice or " ", colour = widgets.GOLD, align = "centre"},
  }
end

news.on("port_person_used", function(world, event)
  local quay = event.role == "harbour_master" and quays.get(world, event.port.key)
  if not quay then return end
  local desk = {name = "harbour_master " .. world:tick(), world = world, player = event.player, quay = quay,
                offers = {}, day = 0}
  fetch_offers(desk)
  look_around(desk)
  show(desk)
end)

unmoor.register_command("contracts", {
  help = "Shows your contracts, and lets you give one up",
  privileged = false,
  ---@param world unmoor.World
  ---@param player unmoor.Player?
  ---@return string?, string?
  run = function(world, player)
    if not player then return nil, T("Only a player has contracts") end
    show{name = "contracts", world = world, player = player, offers = {}, day = offers.day(world)}
  end,
})
