-- A bridge stands on two piers. With one pier gone, a short span holds and a long one falls.
local check = require "check"


local function span_holds(length)
  local world = unmoor.open{generator = "flat"}
  local far = length + 1
  world:fill({0, 0, 0}, {far, 1, 8}, "stone")
  world:fill({0, 2, 4}, {0, 7, 4}, "stone")
  world:fill({far, 2, 4}, {far, 7, 4}, "stone")
  world:fill({0, 8, 4}, {far, 8, 4}, "stone")
  local bridge = world:assemble({0, 0, 0}, {far, 8, 8})
  world:step(200)
  check.equal(#world:groups(), 1, "groups while both piers stand")
  bridge:fill({far, 2, 4}, {far, 8, 4}, "air")
  world:step(200)
  local holds = bridge:get({length, 8, 4}) == "stone"
  world:close()
  return holds
end

assert(span_holds(6), "a span of 6 fell")
assert(not span_holds(40), "a span of 40 held")
