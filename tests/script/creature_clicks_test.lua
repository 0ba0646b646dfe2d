-- Right clicks on creatures, clicks from seats, and shots.
local check = require "check"
local craft = require "craft"

local body = {{box = {-4, 0, -4, 4, 28, 4}, texture = "plain #808080"}}
local used, asked, refuses, clicks, hits = {}, 0, false, {}, {}
unmoor.register_mind("t:talker", {on_use = function(_, _, event) used[#used + 1] = event end})
unmoor.register_mind("t:mute", {})
unmoor.register_creature("t:talker", {parts = body, width = 0.6, height = 1.8, health = 50, mind = "t:talker"})
unmoor.register_creature("t:mute", {parts = body, width = 0.6, height = 1.8, health = 50, mind = "t:mute"})
unmoor.register_projectile("t:bolt", {like = "arrow", gravity = 0})
check.fails('there is no callback "on_hit"', unmoor.register_projectile, "t:bad", {like = "arrow", on_hit = print})
check.fails('there is no callback "on_hit"', unmoor.register_content, {projectiles = {{name = "t:bad", on_hit = print}}})
unmoor.on("before_entity_used", function()
  asked = asked + 1
  if refuses then return false end
end)
unmoor.on("seat_clicked", function(_, event) clicks[#clicks + 1] = event end)
unmoor.on("projectile_hit", function(_, event) hits[#hits + 1] = event end)

local function hold_down(world, player, input, ticks)
  player:input(input)
  world:step(ticks or 1)
  player:input{}
  world:step(3)
end

craft.test("a creature takes a right click only if its mind has on_use", "flat", function(world)
  local ann = world:join("ann", {at = {0.5, 0, 0.5}})
  world:set({4, 1, 0}, "stone")
  local talker = world:spawn("t:talker", {2.0, 0, 0.5})
  ann:set_held_stack{item = "bricks", count = 9}
  ann:look_at{4, 1.5, 0.5}
  world:step(5)
  hold_down(world, ann, {use = true}, 12)
  check.equal(#used, 1, "a button that stays down")
  check.equal(used[1].player, ann)
  check.equal(used[1].stack.item, "bricks")
  check.equal(world:get{3, 1, 0}, "air")

  talker:set_mind("t:mute")
  refuses, asked = true, 0
  hold_down(world, ann, {use = true})
  check.equal(asked, 1)
  check.equal(world:get{3, 1, 0}, "air", "refused")
  refuses = false
  hold_down(world, ann, {use = true})
  check.equal(world:get{3, 1, 0}, "bricks", "behind a creature with no on_use")

  world:set({3, 1, 0}, "air")
  talker:set_mind(nil)
  talker:teleport{0.5, 0, 6.5}
  ann:look_at{0.5, 1.5, 6.5}
  world:step(5)
  hold_down(world, ann, {use = true})
  check.equal(#used, 1, "out of reach")
end)

craft.test("a seated player's clicks are heard", "flat", function(world)
  local ship = world:spawn_vehicle("car", {0, 0, 0})
  local ann = world:join("ann", {at = {8.5, 0, 0.5}})
  world:step(20)
  hold_down(world, ann, {attack = true})
  check.equal(#clicks, 0, "on foot")
  ann:sit(ship)
  world:step(80)
  ann:look_at{50, 9, 0}
  hold_down(world, ann, {attack = true}, 6)
  hold_down(world, ann, {use = true})
  check.equal(#clicks, 2)
  check.equal(clicks[1].button .. " " .. clicks[2].button, "left right")
  check.equal(clicks[1].player, ann)
  check.equal(clicks[1].volume, ship)
  check.equal(clicks[1].cell, select(2, ann:seat()))
  local eye, ahead = ann:eye()
  check.near(ahead, (unmoor.vec(50, 9, 0) - eye):normalized(), 0.01)
  check.near(eye.y - ann:position().y, 1.62 - 0.3, 0.02)
end)

craft.test("a shot tells what it has hit", "flat", function(world)
  local ann = world:join("ann", {at = {0.5, 0, 0.5}})
  local man = world:spawn("t:mute", {8.5, 0, 0.5})
  world:set({0, 1, 9}, "stone")
  ann:shoot("t:bolt", {direction = {1, 0, 0}}).data.number = 7
  world:step(6)
  check.equal(#hits, 1)
  check.equal(hits[1].entity, man)
  check.equal(hits[1].owner, ann)
  check.equal(hits[1].kind, "t:bolt")
  check.equal(hits[1].data.number, 7)
  check.equal(hits[1].hurt, true)
  check.near(hits[1].position, {8.2, 1.62, 0.5}, 0.01)

  local bolt = man:shoot("t:bolt", {from = {0.5, 1.5, 4}, direction = {0, 0, 2}})
  world:step(6)
  check.equal(hits[2].projectile, bolt)
  check.equal(hits[2].owner, man)
  check.equal(hits[2].player, nil)
  check.equal(hits[2].block, "stone")
  check.near(hits[2].before, {0, 1, 8}, 0)
  check.near(hits[2].position, {0.5, 1.5, 9}, 0.01)
  check.fails("the name of a projectile", ann.shoot, ann, "t:mute")
end)

craft.test("whom a player may hurt", "flat", function(world)
  local ann = world:join("ann", {at = {0.5, 0, 0.5}, operator = false})
  local bob = world:join("bob", {at = {200.5, 0, 0.5}, operator = false})
  local man = world:spawn("t:mute", {201.5, 0, 0.5})
  check.equal(ann:may("hurt", man), true)
  bob:say("/claim")
  check.equal(select(2, ann:may("hurt", man)), "that is bob's")
  check.equal(bob:may("hurt", man), true)
  bob:set_mode("survival")
  world:step(120)
  check.equal(ann:may("hurt", bob), true)
  world:set_team("red")
  ann:set_team("red")
  bob:set_team("red")
  check.equal(select(2, ann:may("hurt", bob)), "they are in the same team")
end)

local read_far_away
unmoor.on("before_damage", function(world) read_far_away = {pcall(world.get, world, {5000, 0, 0})} end)
craft.test("before_damage loads no terrain", "flat", function(world)
  check.equal(world:spawn("t:mute", {0.5, 0, 0.5}):hurt(1), true)
  assert(read_far_away[2]:find("cannot be loaded just now", 1, true))
  check.equal(world:get{5000, 0, 0}, "air")
end)
