-- Exports, and what they come back as.
local check = require "check"

local file = os.tmpname()
local world = unmoor.open{generator = "flat"}

---@param volume unmoor.Volume
---@param p unmoor.Vector
---@return string description The block's name, and its properties in order.
local function described(volume, p)
  local name, properties = volume:get(p)
  local pairs_of = {}
  for key, value in pairs(properties) do pairs_of[#pairs_of + 1] = key .. "=" .. tostring(value) end
  table.sort(pairs_of)
  return name .. " " .. table.concat(pairs_of, ",")
end

do -- A box of 4 x 3 x 2 comes back with its states, water, items and words.
  world:fill({0, 0, 0}, {3, 0, 1}, "grass_block[shade=dry]")
  world:set({1, 1, 0}, "oak_log[axis=x]")
  world:set({2, 1, 0}, "chest[facing=south]")
  world:set({3, 1, 0}, "oak_sign[facing=west]")
  world:set({0, 1, 1}, "colour_block[red=1,green=2,blue=3]")
  world:set({1, 1, 1}, "helm[facing=east]")
  world:set({2, 1, 1}, "oak_slab[type=top,waterlogged=true]")
  world:set({0, 1, 0}, "oak_stairs[facing=east,shape=inner_left]")
  world:inventory({2, 1, 0}):add("diamond", 70)
  world:set_sign_text({3, 1, 0}, '"Grüße" 😀\n\n{a}')
  world:export(file, {3, 2, 1}, {0, 0, 0})

  world:set({20, 2, 0}, "stone")
  check.equal(world:paste(file, {20, 0, 0}), nil)
  for x = 0, 3 do
    for y = 0, 2 do
      for z = 0, 1 do check.equal(described(world, {x + 20, y, z}), described(world, {x, y, z})) end
    end
  end
  check.equal(world:fluid({22, 1, 1}), "water_source")
  check.equal(world:inventory({22, 1, 0}):count("diamond"), 70)
  check.equal(world:sign_text({23, 1, 0}), '"Grüße" 😀\n\n{a}')

  -- A quarter turn clockwise takes x, z to 1 - z, x, and east to south.
  world:paste(file, {40, 0, 0}, {turn = 1})
  check.equal(described(world, {41, 1, 0}), "oak_stairs facing=south,half=bottom,shape=inner_left")
  check.equal(described(world, {41, 1, 1}), "oak_log axis=z")
  check.equal(world:inventory({41, 1, 2}):count("diamond"), 70)
  check.equal(described(world, {41, 1, 3}), "oak_sign facing=north")

  -- The mirror takes x to 3 - x, and left to right.
  world:paste(file, {60, 0, 0}, {mirror = true})
  check.equal(described(world, {63, 1, 0}), "oak_stairs facing=west,half=bottom,shape=inner_right")
  check.equal(described(world, {61, 1, 0}), "chest facing=south")

  -- Both, the other way: x, z goes to z, x.
  local group = assert(world:paste(file, {80, 0, 0}, {mirror = true, turn = -1, group = true}))
  check.equal(described(group, {0, 1, 0}), "oak_stairs facing=south,half=bottom,shape=inner_right")
  check.equal(group:inventory({0, 1, 2}):count("diamond"), 70)
  check.equal(group:block_count(), 15)
  group:remove()
end

---@param groups unmoor.Group[]
---@return unmoor.Joint[] joints Those that touch any of them, each of which has both its ends among them.
local function joints_within(groups)
  local own, found = {}, {}
  for _, group in ipairs(groups) do own[group:id()] = true end
  for _, joint in ipairs(world:joints()) do
    local a, b = joint:groups()
    local has_a, has_b = a and own[a:id()] or false, b and own[b:id()] or false
    check.equal(has_a, has_b)
    if has_a then found[#found + 1] = joint end
  end
  return found
end

do -- A cart with hinged wheels is exported, and pasted twice, once turned.
  world:fill({0, 1, 40}, {4, 1, 42}, "oak_planks")
  local body = world:assemble({0, 1, 40}, {4, 1, 42})
  local cart = {body}
  for _, at in ipairs{{0, 39}, {4, 39}, {0, 43}, {4, 43}} do
    world:fill({at[1], 0, at[2]}, {at[1], 2, at[2]}, "oak_log")
    world:set({at[1] - 1, 1, at[2]}, "oak_log")
    world:set({at[1] + 1, 1, at[2]}, "oak_log")
    cart[#cart + 1] = world:assemble({at[1] - 1, 0, at[2]}, {at[1] + 1, 2, at[2]})
    world:link(cart[#cart], body, {at = {at[1] + 0.5, 1.5, at[2] + 0.5}, axis = {0, 0, 1}, motor = -2, torque = 60000})
  end
  world:export(file, cart[3])

  -- It is 7 x 3 x 5, and rolls east. The mirror image rolls west, and a quarter turn sends it south.
  local seen, copies = {}, {}
  for _, case in ipairs{
    {at = {0, 0, 60}, options = {group = true}, centre = {3.5, 1.5, 62.5}, way = {1, 0}},
    {at = {0, 0, 80}, options = {group = true, turn = 1}, centre = {2.5, 1.5, 83.5}, way = {0, 1}},
    {at = {0, 0, 120}, options = {group = true, mirror = true}, centre = {3.5, 1.5, 122.5}, way = {-1, 0}},
  } do
    local first, groups = world:paste(file, case.at, case.options)
    assert(first and groups)
    check.equal(#groups, 5)
    check.equal(first:block_count(), 15)
    check.near(first:center(), case.centre, 1e-6)
    copies[#copies + 1] = {groups = groups, case = case}
  end
  copies[#copies + 1] = {groups = cart, case = {centre = {2.5, 1.5, 41.5}, way = {1, 0}}}
  for _, copy in ipairs(copies) do
    local joints = joints_within(copy.groups)
    check.equal(#joints, 4)
    for _, thing in ipairs(copy.groups) do seen["group " .. thing:id()] = true end
    for _, joint in ipairs(joints) do
      seen["joint " .. joint:id()] = true
      check.equal(joint:kind(), "hinge")
      local from, to = joint:ends()
      check.near(from, to, 1e-6)
    end
  end
  local count = 0
  for _ in pairs(seen) do count = count + 1 end
  check.equal(count, 4 * (5 + 4))

  world:step(60)
  for _, copy in ipairs(copies) do
    local now, case = copy.groups[1]:center(), copy.case
    local x, z = now[1] - case.centre[1], now[3] - case.centre[3]
    assert(x * case.way[1] + z * case.way[2] > 4, "each rolls its own way")
    check.near(x * case.way[2] - z * case.way[1], 0, 1)
  end

  -- As blocks it is the machine standing still, and leaves the cells between its parts alone.
  world:set({100, 0, 0}, "glass")
  check.equal(world:paste(file, {100, 0, 0}), nil)
  check.equal(world:count({100, 0, 0}, {106, 2, 4}, "oak_log"), 20)
  check.equal(world:get({100, 0, 0}), "glass")
  for _, group in ipairs(world:groups()) do group:remove() end
end

do -- A box takes along the groups in it, and their joints to its blocks.
  world:fill({0, 0, 200}, {0, 6, 200}, "stone")
  world:fill({1, 6, 200}, {3, 6, 200}, "oak_planks")
  local arm = world:assemble({1, 6, 200}, {3, 6, 200})
  world:link(arm, nil, {kind = "weld", at = {1, 6.5, 200.5}})
  world:export(file, {0, 0, 200}, {3, 6, 200})
  local copy = assert(world:paste(file, {20, 0, 200}, {turn = 2}))
  world:step(40)
  check.equal(world:count({20, 0, 200}, {23, 6, 200}, "oak_planks"), 0)
  check.equal(world:count({23, 0, 200}, {23, 6, 200}, "stone"), 7)
  check.near(copy:center(), {21.5, 6.5, 200.5}, 0.05)
end

do -- A ship keeps its trim.
  world:fill({0, 0, 300}, {6, 2, 304}, "stone")
  world:fill({1, 1, 301}, {5, 2, 303}, "air")
  world:fill({1, 1, 301}, {1, 6, 301}, "iron_block")
  local ship = world:assemble({0, 0, 300}, {6, 6, 304})
  local untrimmed = ship:mass()
  ship:trim()
  assert(ship:mass() < untrimmed / 2)
  world:export(file, ship)
  local copy = assert(world:paste(file, {20, 0, 300}, {group = true, mirror = true}))
  check.near(copy:mass(), ship:mass(), 1e-3)
  local centre = ship:center()
  check.near(copy:center(), {27 - centre[1], centre[2], centre[3]}, 1e-6)

  ship:remove()
  check.fails("gone", world.export, world, file, ship)
  check.fails("64 million", world.export, world, file, {0, 0, 0}, {999, 99, 999})
  check.fails("turn", world.paste, world, file, {0, 0, 0}, {turn = 90})
  check.fails(file, world.export, world, file .. "/inside.schem", copy)
end

os.remove(file)
