-- Merchant ships that have sunk or lost their crew. Each stays for whoever wants her, and is then cleared away.
local bearings = require "common.bearings"
local crates = require "trade.crates"

local lost_merchants = {}

-- She goes once no player has been within so many metres for so many ticks.
local SEEN_WITHIN, UNSEEN_TICKS = 260, 24000
local REVIEW_TICKS = 100
-- Metres from her middle that hold her cargo.
local HOLD = 16

---@param world unmoor.World
---@param id integer Of her group.
---@param seen_at integer The tick.
local function review_later(world, id, seen_at)
  world:start_timer("lost_merchant", REVIEW_TICKS, {key = tostring(id), data = {id = id, seen_at = seen_at}})
end

---@param world unmoor.World
---@param ship unmoor.Group
function lost_merchants.add(world, ship) review_later(world, ship:id(), world:tick()) end

---@param world unmoor.World
---@param ship unmoor.Group
---@return boolean
local function is_seen(world, ship)
  for _, player in ipairs(world:players()) do
    if bearings.distance(player:position(), ship:center()) <= SEEN_WITHIN then return true end
  end
  return false
end

---Removes her, and the crates that are still lashed to her and are nobody's.
---@param world unmoor.World
---@param ship unmoor.Group
local function clear_away(world, ship)
  for _, group in ipairs(world:find_groups(ship:center(), HOLD)) do
    local crate = crates.is_crate(group) and not group:owner() and crates.within(group)[1]
    local lashing = crate and crates.lashing(world, crate)
    if lashing and select(2, lashing:groups()) == ship then group:remove() end
  end
  ship:remove()
end

unmoor.register_timer("lost_merchant", function(world, event)
  local ship, seen_at = world:group(event.data.id), event.data.seen_at
  if not ship then return end
  local is_watched = is_seen(world, ship)
  if not is_watched and world:tick() - seen_at < UNSEEN_TICKS then
    review_later(world, ship:id(), seen_at)
    return
  end
  if select(2, ship:owner()) then return end
  local driver = ship:driver() --[[@as unmoor.Player?]]
  if not is_watched then
    clear_away(world, ship)
  elseif driver and driver.online then
    ship:set_owner(driver)
  else
    review_later(world, ship:id(), world:tick())
  end
end)

return lost_merchants
