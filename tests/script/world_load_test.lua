-- With the rule `world_load`, built cells of the world are judged when they are damaged or loaded.
local check = require "check"
local craft = require "craft"
local build = craft.build

local function test(name, body)
  craft.test(name, "flat", function(world, reload)
    check.equal(world:rule("world_load"), false)
    world:rule("world_load", true)
    body(world, reload)
  end)
end

local function tower(world)
  world:fill({0, 0, 0}, {8, 29, 8}, "stone_bricks")
  world:fill({1, 0, 1}, {7, 29, 7}, "air")
end

local function top_of_tower(world) return world:count({0, 20, 0}, {8, 29, 8}, "stone_bricks") end

local function undermine(world, is_mined, pause)
  for x = 0, 8 do
    for z = 0, 8 do
      if is_mined(x, z) and world:break_block{x, 0, z} and world:break_block{x, 1, z} and pause then world:step(pause) end
    end
  end
end

test("a tower stands with a wide gate", function(world)
  tower(world)
  undermine(world, function(x, z) return z == 0 and x >= 2 and x <= 6 end)
  world:step(200)
  check.equal(top_of_tower(world), 320)
end)

for _, pause in ipairs{false, 10} do
  test("a tower falls from one corner post, mined " .. (pause and "slowly" or "at once"), function(world)
    tower(world)
    undermine(world, function(x, z) return x > 0 or z > 0 end, pause)
    world:step(120)
    check.equal(top_of_tower(world), 0)
  end)
end

test("with the rule off it stays", function(world)
  world:rule("world_load", false)
  tower(world)
  undermine(world, function(x, z) return x > 0 or z > 0 end)
  world:step(120)
  check.equal(top_of_tower(world), 320)
end)

test("what stood as built stands when it is chipped, but not when its span doubles", function(world)
  -- The arm is three times as long as stone reaches, and a prop halves its span.
  world:fill({-5, 0, -2}, {-1, 5, 2}, "iron_block")
  world:fill({0, 5, 0}, {29, 5, 0}, "stone")
  world:fill({29, 0, 0}, {29, 4, 0}, "stone")
  world:set({10, 6, 0}, "torch")
  world:break_block{10, 6, 0}
  world:break_block{-1, 5, 2}
  world:step(150)
  check.equal(world:count({0, 5, 0}, {29, 5, 0}, "stone"), 30)
  world:break_block{29, 2, 0}
  world:step(150)
  assert(world:count({0, 5, 0}, {29, 5, 0}, "stone") < 25)
end)

test("a beam creaks under 14.4 t, and falls after a reload", function(world, reload)
  -- As for a group, its tip bears 13.96 t.
  world:fill({-5, 0, -2}, {-1, 5, 2}, "iron_block")
  world:fill({0, 5, 0}, {5, 5, 0}, "stone")
  build(world, {5, 6, 0}, {5, 10, 0}, "stone")
  world:step(200)
  check.equal(world:wear{0, 5, 0}, 0)
  build(world, {5, 11, 0}, {5, 11, 0}, "stone")
  world:step(100)
  assert(world:get{5, 5, 0} == "stone" and world:wear{0, 5, 0} > 0.1)
  world = reload()
  world:step(80)
  check.equal(world:get{5, 5, 0}, "air")
end)

test("generated ground never fails", function(world)
  world:fill({-20, -6, -20}, {20, -2, 20}, "air")
  world:break_block{10, -1, 10}
  build(world, {0, 0, 0}, {4, 4, 4}, "gold_block")
  world:step(200)
  check.equal(world:count({-20, -1, -20}, {20, -1, 20}, "stone"), 41 * 41 - 1)
end)

test("digging the ground from under a build brings it down", function(world)
  tower(world)
  for x = -1, 9 do
    for z = -1, 9 do
      if x > 0 or z > 0 then world:break_block{x, -1, z} end
    end
  end
  world:step(120)
  check.equal(top_of_tower(world), 0)
end)

test("a piece of more than max_falling_build comes off in several", function(world)
  world:rule("max_falling_build", 200)
  tower(world)
  undermine(world, function(x, z) return x > 0 or z > 0 end)
  world:step(20)
  check.equal(top_of_tower(world), 0)
  for _, group in ipairs(world:groups()) do assert(group:block_count() <= 200) end
end)

test("a claimed build bears whatever is dropped on it, even when its owner digs", function(world)
  world:fill({-5, 0, -2}, {-1, 5, 2}, "iron_block")
  world:fill({0, 5, 0}, {5, 5, 0}, "stone")
  local owner = world:join("owner", {at = {-2.5, 6, 0.5}, operator = false})
  owner:say("/claim 8")
  world:step(10)
  build(world, {5, 6, 0}, {5, 8, 0}, "gold_block")
  world:step(100)
  owner:set_mode("creative")
  owner:look_at{-3.5, 6, 1.5}
  owner:input{attack = true}
  world:step(3)
  owner:input{}
  world:step(150)
  check.equal(world:get{-4, 5, 1}, "air")
  check.equal(world:count({0, 5, 0}, {5, 5, 0}, "stone"), 6)
end)

test("a tower that is cut away but for one wall goes over whole", function(world)
  tower(world)
  for x = 0, 8 do
    for y = 0, 5 do
      for z = 0, 7 do world:break_block{x, y, z} end
    end
  end
  world:step(300)
  check.equal(world:count({0, 7, 0}, {8, 29, 8}, "stone_bricks"), 0)
end)

test("the halves of a span swing down about their roots, and then tear off", function(world, reload)
  world:fill({-13, -20, -4}, {13, -1, 4}, "air")
  world:fill({0, -20, -1}, {0, -2, 1}, "stone")
  world:fill({-13, -1, -1}, {13, -1, 1}, "stone")
  for y = -12, -2 do
    for z = -1, 1 do world:break_block{0, y, z} end
  end
  while #world:joints() < 2 and world:tick() < 200 do world:step(1) end
  local hinges = world:joints()
  check.equal(#hinges, 2)
  world:step(4)
  world = reload()
  world:step(8)
  local halves = 0
  for _, group in ipairs(world:groups()) do
    if group:block_count() > 20 then
      halves = halves + 1
      -- An arm of 13 m gains 3 g ÷ (2 × 13) = 1.13 rad/s², and so turns by 14° in 0.65 s.
      check.near(craft.tilt(group), 14, 2)
      local side = group:center()[1] < 0 and -1 or 1
      assert(craft.axis(group, {side, 0, 0})[2] > 0, "its root is the high end")
    end
  end
  check.equal(halves, 2)
  world:step(40)
  check.equal(#world:joints(), 0)
end)

for block, side in pairs{glass = 13, sandstone = 17, stone_bricks = 21, cobblestone = 25} do
  test("a flat roof of " .. block .. " that is near its limit survives a door, a window and a hatch", function(world)
    local last, middle = side - 1, side // 2
    for index, holes in ipairs{{{middle, 0, 0}, {middle, 1, 0}}, {{middle, 2, 0}}, {{1, 4, middle}},
                               {{middle - 1, 1, 0}, {middle, 1, 0}, {middle + 1, 1, 0}}} do
      local x = 50 * index
      world:fill({x, 0, 0}, {x + last, 4, last}, block)
      world:fill({x + 1, 0, 1}, {x + last - 1, 3, last - 1}, "air")
      for _, hole in ipairs(holes) do world:break_block{x + hole[1], hole[2], hole[3]} end
    end
    world:step(200)
    check.equal(#world:groups(), 0)
  end)
end

test("a stranger's damage does not fall with the rights of an owner who drives by", function(world)
  world:fill({-12, 0, -4}, {-1, 5, 4}, "iron_block")
  world:fill({0, 5, 0}, {29, 5, 0}, "stone")
  world:fill({29, 0, 0}, {29, 4, 0}, "stone")
  local car = craft.spawn(world, "car", {-6.5, 6, 0.5}, "east")
  local owner = world:join("owner", {at = car:to_world{0.5, 1, 0.5}, operator = false})
  world:step(10)
  owner:say("/claim 32")
  craft.click(world, owner, car, {0.5, 1, 0.5}, {-1, 1, -1})
  local stranger = world:join("stranger", {at = {31.5, 0, 0.5}, operator = false})
  stranger:set_mode("creative")
  stranger:look_at{29.9, 1.5, 0.5}
  owner:input{forward = 0.15}
  world:step(12)
  stranger:input{attack = true}
  world:step(2)
  stranger:input{}
  world:step(8)
  owner:input{jump = true}
  world:step(200)
  check.equal(world:get{29, 1, 0}, "air")
  check.equal(world:count({0, 5, 0}, {25, 5, 0}, "stone"), 26)
end)
