-- Crates: single blocks that are groups of their own. A crate's label is in its block's data, so it lasts through
-- mooring and assembling. A crate block with no label, such as a pasted copy, is empty and worth nothing.
local news = require "common.news"
local goods = require "trade.goods"
local V = unmoor.vec
local crates = {}

---@class game.Label
---@field contract? integer Without one, any port buys the crate.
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
  if options.owner then group:set_owner(options.owner) end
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

---@param group unmoor.Group
---@return game.Crate[] crates Those that are blocks of that group.
function crates.within(group)
  local found, a, b = {}, group:bounds()
  local size = V(b) - a + {1, 1, 1}
  if size.x * size.y * size.z > 200000 then return found end
  for i, cell in ipairs(group:find_blocks(a, b, goods.blocks, 64)) do found[i] = crates.at(group, cell) end
  return found
end

---The crates within a radius, also those that are built into a ship, or into the world from 8 m lower to 8 m higher.
---@param world unmoor.World
---@param p unmoor.Vector
---@param radius integer
---@return game.Crate[]
function crates.near(world, p, radius)
  local found, middle, reach = {}, V(p):floor(), {radius, 8, radius}
  for _, group in ipairs(world:find_groups(p, radius)) do
    for _, crate in ipairs(crates.within(group)) do found[#found + 1] = crate end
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

---Unlashes a crate, and takes it out of whatever it is built into. `crate` then names its new place.
---@param world unmoor.World
---@param crate game.Crate
---@return unmoor.Group
function crates.free(world, crate)
  crates.unlash(world, crate)
  local host = group_of(world, crate)
  if host and crates.is_crate(host) then return host end
  local options = {rotation = host and host:rotation(), label = crate.label, owner = host and host:owner()}
  local corner, velocity = host and host:to_world(crate.cell) or crate.cell, host and host:velocity()
  crate.volume:set(crate.cell, "air")
  local group = crates.spawn(world, corner, crate.goods.name, options)
  if velocity then group:set_velocity(velocity) end
  crate.volume, crate.cell = group, V(0, 0, 0)
  group:block_data(crate.cell).label = crate.label
  news.tell(world, "crate_freed", {group = group, label = crate.label})
  return group
end

---@param world unmoor.World
---@param crate game.Crate
function crates.remove(world, crate)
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
