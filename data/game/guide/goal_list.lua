-- The goals, in order, and how each is seen to be done.
local danger = require "common.danger"
local destinations = require "guide.destinations"
local ports = require "common.ports"
local quays = require "trade.quays"
local salvage = require "places.wreck_salvage"
local ships = require "guide.ships"
local trees = require "guide.trees"
local watch = require "guide.watch"

local T = unmoor.translate

---What is saved of a player's goals.
---@class game.Progress
---@field done table<string, boolean>
---@field places table<string, unmoor.Vector|false> Where each goal has sent them; false if there is no such place.
---@field reached? string The goal whose place they have been to, if that is marked once.
---@field hidden? boolean
---@field had_boat? boolean

---@class game.Situation
---@field world unmoor.World
---@field player unmoor.Player
---@field progress game.Progress
---@field here unmoor.Vec
---@field ship? unmoor.Group A named ship that they are aboard.

---@class game.Goal
---@field id string
---@field title string
---@field hint string Up to 3 lines of 40 characters, which keep clear of the helm's advice and its screen.
---@field picture string
---@field page string The id of its page in the handbook.
---@field recipes? string[] Names of items; "planks" and "fence" are of the wood that the player has.
---@field is_done? fun(now: game.Situation): boolean? Without it, news ends the goal.
---@field tally? fun(now: game.Situation): integer, integer How many they have, and how many they need.
---@field applies? fun(world: unmoor.World): boolean While it does not, the goal is passed over.
---@field needs_boat? boolean
---@field is_passage? boolean While the helm holds, its hint is about what to do on the way.
---@field ends_in_port? boolean The mouth of a port that they come to from behind is marked.
---@field advise? fun(now: game.Situation): string? A hint that suits them better.
---@field implies? string With it, all the goals up to this one are done too.
---@field find? fun(now: game.Situation): unmoor.Vector? Asked once, for the place that it sends the player to.
---@field label? fun(now: game.Situation, place: unmoor.Vector): string
---@field arrived? number Metres from that place, within which it is not marked. Default: 8.
---@field is_marked_once? boolean Its place is not marked again once they have been there.
---@field follow? fun(now: game.Situation): unmoor.HudElement? Its marker, if that is not at a fixed place.
---@field falls_back_on? string A later goal that will do instead. Its place is marked too.

-- Metres.
local AT_WRECK, LEFT_WRECK, AT_PORT, IN_PORT, SHEEP_RANGE = 14, 120, 40, 80, 96
local SLOOP_BLOCKS, LOGS, WOOL = 150, 10, 2
local MIDDLE = {0.5, 0.5, 0.5}
local SAILS = {"sail", "red_sail", "blue_sail", "black_sail", "white_wool"}

---@param player unmoor.Player
---@param pattern string
---@return integer
local function carried(player, pattern)
  local count = 0
  for _, stack in ipairs(player:inventory():stacks()) do
    if stack and stack.item:find(pattern) then count = count + stack.count end
  end
  return count
end

---@param now game.Situation
---@return integer logs Four planks count as one.
local function logs_of(now)
  local player = now.player
  return carried(player, "_log$") + carried(player, "^bamboo_block$") + carried(player, "_planks$") // 4
end

---@param now game.Situation
---@param names string|string[]
---@return boolean
local function ship_has(now, names)
  if not now.ship then return false end
  local a, b = now.ship:bounds()
  return ships.can_search(a, b) and #now.ship:find_blocks(a, b, names, 1) > 0
end

---@param now game.Situation
---@return boolean
local function has_sails(now) return now.player:count("sail") > 0 or ship_has(now, "sail") end

---@param now game.Situation
---@return boolean
local function is_afloat(now)
  if not now.ship then return false end
  local middle = unmoor.vec(now.ship:center())
  local a, b = now.ship:bounds()
  local keel = unmoor.vec(now.ship:to_world({(a[1] + b[1] + 1) / 2, a[2], (a[3] + b[3] + 1) / 2}))
  return now.world:fluid(unmoor.vec(middle.x, keel.y - 0.3, middle.z)) ~= nil
end

---@param now game.Situation
---@return boolean
local function is_under_way(now)
  if not now.player:seat() or not is_afloat(now) then return false end
  local is_driven = now.player:keys().throttle ~= 0 or now.ship:control().heading ~= nil
  return is_driven and watch.distance(now.ship:velocity(), {0, 0, 0}) > 1
end

---Whether there is water under all her corners. One that is built out from a beach has it under her middle only.
---@param now game.Situation
---@return boolean
local function is_clear_of_ground(now)
  if not now.ship then return false end
  local a, b = now.ship:bounds()
  for _, x in ipairs{a[1] + 0.5, b[1] + 0.5} do
    for _, z in ipairs{a[3] + 0.5, b[3] + 0.5} do
      if not now.world:fluid(unmoor.vec(now.ship:to_world{x, a[2], z}) - {0, 0.3, 0}) then return false end
    end
  end
  return true
end

---@param now game.Situation
---@param id string
---@return number metres From the place of that goal; infinite if it has none.
local function distance_to(now, id)
  local place = now.progress.places[id]
  return place and watch.distance(place, now.here) or math.huge
end

---@param now game.Situation
---@param blocks? integer The fewest that she must have.
---@return boolean
local function owns_ship(now, blocks)
  for id, ship in pairs(ships.register(now.world).afloat) do
    local group = ship.owner == now.player:name() and now.world:group(math.tointeger(id) or 0)
    if group and group:block_count() >= (blocks or 0) then return true end
  end
  return false
end

---@param now game.Situation
---@param origin unmoor.Vector
---@return string
local function port_name(now, origin) return T("Port of {}", ports.at(now.world, origin).name) end

---@param now game.Situation
---@return unmoor.HudElement?
local function tree_marker(now)
  local fallen = trees.fallen(now.world, now.here)
  if fallen then return {type = "marker", position = fallen, text = T("Fallen tree")} end
  local cell, is_trunk = trees.next_point(now.world, watch.session(now.player))
  return cell and {type = "marker", position = cell + MIDDLE, text = is_trunk and T("Tree") or T("To a tree")}
end

---@type game.Goal[]
return {
  {id = "logs", picture = "oak_log", page = "start", title = T("Fell a tree, and gather 10 logs"),
   hint = T("Hold the left button on its trunk.\nIt falls; then cut it up."),
   follow = tree_marker,
   tally = function(now) return logs_of(now), LOGS end, is_done = function(now) return logs_of(now) >= LOGS end},
  {id = "planks", picture = "oak_planks", page = "start", title = T("Make planks"), recipes = {"planks"},
   hint = T("Press {inventory}. Hold Shift, and click the first\nrecipe and then the planks that it makes."),
   is_done = function(now) return carried(now.player, "_planks$") >= 4 end},
  {id = "table", picture = "crafting_table", page = "start", title = T("Make a crafting table"),
   recipes = {"crafting_table", "planks"}, implies = "planks",
   hint = T("Press {inventory}, and click its recipe.\nLeave Shift alone: one is enough."),
   is_done = function(now) return now.player:count("crafting_table") > 0 end},
  {id = "helm", picture = "helm", page = "start", title = T("Make a helm"), recipes = {"helm", "stick", "planks"},
   implies = "table", hint = T("Place the table, and right-click it.\nMake 4 sticks, and then the helm.\n\z
                               Break the table to take it along."),
   is_done = function(now) return now.player:count("helm") > 0 end},
  {id = "raft", picture = "oak_planks", page = "boat", title = T("Build a raft by the sea"), recipes = {"planks"},
   implies = "helm",
   hint = T("Lay planks 3 wide and 7 long, on land or\nout over the water. Put the helm on top,\n\z
             right-click it, and choose Assemble."),
   find = function(now) return destinations.shore(now.world, now.here) end,
   label = function() return T("The sea") end, is_marked_once = true, is_done = owns_ship},
  {id = "launch", picture = "helm", page = "boat", title = T("Launch her"), implies = "raft",
   hint = T("Right-click the helm to take it.\nRight-click again, and choose Launch."), needs_boat = true,
   is_done = function(now) return is_clear_of_ground(now) or is_under_way(now) end},
  {id = "wool", picture = "white_wool", page = "sails", title = T("Get wool for sails"),
   recipes = {"wooden_sword", "stick"}, falls_back_on = "wreck",
   hint = T("Make a wooden sword, and hunt sheep.\nOr row to the wreck without sails."),
   tally = function(now) return now.player:count("white_wool"), WOOL end,
   follow = function(now)
     local sheep = now.world:find_entities(now.here, SHEEP_RANGE, "sheep")[1]
     return sheep and {type = "marker", follow = sheep, text = T("Sheep")} or nil
   end,
   is_done = function(now) return now.player:count("white_wool") >= WOOL or has_sails(now) end},
  {id = "cloth", picture = "sail", page = "sails", title = T("Make sails"), recipes = {"sail", "stick"},
   falls_back_on = "wreck", hint = T("Press {inventory}. 2 wool and 2 sticks\nmake 12 sails."),
   is_done = has_sails},
  {id = "sails", picture = "sail", page = "sails", title = T("Set sail"), implies = "cloth",
   recipes = {"fence", "stick"}, falls_back_on = "wreck", needs_boat = true,
   hint = T("Stack 3 fences as a mast, with 3 sails on\neach side. A spare block makes a step.\n\z
             Take the helm, and hold {forward}."),
   is_done = function(now) return is_under_way(now) and ship_has(now, SAILS) end},
  {id = "hold", picture = "helm", page = "passage", title = T("Let her hold the course"), falls_back_on = "wreck",
   hint = T("Under way, press {hold_helm}.\nShe sails on with no key held.\n\z
             {left} and {right} still steer; {hold_helm} again stops her."), needs_boat = true,
   is_done = function(now) return now.ship and now.ship:control().heading ~= nil end},
  {id = "wreck", picture = "chest", page = "finding", title = T("Sail to the wreck"), recipes = {"compass", "ensign"},
   hint = T("Against the wind, go in zigzags.\n{hold_helm} holds your course, and {map} is the map."),
   find = function(now)
     return destinations.by_sea(now.world, "shallow_wreck", now.here) or
            destinations.by_sea(now.world, "wreck", now.here)
   end,
   label = function() return T("Wreck") end, needs_boat = true, is_passage = true,
   implies = "hold", is_done = function(now) return distance_to(now, "wreck") < AT_WRECK end},
  {id = "strongbox", picture = "chest", page = "diving", title = T("Find her strongbox"),
   hint = T("{sneak} dives, and {jump} swims up.\nYour breath lasts 15 seconds.\n\z
             Or leave it, and sail on to the port."),
   falls_back_on = "port",
   follow = function(now)
     local box = now.progress.places.wreck and salvage.strongbox_near(now.world, now.progress.places.wreck)
     return box and {type = "marker", position = box, picture = "coin", text = T("Strongbox")} or nil
   end,
   is_done = function(now)
     return now.progress.done.wreck and (now.player:count("coin") > 0 or distance_to(now, "wreck") > LEFT_WRECK)
   end},
  {id = "port", picture = "lantern", page = "voyage", title = T("Sail to a port"),
   hint = T("Its people buy what you have found,\nand pay for carrying cargo."),
   find = function(now) return destinations.by_sea(now.world, "port", now.here) end,
   label = port_name, needs_boat = true, is_passage = true, ends_in_port = true,
   is_done = function(now) return distance_to(now, "port") < AT_PORT end},
  {id = "contract", picture = "paper", page = "contracts", title = T("Take on a delivery"), implies = "port",
   hint = T("Right-click the harbour master,\nand take the first offer."),
   find = function(now) return (now.world:locate("port", now.here)) end, label = port_name, arrived = AT_PORT},
  {id = "delivery", picture = "coin", page = "crates", title = T("Deliver the cargo"), implies = "contract",
   hint = T("Have the dockers put the crate aboard.\nSail to the marked port, and hand it\n\z
             over to the harbour master there."),
   needs_boat = true, is_passage = true, ends_in_port = true},
  {id = "sloop", picture = "cannon", page = "shipyard", title = T("Get a sloop with a gun"),
   hint = T("A shipwright asks about 700 coins, less\nwhat you bring. Or raise a wreck and buy\n\z
             her a cannon, or take a pirate's ship."), ends_in_port = true,
   advise = function(now)
     return owns_ship(now, SLOOP_BLOCKS) and
            T("Your ship is big enough. Put a cannon\non her deck: a merchant asks about 60.") or nil
   end,
   follow = function(now)
     local port = now.player:count("cannon") == 0 and not now.ship and quays.near(now.world, now.here, IN_PORT)
     local has_hull = owns_ship(now, SLOOP_BLOCKS)
     local cell = port and port.marks[has_hull and "merchant" or "shipwright"][1]
     return cell and {type = "marker", position = unmoor.vec(cell) + {0.5, 2.3, 0.5},
                      text = has_hull and T("Merchant") or T("Shipwright")} or nil
   end,
   is_done = function(now)
     return now.ship and now.ship:owner() == now.player and now.ship:block_count() >= SLOOP_BLOCKS and
            ship_has(now, "cannon") and ship_has(now, SAILS)
   end},
  {id = "steamer", picture = "engine", page = "engines", title = T("Get a steamer"), recipes = {"engine", "propeller"},
   hint = T("An engine and a propeller take any hull\nstraight into the wind. Merchants sell\n\z
             the two for about 85 coins, and coal."), ends_in_port = true,
   is_done = function(now)
     return is_afloat(now) and now.ship:owner() == now.player and ship_has(now, "engine") and ship_has(now, "propeller")
   end},
  {id = "airship", picture = "balloon", page = "flying", title = T("Fly an airship"),
   recipes = {"balloon", "burner", "air_propeller"}, hint = T("Nothing else reaches the sky islands."),
   is_done = function(now)
     return now.ship and now.ship:lift() >= now.ship:mass() and
            now.here.y > math.max(0, (now.world:surface(math.floor(now.here.x), math.floor(now.here.z)))) + 20
   end},
  {id = "flagship", picture = "pirate_flag", page = "flagship", title = T("Defeat the pirates' flagship"),
   implies = "airship", applies = danger.is_allowed,
   hint = T("Beat three pirates. Craft their scraps\ninto a chart, and right-click that.\n\z
             Bring guns, pumps and a crew.")},
}
