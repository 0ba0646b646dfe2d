-- What happens to crates: a right click, the cargo hook, being destroyed, and shifting in a storm.
local builds = require "common.builds"
local cargo = require "trade.jobs.cargo"
local crates = require "trade.crates"
local delivery = require "trade.delivery"
local goods = require "trade.goods"
local hoisting = require "trade.hoisting"
local quays = require "trade.quays"
local T, V = unmoor.translate, unmoor.vec
local handling = {}

-- Metres from a player within which cargo is claimed for their ship, and a storm shifts it.
local REACH = 48
-- The sine of the heel from which a crate breaks away on a wet deck, the m/s that it gets for each unit of that sine,
-- and the most m/s that it gets.
local SLIPS_FROM, LURCH, FASTEST_LURCH = 0.015, 32, 3

---@param world unmoor.World
---@param crate game.Crate
---@return unmoor.Group? ship The one that a loose or lashed crate lies on.
local function ship_under(world, crate)
  local support = crates.support(world, crate)
  if support ~= world and support ~= crate.volume then return support --[[@as unmoor.Group?]] end
end

---@param world unmoor.World
---@param player unmoor.Player
---@param crate game.Crate
---@return string? why_not
local function heave(world, player, crate)
  if crate.goods.kg > goods.HOOK_KG then
    return T("At {}, this is too heavy for a cargo hook. It takes a winch.", goods.weight_text(crate.goods.kg))
  end
  local spot = hoisting.spot_beside(world, player)
  if not spot then return T("Stand where there is a free, level place beside you") end
  hoisting.swing(world, crate, spot)
  local group = crate.volume --[[@as unmoor.Group]]
  if not group:owner() then crates.claim(group, player) end
end

---@param world unmoor.World
---@param player unmoor.Player
---@param crate game.Crate
---@return string? why_not
local function lash(world, player, crate)
  local ship = ship_under(world, crate)
  if not ship then return T("It has to lie on a ship") end
  local allowed, why_not = player:may("use", ship, select(2, crates.support(world, crate)))
  if not allowed then return why_not end
  crates.lash(world, crate, ship)
  local group = crate.volume --[[@as unmoor.Group]]
  if not group:owner() then crates.claim(group, player) end
  world:play_sound("creak", {at = group:center()})
end

---@param world unmoor.World
---@param event unmoor.BlockEvent|unmoor.FormEvent
---@return game.Crate? crate Nil if it has gone, is in the air or is kept from the player, who is then told so.
local function crate_to_handle(world, event)
  local group = event.volume ~= world and event.volume --[[@as unmoor.Group]]
  if not event.player or group and (not group:alive() or hoisting.is_in_the_air(group)) then return end
  local crate = crates.at(event.volume, event.cell)
  if not crate then return end
  if crates.may_handle(world, event.player, crate) then return crate end
  event.player:tell(T("That crate is someone else's"))
end

---A button that closes the form, and acts on the crate as it is by then.
---@param id string
---@param text string
---@param act fun(world: unmoor.World, player: unmoor.Player, crate: game.Crate): string?
---@return unmoor.Widget
local function button(id, text, act)
  ---@param world unmoor.World
  ---@param event unmoor.FormEvent
  local function on_press(world, event)
    local crate = crate_to_handle(world, event)
    event.player:close_form()
    local why_not = crate and act(world, event.player, crate)
    if why_not then event.player:tell(why_not) end
  end
  return {type = "button", id = id, text = text, on_press = on_press}
end

---@param world unmoor.World
---@param player unmoor.Player
---@param crate game.Crate
---@return string? why_not
local function call_dockers(world, player, crate)
  local quay = quays.working_at(world, crates.position(world, crate))
  if not quay or not delivery.may_order(world, player, crate) then return end
  if not ship_under(world, crate) then
    return crate.goods.kg <= goods.DOCKERS_KG and delivery.load(world, quay, player, crate) or nil
  end
  return delivery.can_land(world, crate) and delivery.land(world, quay, crate) or nil
end

---@param world unmoor.World
---@param player unmoor.Player
---@param crate game.Crate
local function show(world, player, crate)
  local contract, ship, kg = cargo.contract_of(world, crate.label), ship_under(world, crate), crate.goods.kg
  local is_lashed = crates.lashing(world, crate) ~= nil
  local is_built_in = crate.volume == world or not crates.is_crate(crate.volume --[[@as unmoor.Group]])
  local has_dockers = (kg <= goods.DOCKERS_KG or ship ~= nil and delivery.can_land(world, crate))
                      and quays.working_at(world, crates.position(world, crate)) ~= nil
                      and delivery.may_order(world, player, crate)
  local worth = contract
                and T("For {}, where {} gets {} coins for it.", contract.to.name, contract.player, contract.coins)
                or crate.label and T("Any harbour master pays {} coins for it.", crate.goods.worth) or T("It is empty.")
  local advice = is_lashed and ship and ship.data.merchant and T("It is a merchant's, and taking it is piracy.")
                 or is_lashed and T("It is lashed, and stays where it is.")
                 or ship and T("It is loose, and will shift in a storm unless it is walled in.")
                 or kg <= goods.HOOK_KG and T("A cargo hook lifts it.")
                 or T("Hoist it with a crane, or with a winch straight over it.")
  if not is_lashed and not is_built_in then crates.unlash(world, crate) end
  player:show_form({
    name = "crate", overlay = true,
    {type = "row",
      {type = "picture", picture = crate.goods.block, width = 64, height = 64},
      {type = "column", width = 230,
        {type = "label", id = "weight", text = goods.weight_text(kg), size = "large"},
        {type = "label", id = "worth", text = worth, colour = "#ffe070"}}},
    {type = "label", text = advice},
    is_lashed and button("unlash", T("Unlash it"), function(_, _, it) crates.unlash(world, it) end),
    not is_lashed and ship ~= nil and crate.label ~= nil and button("lash", T("Lash it down"), lash),
    is_built_in and button("free", T("Set it loose"), function(_, _, it) crates.free(world, it) end),
    has_dockers and button("dockers", delivery.order_text(world, {crate}, ship and "ashore" or "aboard"), call_dockers),
  }, {volume = crate.volume, cell = crate.cell})
end

---@param world unmoor.World
---@param event unmoor.BlockEvent
local function on_use(world, event)
  local player, crate = event.player, crate_to_handle(world, event)
  if not crate then return end
  if cargo.is_void(world, crate) then
    crates.remove(world, crate)
    return
  end
  if player:held() ~= "cargo_hook" or crates.lashing(world, crate) then
    show(world, player, crate)
    return
  end
  local why_not = heave(world, player, crate)
  if why_not then player:tell(why_not) end
end

---@param world unmoor.World
---@param event unmoor.BlockEvent
local function on_break(world, event)
  local label = event.data and event.data.label
  local contract = cargo.contract_of(world, label)
  if not label or not contract then return end
  local player = assert(world:player(contract.player))
  if player:online() then player:tell(T("One of your crates for {} has been destroyed", contract.to.name)) end
  cargo.settle(world, label)
end

---A crate that was out of reach when its contract was given up goes when it is next loaded.
---@param world unmoor.World
---@param event unmoor.BlockEvent
local function on_load(world, event)
  local group = event.volume ~= world and event.volume --[[@as unmoor.Group]]
  local crate = (not group or group:alive()) and crates.at(event.volume, event.cell)
  if crate and cargo.is_void(world, crate) then crates.remove(world, crate) end
end

for _, block in ipairs(goods.blocks) do
  unmoor.override("blocks", block, {on_use = on_use, on_break = on_break, on_load = on_load})
end

unmoor.register_group_kind("cargo", {extends = "build", friction = 0.3, new_piece = "build"})

---Sends a loose crate down the slope of its deck.
---@param world unmoor.World
---@param group unmoor.Group
---@param ship unmoor.Group
local function lurch(world, group, ship)
  local mast = V(ship:to_world{0, 1, 0}) - ship:to_world{0, 0, 0}
  local downhill = V(mast.x, 0, mast.z)
  if downhill:length() <= SLIPS_FROM then return end
  group:impulse(downhill:normalized() * math.min(FASTEST_LURCH, LURCH * downhill:length()) * group:mass())
  world:play_sound("step_wood", {at = group:center(), pitch = 0.5})
end

---Claims the crates that have come aboard a player's ship, so that they stay theirs on the quay. In a storm it shifts
---the loose ones, except on the ships of strangers. Called once a second for each player.
---@param world unmoor.World
---@param player unmoor.Player
---@param seen table<integer, boolean> The groups that have had their turn this second.
function handling.attend(world, player, seen)
  local is_storm = world:weather() == "storm"
  if not is_storm and not player:standing_on() and not player:seat() then return end
  for _, group in ipairs(world:find_groups(player:position(), REACH)) do
    local is_due = crates.is_crate(group) and not seen[group:id()]
                   and (not group:owner() or is_storm and not group:asleep())
    local crate = is_due and crates.within(group)[1]
    local ship = crate and ship_under(world, crate)
    if crate and ship and crates.may_handle(world, player, crate) then
      seen[group:id()] = true
      local is_theirs = not ship.data.merchant and builds.is_at_disposal(player, ship)
      if is_theirs and not group:owner() then crates.claim(group, (ship:owner())) end
      if is_storm and not crates.lashing(world, crate) then lurch(world, group, ship) end
    end
  end
end

return handling
