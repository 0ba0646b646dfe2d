-- The events that can refuse or alter an action.
local check = require "check"
local craft = require "craft"
local right_click = require "right_click"

-- Each test sets the callbacks that it needs.
local rules = {}
for _, name in ipairs{"block_broken", "block_damaged", "block_placed", "block_used", "item_used", "bucket_used", "damage",
                      "chat", "assemble", "moor"} do
  unmoor.on("before_" .. name, function(world, event) if rules[name] then return rules[name](world, event) end end)
end
unmoor.on("before_chat", function(_, event) if rules.later then rules.later(event) end end)
unmoor.register_group_kind("t:raft", {extends = "build"})

local function refuse() return false, "Not here" end

local function test(name, body)
  craft.test(name, "flat", function(world, reload)
    rules = {}
    body(world, world:join("ann", {at = {0.5, 0, 3.5}}), reload)
  end)
end

local function dig(world, player, point)
  world:step(1)
  player:look_at(point)
  player:input{attack = true}
  world:step(16)
  player:input{}
  world:step(2)
end

test("digging", function(world, ann)
  world:set({0, 1, 0}, "dirt")
  world:set({0, 0, 0}, "stone")
  local seen
  rules.block_broken = function(_, event)
    seen = event
    return false
  end
  dig(world, ann, {0.5, 1.5, 1})
  check.equal(world:get{0, 1, 0}, "dirt")
  assert(seen.player == ann and seen.volume == world and seen.cell == {0, 1, 0} and seen.drops[1].item == "dirt")
  check.equal(ann:statistic("blocks_mined"), 0)

  rules.block_broken = function(_, event) event.drops = {{item = "diamond", count = 2, data = {from = event.cell}}} end
  dig(world, ann, {0.5, 1.5, 1})
  check.equal(world:get{0, 1, 0}, "air")
  check.equal(#world:entities("item"), 1)
  local drop = world:entities("item")[1]:stack()
  assert(drop.item == "diamond" and drop.count == 2 and drop.data.from == {0, 1, 0})
end)

test("a callback reads and writes data, and puts its edits off", function(world, ann)
  world:set({0, 0, 0}, "dirt")
  rules.block_broken = function(_, event)
    check.fails("world:after(0", world.set, world, event.cell, "air")
    check.fails("world:after(0", ann.give, ann, "stone")
    check.equal(world:get{500, -1, 0}, "stone")
    event.player.data.tries = (event.player.data.tries or 0) + 1
    world:block_data(event.cell).scratched = true
    world:after(0, function() world:set({5, 0, 5}, "glass") end)
    return false
  end
  dig(world, ann, {0.5, 0.5, 1})
  assert(ann.data.tries == 1 and world:block_data{0, 0, 0}.scratched)
  check.equal(world:get{5, 0, 5}, "glass")
end)

test("placing", function(world, ann)
  ann:give("stone", 2)
  rules.block_placed, rules.block_used = refuse, function() error("a floor is not used") end
  right_click(world, ann, {0.5, 0, 0.5})
  assert(world:get{0, 0, 0} == "air" and ann:count("stone") == 2)
  rules.block_placed = function(_, event)
    assert(event.block == "stone" and event.stack.count == 2 and event.cell == {0, 0, 0})
    event.block = "oak_door"
  end
  right_click(world, ann, {0.5, 0, 0.5})
  assert(world:get{0, 0, 0} == "oak_door" and world:get{0, 1, 0} == "oak_door" and ann:count("stone") == 1)
end)

test("using blocks", function(world, ann)
  world:set({0, 0, 0}, "chest")
  world:set({2, 0, 0}, "oak_log")
  world:step(1)
  right_click(world, ann, {0.5, 0.5, 0.9})
  check.equal(ann:menu(), "storage")
  ann:close_menu()
  rules.block_used = refuse
  right_click(world, ann, {0.5, 0.5, 0.9})
  check.equal(ann:menu(), "inventory")
  ann:give("iron_axe")
  right_click(world, ann, {2.5, 0.5, 1})
  check.equal(world:get{2, 0, 0}, "oak_log")
  rules.block_used = nil
  right_click(world, ann, {2.5, 0.5, 1})
  check.equal(world:get{2, 0, 0}, "stripped_oak_log")

  ann:set_held_stack("stone")
  rules.block_used = function(_, event) event.sneaking = true end
  right_click(world, ann, {0.5, 0.5, 0.9})
  assert(ann:menu() == "inventory" and world:get{0, 0, 1} == "stone")
end)

test("using items", function(world, ann)
  local asked = {}
  rules.item_used = function(_, event)
    asked[#asked + 1] = event.item
    return false
  end
  ann:set_food(3)
  ann:inventory():set_stack(9, "arrow")
  ann:look_at{0, 50, 0}
  for _, item in ipairs{"apple", "bow", "iron_helmet"} do
    ann:set_held_stack(item)
    ann:input{use = true}
    world:step(34)
    ann:input{}
    world:step(2)
    check.equal(ann:held(), item)
  end
  check.equal(table.concat(asked, " "), "apple bow iron_helmet")
  assert(ann:food() == 3 and ann:count("arrow") == 1 and #world:entities() == 0)
end)

test("buckets", function(world, ann)
  local seen
  rules.bucket_used = function(_, event)
    seen = event
    return false
  end
  ann:give("water_bucket")
  right_click(world, ann, {0.5, 0, 0.5})
  assert(seen.pours and seen.fluid == "water_source" and seen.cell == {0, 0, 0} and not world:fluid{0, 0, 0})
  world:set({0, -1, 2}, "air")
  world:set_fluid({0, -1, 2}, "water_source", 8)
  ann:set_held_stack("bucket")
  right_click(world, ann, {0.5, -0.3, 2.5})
  assert(not seen.pours and ann:held() == "bucket" and world:fluid{0, -1, 2})
end)

test("damage", function(world, ann)
  rules.damage = refuse
  assert(not ann:hurt(5) and ann:health() == 20)
  local causes = {}
  rules.damage = function(_, event)
    causes[#causes + 1] = event.cause
    event.points = event.points / 2
  end
  -- 11 m less the 3 that are safe cost 8.
  ann:teleport{0.5, 11, 0.5}
  ann:set_food(10)
  world:step(30)
  check.equal(ann:health(), 16)
  check.equal(table.concat(causes), "fall")

  local sheep = world:spawn("sheep", {0.5, 0, -1})
  rules.damage = function(_, event) if event.entity == sheep and event.attacker == ann then event.points = 3 end end
  ann:look_at{0.5, 0.8, -1}
  world:step(3)
  ann:input{attack = true}
  world:step(2)
  check.equal(sheep:health(), sheep:max_health() - 3)
end)

test("chat", function(world, ann)
  local bob, seen = world:join("bob"), nil
  rules.chat = refuse
  check.equal(ann:say("hello"), nil)
  assert(ann:say("/help"), "commands are not chat")
  rules.chat, rules.later = function(_, event) event.text = event.text:upper() end, function(event) seen = event.text end
  check.equal(ann:say("hello"), "<ann> HELLO")
  check.equal(seen, "HELLO")
  rules.chat = function(_, event) event.to = {bob} end
  check.equal(ann:say("psst"), nil)
  check.equal(bob:say("psst"), "<bob> psst")
end)

test("assembling and mooring", function(world, ann)
  world:fill({0, 0, -1}, {2, 0, 0}, "oak_planks")
  world:set({0, 1, 0}, "helm")
  rules.assemble = refuse
  assert(ann:say("/assemble 0 0 -1 2 1 0"):find("Not here"))
  right_click(world, ann, {0.5, 1.5, 0.5})
  ann:order("assemble")
  check.equal(#world:groups(), 0)

  rules.assemble = function(_, event)
    assert(event.player == ann and event.block_count == 7 and event.a == {0, 0, -1} and event.b == {2, 1, 0})
    event.kind = "t:raft"
  end
  ann:order("assemble")
  local raft = world:groups()[1]
  check.equal(raft:kind(), "t:raft")

  rules.moor = refuse
  assert(ann:say("/moor " .. raft:id()):find("Not here"))
  assert(ann:say("/undo"):find("Not here") and raft:alive())
  rules.moor = function(_, event)
    assert(event.group == raft and event.a == {0, 0, -1} and event.b == {2, 1, 0})
    event.offset = {10, 0, 0}
  end
  ann:say("/moor " .. raft:id())
  check.equal(world:get{10, 1, 0}, "helm")

  rules.assemble, rules.moor = refuse, refuse
  world:assemble({10, 0, -1}, {12, 1, 0}):moor()
end)

test("blasts and fire", function(world)
  world:fill({20, 0, 0}, {22, 0, 0}, "oak_planks")
  world:fill({20, 0, 2}, {22, 0, 2}, "white_wool")
  rules.block_damaged = function(_, event)
    if event.block == "oak_planks" then check.fails("not in memory", world.get, world, {9000, 0, 0}) end
    return event.block == "white_wool"
  end
  assert(not world:ignite{20, 0, 0})
  world:explode({21.5, 0.5, 1.5}, 3)
  check.equal(world:count({20, 0, 0}, {22, 0, 0}, "oak_planks"), 3)
  check.equal(world:count({20, 0, 2}, {22, 0, 2}, "white_wool"), 0)
  check.equal(world:count({18, -1, -2}, {24, -1, 4}, "stone"), 49)
end)

test("a protected box", function(world, ann, reload)
  world:fill({0, 0, 0}, {1, 0, 0}, "dirt")
  world:set({2, 0, 0}, "oak_trapdoor")
  world:protect("course", {-3, -3, -3}, {3, 3, 1})
  world = reload()
  ann = world:join("ann")
  dig(world, ann, {0.5, 0.5, 1})
  ann:give("stone")
  right_click(world, ann, {0.5, 0.5, 1})
  assert(ann:say("/assemble 0 0 0 1 0 0"):find("protected"))
  right_click(world, ann, {2.5, 0.1, 0.5})
  check.equal(select(2, world:get{2, 0, 0}).open, "true")
  ann:set_mode("creative")
  world:explode({0.5, 1.5, -1.5}, 2)
  assert(world:count({0, 0, 0}, {1, 0, 0}, "dirt") == 2 and world:get{0, 0, 1} == "air")
  assert(not ann:may("dig", world, {0, 0, 0}) and ann:may("dig", world, {0, 0, 2}))
  assert(world:protected()[1].b == {3, 3, 1} and world:unprotect("course") and ann:may("dig", world, {0, 0, 0}))
end)
