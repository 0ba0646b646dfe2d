-- Pistons, ashore and aboard.
local Builder = require "builder"
local check = require "check"
local craft = require "craft"

local function switch(world, volume, cells, on)
  for _, cell in ipairs(cells) do volume:configure(cell, {on = on}) end
  world:step(4)
end

-- The first letters of the blocks in a line that runs east, with "." for air and "=" for a head.
local function row(volume, from, length)
  local letters = ""
  for x = 0, length - 1 do
    local block = volume:get{from[1] + x, from[2], from[3]}
    letters = letters .. (block == "air" and "." or block == "piston_head" and "=" or block:find "piston" and "P" or block:sub(1, 1))
  end
  return letters
end

-- Runs a test on a deck of 20 by 9 blocks whose top is at y = 1: in the world, and on a turned group that moves.
local function everywhere(name, body)
  craft.test(name .. ", ashore", "flat", function(world)
    world:fill({0, 0, 0}, {19, 0, 8}, "obsidian")
    body(world, world)
    check.equal(#world:groups(), 0, "groups")
  end)
  craft.test(name .. ", aboard", "flat", function(world)
    local deck = craft.build(world, {0, 0, 0}, {19, 0, 8}, "obsidian")
    deck:place({0, 30, 0}, {rotation = craft.turn(35, {0, 1, 0})})
    deck:drive({1, 0, 0}, {0, 0.1, 0})
    body(world, deck)
    check.equal(#world:groups(), 1, "groups")
  end)
end

everywhere("it pushes twelve blocks and not thirteen", function(world, volume)
  for z, length in pairs{[1] = 12, [3] = 13} do
    volume:set({0, 1, z}, "piston[facing=east]")
    volume:fill({1, 1, z}, {length, 1, z}, "stone")
  end
  switch(world, volume, {{0, 1, 1}, {0, 1, 3}}, true)
  check.equal(row(volume, {0, 1, 1}, 15), "P=ssssssssssss.")
  check.equal(row(volume, {0, 1, 3}, 15), "Psssssssssssss.")
  switch(world, volume, {{0, 1, 1}}, false)
  check.equal(row(volume, {0, 1, 1}, 15), "P.ssssssssssss.")
end)

everywhere("obsidian stops it, a torch breaks, and glazed terracotta is not pulled", function(world, volume)
  local pistons = {}
  for z, block in ipairs{"obsidian", "torch", "white_glazed_terracotta", "glass"} do
    pistons[z] = {0, 1, 2 * z}
    volume:set(pistons[z], "sticky_piston[facing=east]")
    volume:set({1, 1, 2 * z}, block)
  end
  for _, stage in ipairs{{true, "Po.", "P=.", "P=w", "P=g"}, {false, "Po.", "P..", "P.w", "Pg."}} do
    switch(world, volume, pistons, stage[1])
    for z = 1, 4 do check.equal(row(volume, pistons[z], 3), stage[z + 1]) end
  end
  check.equal(#world:entities("item"), 1, "the torch")
end)

everywhere("slime takes its neighbours along, but not honey", function(world, volume)
  volume:set({2, 1, 4}, "sticky_piston[facing=east]")
  volume:set({3, 1, 4}, "slime_block")
  volume:set({3, 1, 3}, "oak_planks")
  volume:set({4, 1, 3}, "glass")
  volume:set({3, 1, 5}, "honey_block")
  switch(world, volume, {{2, 1, 4}}, true)
  check.equal(row(volume, {2, 1, 3}, 4) .. row(volume, {2, 1, 4}, 4) .. row(volume, {2, 1, 5}, 4), "..ogP=s..h..")
  switch(world, volume, {{2, 1, 4}}, false)
  check.equal(row(volume, {2, 1, 3}, 4) .. row(volume, {2, 1, 4}, 4) .. row(volume, {2, 1, 5}, 4), ".o.gPs...h..")
end)

everywhere("blocks keep their items, settings and wires", function(world, volume)
  for x, block in ipairs{"sticky_piston[facing=east]", "chest", "chest", "calculator"} do volume:set({x, 1, 1}, block) end
  volume:inventory{2, 1, 1}:add("coal", 5)
  volume:set({1, 1, 4}, "dial")
  volume:configure({4, 1, 1}, {b = 100})
  world:wire(volume, {1, 1, 4}, volume, {4, 1, 1})
  world:wire(volume, {1, 1, 4}, volume, {1, 1, 1})
  volume:configure({1, 1, 4}, {share = 1, scale = 7})
  world:step(5)
  check.equal(volume:inventory{3, 1, 1}:count("coal"), 5)
  check.equal(volume:inventory{4, 1, 1}:count("coal"), 0)
  check.equal(volume:signal{5, 1, 1}, 107)
  volume:configure({1, 1, 4}, {share = 0})
  world:step(5)
  check.equal(volume:inventory{2, 1, 1}:count("coal"), 5)
  check.equal(volume:signal{5, 1, 1}, 100)
  check.equal(#world:entities("item"), 0)
end)

everywhere("of two that contend neither wins, and two that agree move together", function(world, volume)
  local pairs_of_pistons = {{{1, 1, 1}, "east", {3, 1, 1}, "west"}, {{7, 1, 1}, "west", {6, 1, 2}, "north"},
                            {{10, 1, 1}, "east", {11, 1, 1}, "west"}, {{14, 1, 1}, "east", {14, 1, 2}, "east"}}
  local all = {}
  for _, pair in ipairs(pairs_of_pistons) do
    for at = 1, 3, 2 do
      volume:set(pair[at], "sticky_piston[facing=" .. pair[at + 1] .. "]")
      all[#all + 1] = pair[at]
    end
  end
  volume:set({6, 1, 1}, "glass")
  volume:fill({15, 1, 1}, {15, 1, 2}, "slime_block")
  switch(world, volume, all, true)
  world:step(10)
  check.equal(row(volume, {0, 1, 1}, 18), ".P.P..gP..PP..P=s.")
  check.equal(row(volume, {0, 1, 2}, 18), "......P.......P=s.")
  switch(world, volume, {{3, 1, 1}, {14, 1, 1}, {14, 1, 2}}, false)
  check.equal(row(volume, {0, 1, 1}, 18), ".P=P..gP..PP..Ps..")
end)

everywhere("a block that two pull apart stays, and so does one that is left in the air", function(world, volume)
  volume:set({0, 1, 1}, "sticky_piston[facing=east]")
  volume:set({4, 1, 1}, "sticky_piston[facing=west]")
  volume:set({2, 1, 1}, "glass")
  volume:set({8, 1, 1}, "piston[facing=up]")
  volume:set({8, 2, 1}, "glass")
  for _, on in ipairs{true, false} do switch(world, volume, {{0, 1, 1}, {4, 1, 1}, {8, 1, 1}}, on) end
  world:step(40)
  check.equal(row(volume, {0, 1, 1}, 5), "P.g.P")
  check.equal(volume:get{8, 2, 1} .. volume:get{8, 3, 1}, "airglass")
end)

everywhere("a piston and its head go together", function(world, volume)
  for z = 1, 3, 2 do volume:set({0, 1, z}, "piston[facing=east]") end
  switch(world, volume, {{0, 1, 1}, {0, 1, 3}}, true)
  volume:break_block{0, 1, 1}
  volume:break_block{1, 1, 3}
  world:step(3)
  check.equal(row(volume, {0, 1, 1}, 2) .. row(volume, {0, 1, 3}, 2), "....")
  check.equal(#world:entities("item"), 2)
end)

craft.test("it lifts a player, is heard, and throws a creature with slime", "flat", function(world)
  world:set({0, 0, 0}, "piston[facing=up]")
  world:set({4, 0, 0}, "piston[facing=up]")
  world:set({4, 1, 0}, "slime_block")
  local player = world:join("ann", {at = {0.5, 1, 0.5}, operator = false})
  local sheep = world:spawn("sheep", {4.5, 2, 0.5})
  world:step(3)
  player:heard()
  switch(world, world, {{0, 0, 0}, {4, 0, 0}}, true)
  world:step(4)
  assert(#player:heard() >= 2)
  check.near(player:position(), {0.5, 2, 0.5}, 0.05)
  assert(sheep:position()[2] > 5.5, sheep:position()[2])
end)

craft.test("it shoves a crate out of its way, and a wedged one stops it", "flat", function(world)
  local crates = {}
  for z = 0, 4, 4 do
    world:set({0, 0, z}, "piston[facing=east]")
    crates[z] = craft.build(world, {1, 0, z}, {1, 0, z}, "oak_planks")
  end
  world:fill({2, 0, 3}, {2, 2, 5}, "obsidian")
  switch(world, world, {{0, 0, 0}, {0, 0, 4}}, true)
  world:step(140)
  check.equal(world:get{1, 0, 0}, "piston_head")
  check.near(crates[0]:center()[1], 3, 0.55)
  check.equal(world:get{1, 0, 4}, "air")
  check.near(crates[4]:center()[1], 1.5, 0.05)
  assert(crates[4]:asleep())
end)

craft.test("one that was saved or pasted extended stays so until it has been switched", "flat", function(world, reload)
  for x, block in ipairs{"sticky_piston[facing=east,extended=true]", "piston_head[facing=east,type=sticky]", "glass"} do
    world:set({x, 0, 0}, block)
  end
  world:step(5)
  local file = os.tmpname()
  world:export(file, {1, 0, 0}, {3, 0, 0})
  world:paste(file, {1, 0, 4})
  os.remove(file)
  world = reload()
  world:set({1, 1, 0}, "stone")
  world:step(10)
  check.equal(row(world, {1, 0, 0}, 3) .. row(world, {1, 0, 4}, 3), "P=gP=g")
  for _, on in ipairs{true, false} do switch(world, world, {{1, 0, 4}}, on) end
  check.equal(row(world, {1, 0, 4}, 3), "Pg.")
end)

craft.test("a player's piston pushes nothing into a stranger's land, and says why", "flat", function(world)
  world:join("bob", {at = {44.5, 0, 0.5}, operator = false}):say("/claim 4")
  local builder = Builder.new(world)
  for z = 0, 2, 2 do
    builder:place({38 - z, 0, z}, "piston[facing=east]")
    builder:place({39 - z, 0, z}, "stone")
    builder:set({38 - z, 0, z}, {on = true})
  end
  world:step(5)
  check.equal(row(world, {38, 0, 0}, 3) .. row(world, {36, 0, 2}, 3), "Ps.P=s")
  builder:open_panel{38, 0, 0}
  assert(builder.player:widget("report").text:find("bob's"))
end)

craft.test("its player's own claim is closed to a piston that stands outside", "flat", function(world)
  local builder = Builder.new(world)
  builder:place({205, 0, 200}, "piston[facing=west]")
  world:set({204, 0, 200}, "stone")
  builder.player:teleport{200.5, 0, 200.5}
  builder.player:say("/claim 4")
  switch(world, world, {{205, 0, 200}}, true)
  check.equal(row(world, {203, 0, 200}, 3), ".sP")
  builder.player:say("/unclaim")
  switch(world, world, {{205, 0, 200}}, false)
  switch(world, world, {{205, 0, 200}}, true)
  check.equal(row(world, {203, 0, 200}, 3), "s=P")
end)

craft.test("a door or a bed that pistons break from both ends drops once", "flat", function(world)
  world:set({1, 0, 0}, "oak_door")
  world:set({1, 0, 4}, "red_bed[facing=south]")
  local pistons = {{0, 0, 0}, {0, 1, 0}, {0, 0, 4}, {0, 0, 5}}
  for _, cell in ipairs(pistons) do world:set(cell, "piston[facing=east]") end
  switch(world, world, pistons, true)
  local counts = {}
  for _, item in ipairs(world:entities("item")) do
    local name, count = item:item()
    counts[name] = (counts[name] or 0) + count
  end
  check.equal(counts.oak_door, 1)
  check.equal(counts.red_bed, 1)
end)

craft.test("a thousand pistons on one clock take turns, and none misses a stroke", "flat", function(world)
  world:set({-5, 0, 0}, "timer")
  for x = 0, 31 do
    world:set({x, 0, -5}, "calculator")
    world:wire(world, {-5, 0, 0}, world, {x, 0, -5})
    for z = 0, 31 do
      world:set({x, 0, z}, "sticky_piston[facing=up]")
      world:set({x, 1, z}, "stone")
      world:wire(world, {x, 0, -5}, world, {x, 0, z})
    end
  end
  world:step(5)
  world:configure({-5, 0, 0}, {on = true, seconds = 1.5})
  local raised, turns = 0, {}
  for _ = 1, 90 do
    world:step(1)
    local now = world:count({0, 2, 0}, {31, 2, 31}, "stone")
    assert(math.abs(now - raised) < 300, "strokes in one tick")
    if now ~= raised and now % 1024 == 0 then turns[#turns + 1] = now end
    raised = now
  end
  check.equal(table.concat(turns, " "), "1024 0 1024")
end)
