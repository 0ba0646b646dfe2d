-- The example mod `sling`. `rule_mods_test.cpp` runs this with it.
local check = require "check"
local craft = require "craft"

local function swing(world, player, point)
  player:look_at(point)
  world:step(3)
  player:input{attack = true}
  world:step(20)
  player:input{}
  world:step(1)
end

craft.test("it scoops, clubs and hurls", "flat", function(world, reload)
  world:fill({0, 0, -2}, {0, 0, 0}, "dirt")
  local ann = world:join("ann", {at = {0.5, 0, 2.5}})
  ann:give("string", 2)
  ann:give("stick")
  ann:craft("sling:sling")
  ann:hold("sling:sling")
  swing(world, ann, {0.5, 0.5, 1})
  check.equal(world:count({0, 0, -2}, {0, 0, 0}, "dirt"), 2, "one click takes one block, and digs no other")
  world = reload()
  ann = world:join("ann")
  check.equal(ann:held_stack().description, "It holds a block of dirt")

  local sheep = world:spawn("sheep", {-1.5, 0, 2.5})
  swing(world, ann, {-1.5, 0.8, 2.5})
  check.equal(sheep:health(), sheep:max_health() - 3)
  check.equal(ann:held_stack().title, nil)

  local bob = world:join("bob", {at = {0.5, 0, 4.5}})
  bob:set_food(10)
  swing(world, ann, {0.5, 0.5, 0})
  swing(world, ann, {0.5, 1.5, 4.5})
  check.equal(bob:health(), 17)

  world:protect("last", {0, 0, -2}, {0, 0, -2})
  swing(world, ann, {0.5, 0.5, -1})
  check.equal(world:get{0, 0, -2}, "dirt")
  world:unprotect("last")
  swing(world, ann, {0.5, 0.5, -1})
  swing(world, ann, {0.5, 30, -40})
  local stone = world:groups()[1]
  assert(stone:get{0, 0, 0} == "dirt" and stone:center().z < -10 and not ann:held_stack().data.load)
end)
