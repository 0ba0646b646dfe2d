-- A shark cruises the deep sea and hunts whatever swims there. Out of the water it can only flop, and suffocates.

unmoor.register_creature("shark:shark", {
  medium = "water",
  width = 1.4, height = 0.8, speed = 5, health = 30, damage = 5, sight = 24,
  mind = "shark:hunter",
  spawn_weight = 3,
  spawns = {biomes = {"deep_sea"}, depth = {4, 20}, limit = 2},
  drops = {{item = "leather", count = 1, up_to = 3}, {item = "bone"}},
  model = "shark:shark",
})

local prey = {"player", "sheep", "boar", "hen"}

unmoor.register_mind("shark:hunter", {
  on_think = function(_, shark)
    if shark:move() == "flee" then return end
    for _, other in ipairs(shark:look_around(prey)) do
      if other:in_water() then return shark:attack(other) end
    end
    shark:wander{range = 20}
  end,
  on_hurt = function(_, shark, event)
    if event.by and shark:health() < 10 then shark:flee(event.by, {range = 30, timeout = 400}) end
  end,
})
