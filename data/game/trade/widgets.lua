-- What the forms of the harbour master and the merchant share.
local people = require "trade.people"
local purse = require "trade.purse"
local T = unmoor.translate
local widgets = {GOLD = "#ffe070", FAINT = "#b4bcc8"}

---@param item string
---@return string title In the reader's language.
function widgets.title_of(item)
  local title = assert(unmoor.definition("items", item)).title or (item:gsub("_", " "):gsub("^.", string.upper))
  local is_message = unmoor.untranslated(title) ~= title
  return is_message and title or T((title:gsub("[{}]", "%0%0")))
end

---Who speaks and what they say, beside the player's purse.
---@param world unmoor.World
---@param player unmoor.Player
---@param port game.Port
---@param role string
---@param words string
---@return unmoor.Widget
function widgets.heading(world, player, port, role, words)
  return {type = "row",
    {type = "column", grow = true,
      {type = "label", text = T("{}", (people.who(world, port, role))), size = "small", colour = widgets.FAINT},
      {type = "label", id = "words", text = words}},
    {type = "picture", picture = "coin", width = 32, height = 32},
    {type = "label", id = "purse", text = purse.count(player), size = "large", colour = widgets.GOLD,
     tooltip = T("Your purse")}}
end

return widgets
