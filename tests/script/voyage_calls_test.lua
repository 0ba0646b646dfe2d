-- The calls and rules that the voyage needs of the engine: charting, owning, keeping creatures, and difficulty.
local check = require "check"
local craft = require "craft"
local test = craft.test

test("a player charts round them, and a script charts more", "flat", function(world, reload)
  local ann = world:join("ann", {at = {0.5, 0, 0.5}})
  world:step(40)
  assert(ann:has_charted{170, 0, 0} and ann:has_charted{0, 0, -170} and not ann:has_charted{260, 0, 0})
  ann:chart({-5000, 0, 3000}, 100)
  assert(ann:has_charted{-5060, 0, 3000} and not ann:has_charted{-5160, 0, 3000})
  assert(not ann:has_charted{-5110, 0, 3110}, "it charts a circle, and not a square")
  assert(not world:join("bob", {at = {0.5, 0, 0.5}}):has_charted{-5000, 0, 3000})
  check.fails("from 0 to 2048", ann.chart, ann, {0, 0, 0}, 2049)
  check.fails("three numbers", ann.has_charted, ann, {1e9, 0, 0})
  reload():player("ann"):chart({9000, 0, 0}, 40)
  ann = reload():player("ann")
  assert(ann:has_charted{-5000, 0, 3000} and ann:has_charted{9000, 0, 0} and not ann:has_charted{7000, 0, 0})
end)

test("a group changes hands", "flat", function(world, reload)
  local ann = world:join("ann", {at = {8, 0, 0}, operator = false})
  local bob = world:join("bob", {at = {8, 0, 4}, operator = false})
  local cart = craft.build(world, {0, 0, 0}, {2, 0, 2}, "oak_planks")
  check.equal(cart:owner(), nil)
  cart:set_owner(ann)
  local owner, claimed = cart:owner()
  assert(owner == ann and claimed)
  assert(ann:may("dig", cart, {0, 0, 0}) and not bob:may("dig", cart, {0, 0, 0}))
  cart:set_owner(bob)
  assert(bob:may("dig", cart, {0, 0, 0}) and not ann:may("dig", cart, {0, 0, 0}))
  check.fails("a player of this world", cart.set_owner, cart, "ann")
  local id = cart:id()
  cart = reload():group(id)
  check.equal(cart:owner():name(), "bob")
  cart:set_owner(nil)
  owner, claimed = cart:owner()
  assert(owner == nil and not claimed)
  cart:remove()
  check.fails("gone", cart.owner, cart)
end)

test("only a creature that is kept stays far from players", "flat", function(world, reload)
  world:rule("mob_spawning", true)
  world:join("ann", {at = {0.5, 0, 0.5}})
  local kept, stray = world:spawn("hen", {120, 0, 0}), world:spawn("hen", {120, 0, 5})
  check.equal(kept:keep(), true)
  check.equal(stray:keep(false), false)
  world:step(100)
  assert(kept:alive() and not stray:alive())
  local id = kept:id()
  check.equal(reload():entity(id):keep(), true)
end)

test("the difficulty scales a creature's blow, and no other harm", "flat", function(world)
  local blow = unmoor.definition("creatures", "night_walker").damage
  world:time(0)
  for difficulty, share in pairs{[0] = 0, 0.5, 1, 1.5} do
    world:rule("difficulty", difficulty)
    local victim = world:join("victim" .. difficulty, {at = {200 * difficulty, 0, 0}})
    world:step(110)
    local walker = world:spawn("night_walker", victim:position() + {1, 0, 0})
    for _ = 1, 60 do
      if victim:health() == 20 then world:step(1) end
    end
    check.near(20 - victim:health(), share * blow, 0.001, "at " .. difficulty)
    if walker:alive() then walker:remove() end
    victim:heal()
    world:step(11)
    victim:hurt(4)
    check.equal(victim:health(), 16)
    victim:leave()
  end
  check.fails("from 0 to 3", world.rule, world, "difficulty", 4)
end)

test("a peaceful night has no hunters and no hunger", "flat", function(world)
  local ann = world:join("ann", {at = {0.5, 0, 0.5}})
  world:time(0)
  world:rule("mob_spawning", true)
  local function hunters()
    local count = 0
    for _, entity in ipairs(world:entities()) do
      count = count + (((unmoor.definition("creatures", entity:kind()) or {}).damage or 0) > 0 and 1 or 0)
    end
    return count
  end
  world:step(300)
  assert(hunters() > 0)
  ann:set_food(3)
  world:rule("difficulty", 0)
  world:step(300)
  check.equal(hunters(), 0)
  check.equal(ann:food(), 20)
end)
