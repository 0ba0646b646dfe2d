-- Names, flags, marks, instruments, goals and the handbook, as a survival player who is no operator meets them.
local check = require "check"
local craft = require "craft"
local right_click = require "right_click"
local test, V = craft.test, unmoor.vec
local news, designs = unmoor.mod("unmoor").news, unmoor.mod("unmoor").fleet.designs

local MIDDLE = {0.5, 0.5, 0.5}

local function marker(player, text)
  for _, element in pairs(player:hud()) do
    if element.type == "marker" and element.text == text then return element end
  end
end

local function join(world, name, at) return world:join(name, {at = at, operator = false}) end

local function assemble(world, player, helm)
  right_click(world, player, V(helm) + MIDDLE)
  player:order("assemble")
  player:close_menu()
  world:step(25)
  return assert(world:find_groups(helm, 3)[1], player:last_notice())
end

-- A raft of 3 by 7 from a corner, with its helm at {1, 1, 5} and an ensign at {0, 1, 6}. The player stands aft.
local function raft(world, player, corner)
  corner = V(corner)
  world:fill(corner, corner + {2, 0, 6}, "oak_planks")
  world:set(corner + {1, 1, 5}, "helm")
  world:set(corner + {0, 1, 6}, "ensign")
  player:teleport(corner + {1.5, 1, 6.6})
  world:step(5)
  return assemble(world, player, corner + {1, 1, 5})
end

local function rename(world, player, ensign, name)
  right_click(world, player, ensign)
  player:answer("name", name)
  player:press("rename")
  player:close_menu()
  world:step(22)
end

test("an idle world has nothing saved and nothing shown", "flat", function(world)
  local ann = join(world, "ann", {0.5, 0, 0.5})
  craft.build(world, {5, 0, 0}, {6, 0, 0}, "helm")
  world:step(60)
  assert(not next(world.data) and not next(ann.data) and not next(ann:hud()) and not ann:last_notice())
end)

test("a name lasts through mooring, reopening and assembling", "flat", function(world, reload)
  local ann = join(world, "ann", {0.5, 0, 20})
  local boat = raft(world, ann, {0, 0, 0})
  right_click(world, ann, boat:to_world{0.5, 1.5, 6.5})
  local given = ann:widget("called").text
  assert(given:find("^%u%l+ %u%l+$") and marker(ann, given), given)
  ann:close_menu()
  rename(world, ann, boat:to_world{0.5, 1.5, 6.5}, "  Sea   {Pig} ")
  assert(marker(ann, "Sea {Pig}") and not marker(ann, given))

  boat:place({40, 0.6, 40}, {heading = 90})
  world:step(10)
  for _ = 1, 2 do right_click(world, ann, boat:to_world{1.5, 1.5, 5.5}) end
  ann:order("moor")
  world:step(25)
  local helm = world:nearest_block({40, 1, 40}, 6, "helm")
  check.near(marker(ann, "Sea {Pig} (moored)").position, helm + MIDDLE, 0.01)

  world = reload()
  ann = join(world, "ann")
  world:step(25)
  assert(marker(ann, "Sea {Pig} (moored)"))
  rename(world, ann, world:nearest_block(helm, 4, "ensign") + MIDDLE, "Ægir")
  assert(marker(ann, "Ægir (moored)"))
  -- She is given a new helm in another place.
  world:set(helm, "air")
  world:set(helm + {1, 0, 0}, "helm")
  world:step(5)
  boat = assemble(world, ann, helm + {1, 0, 0})
  assert(marker(ann, "Ægir") and not marker(ann, "Ægir (moored)"))
  boat:remove()
  world:step(25)
  assert(not next(ann:hud()) and not world.data.ships)
end)

test("the name goes with the helm when she breaks, and strangers read it", "flat", function(world)
  local ann, bob = join(world, "ann", {0.5, 0, 20}), join(world, "bob", {300, 0, 0})
  local boat = raft(world, ann, {0, 0, 0})
  rename(world, ann, boat:to_world{0.5, 1.5, 6.5}, "Tub")
  assert(not marker(bob, "Tub (ann)"))
  boat:fill({0, 0, 4}, {2, 0, 4}, "air")
  world:step(45)
  local stern = ann:standing_on()
  assert(stern ~= boat and stern:block_count() == 8)
  check.near(marker(ann, "Tub").position, stern:center(), 0.1)

  bob:give("spyglass")
  bob:hold("spyglass")
  right_click(world, bob, {300, 3, 100})
  assert(bob:hud()["guide:lens"].zoom == 5 and not marker(bob, "Tub (ann)") and not bob:has_charted{0, 0, 0})
  bob:look_at(stern:center())
  world:step(10)
  assert(marker(bob, "Tub (ann)") and bob:has_charted{0, 0, 0})
  bob:give("stick")
  bob:hold("stick")
  world:step(5)
  assert(not next(bob:hud()))

  ann:give("spyglass")
  ann:hold("spyglass")
  ann:sit(stern)
  world:step(3)
  ann:input{attack = true}
  world:step(4)
  assert(ann:hud()["guide:lens"], "a left click raises it at a helm")

  bob:teleport{-1.5, 0, 6.5}
  world:step(25)
  assert(marker(bob, "Tub (ann)"))
  right_click(world, bob, stern:to_world(stern:nearest_block({0, 1, 2}, 8, "ensign") + MIDDLE))
  check.equal(bob:form(), nil)
end)

test("a ship that is out of memory stays on the map", {generator = "flat", unload = true}, function(world, reload)
  local ann = join(world, "ann", {0.5, 0, 20})
  rename(world, ann, raft(world, ann, {0, 0, 0}):to_world{0.5, 1.5, 6.5}, "Tub")
  ann:teleport{3000, 0, 0}
  world:step(60)
  world = reload()
  ann = join(world, "ann")
  world:step(25)
  check.near(marker(ann, "Tub").position, {1.5, 0.5, 3.5}, 0.2)
end)

test("all the ensigns of a ship fly what is chosen", "flat", function(world)
  local ann = join(world, "ann", {0.5, 0, 20})
  local boat = raft(world, ann, {0, 0, 0})
  boat:set({2, 1, 0}, "ensign[facing=east]")
  right_click(world, ann, boat:to_world{0.5, 1.5, 6.5})
  ann:answer("field", "Green")
  ann:answer("emblem", "Gull")
  ann:answer("ink", "Gold")
  local _, look = boat:get{2, 1, 0}
  check.equal(table.concat({look.facing, look.field, look.emblem, look.ink}, " "), "east green gull gold")
end)

test("marks are made, renamed and removed with cheats off", "flat", function(world, reload)
  world:rule("cheats", false)
  local ann = join(world, "ann", {10.5, 0, 20.5})
  ann:say("/mark Home")
  ann:say("/mark at 500 -300 12")
  ann:say("/mark at 520 -300 12")
  ann:say("/mark at 508 -300 12")
  world:step(3)
  check.near(marker(ann, "Home").position, {10.5, 0, 20.5}, 0.01)
  assert(not marker(ann, "Mark 2") and marker(ann, "Mark 3"))
  assert(ann:say("/mark at 1e12 0 5"):find("outside the world"))
  assert(ann:say("/unmark Nowhere"):find("no such mark"))
  world:step(100)
  ann:say("/marks")
  ann:answer("marks", 2)
  ann:answer("name", "Reef")
  ann:press("rename")
  ann:answer("in_view", true)
  ann:answer("marks", 1)
  ann:press("remove")
  world = reload()
  ann = join(world, "ann")
  world:step(3)
  assert(marker(ann, "Reef").shown == "view" and not marker(ann, "Home"))
  ann:say("/unmark reef")
  world:step(3)
  assert(not next(ann:hud()) and not next(ann.data))
end)

test("the place of a death is marked until the player is back", "flat", function(world)
  local ann = join(world, "ann", {60.5, 0, 0.5})
  world:step(110)
  ann:hurt(100)
  world:step(30)
  ann:respawn()
  world:step(30)
  check.near(marker(ann, "Where you died").position, {60.5, 0, 0.5}, 0.1)
  ann:teleport{59, 0, 0}
  world:step(25)
  assert(not marker(ann, "Where you died"))
end)

test("a compass works only in the hotbar", "flat", function(world)
  local ann = join(world, "ann", {0.5, 0, 0.5})
  ann:inventory():set_stack(10, "compass")
  world:step(25)
  assert(not next(ann:hud()))
  ann:click("carried", 10, {quick = true})
  world:step(25)
  check.equal(ann:hud()["guide:compass"].type, "compass")
end)

test("every page of the handbook opens, and search finds pages", "flat", function(world)
  local ann = join(world, "ann", {0.5, 0, 0.5})
  ann:say("/handbook")
  local titles = {}
  for chapter = 1, #ann:widget("contents").entries do
    ann:answer("contents", chapter)
    for page, title in ipairs(ann:widget("contents").entries) do
      ann:answer("contents", page)
      check.equal(ann:widget("heading").text, title)
      titles[title] = true
    end
    ann:press("chapters")
  end
  for _, block in ipairs(unmoor.definitions("blocks")) do
    local title = block.title or block.name:gsub("_", " "):gsub("^%l", string.upper)
    assert(not block.vehicle_part or block.item or titles[title], title .. " has no page")
  end
  ann:answer("search", "WATERLINE hole")
  ann:press("search")
  check.equal(ann:widget("heading").text, "Flooding and pumps")
  ann:answer("search", "%[(")
  assert(#ann:widget("contents").entries == 0 and ann:widget("listed").text == "Nothing found")
  ann:say("/handbook helm")
  assert(ann:widget("4 ×") and ann:widget("Stick") and ann:widget("2 ×") and ann:widget("Oak planks"))
end)

local ISLANDS = {generator = "islands", seed = "3", unload = true}

test("goals lead from a tree to a paid delivery", ISLANDS, function(world, reload)
  world:rule("guidance", true)
  local ann = join(world, "ann")
  local function expect(title)
    world:step(22)
    check.equal(ann:hud()["goal:title"].text, title)
    return ann:hud()["goal:place"]
  end
  ann:give("birch_log", 6)
  ann:give("birch_planks", 3)
  expect("Fell a tree, and gather 10 logs (6/10)")
  ann:give("birch_log", 4)
  expect("Make planks")
  check.equal(ann:hud()["goal:recipe birch_planks"].type, "recipe")
  -- A helm that is found skips the table.
  ann:give("helm")
  expect("Build a raft by the sea")
  local shore = ann.data.goals.places.raft:floor()
  assert(world:surface(shore[1], shore[3]) >= 0 and shore:distance(ann:position()) < 100)
  ann:say("/handbook")
  check.equal(ann:widget("heading").text, "Your first boat")
  ann:answer("show_goals", false)
  ann:close_menu()
  world:step(2)
  assert(not ann:hud()["goal:title"])
  ann:say("/goal show")

  local home = ann:position():floor()
  local sea = V(home.x, -1, home.z)
  repeat
    sea = sea - {0, 0, 1}
  until math.max((world:surface(sea[1], sea[3] + 8)), (world:surface(sea[1], sea[3]))) < -3
  local boat = raft(world, ann, sea)
  world:spawn("sheep", ann:position() + {0, 0, -4})
  check.equal(expect("Get wool for sails (0/2)").text, "Sheep")
  check.equal(ann:hud()["goal:later"].text, "Wreck")
  ann:give("white_wool", 2)
  expect("Make sails")
  boat:fill({0, 1, 3}, {2, 2, 3}, "sail")
  expect("Set sail")
  ann:sit(boat)
  ann:input{forward = 1}
  world:step(60)
  expect("Let her hold the course")
  ann:say("/hold")
  ann:input{}
  local wreck = expect("Sail to the wreck").position
  ann:say("/hold")
  check.near(world:locate("wreck", wreck) * {1, 0, 1}, wreck * {1, 0, 1}, 0.01)

  world = reload()
  ann = join(world, "ann")
  boat = world:find_groups(ann:position(), 4)[1]
  check.near(expect("Sail to the wreck").position, wreck, 0.01)
  ann:stand_up()
  ann:teleport(wreck + {30, 0, 0})
  expect("Sail to the wreck")
  assert(ann:hud()["goal:boat"].position:distance(boat:center()) < 8)
  boat:remove()
  expect("Sail to the wreck")
  assert(ann:hud()["goal:hint"].text:find("^You have no boat") and ann:hud()["goal:recipe helm"])
  ann:teleport(wreck + {8, 0, 0})
  world:step(20)
  check.equal(expect("Find her strongbox").text, "Strongbox")
  local port_name = ann:hud()["goal:later"].text
  ann:give("coin", 5)
  local port = expect("Sail to a port")
  check.equal(port.text, port_name)
  ann:teleport(port.position + {0, 12, 0})
  world:step(130)
  expect("Take on a delivery")
  local sighted = 0
  for id, element in pairs(ann:hud()) do
    if id:find("^place:") and ("Port of " .. element.text == port.text or element.text == "Wreck") then sighted = sighted + 1 end
  end
  assert(sighted >= 2 and ann:has_charted(port.position))
  news.tell(world, "contract_paid", {player = ann, kind = "delivery", coins = 40})
  check.equal(expect("Get a sloop with a gun").text, "Shipwright")

  local record = world.data.ports[("%d %d"):format(math.floor(port.position[1]), math.floor(port.position[3]))]
  local seaward = ((record.marks.roads[1] - record.origin) * {1, 0, 1}):normalized()
  boat = raft(world, ann, (record.origin + seaward * 70):floor() * {1, 0, 1})
  expect("Get a sloop with a gun")
  assert(not marker(ann, "Harbour mouth"), "she lies in the fairway")
  boat:place(record.origin - seaward * 90 + {0, 150, 0})
  boat:drive({0, 0, 0}, {0, 0, 0})
  expect("Get a sloop with a gun")
  assert(seaward:dot(V(marker(ann, "Harbour mouth").position) - record.origin) > 50)
  check.equal(ann:say("/goal skip"), "Next: Get a steamer")
  world:rule("guidance", false)
  world:step(22)
  assert(not ann:hud()["goal:title"])
end)

test("the first goal leads to a tree, and sails in a pocket launch nothing", ISLANDS, function(world)
  world:rule("guidance", true)
  local ann = join(world, "ann")
  for _ = 1, 40 do
    world:step(20)
    local place = ann:hud()["goal:place"]
    if marker(ann, "Tree") then break end
    if place then ann:teleport(place.position) end
  end
  local trunk = V(assert(marker(ann, "Tree")).position)
  assert(world:get(trunk):find("_log$"))
  world:break_block(trunk)
  world:set(trunk + {0, 14, 0}, "glass")
  ann:teleport(trunk + {0, 15, 0})
  world:step(60)
  assert(marker(ann, "Fallen tree"))
  ann:give("helm")
  ann:give("sail")
  world:step(22)
  check.equal(ann:hud()["goal:title"].text, "Build a raft by the sea")
end)

-- A player who has skipped to a goal, on a stone in the sky over the sea.
local function skip_to(world, title)
  world:rule("guidance", true)
  local ann = join(world, "ann")
  local sea = ann:position():floor() * {1, 0, 1}
  repeat
    sea = sea - {0, 0, 16}
  until math.max((world:surface(sea.x, sea.z + 24)), (world:surface(sea.x, sea.z - 24))) < -8
  world:set(sea + {0, 70, 0}, "stone")
  ann:teleport(sea + {0.5, 71, 0.5})
  for _ = 1, 20 do
    if ann:say("/goal") == "Next: " .. title then return ann, sea end
    ann:say("/goal skip")
    world:step(20)
  end
  error("there is no goal " .. title)
end

test("a raft with her stern on the ground is not launched", ISLANDS, function(world)
  local ann, sea = skip_to(world, "Build a raft by the sea")
  world:fill(sea + {-1, world:surface(sea.x, sea.z + 6), 5}, sea + {3, -1, 8}, "stone")
  world:fill(sea, sea + {2, 0, 6}, "oak_planks")
  world:set(sea + {1, 1, 5}, "helm")
  local boat = world:assemble(sea, sea + {2, 1, 6})
  boat:set_owner(ann)
  ann:teleport(sea + {1.5, 1, 6.6})
  world:step(60)
  check.equal(ann:say("/goal"), "Next: Launch her")
  for _ = 1, 2 do right_click(world, ann, boat:to_world{1.5, 1.5, 5.5}) end
  ann:order("launch")
  world:step(160)
  check.equal(ann:say("/goal"), "Next: Get wool for sails")
end)

test("the shipwright's ships and the flagship end the last goals", ISLANDS, function(world)
  world:rule("raids", true)
  local ann, sea = skip_to(world, "Get a sloop with a gun")
  local function board(design, height, owner)
    local ship, layout = designs.spawn(world, design, sea + {0, height, 0}, 0, {owner = owner})
    ann:teleport(ship:to_world(layout.stations[1] + {0.5, 0.1, 0.5}))
    world:step(45)
    local next_goal = ann:say("/goal")
    ann:teleport(sea + {0.5, 71, 0.5})
    ship:remove()
    return next_goal
  end
  check.equal(board("pirate_sloop", 0), "Next: Get a sloop with a gun")
  check.equal(board("sloop", 0, ann), "Next: Get a steamer")
  check.equal(board("steamer", 0, ann), "Next: Fly an airship")
  check.equal(board("airship", 30, ann), "Next: Defeat the pirates' flagship")
  world:rule("difficulty", 0)
  check.equal(ann:say("/goal"), "You have done it all. The sea is yours.")
  world:rule("difficulty", 2)
  check.equal(ann:say("/goal"), "Next: Defeat the pirates' flagship")
  news.tell(world, "flagship_defeated", {players = {ann}, how = "sunk"})
  check.equal(ann:say("/goal"), "You have done it all. The sea is yours.")
end)

test("the first afternoon waits for a beginner, who is warned of the night once", ISLANDS, function(world)
  for _, rule in ipairs{"guidance", "day_cycle"} do world:rule(rule, true) end
  local ann = join(world, "ann")
  world:time(0.55)
  world:step(120)
  check.near(world:time(), 0.55, 3 / 24000)
  ann:say("/goal hide")
  world:step(120)
  check.near(world:time(), 0.555, 5 / 24000)
  ann:say("/goal show")
  world:time(0.71)
  world:rule("mob_spawning", true)
  world:step(22)
  assert(world:time() > 0.71 and ann:hud()["goal:warning"].text:find("^Night"))
  ann:set_hud("goal:warning", nil)
  world:step(22)
  assert(not ann:hud()["goal:warning"])
end)
