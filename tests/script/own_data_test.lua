-- Data on blocks, stacks, entities and players, and the callbacks for what is loaded.
local check = require "check"
local craft = require "craft"
local right_click = require "right_click"

local heard = {}
local function note(world, event) heard[#heard + 1] = event end
unmoor.register_block("t:safe", {like = "oak_planks", on_break = note, on_place = note})
unmoor.register_block("t:beacon", {like = "stone", on_load = note})
local islands = {}
unmoor.on("island_loaded", function(_, event) islands[#islands + 1] = event.groups end)

craft.test("a block's table follows it, and ends with it", "flat", function(world, reload)
  world:fill({0, 0, 0}, {2, 0, 0}, "t:safe")
  local kept = world:block_data{2, 0, 0}
  kept.home = unmoor.vec(3, 4, 0)
  world:step(1)
  local group = world:assemble({0, 0, 0}, {2, 0, 0})
  kept.late = true
  assert(rawequal(group:block_data{2, 0, 0}, kept))
  group:block_data{0, 0, 0}.lost = true
  group:set({0, 0, 0}, "stone")
  group:set({0, 0, 0}, "t:safe")
  group:set_block_data({1, 0, 0}, {whole = 1})
  world = reload()
  group = world:groups()[1]
  assert(group:block_data{2, 0, 0}.late and group:block_data{1, 0, 0}.whole == 1)
  check.equal(group:block_data{2, 0, 0}.home:length(), 5)
  check.equal(next(group:block_data{0, 0, 0}), nil)
  check.fails("air has no data", world.block_data, world, {0, 9, 0})

  heard = {}
  group:block_data{2, 0, 0}.last = "word"
  group:break_block{2, 0, 0}
  world:step(1)
  assert(heard[1].data.last == "word" and heard[1].data.late)
end)

craft.test("sand falls with its data", "flat", function(world)
  world:set({0, 4, 0}, "sand")
  world:block_data{0, 4, 0}.grains = 7
  world:step(60)
  check.equal(world:block_data{0, 0, 0}.grains, 7)
end)

craft.test("a table that is too large stays as it was", "flat", function(world, reload)
  world:set({0, 0, 0}, "stone")
  world:block_data{0, 0, 0}.words = "few"
  world:step(1)
  world:block_data{0, 0, 0}.words = ("x"):rep(70000)
  world:block_data{0, 0, 0}.other = 1
  local data = reload():block_data{0, 0, 0}
  assert(data.words == "few" and data.other == 1)
end)

craft.test("tables that are closed to make room lose nothing", "flat", function(world)
  for x = 0, 59 do world:block_data{x, -1, 0}.filler = tostring(x % 10):rep(60000) end
  world:step(1)
  for x = 0, 59 do check.equal(world:block_data{x, -1, 0}.filler, tostring(x % 10):rep(60000)) end
end)

craft.test("players and entities", "flat", function(world, reload)
  local ann = world:join("ann")
  ann.data.coins = 5
  world:spawn("sheep", {4, 0, 4}).data = {name = "Dolly"}
  ann:hurt(100)
  ann:respawn()
  world = reload()
  check.equal(world:player("ann").data.coins, 5)
  check.equal(world:entities("sheep")[1].data.name, "Dolly")
  world:player("ann").data.coins = 6
  check.equal(reload():player("ann").data.coins, 6)
end)

craft.test("a stack keeps its data wherever it goes", "flat", function(world, reload)
  local function is_whole(stack, count)
    return stack.count == count and stack.title == "Lucky" and stack.description == "a\nb" and stack.data.luck == 7
  end
  local lucky = {item = "coal", title = "Lucky", description = "a\nb", data = {luck = 7}}
  local ann = world:join("ann", {at = {0.5, 0, 2.5}})
  ann:give(lucky, 3)
  ann:give("coal", 2)
  ann:give({item = "coal", title = "Lucky", description = "a\nb", data = {luck = 8}})
  ann:give(lucky)
  local slots = ann:inventory():stacks()
  assert(is_whole(slots[1], 4) and slots[2].count == 2 and slots[3].data.luck == 8 and slots[4] == false and #slots == 36)

  world:set({0, 0, 0}, "chest")
  world:inventory{0, 0, 0}:add("coal")
  world:step(1)
  right_click(world, ann, {0.5, 0.5, 0.9})
  ann:click("carried", 1, {part = true})
  ann:click("block", 5)
  ann:click("carried", 1, {quick = true})
  ann:close_menu()
  world:assemble({0, 0, 0}, {0, 0, 0})
  world = reload()
  local chest = world:groups()[1]
  assert(is_whole(chest:inventory{0, 0, 0}:stack(5), 4) and chest:inventory{0, 0, 0}:stack(1).count == 1)

  chest:break_block{0, 0, 0}
  world:step(25)
  world = reload()
  check.equal(#world:entities("item"), 3, "the chest, and two sorts of coal")
  ann = world:join("ann")
  ann:inventory():clear()
  for _, item in ipairs(world:entities("item")) do
    if item:alive() then ann:teleport(item:position()) end
    world:step(3)
  end
  check.equal(ann:count("coal"), 5)
  ann:hurt(100)
  local found = 0
  for _, item in ipairs(world:entities("item")) do found = found + (is_whole(item:stack(), 4) and 1 or 0) end
  check.equal(found, 1)
end)

craft.test("a placed block is told its stack", "flat", function(world)
  local ann = world:join("ann", {at = {0.5, 0, 2.5}})
  ann:give{item = "t:safe", data = {code = 12}}
  heard = {}
  right_click(world, ann, {0.5, 0, 0.5})
  check.equal(heard[1].stack.data.code, 12)
end)

craft.test("whole inventories", "flat", function(world)
  local ann = world:join("ann")
  local carried, armour = ann:inventory(), ann:inventory("armour")
  carried:set_stacks{"apple", false, {item = "iron_pickaxe", wear = 9}}
  armour:add("iron_boots")
  assert(armour:stack(4).item == "iron_boots" and armour:size() == 4 and ann:held_stack().item == "apple")
  check.equal(carried:room_for("apple"), 63 + 34 * 64)
  ann.data.kit = carried:stacks()
  carried:clear()
  check.equal(ann:held_stack(), nil)
  carried:set_stacks(ann.data.kit)
  check.equal(carried:stack(3).wear, 9)

  check.fails("is not worn", armour.set_stack, armour, 1, "iron_boots")
  check.fails("holds at most 64", carried.set_stacks, carried, {"stone", {item = "stone", count = 65}})
  check.fails("cannot be saved", ann.give, ann, {item = "stone", data = {f = print}})
  check.fails("at most 16 KB", ann.give, ann, {item = "stone", data = {s = ("x"):rep(17000)}})
  check.fails("at most 200 bytes", ann.give, ann, {item = "stone", title = ("x"):rep(201)})
  check.fails("from 1 to 36", carried.stack, carried, 37)
  assert(ann:count("stone") == 0 and ann:count("apple") == 1)
  check.equal(world:drop({item = "stick", count = 3, title = "Wand"}, {9, 0, 9}):stack().title, "Wand")
end)

craft.test("blocks and islands tell of their loading", {generator = "flat", unload = true}, function(world, reload)
  world:set({900, 0, 0}, "t:beacon")
  local bottom = world:spawn_group({{{0, 0, 0}, "t:beacon"}}, {at = {904, 0, 0}}):id()
  local top = world:spawn_group({{{0, 0, 0}, "stone"}}, {at = {904, 1, 0}}):id()
  world:spawn_group({{{0, 0, 0}, "stone"}}, {at = {912, 0, 0}})
  world:step(80)
  world = reload()
  heard, islands = {}, {}
  world:step(2)
  check.equal(#heard + #islands, 0)
  world:load({900, 0, 0}, {912, 0, 0})
  world:step(3)
  assert(#heard == 2 and heard[1].cell == {900, 0, 0} and heard[2].volume:id() == bottom)
  assert(#islands == 2 and #islands[1] == 2 and islands[1][2]:id() == top and #islands[2] == 1)

  local kept = world:block_data{900, 0, 0}
  world:step(1)
  kept.visits = 1
  world:step(320)
  heard = {}
  check.equal(world:block_data{900, 0, 0}.visits, 1)
  world:step(1)
  check.equal(#heard, 2)
end)
