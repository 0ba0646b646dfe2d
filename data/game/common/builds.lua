-- Looks into groups of any size.
local builds = {}

-- Cells. No call takes a larger box.
local LARGEST_SEARCH = 64000000

---@param group unmoor.Group
---@param names string|string[]
---@param limit integer
---@return unmoor.Vec[] cells None if the group's bounds are too large to search.
function builds.find(group, names, limit)
  local low, high = group:bounds()
  local size = unmoor.vec(high) - low + {1, 1, 1}
  return size.x * size.y * size.z <= LARGEST_SEARCH and group:find_blocks(low, high, names, limit) or {}
end

---@param group unmoor.Group
---@return unmoor.Vec? helm
function builds.helm_of(group) return builds.find(group, "helm", 1)[1] end

---Closes the player's form, and seats them at the helm of a ship of theirs, or stands them by it if it is taken.
---@param player unmoor.Player
---@param ship unmoor.Group
---@return boolean is_done False if she is gone, is no longer theirs, or has no helm.
function builds.put_at_helm(player, ship)
  local helm = ship:alive() and ship:owner() == player and builds.helm_of(ship)
  if not helm then return false end
  player:close_form()
  player:teleport(ship:to_world(helm + {0.5, 1, 0.5}))
  if not ship:driver() then player:sit(ship, helm) end
  return true
end

---@param block string As in "oak_stairs[facing=east]".
---@return string name
function builds.name_of(block) return block:match("^[^[]+") end

---@param cell unmoor.Vector Within 4,096 of the origin.
---@return number key
function builds.key_of(cell) return (cell[2] * 8192 + cell[3]) * 8192 + cell[1] end

---Degrees clockwise from the north of a grid, by a block's `facing`.
builds.BEARINGS = {north = 0, east = 90, south = 180, west = 270}

---Whether it is the player's own, or that of someone who shares with them. Claims do not hold an operator back, so
---for one only the deck under them counts as shared.
---@param player unmoor.Player
---@param group unmoor.Group
---@return boolean
function builds.is_at_disposal(player, group)
  local owner, is_claimed = group:owner()
  if owner == player or not is_claimed then return owner == player end
  if player:is_operator() then return player:standing_on() == group end
  return (player:may("use", group, group:to_local(group:center())))
end

return builds
