-- The ensign's form, which names a ship and chooses the colours of her flags.
local ships = require "guide.ships"
local words = require "guide.words"

local T, T_in = unmoor.translate, unmoor.translate_in

---@class game.FlagChoice
---@field value string Of the block's property.
---@field text string
---@field picture? string

---@type table<string, game.FlagChoice[]>
local CHOICES = {
  field = {
    {value = "red", text = T_in("flag", "Red"), picture = "red_wool"},
    {value = "blue", text = T_in("flag", "Blue"), picture = "blue_wool"},
    {value = "green", text = T_in("flag", "Green"), picture = "green_wool"},
    {value = "white", text = T_in("flag", "White"), picture = "white_wool"},
    {value = "yellow", text = T_in("flag", "Yellow"), picture = "yellow_wool"},
    {value = "black", text = T_in("flag", "Black"), picture = "black_wool"},
    {value = "purple", text = T_in("flag", "Purple"), picture = "purple_wool"},
    {value = "sky", text = T_in("flag", "Sky blue"), picture = "light_blue_wool"},
  },
  emblem = {
    {value = "stripes", text = T_in("flag", "Stripes")}, {value = "cross", text = T_in("flag", "Cross")},
    {value = "anchor", text = T_in("flag", "Anchor")}, {value = "star", text = T_in("flag", "Star")},
    {value = "sun", text = T_in("flag", "Sun")}, {value = "gull", text = T_in("flag", "Gull")},
    {value = "fish", text = T_in("flag", "Fish")}, {value = "crown", text = T_in("flag", "Crown")},
  },
  ink = {
    {value = "white", text = T_in("flag", "White"), picture = "white_dye"},
    {value = "gold", text = T_in("flag", "Gold"), picture = "yellow_dye"},
    {value = "black", text = T_in("flag", "Black"), picture = "black_dye"},
    {value = "red", text = T_in("flag", "Red"), picture = "red_dye"},
  },
}
-- Metres from an ensign ashore to the helm of the ship that it belongs to.
local HELM_REACH = 24
local MOST_ENSIGNS = 32

---@param world unmoor.World
---@param event unmoor.FormEvent
---@return unmoor.Vec? helm That of an ensign in the world, if the player may use it.
local function helm_ashore(world, event)
  local helm = world:nearest_block(event.position, HELM_REACH, "helm")
  return helm and event.player:may("use", world, helm) and helm or nil
end

---Sets one property of this ensign, and gives every other on the same ship its colours.
---@param world unmoor.World
---@param event unmoor.FormEvent
local function repaint(world, event)
  local choice = event.value and CHOICES[event.id][event.value]
  if not choice then return end
  local volume, cells = event.volume, {event.cell}
  local block, look = volume:get(event.cell)
  if block ~= "ensign" then return end
  look[event.id] = choice.value
  if volume ~= world then
    local a, b = (volume --[[@as unmoor.Group]]):bounds()
    if ships.can_search(a, b) then cells = volume:find_blocks(a, b, "ensign", MOST_ENSIGNS) end
  end
  for _, cell in ipairs(cells) do
    local _, own = volume:get(cell)
    volume:set(cell, ("ensign[facing=%s,field=%s,ink=%s,emblem=%s]"):format(own.facing, look.field, look.ink,
                                                                           look.emblem))
  end
end

---@param world unmoor.World
---@param event unmoor.FormEvent
local function rename(world, event)
  local name = words.name(event.values.name or "", ships.LONGEST_NAME)
  if not name then return end
  if event.volume ~= world then
    ships.set_name(world, event.volume --[[@as unmoor.Group]], name)
  else
    local helm = helm_ashore(world, event)
    if helm then ships.name_moored(world, helm, name) end
  end
end

---@param world unmoor.World
---@param event unmoor.FormEvent
---@return unmoor.FormChanges
local function update(world, event)
  local name, is_ship = nil, true
  if event.volume ~= world then
    name = ships.name_of(world, event.volume --[[@as unmoor.Group]])
  else
    local helm = helm_ashore(world, event)
    name, is_ship = helm and world:block_data(helm).ship_name, helm ~= nil
  end
  ---@type unmoor.FormChanges
  local changes = {
    naming = {hidden = not is_ship},
    called = name and T("{}", name) or is_ship and T("She has no name yet") or T("A flag ashore"),
  }
  local _, look = event.volume:get(event.cell)
  for property, choices in pairs(CHOICES) do
    for index, choice in ipairs(choices) do
      if choice.value == look[property] then changes[property] = index end
    end
  end
  return changes
end

---@param property string
---@param heading string
---@return unmoor.Widget
local function chooser(property, heading)
  local entries = {}
  for index, choice in ipairs(CHOICES[property]) do entries[index] = {text = choice.text, picture = choice.picture} end
  return {type = "column", {type = "label", text = heading, size = "small"},
          {type = "list", id = property, entries = entries, rows = 8, width = 130, on_change = repaint}}
end

unmoor.register_block_form("ensign", {
  overlay = true,
  update = update,
  update_ticks = 40,
  {type = "label", id = "called", size = "large"},
  {type = "row", id = "naming",
    {type = "field", id = "name", hint = T("A new name"), max_length = ships.LONGEST_NAME, grow = true,
     on_press = rename},
    {type = "button", id = "rename", text = T("Rename"), on_press = rename},
  },
  {type = "row",
    chooser("field", T("Cloth")), chooser("emblem", T("Emblem")), chooser("ink", T("Its colour")),
  },
})
