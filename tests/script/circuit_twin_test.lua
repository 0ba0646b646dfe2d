-- Random circuits, switched at random, do in every tick what a plain twin does: turned, mirrored, on groups that tumble
-- along, and across reloads. The first argument chooses other seeds.
local Twin = require "circuit_twin"
local craft = require "craft"

local first_seed = tonumber(table.remove(arg, 1)) or 1
local side, height, ticks = 9, 3, 80
local sides = {"north", "east", "south", "west"}
local ways = {"north", "east", "south", "west", "up", "down"}
local kinds = {}
for _, share in ipairs{{"dust", 14}, {"stone", 7}, {"lamp", 3}, {"glass", 2}, {"torch", 6}, {"repeater", 5}, {"comparator", 3},
                       {"lever", 3}, {"button", 1}, {"observer", 2}, {"hatch", 1}, {"air", 2}} do
  for _ = 1, share[2] do kinds[#kinds + 1] = share[1] end
end

local function pick(list) return list[math.random(#list)] end
local function bears(block) return block.kind == "stone" or block.kind == "lamp" or block.kind == "glass" end

local function random_twin()
  local twin = Twin.new()
  for y = 0, height do for x = 0, side - 1 do for z = 0, side - 1 do
    local kind = y == 0 and "stone" or math.random(90) == 1 and "battery" or pick(kinds)
    local block = {kind = kind, on = kind == "torch", facing = pick(kind == "observer" and ways or sides), support = "down",
                   delay = math.random(4), subtracts = math.random(2) == 1}
    local is_fixture = kind == "torch" or kind == "lever" or kind == "button"
    if is_fixture and bears(twin:next_to({x, y, z}, Twin.back[block.facing])) then block.support = Twin.back[block.facing] end
    local needs_support = is_fixture or kind == "dust" or kind == "repeater" or kind == "comparator"
    if needs_support and not bears(twin:next_to({x, y, z}, block.support)) then block.kind = pick{"stone", "air"} end
    if block.kind == "stone" then block.on = false end
    if block.kind ~= "air" then twin:add(x, y, z, block) end
  end end end
  -- Left to chance, few would have anything to listen to.
  for _, block in ipairs(twin.list) do
    for _ = 1, (block.kind == "observer" or block.kind == "repeater" or block.kind == "comparator") and 6 or 0 do
      local source = twin:next_to(block.at, block.facing).kind
      if source == "dust" or source == "lever" or source == "torch" then break end
      block.facing = pick(block.kind == "observer" and ways or sides)
    end
  end
  return twin
end

local function name_of(block)
  local kind, facing, on_wall = block.kind, block.facing, block.support ~= "down"
  if kind == "torch" then return on_wall and ("redstone_wall_torch[facing=%s]"):format(facing) or "redstone_torch" end
  if kind == "lever" or kind == "button" then
    return ("%s[face=%s,facing=%s]"):format(kind == "lever" and kind or "stone_button", on_wall and "wall" or "floor", facing)
  end
  if kind == "repeater" then return ("repeater[facing=%s,delay=%d]"):format(facing, block.delay) end
  if kind == "comparator" then return ("comparator[facing=%s,mode=%s]"):format(facing, block.subtracts and "subtract" or "compare") end
  if kind == "observer" then return ("observer[facing=%s]"):format(facing) end
  return ({dust = "redstone_wire", lamp = "redstone_lamp", battery = "redstone_block", hatch = "iron_trapdoor"})[kind] or kind
end

local function cell_in(copy, at)
  local x, z = copy.mirror and side - 1 - at[1] or at[1], at[3]
  for _ = 1, copy.turn do x, z = side - 1 - z, x end
  local corner = copy.group and {0, 0, 0} or copy.at
  return {corner[1] + x, corner[2] + at[2], corner[3] + z}
end

local function looks_in(volume, cell)
  local _, is = volume:get(cell)
  return ("%s %s %s"):format(is.powered or is.lit or is.open or false, is.power or 0, is.locked or false)
end

local changes = {}
for seed = first_seed, first_seed + 4 do
  craft.test("seed " .. seed, "flat", function(world, reload)
    math.randomseed(seed)
    local twin, switches, watched = random_twin(), {}, {}
    local file, draft = os.tmpname(), unmoor.open{generator = "void"}
    for _, block in ipairs(twin.list) do
      draft:set(block.at, name_of(block))
      if block.kind == "lever" or block.kind == "button" then switches[#switches + 1] = block end
      if block.kind ~= "stone" and block.kind ~= "glass" and block.kind ~= "battery" then watched[#watched + 1] = block end
    end
    draft:export(file, {0, 0, 0}, {side - 1, height, side - 1})
    draft:close()

    -- Some lie across the borders of sections.
    local copies = {{at = {3, 0, 3}, turn = 0}, {at = {28, 0, -4}, turn = 1}, {at = {-20, 0, 27}, turn = 2},
                    {at = {-17, 0, -19}, turn = 3}, {at = {12, 0, 18}, turn = seed % 4, mirror = true},
                    {at = {0, 44, 0}, turn = 0, group = true}, {at = {20, 44, 20}, turn = 1, mirror = true, group = true}}
    for _, copy in ipairs(copies) do
      local group = world:paste(file, copy.at, {turn = copy.turn, mirror = copy.mirror, group = copy.group})
      if group then
        group:drive({1, 0, -0.5}, {0.4, 0.9, -0.6})
        copy.group = group:id()
      end
    end
    os.remove(file)
    local function volume_of(copy) return copy.group and world:group(copy.group) or world end

    local reloads = {[math.random(5, 30)] = true, [math.random(31, 60)] = true}
    for tick = 1, ticks do
      for _, switch in ipairs(switches) do
        if tick > 1 and math.random(tick < 45 and 6 or 25) == 1 then
          switch.on = switch.kind == "button" or not switch.on
          for _, copy in ipairs(copies) do volume_of(copy):configure(cell_in(copy, switch.at), {on = switch.on}) end
        end
      end
      if reloads[tick] then
        world = reload()
        world:load({-24, -2, -24}, {40, 8, 40})
      end
      world:step(1)
      twin:step()
      for index, copy in ipairs(copies) do
        local volume = volume_of(copy)
        for _, block in ipairs(watched) do
          local found, wanted = looks_in(volume, cell_in(copy, block.at)), Twin.looks(block)
          if found ~= wanted then
            error(("tick %d, copy %d, %s at %s: %s, but the twin has %s"):format(
                tick, index, name_of(block), table.concat(block.at, " "), found, wanted))
          end
          if block.last and block.last ~= wanted then changes[block.kind] = (changes[block.kind] or 0) + 1 end
          block.last = wanted
        end
      end
    end
    print(world:hash())
  end)
end
for _, kind in ipairs{"dust", "torch", "repeater", "comparator", "observer", "lamp", "hatch", "button"} do
  assert((changes[kind] or 0) >= 5, "the circuits hardly changed any " .. kind)
end
