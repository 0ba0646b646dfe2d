-- The names of ships. A name is kept in the data of the ship's helm, so it goes wherever that does. The register in
-- `world.data.ships` says where each named ship is, without loading it.
local news = require "common.news"
local ports = require "common.ports"

local ships = {}

---@class game.Ship
---@field name string
---@field helm? unmoor.Vec In its group's grid, or in the world while it is moored.
---@field position unmoor.Vec Where its helm was last seen, in the world.
---@field owner? string
---@field berth? [unmoor.Vec, unmoor.Vec] The box of the world that it is about to be moored in.
---@field helm_missed? integer The tick at which a moored ship was found to have no helm.

---@class game.ShipRegister
---@field afloat table<string, game.Ship> By the id of the group.
---@field moored game.Ship[]

ships.LONGEST_NAME = 24
-- Cells. No call takes a larger box.
local LARGEST_SEARCH = 64000000
-- Blocks around a ship's last known place, in which its helm is looked for after a script has moored it.
local MOORING_REACH = 12
-- Ticks for which a moored ship keeps its name with no helm, so that the helm can be moved.
local HELM_GRACE = 6000

local FIRST = {"Bold", "Bonny", "Brave", "Bright", "Dancing", "Dawn", "Fair", "Flying", "Golden", "Grey", "Hardy",
               "Jolly", "Little", "Lucky", "Merry", "Morning", "Nimble", "North", "Plucky", "Red", "Restless", "Roving",
               "Salty", "Silver", "Steady", "Swift", "Wandering", "Wild"}
local SECOND = {"Albatross", "Cormorant", "Curlew", "Dolphin", "Fox", "Gannet", "Hare", "Heron", "Herring", "Kestrel",
                "Lantern", "Lark", "Limpet", "Marten", "Minnow", "Otter", "Petrel", "Plover", "Puffin", "Rose", "Seal",
                "Sparrow", "Star", "Swallow", "Tern", "Thistle", "Venture", "Walrus", "Wren"}

---To be read only, unless it is already in `world.data`.
---@param world unmoor.World
---@return game.ShipRegister
function ships.register(world)
  return world.data.ships or {afloat = {}, moored = {}}
end

---@param world unmoor.World
---@param id integer
---@param ship game.Ship?
local function enter(world, id, ship)
  local register = ships.register(world)
  register.afloat[tostring(id)] = ship
  world.data.ships = (next(register.afloat) or register.moored[1]) and register or nil
end

---@param world unmoor.World
---@param group unmoor.Group
---@return game.Ship?
local function entry_of(world, group)
  local register = world.data.ships
  return register and register.afloat[tostring(group:id())]
end

---@param a unmoor.Vector
---@param b unmoor.Vector
---@return boolean
function ships.can_search(a, b)
  local size = unmoor.vec(b) - a + {1, 1, 1}
  return size.x * size.y * size.z <= LARGEST_SEARCH
end

---The helm that carries a name, or else any.
---@param volume unmoor.Volume
---@param a unmoor.Vector
---@param b unmoor.Vector
---@param name? string Only this name counts.
---@return unmoor.Vec? cell
---@return string? name
local function find_helm(volume, a, b, name)
  if not ships.can_search(a, b) then return end
  local helms = volume:find_blocks(a, b, "helm", 16)
  for _, cell in ipairs(helms) do
    local carried = volume:block_data(cell).ship_name
    if carried and carried == (name or carried) then return cell, carried end
  end
  return helms[1]
end

---Writes the name on the ship's helm, which may be a new one, and notes where that is.
---@param group unmoor.Group
---@param ship game.Ship
local function stamp(group, ship)
  if not (ship.helm and group:get(ship.helm) == "helm") then ship.helm = find_helm(group, group:bounds()) end
  if ship.helm then group:block_data(ship.helm).ship_name = ship.name end
  ship.position = unmoor.vec(ship.helm and group:to_world(ship.helm + {0.5, 0.5, 0.5}) or group:center())
  local owner = group:owner()
  ship.owner = owner and owner:name()
end

---It loads nothing.
---@param world unmoor.World
---@param group unmoor.Group
---@return string? name
function ships.name_of(world, group)
  local ship = entry_of(world, group)
  return ship and ship.name
end

---@param world unmoor.World
---@param group unmoor.Group
---@param name string
function ships.set_name(world, group, name)
  local ship = entry_of(world, group) or {}
  ship.name = name
  stamp(group, ship)
  enter(world, group:id(), ship)
end

---A name that follows from the seed and the group, and that no other ship has while there are any left.
---@param world unmoor.World
---@param group unmoor.Group
---@return string
function ships.invent_name(world, group)
  local taken, register = {}, ships.register(world)
  for _, ship in pairs(register.afloat) do taken[ship.name] = true end
  for _, ship in ipairs(register.moored) do taken[ship.name] = true end
  local start, name = ports.hash(world, {group:id(), 0, 0}, "ship") % (#FIRST * #SECOND), ""
  for number = start, start + #FIRST * #SECOND - 1 do
    name = FIRST[number % #FIRST + 1] .. " " .. SECOND[number % #SECOND + 1]
    if not taken[name] then break end
  end
  return name
end

---The named ship that is moored with its helm nearest to a place.
---@param world unmoor.World
---@param p unmoor.Vector
---@param reach number
---@return game.Ship? ship
---@return integer? index
function ships.moored_near(world, p, reach)
  local nearest, place
  for index, ship in ipairs(ships.register(world).moored) do
    local distance = ship.position:distance(p)
    if distance <= reach then nearest, place, reach = ship, index, distance end
  end
  return nearest, place
end

---Names the ship that is built round a helm of the world.
---@param world unmoor.World
---@param helm unmoor.Vec
---@param name string
function ships.name_moored(world, helm, name)
  world:block_data(helm).ship_name = name
  local ship = ships.moored_near(world, helm + {0.5, 0.5, 0.5}, 0.5)
  if ship then ship.name = name end
end

---Follows a moored ship's helm when that has been moved, and forgets a ship that has been broken up. It reads the
---terrain there.
---@param world unmoor.World
---@param ship game.Ship
function ships.check_moored(world, ship)
  local helm = world:get(ship.helm) == "helm" and ship.helm or world:nearest_block(ship.position, MOORING_REACH, "helm")
  if helm and (world:block_data(helm).ship_name or ship.name) == ship.name then
    world:block_data(helm).ship_name = ship.name
    ship.helm, ship.position, ship.helm_missed = helm, helm + {0.5, 0.5, 0.5}, nil
    return
  end
  ship.helm_missed = ship.helm_missed or world:tick()
  if world:tick() - ship.helm_missed < HELM_GRACE then return end
  table.remove(world.data.ships.moored, (select(2, ships.moored_near(world, ship.position, 0))))
end

---Enters a group that has a helm in the register: under the name that the helm carries, or if it is a player's under a
---new one. For a ship that is entered already, it notes the place and the owner.
---@param world unmoor.World
---@param group unmoor.Group
function ships.adopt(world, group)
  local known = entry_of(world, group)
  if known then
    stamp(group, known)
    return
  end
  local helm, name = find_helm(group, group:bounds())
  if not helm then return end
  local moored, index = ships.moored_near(world, group:to_world(helm + {0.5, 0.5, 0.5}), MOORING_REACH)
  if moored and moored.name == (name or moored.name) and world:get(moored.helm) ~= "helm" then
    name = table.remove(world.data.ships.moored, index).name
  end
  local owner = group:owner()
  if not (name or owner) then return end
  local ship = {name = name or ships.invent_name(world, group), helm = helm}
  stamp(group, ship)
  enter(world, group:id(), ship)
  if not name then news.tell(world, "ship_named", {group = group, player = owner, name = ship.name}) end
end

---Notes where the ships are and whose, and loads none.
---@param world unmoor.World
local function follow_ships(world)
  for id, ship in pairs(ships.register(world).afloat) do
    local group = world:group(math.tointeger(id) or 0)
    if group then
      local owner = group:owner()
      ship.owner = owner and owner:name()
      if ship.helm then ship.position = unmoor.vec(group:to_world(ship.helm + {0.5, 0.5, 0.5})) end
    end
  end
end

unmoor.on("world_opened", function(world) world:every(40, follow_ships) end)

unmoor.on("group_added", function(world, event)
  local group = event.group
  -- One that sleeps was saved, and must not be loaded.
  if not group:alive() or group:asleep() or group:kind() ~= "build" or entry_of(world, group) then return end
  if not (group:owner() or world.data.ships and ships.moored_near(world, group:center(), 128)) then return end
  -- A piece of a ship must first have had the chance to take its name.
  world:after(0, function()
    if group:alive() then ships.adopt(world, group) end
  end)
end)

unmoor.on("group_split", function(world, event)
  local ship = entry_of(world, event.group)
  local piece = event.piece
  if not (ship and ship.helm and piece and piece:alive()) then return end
  if event.group:alive() and event.group:get(ship.helm) == "helm" then return end
  local a, b = piece:bounds()
  local helm, name = find_helm(piece, a, b, ship.name)
  if not name then return end
  ship.helm = helm
  stamp(piece, ship)
  enter(world, piece:id(), ship)
  enter(world, event.group:id(), nil)
end)

unmoor.on("before_moor", function(world, event)
  local ship = entry_of(world, event.group)
  if not ship then return end
  stamp(event.group, ship)
  ship.berth = {unmoor.vec(event.a) + event.offset, unmoor.vec(event.b) + event.offset}
end)

unmoor.on("group_removed", function(world, event)
  local ship = entry_of(world, event.group)
  if not ship then return end
  if ship.helm and ship.owner then
    local near, reach = ship.position:floor(), {MOORING_REACH, MOORING_REACH, MOORING_REACH}
    local helm, name
    if ship.berth then helm, name = find_helm(world, ship.berth[1], ship.berth[2], ship.name) end
    if not name then helm, name = find_helm(world, near - reach, near + reach, ship.name) end
    if helm and name then
      table.insert(world.data.ships.moored,
                   {name = name, helm = helm, position = helm + {0.5, 0.5, 0.5}, owner = ship.owner})
    end
  end
  enter(world, event.group:id(), nil)
end)

return ships
