-- A counter with a form: choose from a list and pay in gold, or leave ore in a tray and sell it.

local coin = "gold_ingot"
local ores_for_a_coin = 4
local offers = {
  {item = "bread", count = 4, price = 1, text = "4 loaves"},
  {item = "torch", count = 16, price = 1, text = "16 torches"},
  {item = "iron_pickaxe", count = 1, price = 3, text = "A pickaxe"},
  {item = "diamond", count = 1, price = 8, text = "A diamond"},
}

local entries = {}
for i, offer in ipairs(offers) do entries[i] = {text = offer.text, picture = offer.item} end

---@param event unmoor.FormEvent
---@return {item: string, count: integer, price: integer} offer
---@return integer cost
local function order_of(event)
  local offer = offers[event.values.offer]
  return offer, offer.price * event.values.amount
end

---@param _ unmoor.World
---@param event unmoor.FormEvent
local function buy(_, event)
  local player, offer, cost = event.player, order_of(event)
  if player:count(coin) < cost then return end
  if player:put_in_form(2, offer.item, offer.count * event.values.amount) then
    player:take(coin, cost)
  else
    player:tell("That does not fit on the counter")
  end
end

---@param _ unmoor.World
---@param event unmoor.FormEvent
local function sell(_, event)
  local coins = select(2, event.player:form_items(1)) // ores_for_a_coin
  if event.player:put_in_form(3, coin, coins) then event.player:take_from_form(1, coins * ores_for_a_coin) end
end

unmoor.register_block("shop:counter", {like = "oak_planks", texture = "planks #b08850 + bevel #e8c040"})
unmoor.register_recipe{makes = "shop:counter", from = {"chest", coin}}

unmoor.register_block_form("shop:counter", {
  title = "Shop",
  {type = "row",
    {type = "list", id = "offer", entries = entries, value = 1, rows = 4, width = 190},
    {type = "column", grow = true,
      {type = "slider", id = "amount", text = "Amount", min = 1, max = 4, step = 1},
      {type = "row",
        {type = "button", id = "buy", picture = coin, grow = true, on_press = buy},
        {type = "slots", of = "form", first = 2, count = 1, output = true},
      },
      {type = "space", grow = true},
      {type = "row",
        {type = "slots", of = "form", first = 1, count = 1, accepts = {"raw_iron", "raw_copper"}, tooltip = "Raw iron or copper"},
        {type = "button", id = "sell", text = "Sell", tooltip = "Four ores for an ingot of gold", grow = true, on_press = sell},
        {type = "slots", of = "form", first = 3, count = 1, output = true},
      },
    },
  },
  {type = "space"},
  {type = "inventory"},
  ---@param _ unmoor.World
  ---@param event unmoor.FormEvent
  ---@return unmoor.FormChanges
  update = function(_, event)
    local cost = select(2, order_of(event))
    return {
      buy = {text = ("Buy for %d"):format(cost), disabled = event.player:count(coin) < cost},
      sell = {disabled = select(2, event.player:form_items(1)) < ores_for_a_coin},
    }
  end,
})
