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
  -- Its grid begins at the corner of that box.
  local function aboard(cell) return {cell[1] - x + 4, cell[2] + 3, cell[3] + 10} end
  helm = aboard(helm)
  for _, gun in ipairs(guns) do
    gun = aboard(gun)
    gunnery.load(group, gun, "round_shot", 40)
    world:wire(group, helm, group, gun, {from = "key1"})
    world:wire(group, helm, group, gun, {from = "pitch", to = "elevation"})
  end
  local captain = world:join("captain" .. x, {at = {x + 0.5, 2, 8.5}})
  captain:set_view_distance(128)
  captain:set_mode("creative")
  captain:sit(group)
  return {group = group, captain = captain, side = side, blocks = group:block_count(),
          hold = (9 - 2 * #skin) * 3 * 19}
end

local function is_sunk(ship)
  local group = ship.group
  return not group:alive() or group:block_count() < 0.7 * ship.blocks or craft.tilt(group) > 45 or
         group:to_world{4.5, 5, 10.5}[2] < 0
end

local function is_half_full(ship) return ship.group:flooded() > ship.hold / 2 end

-- The captain finds the enemy's waterline with the arc of a middle gun.
local function aim(world, ship, enemy)
  return gunnery.find_range(world, ship.captain, 90 * ship.side, function(arcs) return arcs[2] end, function(arc)
    if arc.group == enemy.group:id() then return arc.lands[2] < 0.15 end
    return (arc.lands[1] - enemy.group:center()[1]) * ship.side < 0
  end)
end

-- Returns the salvos after which one is beaten. With `skin`, the second ship only takes fire.
local function duel(world, gap, is_beaten, skin)
  local a, b = frigate(world, 0, 1, {"oak_planks"}), frigate(world, gap + 9, -1, skin or {"oak_planks"})
  world:step(60)
  local promised, struck = 0, 0
  for salvo = 1, 20 do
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
      if hit.volume ~= world and not seen[hit.projectile:id()] then
        seen[hit.projectile:id()] = true
        struck = struck + 1
      end
    end
    if arg[2] then
      print(salvo, promised, struck, a.blocks - a.group:block_count(), b.blocks - b.group:block_count(), a.group:flooded(), b.group:flooded())
    end
    if is_beaten(a) or is_beaten(b) then
      assert(promised >= 3 * salvo and struck >= 0.9 * promised, ("%d of %d shots struck"):format(struck, promised))
      return salvo
    end
  end
  error("both are still afloat")
end

for _, gap in ipairs{20, 100} do
  craft.test(("a duel of wooden ships at %d m is decided in a few salvos"):format(gap), "ocean", function(world)
    local salvos = duel(world, gap, is_sunk)
    assert(salvos >= 2 and salvos <= 6, salvos)
    world:step(60)
    check.equal(#world:entities("round_shot"), 0)
  end)
end

local oak = "oak_planks"
for _, case in ipairs{{"one layer of planks", {oak}, 1, 3}, {"three layers of planks", {oak, oak, oak}, 5, 12},
                      {"iron over planks", {"iron_block", oak}, 6, 16}} do
  local name, skin, least, most = table.unpack(case)
  craft.test(("a hull of %s is half full after %d to %d salvos"):format(name, least, most), "ocean", function(world)
    local salvos = duel(world, 20, is_half_full, skin)
    assert(salvos >= least and salvos <= most, salvos)
  end)
end
