-- Shows a player at a wreck what is left to do, and gives them the ship once she floats.
local news = require "common.news"

local T, V = unmoor.translate, unmoor.vec

local salvage = {}

-- She is raised once no more than this share of her hold is water.
local DRY_SHARE = 0.1
-- What has no more blocks than this is wreckage, and not a ship.
local FEWEST_BLOCKS = 50
local MOST_MARKERS = 12
-- A hole is patched from within so many metres, by one whose look is within about 35° of it.
local PATCH_REACH, PATCH_COSINE = 3.5, 0.82
-- Blocks from her helm.
local HULL_REACH = {16, 24, 40}
local MIDDLE = {0.5, 0.5, 0.5}
-- What her timbers and plates become in the air.
local DRIED = {sodden_planks = "spruce_planks", sodden_wale = "dark_oak_planks", sodden_deck = "oak_planks",
               rusty_plate = "hull_plate"}
-- Blocks that are put in a hole by mistake, and let the sea through.
local LEAKY = {"fence", "ladder", "torch", "sign", "bars", "lantern", "rope", "chain", "banner", "carpet"}

---Saved as `ship.data.wreck` until she is raised. Its cells are in her grid, but for the last two.
---@class game.WreckRecord
---@field design string
---@field holes unmoor.Vector[]
---@field hatches unmoor.Vector[]
---@field pumps unmoor.Vector[]
---@field helm unmoor.Vector
---@field strongbox unmoor.Vector
---@field full number The m³ that her hold takes.
---@field origin unmoor.Vector
---@field buoy unmoor.Vector

---@param ship unmoor.Group
---@param cell unmoor.Vector
---@return "hole"|"hatch"|nil
local function leak_at(ship, cell)
  local block, properties = ship:get(cell)
  if block == "air" then return "hole" end
  for _, word in ipairs(LEAKY) do
    if block:find(word, 1, true) then return "hole" end
  end
  return properties.open == "true" and "hatch" or nil
end

---@param player unmoor.Player
---@param first? integer Default: all of it.
function salvage.hide(player, first)
  if not first then player:set_hud("wreck:state", nil) end
  for index = first or 1, MOST_MARKERS do player:set_hud("wreck:" .. index, nil) end
end

---A click aimed at a hole goes through it, so holding planks up to one is enough.
---@param world unmoor.World
---@param player unmoor.Player
---@param ship unmoor.Group
local function patch_hole(world, player, ship)
  local planks = player:held()
  if not planks or not planks:find("_planks$") or not unmoor.definition("blocks", planks) then return end
  local eye, look = player:eye()
  for _, cell in ipairs(ship.data.wreck.holes) do
    local middle = V(ship:to_world(V(cell) + MIDDLE))
    local is_faced = eye:distance(middle) < PATCH_REACH and look:dot((middle - eye):normalized()) > PATCH_COSINE
    if is_faced and ship:get(cell) == "air" and player:may("build", ship, cell) and
       not world:find_players(middle - {1, 2.3, 1}, middle + {1, 0.6, 1})[1] then
      if player:mode() ~= "creative" then player:take(planks) end
      ship:set(cell, planks)
      ship:play_sound("placed_wood", {block = cell})
      return
    end
  end
end

---@param player unmoor.Player
---@param ship unmoor.Group
local function show(player, ship)
  ---@type game.WreckRecord
  local wreck, count = ship.data.wreck, 0
  ---@param cell unmoor.Vector
  ---@param text string
  local function mark(cell, text)
    count = math.min(count + 1, MOST_MARKERS)
    player:set_hud("wreck:" .. count, {type = "marker", follow = ship, position = V(cell) + MIDDLE, text = text,
                                       colour = "#ffd860"})
  end
  local leaks, last = {hole = 0, hatch = 0}, nil
  for _, cells in ipairs{wreck.holes, wreck.hatches} do
    for _, cell in ipairs(cells) do
      local leak = leak_at(ship, cell)
      if leak then leaks[leak] = leaks[leak] + 1 end
      -- One marker does for a breach or a hatch of several blocks.
      if leak and not (last and V(cell):distance(last) < 1.5) then
        mark(cell, leak == "hole" and T("Hole") or T("Hatch"))
      end
      if leak == "hole" then
        ship:particles{at = V(cell) + MIDDLE, like = "bubbles", count = 6, area = 0.4, to = player}
      end
      last = leak and cell
    end
  end
  local text = T("Start the pumps, and stay by them: {} m³ of water", math.ceil(ship:flooded()))
  if leaks.hole > 0 then
    text = unmoor.translate_plural("To raise this wreck, patch {} hole: go close, with planks in hand",
                                   "To raise this wreck, patch {} holes: go close, with planks in hand", leaks.hole)
  elseif leaks.hatch > 0 then
    text = #wreck.pumps > 1 and T("Take a breath, go below, shut the hatches and pump: that brings air")
           or T("Right-click the hatch to shut it")
  else
    for _, cell in ipairs(wreck.pumps) do
      if select(2, ship:get(cell)).running == "false" then mark(cell, T("Pump")) end
    end
  end
  player:set_hud("wreck:state", {type = "bar", anchor = "top", order = 10, text = text, width = 520, colour = "#3878b4",
                                 value = math.min(ship:flooded(), wreck.full), max = wreck.full})
  salvage.hide(player, count + 1)
end

---@param world unmoor.World
---@param buoy unmoor.Vector
local function take_up_buoy(world, buoy)
  local blocks = {"chain", "red_wool", "spruce_fence", "lantern", "spruce_wall_sign"}
  if world:get(buoy) ~= "red_wool" then return end
  local cells = world:find_blocks(V(buoy) - {1, 0, 1}, V(buoy) + {1, 2, 1}, blocks)
  -- Signs and the lantern go before what holds them, or they would drop.
  for index = #cells, 1, -1 do
    if cells[index] ~= V(buoy) then world:set(cells[index], "air") end
  end
  world:set(buoy, "air")
  for _, link in ipairs(world:find_blocks(V(buoy) - {0, 32, 0}, buoy, "chain")) do
    world:set(link, "air")
    world:set_fluid(link, "water_source", 8)
  end
end

---Searches her own hull, whatever has been built on to that.
---@param ship unmoor.Group
---@param wreck game.WreckRecord
---@param block string
---@return unmoor.Vec[] cells
local function find_aboard(ship, wreck, block)
  return ship:find_blocks(V(wreck.helm) - HULL_REACH, V(wreck.helm) + HULL_REACH, block)
end

---The player nearest to her pumps whom no claim keeps from her.
---@param world unmoor.World
---@param ship unmoor.Group
---@return unmoor.Player?
local function find_salvor(world, ship)
  local pump = ship.data.wreck.pumps[1]
  for _, player in ipairs(world:find_players(ship:to_world(pump), 64)) do
    if player:may("use", ship, pump) then return player end
  end
end

---@param world unmoor.World
---@param player unmoor.Player
---@param ship unmoor.Group
local function hand_over(world, player, ship)
  ---@type game.WreckRecord
  local wreck = ship.data.wreck
  ship.data.wreck = nil
  for sodden, dry in pairs(DRIED) do
    for _, cell in ipairs(find_aboard(ship, wreck, sodden)) do ship:set(cell, dry) end
  end
  -- Her hatches become ones that can be climbed, hinged across from the ladder so as not to stop a climber's head.
  for _, cell in ipairs(wreck.hatches) do
    if ship:get(cell) == "oak_trapdoor" then ship:set(cell, "deck_trapdoor[facing=south,half=top]") end
  end
  ship:trim()
  if not select(2, ship:owner()) then ship:set_owner(player) end
  if player:may("dig", world, wreck.buoy) then take_up_buoy(world, wreck.buoy) end
  ship:particles{at = V(wreck.helm) + MIDDLE, like = "steam", count = 60, area = {2, 0.5, 4}}
  local owner = ship:owner() or player
  if owner:online() then owner:tell(T("She floats, and she is yours. Right-click her helm to sail her.")) end
  news.tell(world, "wreck_raised", {player = owner, ship = ship, origin = wreck.origin, design = wreck.design})
end

---@param world unmoor.World
---@param player unmoor.Player One who is at the wreck.
---@param ship unmoor.Group
---@return boolean shown Whether the player is now shown how she stands.
function salvage.attend(world, player, ship)
  local wreck = ship.data.wreck
  local is_dry = ship:flooded() <= DRY_SHARE * wreck.full
  -- A hull that has been cut to pieces holds no water either, but its helm does not come up.
  local helm = is_dry and find_aboard(ship, wreck, "helm")[1]
  local salvor = helm and ship:to_world(helm)[2] > 0.3 and find_salvor(world, ship)
  if salvor then
    hand_over(world, salvor, ship)
    return false
  end
  -- A newcomer whom the goals have led to a wreck is left to find her strongbox first.
  local goals = world:rule("guidance") and player.data.goals
  if goals and goals.places.wreck and not goals.done.strongbox and not goals.hidden then return false end
  -- A helm's advice takes the same place on the screen.
  if player:seat() then return false end
  patch_hole(world, player, ship)
  show(player, ship)
  return true
end

---@param groups unmoor.Group[]
---@return unmoor.Group? ship The first that has yet to be raised.
function salvage.wreck_among(groups)
  for _, group in ipairs(groups) do
    if group:block_count() > FEWEST_BLOCKS and group.data.wreck then return group end
  end
end

---@param world unmoor.World
---@param origin unmoor.Vector Of a wreck that has been generated.
---@return unmoor.Vector? position In the world.
function salvage.strongbox_near(world, origin)
  local ship = salvage.wreck_among(world:find_groups(origin, 16))
  return ship and ship:to_world(V(ship.data.wreck.strongbox) + MIDDLE)
end

-- As blocks of the world she would lose her trim, and never float again.
unmoor.on("before_moor", function(_, event)
  if event.group.data.wreck then return false, T("Raise her first: patch her, and pump her out.") end
end)

return salvage
