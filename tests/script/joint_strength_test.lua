-- Joints that collide and break, and the winch's motor.
local check = require "check"
local craft = require "craft"
local right_click = require "right_click"
local test, build = craft.test, craft.build

test("a hatch that collides rests on its deck, and one that does not swings through", "void", function(world)
  for index, collide in ipairs{true, false} do
    local x = 20 * index
    local deck = build(world, {x - 3, 0, -8}, {x + 3, 0, 8}, "oak_planks")
    deck:drive({0, 0, 0})
    local hatch = build(world, {x - 1, 1, 0}, {x + 1, 1, 4}, "oak_planks")
    world:link(hatch, deck, {at = {x + 0.5, 1.5, 0.5}, axis = {1, 0, 0}, collide = collide})
    world:step(20)
    check.equal(hatch:center()[2] > 1.4, collide)
  end
end)

test("groups that overlap when they are joined are not thrown apart", "void", function(world)
  local post = build(world, {0, 0, 0}, {0, 4, 0}, "oak_planks")
  post:drive({0, 0, 0})
  local arm = world:spawn_group({{{-1, 0, 0}, "stone"}, {{0, 0, 0}, "stone"}, {{1, 0, 0}, "stone"}}, {at = {0, 3, 0}})
  world:link(arm, post, {at = {0.5, 3.5, 0.5}, collide = true, motor = 2})
  world:step(100)
  check.near(arm:center(), {0.5, 3.5, 0.5}, 0.02)
  check.near(select(2, arm:velocity())[2], 2, 0.05)
end)

test("a joint holds a tenth under its strength, and breaks a tenth over it", "void", function(world, reload)
  for index, kind in ipairs{"rope", "ball", "hinge", "weld"} do
    for row, share in ipairs{1.1, 0.9} do
      local x, z = 10 * index, 10 * row
      local weight = build(world, {x, 0, z}, {x, 0, z}, "stone")
      local at, to = {x + 0.5, 1, z + 0.5}, {x + 0.5, 3, z + 0.5}
      world:link(weight, nil, {kind = kind, at = at, to = to, strength = share * weight:mass() * 9.81})
    end
  end
  world = reload()
  world:step(60)
  check.equal(#world:joints(), 4)
  for _, joint in ipairs(world:joints()) do check.near(joint:ends()[3], 10.5, 0.1) end
end)

local function hoist(world, corner, block)
  world:set({0, 20, 0}, "winch")
  world:set({2, 18, 0}, "stone")
  local load = build(world, {-corner, 0, -corner}, {corner, 0, corner}, block)
  local porter = world:join("porter", {at = {2.5, 19, 0.5}})
  local function click() right_click(world, porter, {0.5, 20.5, 0.5}) end
  click()
  click()
  world:step(120)
  return load, click
end

test("a winch lowers at a steady 1.5 m/s", "flat", function(world)
  local load, click = hoist(world, 1, "oak_planks")
  click()
  click()
  world:step(20)
  for _ = 1, 30 do
    local height = load:center()[2]
    world:step(1)
    check.near((height - load:center()[2]) * 20, 1.5, 0.1)
  end
end)

-- Its 600 kN lift 61 t. A stone block weighs 2.5 t.
for _, case in ipairs{{1, "stone", true}, {3, "stone", false}} do
  test("a winch " .. (case[3] and "lifts 23 t" or "stalls on 123 t"), "flat", function(world)
    local load = hoist(world, case[1], case[2])
    check.equal(load:center()[2] > 5, case[3])
    check.equal(load:center()[2] < 0.6, not case[3])
    check.equal(#world:joints(), 1)
  end)
end

test("a player's rope between planks holds 123 t, and parts under 203 t", "flat", function(world)
  local rigger = world:join("rigger", {at = {2.5, 21, 2.5}})
  rigger:say("/link rope")
  for index, corner in ipairs{3, 4} do
    local x = 30 * index
    world:set({x, 24, 0}, "oak_planks")
    world:fill({x - corner, 20, -corner}, {x + corner, 20, corner}, "stone")
    world:set({x, 20, 0}, "oak_planks")
    local load = world:assemble({x - corner, 20, -corner}, {x + corner, 20, corner})
    load:drive({0, 0, 0})
    rigger:teleport{x + 1.5, 21, 0.5}
    world:step(10)
    right_click(world, rigger, {x + 0.5, 21, 0.5})
    right_click(world, rigger, {x + 0.5, 24, 0.5})
    check.equal(#world:joints(), index)
    load:drive()
    world:step(60)
    check.equal(#world:joints(), 1)
  end
end)
