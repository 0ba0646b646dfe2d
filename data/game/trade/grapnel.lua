-- A winch takes hold only of what is straight below it, which no helmsman can manage over a crate on the seabed. So a
-- grapnel drags a crate that is nearly below a winch the rest of the way.
local bearings = require "common.bearings"
local builds = require "common.builds"
local crates = require "trade.crates"
local T, V = unmoor.translate, unmoor.vec
local grapnel = {}

-- Metres from being below the winch: at which the player is told of a crate, it is dragged, and it is near enough.
local SHOWN_WITHIN, DRAGGED_WITHIN, PLUMB = 24, 3, 0.25
-- Metres that a winch reaches down, and m/s at which a ship counts as stopped.
local DEEPEST, STOPPED = 64, 0.4
local MIDDLE = V(0.5, 0.5, 0.5)

---@param world unmoor.World
---@param player unmoor.Player
---@return game.Crate[] crates Those on the seabed around the player that they may take.
local function sunken_near(world, player)
  local found, at = {}, V(player:position()) * {1, 0, 1}
  for _, group in ipairs(world:find_groups(at - {SHOWN_WITHIN, DEEPEST, SHOWN_WITHIN},
                                           at + {SHOWN_WITHIN, -2, SHOWN_WITHIN})) do
    local crate = #found < 8 and crates.is_crate(group) and crates.within(group)[1]
    if crate and crates.support(world, crate) == world and crates.may_handle(world, player, crate) then
      found[#found + 1] = crate
    end
  end
  return found
end

---@param world unmoor.World
---@param player unmoor.Player
---@param ship unmoor.Group
---@param crate game.Crate
---@param hook unmoor.Vec
---@return boolean is_below
local function drag_under(world, player, ship, crate, hook)
  if bearings.distance(crates.position(world, crate), hook) <= PLUMB then return true end
  local floor, ignore = -math.huge, {ship, crate.volume --[[@as unmoor.Group]]}
  for _, corner in ipairs{{-0.5, 0, -0.5}, {0.5, 0, -0.5}, {-0.5, 0, 0.5}, {0.5, 0, 0.5}} do
    local hit = world:raycast(hook + corner, hook + corner - {0, DEEPEST, 0},
                              {blocks = "solid", actors = false, ignore = ignore})
    if not hit or hit.volume ~= world or not player:may("use", world, hit.cell) then return false end
    floor = math.max(floor, hit.position.y)
  end
  if math.abs(floor - crates.position(world, crate).y) > DRAGGED_WITHIN then return false end
  crates.remake(world, crate, V(hook.x - 0.5, floor + 0.02, hook.z - 0.5))
  return true
end

---@param world unmoor.World
---@param player unmoor.Player
---@return string? advice Nil unless they are aboard a ship with a free winch, near a sunken crate.
local function advise(world, player)
  local ship = player:standing_on() or player:seat()
  local sunken = ship and sunken_near(world, player) or {}
  local nearest, hook, least = nil, V(0, 0, 0), math.huge
  for _, cell in ipairs(ship and sunken[1] and builds.find(ship, "winch", 8) or {}) do
    ---@cast ship unmoor.Group
    for _, crate in ipairs(ship:signal(cell, "travel") == 0 and player:may("use", ship, cell) and sunken or {}) do
      local p = V(ship:to_world(cell + MIDDLE))
      local gap = bearings.distance(p, crates.position(world, crate))
      if gap < least then nearest, hook, least = crate, p, gap end
    end
  end
  if not ship or not nearest then return nil end
  local is_stopped = (V((ship:velocity())) * {1, 0, 1}):length() < STOPPED
  if least <= DRAGGED_WITHIN and is_stopped and drag_under(world, player, ship, nearest, hook) then
    return T("The grapnel has the crate. Right-click the winch.")
  end
  return T("Stop with your winch over the crate: {} m to go", math.ceil(least))
end

---Called once a second for each player.
---@param world unmoor.World
---@param player unmoor.Player
function grapnel.attend(world, player)
  local advice = advise(world, player)
  player:set_hud("trade:grapnel", advice and {type = "text", anchor = "top", order = 10, text = advice})
end

return grapnel
