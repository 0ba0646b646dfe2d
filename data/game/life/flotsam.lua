-- Casks and bottles adrift. Each is a creature, and holds what its `data.stacks` says or else what chance gives.
local news = require "common.news"
local tools = require "life.tools"
local water = require "life.water"

local T, vec = unmoor.translate, unmoor.vec

local flotsam = {}

-- Metres: from a player or their ship's side at which it is hauled in, and from all players at which it is gone.
local REACH, LOST_BEYOND = 5, 110
local NOTES = {
  T("\"We struck in the night. Whoever finds this may have what we left.\""),
  T("\"Third week becalmed. I have drawn all that I remember.\""),
  T("\"The mate says that there is nothing there. The mate has never looked.\""),
  T("\"Keep the wind on your beam, and a pump by your feet.\""),
  T("\"I am too old to go back. Take a better boat than I did.\""),
}

---@param world unmoor.World
---@param player unmoor.Player
---@param thing unmoor.Entity
---@return unmoor.Stack[]
local function contents(world, player, thing)
  if thing:kind() == "drifting_bottle" then return {{item = "chart"}} end
  if thing.data.stacks then return thing.data.stacks end
  local stacks = world:loot("drifting_cask", thing:position(), thing:id())
  if not player.data.has_found_rod then table.insert(stacks, 1, {item = "fishing_rod"}) end
  player.data.has_found_rod = true
  return stacks
end

---@param world unmoor.World
---@param thing unmoor.Entity
---@param player unmoor.Player
local function haul_in(world, thing, player)
  local kind, here, stacks = thing:kind(), vec(thing:position()), contents(world, player, thing)
  local note = kind == "drifting_bottle" and NOTES[thing:id() % #NOTES + 1]
  thing:remove()
  water.splash(world, here + {0, 0.4, 0}, 0.8)
  player:set_hud("life:sighting", {type = "text", anchor = "left", lasts = 8, colour = "#f0c860",
                                   text = note and T("In the bottle:") or T("In the cask:")})
  for index, stack in ipairs(stacks) do
    tools.hand_over(world, player, stack)
    player:set_hud("life:haul " .. index, {
      type = "picture", anchor = "left", order = index, width = 28, lasts = 8, picture = stack.item,
      text = T("{} × {}", stack.count or 1, require("trade.widgets").title_of(stack.item)),
    })
  end
  if note then player:tell(note) end
  news.tell(world, "flotsam_found", {player = player, kind = kind})
end

---@param player unmoor.Player
---@param p unmoor.Vec
---@return number metres From them, or from the box of the ship that they are aboard if that is nearer.
function flotsam.gap(player, p)
  local gap, ship = p:distance(player:position()), player:seat() or player:standing_on()
  if not ship then return gap end
  local inside, a, b = vec(ship:to_local(p)), ship:bounds()
  local nearest = vec(0, 0, 0)
  for axis = 1, 3 do nearest[axis] = math.max(a[axis], math.min(b[axis] + 1, inside[axis])) end
  return math.min(gap, nearest:distance(inside))
end

unmoor.register_mind("flotsam", {
  interval = 4,
  on_think = function(world, thing)
    local here = vec(thing:position())
    local player = world:find_players(here, LOST_BEYOND)[1]
    if not player then return thing:remove() end
    if flotsam.gap(player, here) < REACH then return haul_in(world, thing, player) end
    local height = water.surface(world, here).y - 0.25 + 0.06 * math.sin(world:tick() / 8)
    thing:set_velocity{0, (height - here.y) * 4, 0}
  end,
  on_use = function(world, thing, event) haul_in(world, thing, event.player) end,
})

return flotsam
