-- The shipwright's form: blueprints, building and repairs.
local blueprints = require "fleet.blueprints"
local builds = require "common.builds"
local catalogue = require "fleet.catalogue"
local counters = require "trade.counters"
local materials = require "fleet.materials"
local news = require "common.news"
local ports = require "common.ports"
local purse = require "trade.purse"
local refit = require "fleet.refit"
local ships = require "guide.ships"
local widgets = require "trade.widgets"
local yard = require "fleet.yard"

local T = unmoor.translate

---@class fleet.Counter: fleet.Visit
---@field tab "blueprints"|"build"|"repair"
---@field choice integer The place in that tab's list.
---@field scope "all"|"unarmed"|"hull"
---@field launched? unmoor.Group

local DRAWING_PRICE = 15 -- coins, unless the player brings a blank blueprint
local PAGE_WIDTH, PAGE_HEIGHT, LIST_WIDTH = 800, 400, 210
local MOST_ROWS = 60 -- of a bill, since a form has at most 512 widgets
-- The ticks that the shipwright counts as taking over an answer, and over an order to build or to repair.
local ANSWER_TICKS, ORDER_TICKS = 10, 40
local LACKING, COMPLETE = "#ff9c80", "#9ce09c"

---@type fun(counter: fleet.Counter, notice: string?)
local show

---@param counter fleet.Counter
---@param ticks integer
---@param action fun(value: any): string? Gives a notice.
---@return unmoor.FormCallback
local function answer(counter, ticks, action)
  return function(world, event)
    if counters.admit(world, counter.player, ticks) then show(counter, action(event.value)) end
  end
end

---@param counter fleet.Counter
---@param id string
---@param text string
---@param action fun(): string? Gives a notice.
---@param fields? table Further ones of the button.
---@return unmoor.Widget
local function button(counter, id, text, action, fields)
  local widget = fields or {}
  widget.type, widget.id, widget.text = "button", id, text
  widget.on_press = answer(counter, id == "order" and ORDER_TICKS or ANSWER_TICKS, action)
  return widget
end

---@param counter fleet.Counter
---@param entries {text: string, picture: string}[]
---@return unmoor.Widget
local function list(counter, entries)
  return {type = "list", id = counter.tab .. "_list", entries = entries, value = counter.choice, rows = 6,
          width = LIST_WIDTH,
          on_change = answer(counter, ANSWER_TICKS, function(place) counter.choice = place or 1 end)}
end

---@param counter fleet.Counter
---@param id string
---@param text string
---@param is_on boolean
---@param scopes [string, string] When it is on, and when it is off.
---@return unmoor.Widget
local function scope_switch(counter, id, text, is_on, scopes)
  return {type = "switch", id = id, text = text, value = is_on,
          on_change = answer(counter, ANSWER_TICKS, function(value) counter.scope = scopes[value and 1 or 2] end)}
end

---@param counter fleet.Counter
---@param ship unmoor.Group
---@return string
local function name_of(counter, ship) return T("{}", ships.name_of(counter.world, ship) or T("Your ship")) end

---@param picture unmoor.Widget
---@param cells (string|integer)[] The name, and then the figures.
---@param colour? string
---@param size? unmoor.TextSize
---@return unmoor.Widget
local function bill_row(picture, cells, colour, size)
  local row = {type = "row", picture}
  for i, text in ipairs(cells) do
    row[i + 1] = {type = "label", text = text, colour = colour, size = size, grow = i == 1, width = i > 1 and 68 or nil,
                  align = i > 1 and "right" or "left"}
  end
  return row
end

---The bill, with the dearest first, and the buttons that meet it.
---@param counter fleet.Counter
---@param bill fleet.Bill
---@param order string The words of the last button.
---@param action fun(): string?
---@return unmoor.Widget
local function bill_column(counter, bill, order, action)
  local stock, at_hand, items, can_hand_in = yard.stock(counter), yard.at_hand(counter, bill), {}, false
  for item in pairs(bill) do items[#items + 1] = item end
  local function worth(item)
    return item == materials.TIMBER and math.huge or bill[item] * (materials.price(item) or 1e9)
  end
  table.sort(items, function(a, b) return worth(a) > worth(b) end)
  local rows = {type = "column", scroll = true, height = PAGE_HEIGHT - 116}
  for i, item in ipairs(items) do
    local lacks = bill[item] > (stock[item] or 0)
    local coins, unsold = materials.cost({[item] = bill[item]}, stock)
    can_hand_in = can_hand_in or lacks and at_hand[item] ~= nil
    local title = item == materials.TIMBER and T("Timber: any planks or logs") or widgets.title_of(item)
    local price = unsold and T("Bring it") or lacks and coins or ""
    rows[i] = i <= MOST_ROWS and bill_row({type = "picture", picture = item, width = 24, height = 24},
                                          {title, bill[item], stock[item] or "", at_hand[item] or "", price},
                                          unsold and LACKING or not lacks and COMPLETE or nil) or nil
  end
  local coins, refusal = materials.cost(bill, stock), yard.refusal(counter, bill)
  local titles = bill_row({type = "space", width = 24}, {"", T("Needed"), T("In store"), T("You have"), T("Coins")},
                          widgets.FAINT, "small")
  titles[#titles + 1] = {type = "space", width = 8}
  return {type = "column", grow = true, titles, rows,
    {type = "row",
      button(counter, "hand_in", T("Hand in"), function()
        local taken, is_full = yard.hand_in(counter, bill)
        return is_full and T("You have too much in the yards' stores. Take some of it back first.") or
               unmoor.translate_plural("The yard has taken in {} item.", "The yard has taken in {} items.", taken)
      end, {disabled = not can_hand_in,
            tooltip = T("What is needed, from your pockets and from the chests of your ships in port")}),
      button(counter, "take_back", T("Take back"), function() yard.take_back(counter) end,
             {disabled = next(stock) == nil,
              tooltip = T("What you have left in this yard. Timber comes back as oak planks.")}),
      button(counter, "order", coins > 0 and T("{} for {}", order, coins) or order, action,
             {grow = true, picture = coins > 0 and "coin" or nil, disabled = refusal ~= nil})},
    {type = "label", id = "refusal", text = refusal or " ", colour = LACKING, size = "small", align = "right"}}
end

---@param counter fleet.Counter
---@param stack unmoor.Stack
---@param coins integer
---@return string? why_not
local function sell(counter, stack, coins)
  if counter.player:inventory():room_for(stack) == 0 then return T("Your pockets are full.") end
  if not purse.pay(counter.player, coins) then return T("You cannot pay for that.") end
  counter.player:give(stack)
  for place, carried in ipairs(blueprints.carried(counter.player)) do
    if carried.title == stack.title then counter.tab, counter.choice = "build", place end
  end
end

---@param counter fleet.Counter
---@param ship unmoor.Group
---@return string notice
local function draw(counter, ship)
  if not yard.serves(counter, ship) then return T("She is no longer in port.") end
  local lines = blueprints.take_lines(ship)
  if not lines then
    return T("I draw only ships with a helm, of up to {} blocks and not too intricate.", blueprints.MOST_BLOCKS)
  end
  local stack, _, blank = blueprints.stack(name_of(counter, ship), {lines = lines}), blueprints.carried(counter.player)
  if blank then counter.player:inventory():set_stack(blank, stack) end
  return not blank and sell(counter, stack, DRAWING_PRICE) or T("Here are her lines. Keep them safe.")
end

local pages = {}

---@param counter fleet.Counter
---@return string words
---@return unmoor.Widget page
function pages.blueprints(counter)
  local entries, own = {}, yard.ships(counter)
  for i, offer in ipairs(catalogue) do entries[i] = {text = offer.title, picture = offer.picture} end
  for _, ship in ipairs(own) do entries[#entries + 1] = {text = name_of(counter, ship), picture = "helm"} end
  counter.choice = math.min(counter.choice, #entries)
  local offer, ship = catalogue[counter.choice], own[counter.choice - #catalogue]
  local details = {type = "column", grow = true, {type = "label", text = entries[counter.choice].text, size = "large"}}
  local function add(widget) details[#details + 1] = widget end
  if offer then
    local data = {design = {name = offer.design,
                            seed = ports.hash(counter.world, counter.port.origin, offer.design) % 1000000}}
    local blueprint = assert(blueprints.read(data))
    add{type = "row", align = "centre",
      {type = "picture", picture = "unmoor:pictures/ship_" .. offer.design .. ".png", width = 220, height = 220},
      {type = "column", grow = true, offer.about, {type = "label", text = offer.figures, colour = widgets.GOLD}}}
    add{type = "label", id = "estimate", colour = widgets.FAINT,
        text = T("All materials: {} coins, or {} without guns.",
                 (materials.cost(yard.bill(blueprint, "all"), {})),
                 (materials.cost(yard.bill(blueprint, "unarmed"), {})))}
    add{type = "space", grow = true}
    add(button(counter, "buy", T("Buy the blueprint for {}", offer.price),
               function() return sell(counter, blueprints.stack(offer.title, data), offer.price) end,
               {picture = "coin", disabled = purse.count(counter.player) < offer.price}))
  else
    local has_blank = select(2, blueprints.carried(counter.player)) ~= nil
    add(T("I can take her lines as she lies, with her wires and settings. Any yard can then build her again, or repair her. What is only jointed to her is left out."))
    add{type = "space", grow = true}
    add(button(counter, "draw",
               has_blank and T("Draw her on your blank blueprint") or T("Draw her for {}", DRAWING_PRICE),
               function() return draw(counter, ship) end,
               {picture = has_blank and "blueprint" or "coin",
                disabled = not has_blank and purse.count(counter.player) < DRAWING_PRICE}))
  end
  return T("A blueprint is yours to keep, and good in any yard."),
    {type = "row", {type = "column", list(counter, entries)}, details}
end

---@param counter fleet.Counter
---@return string words
---@return unmoor.Widget page
function pages.build(counter)
  local launched = counter.launched
  if launched then
    return T("There she floats, off the slip. Fair winds!"), {type = "column", {type = "space", grow = true},
      {type = "label", text = T("She is yours, and shows on your map. Her ladders are amidships, on both sides."),
       align = "centre"},
      {type = "button", id = "board", text = T("Row me out to her"), picture = "helm",
       on_press = function()
         if not builds.put_at_helm(counter.player, launched) then counter.player:close_form() end
       end},
      {type = "space", grow = true}}
  end
  local entries, carried = {}, blueprints.carried(counter.player)
  for i, stack in ipairs(carried) do
    entries[i] = {text = stack.title or widgets.title_of("blueprint"), picture = "blueprint"}
  end
  counter.choice = math.max(1, math.min(counter.choice, #entries))
  local blueprint = carried[1] and blueprints.read(carried[counter.choice].data)
  if not blueprint then
    return T("Bring me a blueprint, or buy one, and I will build her."), {type = "column",
      next(yard.stock(counter)) ~= nil and button(counter, "take_back", T("Take back"),
                                                  function() yard.take_back(counter) end)}
  end
  local scope = counter.scope == "all" and "all" or "unarmed"
  local is_too_dear = scope == "all" and yard.refusal(counter, yard.bill(blueprint, "all")) and
                      not yard.refusal(counter, yard.bill(blueprint, "unarmed"))
  return is_too_dear and T("You can afford her without guns, and any yard adds those later, as a repair.") or
         T("Hand in what you have, now or later. I sell the rest."), {type = "row",
    {type = "column", list(counter, entries),
     scope_switch(counter, "guns", T("With guns"), scope == "all", {"all", "unarmed"})},
    bill_column(counter, yard.bill(blueprint, scope), T("Build her"), function()
      local ship, refusal = yard.build(counter, blueprint, scope)
      counter.launched = ship
      if ship then counter.world:play_sound("splash_water", {on = counter.player}) end
      return refusal
    end)}
end

---@param counter fleet.Counter
---@return string words
---@return unmoor.Widget page
function pages.repair(counter)
  local entries, own = {}, yard.ships(counter)
  for i, ship in ipairs(own) do entries[i] = {text = name_of(counter, ship), picture = "helm"} end
  counter.choice = math.max(1, math.min(counter.choice, #entries))
  local ship = own[counter.choice]
  if not ship then
    return T("You have no ship afloat in this port. If she is moored, set her loose at her helm."), {type = "column"}
  end
  local found = refit.inspect(counter, ship)
  local side = {type = "column", list(counter, entries)}
  if not found then
    return T("I need her blueprint for that. Have her drawn while she is whole, and carry it with you."),
      {type = "row", side}
  end
  if #found.missing == 0 then return T("She is as sound as the day that she was drawn."), {type = "row", side} end
  side[2] = scope_switch(counter, "guns", T("With guns"), counter.scope == "all", {"all", "unarmed"})
  side[3] = scope_switch(counter, "hull", T("Only the hull"), counter.scope == "hull", {"hull", "all"})
  local missing = refit.wanted(counter, ship, found, counter.scope)
  if #missing == 0 then return T("She lacks nothing more that I can supply."), {type = "row", side} end
  return unmoor.translate_plural("She is missing {} block.", "She is missing {} blocks.", #missing),
    {type = "row", side, bill_column(counter, materials.bill(missing), T("Repair her"), function()
      return select(2, refit.repair(counter, ship, counter.scope)) or T("Done. Pump her out if she has taken water.")
    end)}
end

function show(counter, notice)
  local tabs = {type = "row"}
  for i, tab in ipairs{{"blueprints", T("Blueprints"), "blueprint"}, {"build", T("Build"), "spar"},
                       {"repair", T("Repair"), "iron_axe"}} do
    local function open() counter.tab, counter.choice, counter.launched = tab[1], 1, nil end
    tabs[i] = button(counter, tab[1], tab[2], open,
                     {picture = tab[3], grow = true, disabled = counter.tab == tab[1] and not counter.launched})
  end
  local words, page = pages[counter.tab](counter)
  page.width, page.height = PAGE_WIDTH, PAGE_HEIGHT
  counter.player:show_form{
    name = "shipwright", title = T("Shipyard of {}", counter.port.name),
    widgets.heading(counter.world, counter.player, counter.port, "shipwright", words), tabs, page,
    {type = "label", id = "notice", text = notice or " ", colour = widgets.GOLD, align = "centre"},
  }
end

news.on("port_person_used", function(world, event)
  if event.role ~= "shipwright" then return end
  local tab = blueprints.carried(event.player)[1] and "build" or "blueprints"
  show{world = world, player = event.player, port = event.port, tab = tab, choice = 1, scope = "all"}
end)
