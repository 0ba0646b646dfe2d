-- Put an engine on a boat, and a screw under its stern. Right-click the engine, give it fuel and open its throttle: the
-- helm then has that much power, ahead or astern.
local T = unmoor.translate
local shaft = 8 -- metres from an engine to the screws that it turns
local stroke = 10 -- ticks

-- From the middle of the block, with its firebox facing north.
local chimney = {-0.06, 1.05, 0.28}
local whistle = {0.125, 0.6, -0.31}

---Burns one item.
---@param bunker unmoor.Inventory
---@return integer ticks How long it lasts at full throttle.
local function stoke(bunker)
  local stack = bunker:stack(1)
  local item = stack and (unmoor.definition("items", stack.item) or unmoor.definition("blocks", stack.item))
  if not (stack and item and item.fuel) then return 0 end
  bunker:take(stack.item)
  if item.remainder and stack.count == 1 then bunker:set_stack(1, item.remainder) end
  return item.fuel
end

---@param _ unmoor.World
---@param event unmoor.BlockEvent
local function run(_, event)
  local volume, cell = event.volume, event.cell
  local engine = volume:block_data(cell)
  local throttle, fire = (engine.throttle or 0) / 100, engine.fire or 0
  if throttle > 0 and fire <= 0 then
    fire = stoke(volume:inventory(cell))
    engine.full_fire = math.max(fire, 1)
  end
  engine.power = fire > 0 and throttle or 0
  engine.fire = math.max(0, fire - engine.power * stroke)
  if engine.power > 0 then
    volume:play_sound("steam_engine:chuff", {block = cell, loop = true, pitch = 0.6 + 0.8 * throttle})
    volume:particles{like = "smoke", block = cell, offset = chimney, rate = 4 + 12 * throttle}
  else
    volume:stop_sounds{block = cell}
    volume:stop_particles{block = cell, name = "smoke"}
  end
  if throttle > 0 then volume:schedule(cell, stroke) end
end

unmoor.register_block("steam_engine:engine", {
  title = "Steam engine",
  description = "Burns fuel to turn the steam screws within 8 blocks. Right-click it.",
  like = "iron_block",
  density = 1500,
  model = "steam_engine:engine",
  slots = 1,
  on_tick = run,
})

unmoor.register_block("steam_engine:screw", {
  title = "Steam screw",
  description = "Drives a boat from under water, while a steam engine runs within 8 blocks.",
  material = "metal",
  shape = "propeller",
  behaviours = {"self_powered"},
  density = 2000,
  texture = "metal #4a4e58",
  parts = {blade = "metal #b8923c"},
  thrust = {force = 300000, against = "water"},
  on_thrust = function(_, event)
    local cell = event.power ~= 0 and event.volume:nearest_block(event.cell, shaft, "steam_engine:engine")
    return cell and event.power * (event.volume:block_data(cell).power or 0)
  end,
})

unmoor.register_recipe{makes = "steam_engine:engine", from = {"furnace", "bucket", "iron_ingot", "copper_ingot"}}
unmoor.register_recipe{makes = "steam_engine:screw", from = {"propeller", "iron_ingot"}}

unmoor.register_block_form("steam_engine:engine", {
  {type = "row",
    {type = "slots", accepts = "#fuel", tooltip = T("Coal, wood or other fuel")},
    {type = "bar", id = "fire", text = T("Fire"), colour = "#e07830", grow = true},
    {type = "button", text = T("Whistle"), on_press = function(_, event)
      event.volume:play_sound("steam_engine:whistle", {block = event.cell, range = 96})
      event.volume:particles{like = "steam", block = event.cell, offset = whistle, rate = 30, seconds = 1.4}
    end},
  },
  {type = "slider", id = "throttle", text = T("Throttle"), max = 100, step = 10, on_change = function(_, event)
    event.volume:block_data(event.cell).throttle = event.value
    event.volume:schedule(event.cell, 1)
  end},
  {type = "inventory"},
  update = function(_, event)
    local engine = event.volume:block_data(event.cell)
    return {throttle = engine.throttle or 0, fire = (engine.fire or 0) / (engine.full_fire or 1)}
  end,
})
