-- A deck that moves and turns feels like the ground.
local check = require "check"
local helpers = require "helpers"

local world = unmoor.open{generator = "void"}
local deck = helpers.build(world, {0, 0, 0}, {8, 0, 8}, "oak_planks")
deck:drive({0, 0, 0}, {0, 0, 0})
local rider = world:join("rider", {at = {7.5, 1, 4.5}, latency_ms = 150})
world:step(20)
local spot = deck:to_local(rider:position())

deck:drive({30, 0, 0}, {0, 0.35, 0})
world:step(600)
check.near(helpers.distance(deck:to_local(rider:position()), spot), 0, 0.1, "slip while standing")

deck:drive({30, 0, 0}, {0, 0, 0})
world:step(20)
rider:input{jump = true}
world:step(2)
rider:input{}
local peak = 0
for _ = 1, 40 do
  world:step(1)
  peak = math.max(peak, deck:to_local(rider:position())[2] - spot[2])
end
assert(peak > 1, "the rider did not jump")
assert(helpers.stands_on(rider, deck), "the rider did not land on the deck")
check.near(helpers.distance(deck:to_local(rider:position()), spot), 0, 0.5, "slip after a jump")

rider:input{forward = 1, sneak = true}
world:step(300)
assert(helpers.stands_on(rider, deck), "the rider sneaked off the edge")
assert(helpers.distance(deck:to_local(rider:position()), spot) > 1, "the rider did not walk")
assert(deck:center()[1] > 1400, "the deck stood still")
check.equal(rider:corrections(), 0, "corrections")
