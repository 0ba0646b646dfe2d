-- Blocks that hold something or are used.
local check = require "check"
local yard = require "yard"

yard.test("a chest is filled and emptied by clicks, and spills when broken", function(y, volume, _, player)
  for x, name in pairs{[4] = "chest", [8] = "barrel"} do
    y:use({x + 0.5, 1, 4.5}, name)
    player:give("bricks", 70)
    y:use({x + 0.5, 1.5, 4.9})
    check.equal(player:menu(), "storage")
    player:click("carried", player:slot_of("bricks"), {quick = true})
    check.equal(volume:inventory({x, 1, 4}):count("bricks"), 64)
    player:click("block", 1, {part = true})
    y:stand{30, 1, 20}
    check.equal(player:menu() .. player:count("bricks"), "inventory38")
    y:dig({x, 1, 4}, "iron_axe")
    check.equal(y:loose(name), 1)
    while player:count("bricks") > 0 do
      player:hold("bricks")
      player:throw(true)
    end
  end
  check.equal(y:loose("bricks"), 140)
end)

yard.test("a furnace smelts as long as its fuel lasts, and gives light", function(y, volume, world)
  volume:set({4, 1, 4}, "furnace")
  local furnace = volume:inventory({4, 1, 4})
  furnace:add("raw_iron", 5)
  furnace:add("stick", 5)
  check.fails("room for only 0", furnace.add, furnace, "dirt", 1)
  world:step(199)
  check.equal(y:property({4, 1, 4}, "lit") .. furnace:count("iron_ingot"), "true0")
  assert(select(2, volume:light({4, 2, 4})) > 10)
  world:step(5)
  check.equal(furnace:count("iron_ingot"), 1)
  -- Five sticks burn for two and a half.
  world:step(600)
  check.equal(y:property({4, 1, 4}, "lit") .. furnace:count("iron_ingot") .. furnace:count("raw_iron"), "false23")
end)

yard.test("a campfire cooks, burns, and is put out and lit", function(y, volume, world, player)
  volume:set({4, 1, 4}, "campfire")
  y:use({4.5, 1.3, 4.9}, "mutton")
  y:use({4.5, 1.3, 4.9}, "iron_shovel")
  world:step(700)
  check.equal(y:property({4, 1, 4}, "lit") .. y:loose("cooked_mutton"), "false0")
  y:use({4.5, 1.3, 4.9}, "flint_and_steel")
  world:step(620)
  check.equal(y:loose("cooked_mutton") .. volume:inventory({4, 1, 4}):count("mutton"), "10")
  y:stand{4.5, 1.5, 4.5}
  world:step(20)
  assert(player:health() < 20)
end)

yard.test("a cauldron gives its water back", function(y, volume, _, player)
  volume:set({4, 1, 4}, "cauldron[level=3]")
  y:use({4.5, 1.8, 5}, "bucket")
  check.equal(y:property({4, 1, 4}, "level") .. player:count("water_bucket") .. player:count("bucket"), "010")
end)

yard.test("a sign is written when it is placed", function(y, volume, _, player)
  y:use({4.5, 1, 4.5}, "spruce_sign")
  player:write_sign("'; DROP\n海へ")
  check.equal(volume:sign_text({4, 1, 4}), "'; DROP\n海へ")
  check.fails("4 lines of 24", volume.set_sign_text, volume, {4, 1, 4}, ("x"):rep(25))
  volume:set({4, 1, 4}, "oak_sign")
  check.equal(volume:sign_text({4, 1, 4}), "")
end)

yard.test("a bed passes the night, and is where its sleeper comes back", function(y, volume, world, player)
  y:use({4.5, 1, 5.5}, "red_bed")
  check.equal(y:property({4, 1, 4}, "part"), "head")
  world:time(0.9)
  y:use({4.5, 1.5, 5.5})
  check.near(world:time(), 0.9, 0)
  world:step(70)
  check.near(world:time(), 0.3, 0)
  player:give("diamond", 3)
  y:stand{20.5, 1, 20.5}
  player:teleport(y:at{20.5, 40, 12.5})
  y:wait(100, function() return player:health() == 0 end)
  check.equal(player:count("diamond") .. y:loose("diamond"), "03")
  player:respawn()
  world:step(5)
  check.near(y:here(player:position()), {4.5, 1.56, 5.5}, 0.1)
  check.equal(player:health() .. " " .. player:statistic("deaths"), "20.0 1.0")
  y:dig({4, 1, 4})
  check.equal(volume:get({4, 1, 5}) .. y:loose("red_bed"), "air1")
end)

-- A furnace goes on where it left off through assembling, saving and mooring, and so do creatures and crops.
local path = os.tmpname()
os.remove(path)
local world = unmoor.open{generator = "flat", path = path}
for _, x in ipairs{0, 100} do
  world:set({x, 0, 0}, "furnace")
  world:inventory({x, 0, 0}):add("sand", 2)
  world:inventory({x, 0, 0}):add("coal", 1)
end
world:set({200, -1, 0}, "farmland")
world:set({200, 0, 0}, "wheat")
world:spawn("sheep", {50, 0, 50})
world:spawn("item", {20, 0, 20}, nil, {item = "apple", count = 5})
world:step(100)
world:assemble({0, 0, 0}, {0, 0, 0})
world:step(50)
world:close()
world = unmoor.open{path = path}
world:rule("random_tick_speed", 1000)
world:step(60)
check.equal(world:groups()[1]:inventory({0, 0, 0}):count("glass"), 1)
world:groups()[1]:moor()
world:step(200)
check.equal(world:inventory({0, 0, 0}):count("glass") .. world:inventory({100, 0, 0}):count("glass"), "22")
assert(select(2, world:get({200, 0, 0})).age ~= "0")
check.equal(#world:entities("sheep") .. select(2, world:entities("item")[1]:item()), "15")
world:close()
os.execute("rm -rf '" .. path .. "'")
