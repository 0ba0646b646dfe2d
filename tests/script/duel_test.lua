-- Two ships exchange broadsides, each aimed by its arcs from the helm. With a second argument it prints every salvo.
local check = require "check"
local craft = require "craft"
local gunnery = require "gunnery"

local gun_places = {-6, -2, 2, 6}
local hits = {}
unmoor.on("projectile_hit", function(_, event) hits[#hits + 1] = event end)

-- A decked hull, 9 by 21 m, with four guns toward `side` and a captain at the helm. `skin` lists that side's layers
-- from the outside in; the other side is the same.
local function frigate(world, x, side, skin)
  world:fill({x - 4, -3, -10}, {x + 4, 1, 10}, "oak_planks")
  world:fill({x - 4 + #skin, -2, -9}, {x + 4 - #skin, 0, 9}, "air")
  for layer, block in ipairs(skin) do
    for _, at in ipairs{x - 5 + layer, x + 5 - layer} do world:fill({at, -2, -10}, {at, 0, 10}, block) end
  end
  local guns, helm = {}, {x, 2, 9}
  for index, z in ipairs(gun_places) do
    guns[index] = {x + 4 * side, 2, z}
    world:set(guns[index], side > 0 and "cannon[facing=east]" or "cannon[facing=west]")
    world:set({x - 4 * side, 2, z}, side > 0 and "cannon[facing=west]" or "cannon[facing=east]")
  end
  world:set(helm, "helm[facing=north]")
  local group = world:assemble({x - 4, -3, -10}, {x + 4, 2, 10}, {trim = true})
  for _, gun in ipairs(guns) do
    gunnery.load(group, gun, "round_shot", 40)
    world:wire(group, helm, group, gun, {from = "key1"})
    world:wire(group, helm, group, gun, {from = "pitch", to = "elevation"})
  end
  local captain = world:join("captain" .. x, {at = {x + 0.5, 2, 8.5}})
  captain:set_mode("creative")
  captain:sit(group)
  return {group = group, captain = captain, x = x, side = side, blocks = group:block_count()}
end

local function is_beaten(ship)
  local group = ship.group
  return not group:alive() or group:block_count() < 0.7 * ship.blocks or craft.tilt(group) > 45 or
         group:to_world{ship.x + 0.5, 2, 0.5}[2] < 0
end

-- The captain finds the enemy's waterline with the arc of a middle gun.
local function aim(world, ship, enemy)
  return gunnery.find_range(world, ship.captain, 90 * ship.side, function(arcs) return arcs[2] end, function(arc)
    if arc.group == enemy.group:id() then return arc.lands[2] < -0.2 end
    return (arc.lands[1] - enemy.group:center()[1]) * ship.side < 0
  end)
end

-- Returns the salvos after which one is beaten, or nil after `most`. With `skin`, the second ship only takes fire.
local function duel(world, gap, most, skin)
  local a, b = frigate(world, 0, 1, {"oak_planks"}), frigate(world, gap + 9, -1, skin or {"oak_planks"})
  world:step(60)
  local promised, struck = 0, 0
  for salvo = 1, most do
    hits = {}
    for _, pair in ipairs(skin and {{a, b}} or {{a, b}, {b, a}}) do
      aim(world, pair[1], pair[2])
      for _, arc in ipairs(pair[1].captain:arcs()) do
        if arc.ready and arc.group == pair[2].group:id() then promised = promised + 1 end
      end
      pair[1].captain:input{keys = {1}}
      world:step(3)
      pair[1].captain:input{}
    end
    world:step(skin and 93 or 46)
    local seen = {}
    for _, hit in ipairs(hits) do
      if hit.volume ~= world and not seen[hit.projectile] then
        seen[hit.projectile] = true
        struck = struck + 1
      end
    end
    if arg[2] then
      print(salvo, promised, struck, a.blocks - a.group:block_count(), b.blocks - b.group:block_count(), a.group:flooded(), b.group:flooded())
    end
    if is_beaten(a) or is_beaten(b) or salvo == most then
      assert(promised >= 3 * salvo and struck >= 0.9 * promised, ("%d of %d shots struck"):format(struck, promised))
      check.equal(#world:entities("round_shot"), 0)
      return (is_beaten(a) or is_beaten(b)) and salvo or nil
    end
  end
end

for _, gap in ipairs{20, 100} do
  craft.test(("a duel of wooden ships at %d m is decided in a few salvos"):format(gap), "ocean", function(world)
    local salvos = duel(world, gap, 8)
    assert(salvos and salvos >= 2, tostring(salvos))
  end)
end

craft.test("a hull of three layers outlasts that", "ocean", function(world)
  check.equal(duel(world, 20, arg[2] and 30 or 8, {"oak_planks", "oak_planks", "oak_planks"}), nil)
end)

craft.test("an iron-clad hull outlasts that", "ocean", function(world)
  check.equal(duel(world, 20, arg[2] and 30 or 8, {"iron_block", "oak_planks"}), nil)
end)
