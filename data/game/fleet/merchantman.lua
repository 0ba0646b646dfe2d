-- Makes a merchant's record a real ship, and the ship a record again. What she has lost meanwhile stays lost.
local builds = require "common.builds"
local crates = require "trade.crates"
local crew = require "crews.crew"
local designs = require "fleet.designs"
local ports = require "common.ports"
local ships = require "guide.ships"

local vec, key_of, name_of = unmoor.vec, builds.key_of, builds.name_of
local merchantman = {}

---What is aboard a merchant that a player has met.
---@class fleet.Manifest
---@field name string
---@field cargo string[] The goods of her crates.
---@field crates? integer[] While she is real, the group of each that she still has.
---@field strongbox? unmoor.Vec While she is real, the cell of her chest.
---@field coins? integer In that, when it was last looked at.
---@field raiders? table<string, boolean> The players who have done her violence.
---@field roles game.Role[]
---@field changes? [unmoor.Vector, string][] Where her blocks differ from her design's.
---@field stores? (unmoor.Stack|false)[][] As in her layout. Nil while she has never been put away.

local GOODS = {"tea", "tea", "cloth", "cloth", "spices", "wine", "wine", "grain", "grain", "tools"}
-- With more blocks changed, or more m³ of water aboard, she does not reach port.
local MOST_CHANGES, MOST_WATER = 150, 120

---@param world unmoor.World
---@param ship unmoor.Group
---@param seed integer
---@return fleet.Manifest
local function new_manifest(world, ship, seed)
  local cargo = {}
  for i = 1, 3 + ports.hash(world, {seed, 0, 0}, "crates") % 4 do
    cargo[i] = GOODS[ports.hash(world, {seed, 0, (i + 1) // 2}, "goods") % #GOODS + 1]
  end
  return {name = ships.invent_name(world, ship), cargo = cargo, roles = {"helmsman", "gunner", "hand"}}
end

---@param ship unmoor.Group
---@param cell unmoor.Vector
---@return unmoor.Inventory?
local function store_at(ship, cell)
  local block = ship:get(cell)
  return (block == "chest" or block == "barrel") and ship:inventory(cell) or nil
end

---@param ship unmoor.Group
---@param cell unmoor.Vector
---@return integer
function merchantman.coins_in(ship, cell)
  local store = store_at(ship, cell)
  return store and store:count("coin") or 0
end

---@param world unmoor.World
---@param id integer Of the voyage, which she keeps in `ship.data.merchant`.
---@param voyage fleet.Voyage
---@param p unmoor.Vector
---@param heading number
---@param speed number m/s.
---@return unmoor.Group? ship Nil if there is no room for her.
function merchantman.launch(world, id, voyage, p, heading, speed)
  local manifest = voyage.manifest
  local ship, layout = designs.spawn(world, "merchant", p, heading,
                                     {seed = voyage.seed, speed = speed, stocked = not manifest})
  if not designs.has_room(ship) then return ship:remove() end
  if not manifest then
    manifest = new_manifest(world, ship, voyage.seed)
    ship:fill_loot(layout.stores[1], "merchant_stores", voyage.seed)
  end
  voyage.manifest, voyage.ship, ship.data.merchant = manifest, ship:id(), id
  manifest.crates, manifest.strongbox = {}, layout.stores[1]
  -- Whatever the changes cut loose or knock down was in the world already.
  local gone = {}
  for _, change in ipairs(manifest.changes or {}) do
    if change[2] == "air" then gone[#gone + 1] = change[1] else ship:set(change[1], change[2]) end
  end
  for _, piece in ipairs(#gone > 0 and ship:remove_blocks(gone, "edit") or {}) do piece:remove() end
  for i, stacks in ipairs(manifest.stores or {}) do
    local store = store_at(ship, layout.stores[i])
    if store then store:set_stacks(stacks) end
  end
  for i, goods in ipairs(manifest.cargo) do
    manifest.crates[i] = crates.stow(world, ship, layout.hold[i], goods):id()
  end
  manifest.coins = merchantman.coins_in(ship, manifest.strongbox)
  crew.man(world, ship, layout, "merchant", manifest.roles)
  ships.set_name(world, ship, manifest.name)
  return ship
end

---@param world unmoor.World
---@param ship unmoor.Group
---@return "sunk"|"taken"|nil fate Nil while she can sail on.
function merchantman.fate(world, ship)
  local up = vec(ship:to_world{0, 1, 0}) - ship:to_world{0, 0, 0}
  if ship:center()[2] < -3.5 or up.y < 0.4 then return "sunk" end
  if not crew.hands(world, ship)[1] then return "taken" end
end

---@param ship unmoor.Group
---@param plan fleet.Plan
---@return [unmoor.Vector, string][]
local function changes_of(ship, plan)
  local designed, changes = {}, {}
  for _, entry in ipairs(plan.cells) do designed[key_of(entry[1])] = entry end
  for _, entry in ipairs(ship:blocks()) do
    local key = key_of(entry[1])
    if not designed[key] or name_of(designed[key][2]) ~= name_of(entry[2]) then changes[#changes + 1] = entry end
    designed[key] = nil
  end
  for _, entry in pairs(designed) do changes[#changes + 1] = {entry[1], "air"} end
  return changes
end

---@param world unmoor.World
---@param id integer Of a group.
---@return game.Crate? crate Nil unless it is a crate that is lashed.
function merchantman.lashed_crate(world, id)
  local group = world:group(id)
  local crate = group and crates.is_crate(group) and crates.within(group)[1]
  return crate and crates.lashing(world, crate) and crate or nil
end

---Takes her out of the world, with her crew and the crates that are still lashed.
---@param world unmoor.World
---@param voyage fleet.Voyage
---@param ship unmoor.Group
---@return boolean done False if she is too badly damaged, and then nothing has changed.
function merchantman.put_away(world, voyage, ship)
  local plan, old = designs.plan("merchant", voyage.seed), assert(voyage.manifest)
  if ship:block_count() > #plan.cells + MOST_CHANGES then return false end
  local changes = changes_of(ship, plan)
  if #changes > MOST_CHANGES or ship:flooded() > MOST_WATER then return false end
  local manifest = {name = ships.name_of(world, ship) or old.name, cargo = {}, roles = {}, changes = changes,
                    stores = {}, raiders = old.raiders}
  for i, cell in ipairs(plan.layout.stores) do
    local store = store_at(ship, cell)
    manifest.stores[i] = store and store:stacks() or {}
    -- The record is part of `world.data`, which a chest of blueprints would swell.
    for slot, stack in ipairs(manifest.stores[i]) do
      manifest.stores[i][slot] = stack and not next(stack.data) and {item = stack.item, count = stack.count,
                                                                     wear = stack.wear}
    end
  end
  for _, id in ipairs(old.crates) do
    local crate = merchantman.lashed_crate(world, id)
    if crate and select(2, assert(crates.lashing(world, crate)):groups()) == ship then
      table.insert(manifest.cargo, crate.goods.name)
      crates.remove(world, crate)
    end
  end
  for i, hand in ipairs(crew.hands(world, ship)) do manifest.roles[i] = hand.data.crew.role end
  crew.dismiss(world, ship)
  ship:remove()
  voyage.manifest, voyage.ship = manifest, nil
  return true
end

return merchantman
