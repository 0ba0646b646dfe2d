-- Crates: single blocks that are groups of their own. A crate's label is in its block's data, so it lasts through
-- mooring and assembling. A crate block with no label, such as a pasted copy, is empty and worth nothing.
local builds = require "common.builds"
local goods = require "trade.goods"
local news = require "common.news"
local V = unmoor.vec
local crates = {}

---@class game.Label
---@field contract? integer Without one, any port buys the crate.
---@field carrier? string The player whose contract that is.
---@field number? integer Its place among the crates of that contract.
---@field dockers? boolean Dockers have handled it, and take their cut.
---@field lashing? integer The id of the weld that holds it.

---A crate where it is now: alone in its group, or built into a ship or the world.
---@class game.Crate
---@field volume unmoor.Volume
---@field cell unmoor.Vec
---@field goods game.Goods
---@field label? game.Label

local MIDDLE = V(0.5, 0.48, 0.5)
local MOST_FOUND = 400

---Claims a crate for a player. It does not count toward the rule `max_groups_per_player`.
---@param group unmoor.Group
---@param player unmoor.Player?
function crates.claim(group, player) group:set_owner(player, {counts = false}) end

---@class game.CrateOptions
---@field rotation? number[] A quaternion, about `p`.
---@field label? game.Label
---@field owner? unmoor.Player

---@param world unmoor.World
---@param p unmoor.Vector The cell that it stands in, which is its lowest corner.
---@param name string "tea", "spices", "cloth", "wine", "grain", "tools", "copper", "machinery" or "treasure".
---@param options? game.CrateOptions
---@return unmoor.Group
function crates.spawn(world, p, name, options)
  options = options or {}
  local held = goods.named[name] or error("there are no goods named " .. tostring(name), 2)
  local group = world:spawn_group({{{0, 0, 0}, held.block}}, {kind = "cargo", at = p, rotation = options.rotation})
  group:block_data{0, 0, 0}.label = options.label or {}
  if options.owner then crates.claim(group, options.owner) end
  return group
end

---It loads nothing.
---@param group unmoor.Group
---@return boolean
function crates.is_crate(group)
  return group:alive() and group:kind() == "cargo" and group:block_count() == 1
end

---@param volume unmoor.Volume
---@param cell unmoor.Vector
---@return game.Crate?
function crates.at(volume, cell)
  local held = goods.of_block[volume:get(cell)]
  return held and {volume = volume, cell = V(cell), goods = held, label = volume:block_data(cell).label}
end

---@param world unmoor.World
---@param crate game.Crate
---@return unmoor.Group? group Nil if the crate is built into the world.
local function group_of(world, crate)
  if crate.volume ~= world then return crate.volume --[[@as unmoor.Group]] end
end

---Taking one crate out of a build can split it, and so move the others to a new group.
---@param world unmoor.World
---@param crate game.Crate
---@return boolean is_there It is still where it was found.
function crates.is_there(world, crate)
  local group = group_of(world, crate)
  return (not group or group:alive()) and crate.volume:get(crate.cell) == crate.goods.block
end

---@param group unmoor.Group
---@return game.Crate[] crates Those that are blocks of that group.
function crates.within(group)
  local found = {}
  for i, cell in ipairs(builds.find(group, goods.blocks, 64)) do found[i] = crates.at(group, cell) end
  return found
end

---The crates within a radius, also those that are built into a ship, or into the world from 8 m lower to 8 m higher.
---Of very many it gives the nearest.
---@param world unmoor.World
---@param p unmoor.Vector
---@param radius integer
---@return game.Crate[]
function crates.near(world, p, radius)
  local found, middle, reach = {}, V(p):floor(), {radius, 8, radius}
  for _, group in ipairs(world:find_groups(p, radius)) do
    for _, crate in ipairs(crates.within(group)) do found[#found + 1] = crate end
    if #found >= MOST_FOUND then break end
  end
  for _, cell in ipairs(world:find_blocks(middle - reach, middle + reach, goods.blocks, 64)) do
    found[#found + 1] = crates.at(world, cell)
  end
  return found
end

---@param world unmoor.World
---@param crate game.Crate
---@return unmoor.Vec middle In the world.
function crates.position(world, crate)
  local group = group_of(world, crate)
  return group and V(group:to_world(crate.cell + MIDDLE)) or crate.cell + MIDDLE
end

---@param world unmoor.World
---@param crate game.Crate
---@return unmoor.Joint?
function crates.lashing(world, crate)
  return crate.label and crate.label.lashing and world:joint(crate.label.lashing)
end

---Draws or removes the ropes, and keeps the label.
---@param crate game.Crate
---@param joint? unmoor.Joint
local function set_lashing(crate, joint)
  if crate.label then crate.label.lashing = joint and joint:id() end
  local _, properties = crate.volume:get(crate.cell)
  if properties.lashed == tostring(joint ~= nil) then return end
  crate.volume:set(crate.cell, ("%s[lashed=%s]"):format(crate.goods.block, joint ~= nil))
  crate.volume:block_data(crate.cell).label = crate.label
end

---@param world unmoor.World
---@param crate game.Crate
function crates.unlash(world, crate)
  local joint = crates.lashing(world, crate)
  if joint then joint:remove() end
  set_lashing(crate, nil)
end

---Takes a crate out of wherever it is, and makes it anew as a group to which nothing is tied. `crate` then names that.
---@param world unmoor.World
---@param crate game.Crate
---@param corner? unmoor.Vector Default: where it is.
---@param rotation? number[] With a corner.
---@return unmoor.Group
function crates.remake(world, crate, corner, rotation)
  assert(crates.is_there(world, crate), "the crate has gone")
  crates.unlash(world, crate)
  local host, label = group_of(world, crate), crate.label
  local velocity, owner, is_claimed = host and host:velocity(), nil, false
  if host then owner, is_claimed = host:owner() end
  if not corner then corner, rotation = host and host:to_world(crate.cell) or crate.cell, host and host:rotation() end
  crates.remove(world, crate)
  local group = crates.spawn(world, corner, crate.goods.name,
                             {rotation = rotation, owner = is_claimed and owner or nil})
  if velocity then group:set_velocity(velocity) end
  crate.volume, crate.cell = group, V(0, 0, 0)
  group:block_data(crate.cell).label = label
  news.tell(world, "crate_freed", {group = group, label = label})
  return group
end

---Unlashes a crate, and takes it out of whatever it is built into. `crate` then names its new place.
---@param world unmoor.World
---@param crate game.Crate
---@return unmoor.Group
function crates.free(world, crate)
  local host = group_of(world, crate)
  if not host or not crates.is_crate(host) then return crates.remake(world, crate) end
  crates.unlash(world, crate)
  return host
end

---@param world unmoor.World
---@param crate game.Crate
function crates.remove(world, crate)
  if not crates.is_there(world, crate) then return end
  local host = group_of(world, crate)
  if host and host:block_count() == 1 then host:remove() else crate.volume:set(crate.cell, "air") end
end

---What a crate lies on or is built into. It looks through the crates under it.
---@param world unmoor.World
---@param crate game.Crate
---@return unmoor.Volume? volume Nil if it floats, falls or hangs.
---@return unmoor.Vec? cell
function crates.support(world, crate)
  local group = group_of(world, crate)
  if not group or group:block_count() > 1 then return crate.volume, crate.cell end
  local middle, ignore = crates.position(world, crate), {group}
  for depth = 1, 6 do
    local hit
    for _, offset in ipairs{{0, 0, 0}, {0.4, 0, 0.4}, {-0.4, 0, -0.4}, {0.4, 0, -0.4}, {-0.4, 0, 0.4}} do
      hit = hit or world:raycast(middle + offset, middle + offset - {0, depth - 0.2, 0},
                                 {blocks = "solid", actors = false, ignore = ignore})
    end
    if not hit then return end
    local under = hit.volume --[[@as unmoor.Group]]
    if hit.volume == world or not crates.is_crate(under) then return hit.volume, hit.cell end
    ignore[#ignore + 1] = under
  end
end

---@param world unmoor.World
---@param crate game.Crate
---@return boolean is_slung It is too heavy to float, and hangs at the surface of the sea or over it.
function crates.is_slung(world, crate)
  return crate.goods.kg > goods.DOCKERS_KG and crates.position(world, crate).y > -1.5 and
         not crates.lashing(world, crate) and not crates.support(world, crate)
end

---Whether claims let a player move a crate. One that nobody has claimed is kept by the ship that it lies on.
---@param world unmoor.World
---@param player unmoor.Player
---@param crate game.Crate
---@return boolean allowed
---@return string? why_not
function crates.may_handle(world, player, crate)
  local allowed, why_not = player:may("use", crate.volume, crate.cell)
  local group = group_of(world, crate)
  if not allowed or not group or select(2, group:owner()) then return allowed, why_not end
  local support, cell = crates.support(world, crate)
  if not support or not cell then return true end
  return player:may("use", support, cell)
end

---Welds a crate to a ship, as it lies.
---@param world unmoor.World
---@param crate game.Crate
---@param ship unmoor.Group
function crates.lash(world, crate, ship)
  local group = crates.free(world, crate)
  set_lashing(crate, world:link(group, ship, {kind = "weld"}))
end

---Makes a crate that is lashed in a cell of a ship.
---@param world unmoor.World
---@param ship unmoor.Group
---@param cell unmoor.Vector A free one, over a floor.
---@param name string Of the goods.
---@return unmoor.Group
function crates.stow(world, ship, cell, name)
  local group = crates.spawn(world, ship:to_world(cell), name, {rotation = ship:rotation()})
  group:set_velocity((ship:velocity()))
  crates.lash(world, assert(crates.at(group, {0, 0, 0})), ship)
  return group
end

return crates
