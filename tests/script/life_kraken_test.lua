-- The kraken: whom it comes for, its hold on a ship, and the ways in which that ends.
local check = require "check"
local craft = require "craft"
local helpers = require "helpers"

local vec = unmoor.vec

local victors = {}
unmoor.mod("unmoor").news.on("monster_defeated", function(_, event) victors[#victors + 1] = event.players[1]:name() end)

-- A decked hull of 7 by 17 m with its crew of one, at rest.
local function put_to_sea(world)
  world:rule("raids", true)
  world:rule("difficulty", 2)
  world:fill({-3, 0, -8}, {3, 3, 8}, "oak_planks")
  world:fill({-2, 1, -7}, {2, 2, 7}, "air")
  world:fill({-3, 4, -8}, {3, 4, 8}, "oak_fence[north=true,south=true,east=true,west=true]")
  world:fill({-2, 4, -7}, {2, 4, 7}, "air")
  local ship = world:assemble({-3, 0, -8}, {3, 4, 8})
  world:step(60)
  local ann = world:join("ann", {at = ship:to_world{3.5, 4, 15.5}})
  world:step(10)
  return ship, ann
end

local function await_arms(world, ann)
  check.equal(ann:say("/kraken"), "The kraken is coming.")
  world:step(380)
  assert(ann:hud()["life:kraken_hold"] == nil and #world:entities("kraken_arm") == 0, "20 s of warning")
  world:step(180)
  check.equal(#world:entities("kraken_arm"), 4)
end

local function hoards(world, ship)
  local found = {}
  for _, group in ipairs(world:groups()) do
    if group ~= ship and group:get{0, 1, 0} == "chest" then found[#found + 1] = group:inventory{0, 1, 0} end
  end
  return found
end

craft.test("it heels, drags and tears a ship until its arms are cut", "ocean", function(world)
  local ship, ann = put_to_sea(world)
  local blocks = ship:block_count()
  ann:give("iron_sword")
  ann:hold("iron_sword")
  await_arms(world, ann)
  local start, heel = ship:center(), 0
  for _ = 1, 20 do
    world:step(10)
    heel = math.max(heel, helpers.tilt(ship))
  end
  check.near(heel, 14, 7, "degrees of heel")
  assert(craft.distance(ship:center(), start) > 4 and ship:block_count() <= blocks - 2)
  local cut = 0
  for _ = 1, 120 do
    local arm = world:find_entities(ann:position(), 30, "kraken_arm")[1]
    if #victors > 0 then break end
    if arm then
      ann:teleport(ship:to_world{3.5, 4, ship:to_local(arm:position())[3]})
      ann:look_at(vec(arm:position()) + {0, 1, 0})
    end
    ann:input{attack = arm ~= nil}
    world:step(11)
    if arm and not arm:alive() then cut = cut + 1 end
    ann:heal()
  end
  check.equal(cut, 8)
  check.equal(victors[1], "ann")
  ann:input{}
  world:step(200)
  check.equal(#world:entities("kraken") + #world:entities("kraken_arm"), 0)
  assert(helpers.tilt(ship) < 5)
  check.equal(#hoards(world, ship), 1)
  check.equal(hoards(world, ship)[1]:count("kraken_cutlass"), 1)
end)

craft.test("it needs raids and some difficulty, and five round shot drive it off", "ocean", function(world)
  local ship, ann = put_to_sea(world)
  world:rule("raids", false)
  assert(ann:say("/kraken"):find("raids"))
  world:rule("raids", true)
  world:rule("difficulty", 0)
  assert(ann:say("/kraken"):find("peaceful"))
  check.equal(#world:entities("kraken"), 0)
  world:rule("difficulty", 2)
  await_arms(world, ann)
  local head, before = world:entities("kraken")[1], #victors
  local is_east = ship:to_local(head:position())[1] > 3
  local gun = {is_east and 6 or 0, 4, 8}
  ship:set(gun, is_east and "cannon[facing=east]" or "cannon[facing=west]")
  ship:inventory(gun):add("gunpowder", 16)
  ship:inventory(gun):add("round_shot", 16)
  while #victors == before and ship:inventory(gun):count("round_shot") > 6 do
    ship:ignite(gun)
    world:step(85)
  end
  check.equal(#victors, before + 1)
  check.near(16 - ship:inventory(gun):count("round_shot"), 6, 1)
end)

craft.test("it lets go when its crew dies or leaves, and leaves nothing", "ocean", function(world, reload)
  local ship, ann = put_to_sea(world)
  await_arms(world, ann)
  ann:hurt(100)
  world:step(100)
  check.equal(#world:entities("kraken") + #world:entities("kraken_arm"), 0)
  ann:respawn()
  ann:teleport(ship:to_world{3.5, 4, 15.5})
  world:step(20)
  await_arms(world, ann)
  local id, blocks = ship:id(), ship:block_count()
  world = reload()
  ship = world:group(id)
  world:step(120)
  check.equal(#world:entities("kraken") + #world:entities("kraken_arm"), 0)
  check.near(ship:block_count(), blocks, 1)
  check.equal(#hoards(world, ship), 0)
end)
