-- Shows players their own ships on the map and the compass, and the names of others' that are near.
local news = require "common.news"
local ships = require "guide.ships"
local watch = require "guide.watch"

local T = unmoor.translate

local ship_markers = {}

-- Metres.
local HAILING_DISTANCE = 48
local MOST_OWN, MOST_NAMED = 32, 6

---The name of another's ship, in the view over its helm.
---@param world unmoor.World
---@param group unmoor.Group
---@return unmoor.HudElement? marker Nil if it has no name.
function ship_markers.name_plate(world, group)
  local ship = ships.register(world).afloat[tostring(group:id())]
  if not ship then return end
  return {type = "marker", follow = group, position = ship.helm and ship.helm + {0.5, 4, 0.5}, colour = "#e8e4d4",
          text = ship.owner and T("{} ({})", ship.name, ship.owner) or T("{}", ship.name)}
end

---@param world unmoor.World
---@param player unmoor.Player
---@param aboard unmoor.Group?
---@return table<string, unmoor.HudElement>
local function own_ships(world, player, aboard)
  local markers, count, name, register = {}, 0, player:name(), ships.register(world)
  for id, ship in pairs(register.afloat) do
    local group = ship.owner == name and count < MOST_OWN and world:group(math.tointeger(id) or 0)
    if group then
      count = count + 1
      markers["ship:" .. id] = {type = "marker", follow = group, picture = "helm", text = T("{}", ship.name),
                                shown = group == aboard and "map" or "compass"}
    end
  end
  for index = #register.moored, 1, -1 do
    local ship = register.moored[index]
    if ship.owner == name and count < MOST_OWN then
      count = count + 1
      markers["ship:moored " .. index] = {type = "marker", position = ship.position, picture = "helm",
                                          text = T("{} (moored)", ship.name), shown = "compass"}
      if ship.position:distance(player:position()) < HAILING_DISTANCE then ships.check_moored(world, ship) end
    end
  end
  return markers
end

---@param world unmoor.World
---@param player unmoor.Player
---@param aboard unmoor.Group?
---@return table<string, unmoor.HudElement>
local function ships_near(world, player, aboard)
  local markers, count = {}, 0
  for _, group in ipairs(world:find_groups(player:position(), HAILING_DISTANCE)) do
    local plate = group ~= aboard and ship_markers.name_plate(world, group)
    if plate and group:owner() ~= player then
      markers["ship:near " .. group:id()], count = plate, count + 1
      if count == MOST_NAMED then break end
    end
  end
  return markers
end

watch.each_second(function(world, player, session)
  -- This names a ship that was built before there were names, and finds a helm that has been replaced.
  local steered, seat = player:seat()
  if steered and seat and steered:get(seat) == "helm" then ships.adopt(world, steered) end
  local any = world.data.ships ~= nil
  local aboard = any and watch.aboard(player) or nil
  watch.show(session, "own ships", any and own_ships(world, player, aboard) or {})
  watch.show(session, "ships near", any and ships_near(world, player, aboard) or {})
end)

news.on("ship_named", function(world, event)
  if not world:rule("guidance") then return end
  event.player:tell(T("Her name is {}. Put an ensign aboard to give her another.", event.name))
end)

return ship_markers
