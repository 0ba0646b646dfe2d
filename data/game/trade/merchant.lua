-- The merchant's form: shelves of wares, charts, and a counter for selling.
local charts = require "trade.charts"
local news = require "common.news"
local offers = require "trade.offers"
local prices = require "trade.prices"
local purse = require "trade.purse"
local widgets = require "trade.widgets"
local work = require "common.work"
local T = unmoor.translate

-- The coins that one merchant spends in a day, on each player's goods.
local TILL = 600
local MANY_LOTS = 4
local TABS = {
  {"parts", T("Parts"), "helm"}, {"materials", T("Materials"), "oak_planks"}, {"food", T("Food"), "bread"},
  {"gear", T("Gear"), "cargo_hook"}, {"charts", T("Charts"), "chart"}, {"sell", T("Sell"), "coin"},
}

---@class game.Counter
---@field world unmoor.World
---@field player unmoor.Player
---@field port game.Port
---@field tab string
---@field wares game.Ware[] Without those that a mod has removed.
---@field sellable game.Ware[] In the order in which they are listed.

---@type fun(counter: game.Counter, notice?: string)
local show

---@param counter game.Counter
---@return integer coins
local function till_of(counter)
  local tills = counter.player.data.tills
  return TILL - (tills and tills.day == offers.day(counter.world) and tills[counter.port.key] or 0)
end

---@param counter game.Counter
---@param stack unmoor.Stack
---@param coins integer
---@return string? why_not
local function buy(counter, stack, coins)
  local player = counter.player
  if player:inventory():room_for(stack) < (stack.count or 1) then return T("Your pockets have no room for that") end
  if not purse.pay(player, coins) then return T("You cannot afford that") end
  player:inventory():add(stack.item == "chart" and stack or stack.item, stack.count)
  counter.world:play_sound("placed_metal", {on = player, to = player, pitch = 2.5, gain = 0.5})
  news.tell(counter.world, "item_bought", {player = player, item = stack.item, count = stack.count or 1, coins = coins})
end

---@param counter game.Counter
---@param item string
---@param count integer
---@param coins integer
---@return string? why_not
local function sell(counter, item, count, coins)
  local world, player, key = counter.world, counter.player, counter.port.key
  if player:count(item) < count then return T("You no longer have that many") end
  if till_of(counter) < coins then return T("The merchant has too few coins left today") end
  player:take(item, count)
  local day = offers.day(world)
  if not player.data.tills or player.data.tills.day ~= day then player.data.tills = {day = day} end
  player.data.tills[key] = (player.data.tills[key] or 0) + coins
  purse.give(player, coins)
  world:play_sound("placed_metal", {on = player, to = player, pitch = 2.5, gain = 0.5})
  news.tell(world, "item_sold", {player = player, item = item, count = count, coins = coins})
end

---@param counter game.Counter
---@param id string
---@param text string
---@param is_possible boolean
---@param act fun(): string?
---@return unmoor.Widget
local function deal(counter, id, text, is_possible, act)
  return {type = "button", id = id, text = text, picture = "coin", width = 150, disabled = not is_possible,
          on_press = function() show(counter, act()) end}
end

---@param picture string
---@param title string
---@param detail string
---@param first unmoor.Widget|false
---@param second unmoor.Widget|false
---@return unmoor.Widget
local function line(picture, title, detail, first, second)
  return {type = "row",
    {type = "picture", picture = picture, width = 36, height = 36},
    {type = "label", text = title, grow = true},
    {type = "label", text = detail, size = "small", colour = widgets.FAINT, align = "right"},
    first, second}
end

---@param counter game.Counter
---@param ware game.Ware
---@return unmoor.Widget|false
local function line_to_buy(counter, ware)
  if ware.shelf ~= counter.tab or not ware.ask then return false end
  local factor = prices.factor(counter.world, counter.port, ware.shelf)
  local buttons, held = {}, counter.player:count(ware.item)
  for i, lots in ipairs{1, MANY_LOTS} do
    local count, coins = ware.lot * lots, prices.cost(ware, factor, lots)
    buttons[i] = deal(counter, ("buy %d %s"):format(count, ware.item), T("{} for {}", count, coins),
                      purse.count(counter.player) >= coins,
                      function() return buy(counter, {item = ware.item, count = count}, coins) end)
  end
  return line(ware.item, widgets.title_of(ware.item), held > 0 and T("You have {}", held) or "", buttons[1], buttons[2])
end

---@param counter game.Counter
---@param ware game.Ware
---@return unmoor.Widget|false
local function line_to_sell(counter, ware)
  if not ware.bid then return false end
  local factor = prices.factor(counter.world, counter.port, ware.shelf)
  local buttons, held = {}, counter.player:count(ware.item)
  for i, count in ipairs{ware.lot, held > ware.lot and held or nil} do
    if i == 1 and prices.proceeds(ware, factor, count) == 0 then count = 2 * count end
    if i == 1 and prices.proceeds(ware, factor, held) > 0 then count = math.min(count, held) end
    local coins = prices.proceeds(ware, factor, count)
    buttons[i] = deal(counter, (i == 1 and "sell " or "sell all ") .. ware.item, T("{} for {}", count, coins),
                      held >= count and coins > 0 and coins <= till_of(counter),
                      function() return sell(counter, ware.item, count, coins) end)
  end
  return line(ware.item, widgets.title_of(ware.item), held > 0 and T("You have {}", held) or "", buttons[1],
              buttons[2] or {type = "space", width = 150})
end

---@param counter game.Counter
---@param subject game.Subject
---@return unmoor.Widget
local function line_of_chart(counter, subject)
  local can_pay = purse.count(counter.player) >= subject.coins
  local button = deal(counter, "chart " .. subject.kind, T("{}", subject.coins), can_pay, function()
    local world, player = counter.world, counter.player
    work.start(world, "chart for " .. player:name(), function()
      local chart = charts.draw(world, player, subject, counter.port.origin)
      if not player:online() or player:form_name() ~= "merchant" then return end
      show(counter, not chart and T("The merchant knows of no such place that is new to you")
                    or chart and buy(counter, chart, subject.coins) or T("Hold the chart and right-click to read it"))
    end)
    return T("One moment. I am looking at my charts.")
  end)
  return line(subject.picture, subject.title, subject.about, button, false)
end

---@param counter game.Counter
---@return string
local function remark(counter)
  if counter.tab == "sell" then return T("I can spend {} more coins today.", till_of(counter)) end
  if counter.tab == "charts" then return T("Each shows the nearest such place that is new to you.") end
  local factor = prices.factor(counter.world, counter.port, counter.tab)
  local percent = math.floor(math.abs(factor - 1) * 100 + 0.5)
  return factor > 1 and T("These are scarce here: I ask and pay {}% more than is usual.", percent)
         or factor < 1 and T("These are plentiful here: I ask and pay {}% less than is usual.", percent)
         or T("These go at the usual prices here.")
end

---@param counter game.Counter
---@param notice? string
function show(counter, notice)
  local tabs = {type = "row"}
  local lines = {type = "column", id = "shelf " .. counter.tab, scroll = true, height = 390, width = 720}
  for i, tab in ipairs(TABS) do
    tabs[i] = {type = "button", id = tab[1], text = tab[2], picture = tab[3], grow = true,
               disabled = tab[1] == counter.tab,
               on_press = function()
                 counter.tab = tab[1]
                 show(counter)
               end}
  end
  if counter.tab == "charts" then
    for i, subject in ipairs(charts.subjects) do lines[i] = line_of_chart(counter, subject) end
  else
    for _, ware in ipairs(counter.tab == "sell" and counter.sellable or counter.wares) do
      lines[#lines + 1] = (counter.tab == "sell" and line_to_sell or line_to_buy)(counter, ware) or nil
    end
  end
  counter.player:show_form{
    name = "merchant", title = T("Merchant of {}", counter.port.name),
    widgets.heading(counter.world, counter.player, counter.port, "merchant", remark(counter)),
    tabs, lines,
    {type = "label", id = "notice", text = notice or " ", colour = widgets.GOLD, align = "centre"},
  }
end

news.on("port_person_used", function(world, event)
  if event.role ~= "merchant" then return end
  -- What the player carries comes first. The order then stays, so that no other ware slips under the pointer.
  local wares, sellable, others = {}, {}, {}
  for _, ware in ipairs(prices.wares) do
    if unmoor.definition("items", ware.item) then
      table.insert(wares, ware)
      table.insert(event.player:count(ware.item) > 0 and sellable or others, ware)
    end
  end
  table.move(others, 1, #others, #sellable + 1, sellable)
  show{world = world, player = event.player, port = event.port, tab = "parts", wares = wares, sellable = sellable}
end)
