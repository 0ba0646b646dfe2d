-- Where creatures, data, claims and protected boxes meet.
local check = require "check"
local craft = require "craft"
local right_click = require "right_click"

local body = {{box = {-4, 0, -4, 4, 8, 4}, texture = "plain #808080"}}
unmoor.register_mind("t:idle", {})
unmoor.register_creature("t:man", {parts = body, width = 0.6, height = 1.7, speed = 4, damage = 30, mind = "t:idle"})
unmoor.register_creature("t:magpie", {parts = body, picks_up = true, health = 2, mind = "t:idle"})
local heard
local function note(_, event) heard = event end
unmoor.register_block("t:box", {like = "stone", on_place = note, on_use = note})
unmoor.register_block("t:sack", {like = "sand", slots = 2})

local function lying(world, item)
  local count = 0
  for _, entity in ipairs(world:entities("item")) do
    if entity:stack().item == item then count = count + entity:stack().count end
  end
  return count
end

craft.test("what a creature places is not its owner's stack", "flat", function(world)
  local ann = world:join("ann", {at = {8.5, 0, 8.5}})
  ann:set_held_stack{item = "t:box", data = {gold = 100}}
  local man = world:spawn("t:man", {0.5, 0, 0.5})
  man:set_owner(ann)
  man:give("t:box")
  man:hold("t:box")
  world:set({2, 0, 0}, "stone")
  man:use(world, {2, 0, 0})
  world:step(30)
  check.equal(heard.stack and heard.stack.data.gold, nil)
end)

craft.test("a block is told which creature uses it", "flat", function(world)
  local man = world:spawn("t:man", {0.5, 0, 0.5})
  world:set({2, 0, 0}, "t:box")
  man:use(world, {2, 0, 0})
  world:step(30)
  check.equal(heard.entity and heard.entity:id(), man:id())
end)

craft.test("a creature picks nothing up as it dies", "flat", function(world)
  -- It looks for items in one tick of five.
  for phase = 0, 4 do
    local magpie = world:spawn("t:magpie", {0.5 + phase * 8, 0, 0.5})
    local man = world:spawn("t:man", {1.4 + phase * 8, 0, 0.5})
    world:step(5)
    while (world:tick() + magpie:id()) % 5 ~= phase do world:step(1) end
    world:drop({item = "diamond"}, magpie:position() + {0, 0.1, 0})
    man:attack(magpie)
    world:step(40)
  end
  check.equal(lying(world, "diamond"), 5)
end)

craft.test("a creature's seat ends with its group", "flat", function(world)
  local car = craft.spawn(world, "car", {0, 1, 0})
  world:step(20)
  local man = world:spawn("t:man", {3.5, 0, 3.5})
  man:sit(car)
  world:step(1)
  car:remove()
  world:step(40)
  check.equal(man:seat(), nil)
  check.near(man:position().y, 0, 0.1)
end)

craft.test("a claim puts a stranger's creature off the helm", "ocean", function(world)
  local ship = world:spawn_vehicle("ship", {0, 0, 0})
  local ann = world:join("ann", {at = ship:to_world{0.5, 3, 1.5}, operator = false})
  local bob = world:join("bob", {at = {60, 0, 0}, operator = false})
  world:step(10)
  assert(ann:say("/claim ship"):find("yours"))
  ann:say("/share bob")
  local man = world:spawn("t:man", ship:to_world{-0.5, 3.1, 4.5})
  man:set_owner(bob)
  man:take_seat(ship)
  world:step(60)
  assert(man:seat())
  man:steer{throttle = 1}
  ann:say("/unshare bob")
  world:step(5)
  check.equal(ship:driver(), nil)
end)

craft.test("what is protected does not come loose", "flat", function(world)
  local ann = world:join("ann", {at = {0.5, 0, 3.5}})
  world:fill({0, 0, 0}, {0, 4, 0}, "oak_planks")
  world:fill({-1, 5, -1}, {1, 5, 1}, "oak_planks")
  world:protect("deck", {-1, 3, -1}, {1, 6, 1})
  world:step(3)
  ann:look_at{0.5, 1.5, 1}
  ann:input{attack = true}
  world:step(70)
  ann:input{}
  world:step(60)
  check.equal(world:get{0, 1, 0}, "air")
  check.equal(world:get{0, 5, 0}, "oak_planks")
end)

craft.test("a block that falls loses no items", "flat", function(world)
  world:set({0, 3, 0}, "stone")
  world:set({0, 4, 0}, "t:sack")
  world:inventory{0, 4, 0}:add("diamond", 5)
  world:set({0, 3, 0}, "air")
  world:step(60)
  check.equal(world:inventory{0, 0, 0}:count("diamond") + lying(world, "diamond"), 5)
end)

craft.test("a block that can fall keeps its items when assembled", "flat", function(world)
  world:set({0, 0, 0}, "oak_planks")
  world:set({0, 1, 0}, "t:sack")
  world:inventory{0, 1, 0}:add("diamond", 5)
  local group = world:assemble({0, 0, 0}, {0, 1, 0})
  check.equal(group:inventory(group:to_local{0.5, 1.5, 0.5}:floor()):count("diamond"), 5)
end)

craft.test("a campfire keeps the data of what lies on it", "flat", function(world)
  local ann = world:join("ann", {at = {0.5, 0, 3.5}})
  world:set({0, 0, 0}, "campfire")
  ann:set_held_stack{item = "potato", title = "Prize"}
  right_click(world, ann, {0.5, 0.2, 0.5})
  check.equal(world:inventory{0, 0, 0}:stack(1).title, "Prize")
end)
