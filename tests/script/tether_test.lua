-- Ropes from creatures to blocks.
local check = require "check"
local craft = require "craft"

local body = {{box = {-4, 0, -4, 4, 8, 4}, texture = "plain #808080"}}
unmoor.register_mind("t:idle", {})
unmoor.register_creature("t:dog", {parts = body, width = 0.6, height = 1, speed = 5, mind = "t:idle"})
unmoor.register_creature("t:whale", {parts = body, width = 4, height = 3, speed = 7, medium = "water", mind = "t:idle"})

local function raft_at(world, x)
  world:fill({x, 1, 0}, {x + 4, 1, 4}, "oak_planks")
  local raft = world:assemble({x, 1, 0}, {x + 4, 1, 4})
  raft:set({4, 1, 2}, "oak_fence")
  world:step(40)
  return raft
end

craft.test("a tether holds, is saved, reels and ends", "flat", function(world, reload)
  world:join("ann", {at = {0.5, 0, 9.5}})
  world:set({0, 0, 0}, "oak_planks")
  local dog = world:spawn("t:dog", {2.5, 0, 0.5})
  check.fails("there is no block there", dog.tie, dog, world, {0, 5, 0})
  check.fails("it is not tied", dog.set_tether_length, dog, 3)
  dog:tie(world, {0, 0, 0}, {length = 6})
  dog:follow{30, 0, 0.5}
  world:step(40)
  check.near(dog:position().x, 6.5, 0.4, "at the end of its rope")

  local id = dog:id()
  world = reload()
  world:join("ann")
  dog = world:entity(id)
  check.equal(select(3, dog:tether()), 6)
  dog:set_tether_length(2)
  world:step(40)
  check.near(dog:position().x, 2.5, 0.4, "reeled in")

  local post = world:assemble({0, 0, 0}, {0, 0, 0})
  world:step(2)
  check.equal(dog:tether(), post, "it goes with its block")
  post:remove()
  world:step(2)
  check.equal(dog:tether(), nil)
  world:set({0, 0, 0}, "oak_planks")
  dog:tie(world, {0, 0, 0})
  dog:teleport{20, 0, 0}
  world:step(2)
  check.equal(dog:tether(), nil, "it parts")
end)

craft.test("a whale tows a raft upright", "ocean", function(world)
  local raft = raft_at(world, 0)
  local ann = world:join("ann", {at = raft:to_world{2.5, 1.1, 2.5}})
  local whale = world:spawn("t:whale", {12, -4, 8})
  whale:tie(raft, {4, 1, 2}, {length = 12})
  whale:flee(raft, {range = 500})
  local from = raft:center()
  for _ = 1, 160 do
    local before = raft:velocity()
    world:step()
    assert((raft:to_world{0, 1, 0} - raft:to_world{0, 0, 0}).y > 0.97, "it heels")
    -- 4,000 kg times 7 m/s in a second, for a twentieth of a second.
    assert(((raft:velocity() - before) * {1, 0, 1}):length() * raft:mass() < 1400 * 1.1, "the pull is too strong")
  end
  assert(raft:center():distance(from) > 8, "towed only " .. raft:center():distance(from))
  check.near(raft:to_world{4.5, 1.5, 2.5}:distance(whale:position() + {0, 1.5, 0}), 12, 0.5)
  check.equal(ann:standing_on(), raft)
end)

craft.test("a claimed raft is towed only for its owner", "ocean", function(world)
  local raft = raft_at(world, 0)
  local ann = world:join("ann", {at = raft:to_world{2.5, 1.1, 2.5}, operator = false})
  local bob = world:join("bob", {at = {-20, 2, 0}, operator = false})
  world:step(10)
  ann:say("/claim ship")
  local whale = world:spawn("t:whale", {12, -4, 2})
  whale:flee(raft, {range = 500})
  local function towed(by)
    local from = raft:center()
    whale:tie(raft, {4, 1, 2}, {by = by})
    world:step(50)
    return raft:center():distance(from)
  end
  check.near(towed(bob), 0, 0.3, "for a stranger")
  check.near(towed(nil), 0, 0.3, "for nobody")
  assert(towed(ann) > 1)
end)
