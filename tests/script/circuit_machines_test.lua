-- Circuits with the blocks that they work, as players put them together.
local check = require "check"
local craft = require "craft"

local function state(volume, cell, property) return select(2, volume:get(cell))[property] end

-- The ways in which a machine that is at work can be disturbed. Each returns the world and the volume that it is in then.
local upsets = {
  ["left alone"] = function(world, volume) return world, volume end,
  ["reloaded"] = function(world, volume, reload)
    local id = volume ~= world and volume:id()
    world = reload()
    world:load({0, 0, 0}, {19, 0, 8})
    return world, id and world:group(id) or world
  end,
  ["changing sides"] = function(world, volume)
    if volume == world then return world, world:assemble({0, 0, 0}, {19, 9, 8}) end
    volume:drive({0, 0, 0}, {0, 0, 0})
    volume:place({0, 60, 0}, {rotation = {0, 0, 0, 1}})
    local origin = volume:to_world{0, 0, 0}
    volume:place{-origin[1], 60 - origin[2], -origin[3]}
    volume:moor()
    return world, world
  end,
  ["split off"] = function(world, volume)
    volume:set({20, 0, 0}, "obsidian")
    volume:fill({21, 0, 0}, {50, 1, 8}, "obsidian")
    local piece = volume:remove_blocks{{20, 0, 0}}[1]
    piece:drive({-1, 0, 0}, {0, 0, 0})
    return world, piece
  end,
}

-- Runs a test on a deck of 20 by 9 blocks at y = 0, in the world and on a turned group that moves, with each upset.
local function everywhere(name, body)
  for _, place in ipairs{"ashore", "aboard"} do
    for _, how in ipairs{"left alone", "reloaded", "changing sides", place == "aboard" and "split off" or nil} do
      craft.test(("%s, %s, %s"):format(name, place, how), "flat", function(world, reload)
        world:fill({0, 0, 0}, {19, 0, 8}, "obsidian")
        local rig = {world = world, volume = world}
        if place == "aboard" then
          rig.volume = world:assemble({0, 0, 0}, {19, 0, 8})
          rig.volume:place({0, 60, 0}, {rotation = craft.turn(35, {0, 1, 0})})
          rig.volume:drive({1, 0, 0}, {0, 0.1, 0})
        end
        function rig.upset() rig.world, rig.volume = upsets[how](rig.world, rig.volume, reload) end
        function rig.step(ticks) rig.world:step(ticks) end
        function rig.set(cell, block) rig.volume:set(cell, block) end
        function rig.get(cell) return (rig.volume:get(cell)) end
        function rig.state(cell, property) return state(rig.volume, cell, property) end
        function rig.throw(cell, on, ticks)
          rig.volume:configure(cell, {on = on})
          rig.step(ticks)
        end
        function rig.give(cell, item, count) rig.volume:inventory(cell):add(item, count) end
        function rig.count(cell, item) return rig.volume:inventory(cell):count(item) end
        body(rig)
      end)
    end
  end
end

everywhere("a door of four pistons shuts and opens", function(rig)
  for y = 1, 2 do
    rig.set({5, y, 4}, "sticky_piston[facing=east]")
    rig.set({6, y, 4}, "stone")
    rig.set({9, y, 4}, "stone")
    rig.set({10, y, 4}, "sticky_piston[facing=west]")
  end
  -- Dust runs over the lintel and down at each side, onto a block beside the upper piston and into one beside the lower.
  for x = 5, 10 do rig.set({x, 3, 4}, "stone") end
  for x = 5, 10 do rig.set({x, 4, 4}, "redstone_wire") end
  for _, x in ipairs{4, 11} do
    rig.set({x, 1, 4}, "stone")
    rig.set({x, 2, 4}, "stone")
    rig.set({x, 3, 4}, "redstone_wire")
    local out = x == 4 and 3 or 12
    rig.set({out, 1, 4}, "stone")
    rig.set({out, 2, 4}, "redstone_wire")
    rig.set({out, 1, 5}, "redstone_wire")
    rig.set({x, 1, 5}, x == 4 and "repeater[facing=west]" or "repeater[facing=east]")
    rig.set({x == 4 and 5 or 10, 1, 5}, "stone")
  end
  rig.set({7, 3, 5}, "lever[face=wall,facing=south]")
  local function doorway()
    return table.concat({rig.get{7, 1, 4}, rig.get{8, 1, 4}, rig.get{7, 2, 4}, rig.get{8, 2, 4}}, " ")
  end
  rig.step(3)
  rig.throw({7, 3, 5}, true, 2)
  rig.upset()
  rig.step(8)
  check.equal(doorway(), "stone stone stone stone")
  rig.throw({7, 3, 5}, false, 10)
  check.equal(doorway(), "air air air air")
  check.equal(rig.get{6, 1, 4}, "stone")
end)

everywhere("pistons push a lamp, a block of redstone and an observer", function(rig)
  for z, load in pairs{[1] = "redstone_lamp", [4] = "redstone_block", [7] = "observer[facing=up]"} do
    rig.set({1, 2, z}, "sticky_piston[facing=east]")
    rig.set({1, 1, z}, "stone")
    rig.set({2, 2, z}, load)
  end
  rig.set({2, 1, 1}, "redstone_block")
  rig.set({3, 1, 4}, "iron_trapdoor")
  rig.set({3, 1, 7}, "memory_cell")
  rig.step(4)
  check.equal(rig.state({2, 2, 1}, "lit"), "true")
  check.equal(rig.get{2, 2, 4}, "redstone_block", "before a piston that it must not power")
  for z = 1, 7, 3 do rig.volume:configure({1, 2, z}, {on = true}) end
  rig.step(1)
  rig.upset()
  rig.step(8)
  check.equal(rig.state({3, 2, 1}, "lit"), "false")
  check.equal(rig.volume:signal{3, 1, 7}, 1, "what the observer has toggled")
  check.equal(rig.state({3, 1, 4}, "open"), "true")
  rig.throw({1, 2, 4}, false, 6)
  check.equal(rig.state({3, 1, 4}, "open"), "false")
  rig.throw({1, 2, 1}, false, 6)
  check.equal(rig.state({2, 2, 1}, "lit"), "true")
end)

everywhere("a hopper clock keeps its time and its items", function(rig)
  -- Each hopper's comparator pushes the block of redstone onto the other hopper, which locks that.
  rig.set({8, 1, 4}, "hopper[facing=east]")
  rig.set({9, 1, 4}, "hopper[facing=west]")
  rig.set({7, 1, 4}, "comparator[facing=east]")
  rig.set({10, 1, 4}, "comparator[facing=west]")
  for _, x in ipairs{6, 11} do
    rig.set({x, 1, 4}, "stone")
    rig.set({x, 1, 3}, "redstone_wire")
  end
  rig.set({7, 1, 3}, "sticky_piston[facing=east]")
  rig.set({10, 1, 3}, "sticky_piston[facing=west]")
  rig.set({8, 1, 3}, "redstone_block")
  rig.step(3)
  rig.give({8, 1, 4}, "coal", 4)
  local flips, last = 0, rig.get{8, 1, 3}
  for tick = 1, 400 do
    if tick == 110 then rig.upset() end
    rig.step(1)
    check.equal(rig.count({8, 1, 4}, "coal") + rig.count({9, 1, 4}, "coal"), 4)
    local is_west = rig.get{8, 1, 3} == "redstone_block"
    if is_west ~= last then flips = flips + 1 end
    last = is_west
  end
  -- Four items take 32 ticks, and turning round takes up to one more beat.
  assert(flips >= 10 and flips <= 14, flips)
end)

everywhere("dust, a torch and a repeater work a hopper, a dropper, a door and a gun", function(rig)
  rig.set({1, 1, 1}, "lever[face=floor]")
  for x = 2, 12 do rig.set({x, 1, 1}, "redstone_wire") end
  for _, x in ipairs{3, 6, 9, 12} do rig.set({x, 1, 2}, "repeater[facing=north,delay=2]") end
  rig.set({3, 1, 3}, "stone")
  rig.set({3, 1, 4}, "redstone_wall_torch[facing=south]")
  rig.set({3, 1, 5}, "hopper[facing=south]")
  rig.set({3, 1, 6}, "chest")
  rig.set({6, 1, 3}, "dropper[facing=south]")
  rig.set({6, 1, 4}, "chest")
  rig.set({6, 1, 5}, "comparator[facing=north]")
  rig.set({6, 1, 6}, "redstone_lamp")
  rig.set({9, 1, 3}, "iron_door")
  rig.set({12, 1, 3}, "cannon[facing=south]")
  rig.step(6)
  rig.give({3, 1, 5}, "coal", 2)
  rig.give({6, 1, 3}, "coal", 2)
  rig.give({12, 1, 3}, "round_shot", 2)
  rig.give({12, 1, 3}, "gunpowder", 2)
  rig.step(20)
  check.equal(rig.count({3, 1, 6}, "coal"), 0, "through a locked hopper")
  rig.throw({1, 1, 1}, true, 2)
  rig.upset()
  rig.step(30)
  check.equal(rig.count({3, 1, 6}, "coal"), 2, "through the hopper")
  check.equal(rig.count({6, 1, 4}, "coal"), 1, "from the dropper")
  check.equal(rig.state({6, 1, 6}, "lit"), "true")
  check.equal(rig.state({9, 1, 3}, "open"), "true")
  check.equal(rig.count({12, 1, 3}, "gunpowder"), 1, "in the gun")
end)

craft.test("a detector rail lights a lamp, and dust powers a rail", "flat", function(world)
  local railway = require "railway"
  railway.line(world, 0, 0, -60, 10)
  world:fill({0, 0, -8}, {0, 0, -7}, "powered_rail")
  world:set({0, 0, -20}, "detector_rail")
  world:fill({1, 0, -20}, {3, 0, -20}, "redstone_wire")
  world:set({4, 0, -20}, "redstone_lamp")
  world:fill({1, 0, -8}, {3, 0, -7}, "redstone_wire")
  world:set({4, 0, -7}, "lever[face=floor]")
  local wagon = railway.car(world, {0, 0, 0})
  world:step(3)
  wagon:set_velocity{0, 0, -3}
  world:step(120)
  check.near(wagon:center()[3] - 2, -7, 1, "where it has braked")
  world:set({1, 0, -8}, "repeater[facing=east]")
  world:set({1, 0, -7}, "repeater[facing=east]")
  world:configure({4, 0, -7}, {on = true})
  local lit = 0
  for _ = 1, 160 do
    world:step(1)
    lit = lit + world:signal{4, 0, -20}
  end
  assert(lit > 0)
  check.equal(world:signal{4, 0, -20}, 0)
end)
