-- No tool, hopper, belt, dropper or dispenser makes or loses an item, whatever happens to the build meanwhile. Every
-- block in the yard drops itself, so blocks count as items too.
local check = require "check"
local craft = require "craft"

local sides, ways = {"north", "east", "south", "west"}, {"north", "east", "south", "west", "up", "down"}
local containers = {chest = true, hopper = true, dropper = true, dispenser = true}
local machines = {"hopper", "hopper", "hopper", "belt", "belt", "belt", "dropper", "dispenser", "chest", "drill",
                  "diamond_saw", "harvester", "oak_planks", "cobblestone"}
local cargo = {{item = "coal", count = 64}, {item = "stick", count = 3}, {item = "iron_pickaxe", wear = 17},
               {item = "iron_pickaxe", wear = 90}, {item = "coal", count = 5, title = "Lucky", data = {luck = 7}},
               {item = "arrow", count = 2}, {item = "bone_meal", count = 2}}
local counted = {"hopper", "belt", "dropper", "dispenser", "chest", "drill", "diamond_saw", "harvester", "oak_planks",
                 "cobblestone", "timer"}
-- Inside the walls of the yard, which no tool can cut.
local low, high = {-3, 0, -3}, {8, 7, 8}

local function census(world)
  local totals = {}
  local function add(stack)
    if not stack then return end
    local key = ("%s/%d/%s/%s"):format(stack.item, stack.wear or 0, stack.title or "", stack.data and stack.data.luck or "")
    totals[key] = (totals[key] or 0) + (stack.count or 1)
  end
  local function add_volume(volume, a, b)
    for _, cell in ipairs(volume:find_blocks(a, b, counted)) do
      local block = volume:get(cell)
      add{item = block}
      for _, stack in ipairs(containers[block] and volume:inventory(cell):stacks() or {}) do add(stack) end
    end
  end
  add_volume(world, low, high)
  for _, group in ipairs(world:groups()) do add_volume(group, group:bounds()) end
  for _, entity in ipairs(world:entities()) do add(entity:stack()) end
  return totals
end

local function build(world, random)
  local function any(list) return list[random(#list)] end
  world:fill({-4, -1, -4}, {9, 8, 9}, "bedrock")
  world:fill(low, high, "air")
  world:set({0, 3, 0}, "timer")
  world:configure({0, 3, 0}, {on = true, seconds = 0.25})
  for y = 0, 2 do for x = 0, 4 do for z = 0, 3 do
    local cell, block = {x, y, z}, any(machines)
    if block == "hopper" then
      world:set(cell, ("hopper[facing=%s]"):format(random(3) == 1 and "down" or any(sides)))
      if random(4) == 1 then world:configure(cell, {filter = "coal", except = random(2) == 1}) end
    elseif block == "belt" or block == "harvester" then
      world:set(cell, ("%s[facing=%s]"):format(block, any(sides)))
    elseif block == "chest" or block == "oak_planks" or block == "cobblestone" then
      world:set(cell, block)
    else
      world:set(cell, ("%s[facing=%s]"):format(block, any(ways)))
      world:wire(world, {0, 3, 0}, world, cell)
      if not containers[block] then world:configure(cell, {when_full = any{"stop", "drop"}}) end
    end
    if containers[block] then
      local slots = world:inventory(cell)
      for slot = 1, random(3) == 1 and slots:size() or 2 do slots:set_stack(slot, any(cargo)) end
    end
  end end end
end

for seed = 1, 4 do
  craft.test("items are conserved, with seed " .. seed, "flat", function(world, reload)
    local number = seed
    local function random(most)
      number = number * 6364136223846793005 + 1442695040888963407
      return (number >> 33) % most + 1
    end
    world:rule("random_tick_speed", 0)
    build(world, random)
    local expected, most_lying = census(world), 0
    for round = 1, 14 do
      local groups, deed = world:groups(), ({"assemble", "break", "split", "reload", "shove", "moor", "break"})[round % 7 + 1]
      local group = groups[1] and groups[random(#groups)]
      if deed == "assemble" and #world:find_blocks({0, 0, 0}, {4, 3, 3}, counted) > 0 then
        world:assemble({0, 0, 0}, {4, 3, 3})
      elseif deed == "break" then
        local volume, a, b = world, low, high
        if group then volume, a, b = group, group:bounds() end
        local cells = volume:find_blocks(a, b, counted)
        if cells[1] then volume:break_block(cells[random(#cells)]) end
      elseif deed == "split" and group then
        local a, b = group:bounds()
        local cut = group:find_blocks({a[1] + 2, a[2], a[3]}, {a[1] + 2, b[2], b[3]}, counted)
        for _, cell in ipairs(cut) do
          if group:alive() and group:get(cell) ~= "air" then group:break_block(cell) end
        end
      elseif deed == "shove" and group then
        group:set_velocity({random(3) - 2, 1.5, random(3) - 2}, {0, 0.3, 0})
      elseif deed == "moor" then
        -- One that lies askew or against another may find no berth.
        for _, each in ipairs(groups) do pcall(each.moor, each) end
      elseif deed == "reload" then
        world = reload()
        world:load(low, high)
      end
      world:step(4 + random(16))
      local found = census(world)
      for key in pairs(found) do expected[key] = expected[key] or 0 end
      for key, total in pairs(expected) do check.equal(found[key] or 0, total, ("%s after round %d (%s)"):format(key, round, deed)) end
      most_lying = math.max(most_lying, #world:entities("item"))
    end
    assert(most_lying > 5, "nothing has moved")
  end)
end
