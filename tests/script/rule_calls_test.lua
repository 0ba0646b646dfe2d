-- Vectors, timers, ray casts, searches, healing, speeds, teams and spawns.
local check = require "check"
local craft = require "craft"

local vec = unmoor.vec
local rung = {}
unmoor.register_timer("t:bell", function(world, event) rung[#rung + 1] = ("%d%s%s"):format(world:tick(), event.key, event.data.note or "") end)

craft.test("vectors", "flat", function(world)
  local v = vec(1, 2, 2)
  assert(v + {1, 1, 1} == vec(2, 3, 3) and {0, 0, 0} - v == -v and 2 * v == v * {2, 2, 2} and v / 2 == {0.5, 1, 1})
  assert(v:length() == 3 and v:distance{1, 2, 7} == 5 and v:dot{1, 0, 1} == 3 and vec(1, 0, 0):cross{0, 1, 0} == {0, 0, 1})
  check.equal(tostring(vec(-0.5, 1.5, 2):floor() + v), "{0, 3, 4}")
  check.near(vec(1, 0, 0):rotated({0, 1, 0}, math.pi / 2), {0, 0, -1}, 1e-12)
  check.near(vec(3, 0, 0):angle{1, 1, 0}, math.pi / 4, 1e-12)
  assert(vec(0, 0, 0):normalized() == {0, 0, 0} and v:lerp({3, 2, 0}, 0.5) == {2, 2, 1} and v ~= {1, 2} and v ~= {})
  v.y = 5
  assert(v[2] == 5 and v.z == 2 and #v == 3 and next(v, 3) == nil)
  check.fails("a vector {x, y, z}", function() return v + 1 end)
  world:set(v, "stone")
  check.equal(world:get(world:find_blocks({0, 0, 0}, {9, 9, 9}, "stone")[1] - {0, 1, 0}), "air")
end)

craft.test("timers in memory", "flat", function(world, reload)
  local log = {}
  local function note(word) return function() log[#log + 1] = word .. world:tick() end end
  world:after(3, note("a"))
  local never = world:after(2, note("never"))
  world:after(2, function() assert(not never:cancel()) end)
  local beat
  beat = world:every(2, function()
    note("b")()
    if world:tick() == 6 then assert(beat:cancel()) end
  end)
  assert(never:cancel())
  local doomed
  world:after(4, function() assert(doomed:cancel()) end)
  doomed = world:after(4, note("doomed"))
  world:after(12, note("unsaved"))
  world:step(10)
  reload():step(5)
  check.equal(table.concat(log, " "), "b2 a3 b4 b6")
end)

craft.test("saved timers", "flat", function(world, reload)
  world:start_timer("t:bell", 2)
  world:start_timer("t:bell", 7, {data = {note = "!"}})
  world:start_timer("t:bell", 4, {key = "r", repeats = true})
  world:start_timer("t:bell", 6, {key = "stopped"})
  world:step(5)
  world = reload()
  assert(world:timer("t:bell") == 2 and world:stop_timer("t:bell", "stopped"))
  world:step(8)
  check.equal(table.concat(rung, " "), "4r 7! 8r 12r")
  check.equal(world:timer("t:bell"), nil)
  check.fails("register_timer", world.start_timer, world, "t:typo", 1)
end)

craft.test("ray casts", "flat", function(world)
  local from, to = {0.5, 0.5, 0.5}, {100, 0.5, 0.5}
  check.equal(world:raycast(from, to), nil)
  world:set({48, 0, 0}, "stone")
  local hit = world:raycast({0, 0.5, 0.5}, to)
  assert(hit.block == "stone" and hit.volume == world and hit.before == {47, 0, 0} and hit.normal == {-1, 0, 0})
  check.near(hit.distance, 48, 1e-9)
  check.equal(world:raycast(from, {47.9, 0.5, 0.5}), nil)

  local group = world:spawn_group({{{0, 0, 0}, "oak_planks"}}, {at = {31, 0, 1}, rotation = craft.turn(180, {0, 1, 0})})
  hit = world:raycast(from, to)
  assert(hit.volume == group and hit.cell == {0, 0, 0} and hit.before == {1, 0, 0})
  check.near(hit.position, {30, 0.5, 0.5}, 1e-6)
  check.near(hit.normal, {-1, 0, 0}, 1e-6)
  check.equal(world:raycast(from, to, {ignore = {group}}).block, "stone")

  local ann = world:join("ann", {at = {10.5, 0, 0.5}})
  local sheep = world:spawn("sheep", {20.5, 0, 0.5})
  hit = world:raycast(from, to)
  assert(hit.player == ann and hit.normal == {-1, 0, 0})
  check.near(hit.distance, 9.7, 1e-6)
  check.equal(world:raycast({10.5, 0.5, 0.5}, to).entity, sheep)
  check.equal(world:raycast(from, to, {actors = false, blocks = false}), nil)

  world:set({0, -1, 0}, "air")
  world:set_fluid({0, -1, 0}, "water_source", 8)
  check.near(world:raycast({0.5, 5, 0.5}, {0.5, -5, 0.5}).distance, 6, 1e-9)
  hit = world:raycast({0.5, 5, 0.5}, {0.5, -5, 0.5}, {fluids = true})
  assert(hit.fluid == "water_source" and hit.cell == {0, -1, 0})
  check.near(hit.position.y, -1 + 8 / 9, 0.01)
  check.fails("at most 512 m", world.raycast, world, from, {600, 0, 0})
end)

craft.test("searches", "flat", function(world)
  world:set({40, 0, 0}, "glass")
  world:set({-3, 0, 0}, "glass")
  world:set({2, 0, 2}, "dirt")
  local found = world:find_blocks({-40, 0, -5}, {40, 5, 5}, {"glass", "dirt"})
  assert(#found == 3 and found[1] == {-3, 0, 0} and found[2] == {40, 0, 0} and found[3] == {2, 0, 2})
  check.equal(#world:find_blocks({0, -1, 0}, {9, -1, 9}, "stone", 7), 7)
  assert(world:nearest_block({30, 0, 0}, 40, "glass") == {40, 0, 0} and not world:nearest_block({0, 0, 0}, 2, "glass"))
  check.fails("the name of a block", world.find_blocks, world, {0, 0, 0}, {1, 1, 1}, "glas")

  local far = world:spawn_group({{{0, 0, 0}, "stone"}, {{1, 0, 0}, "glass"}}, {at = {9, 0, 9}})
  local near = world:spawn_group({{{0, 0, 0}, "stone"}}, {at = {5, 0, 5}})
  assert(far:find_blocks({-9, -9, -9}, {9, 9, 9}, "glass")[1] == {1, 0, 0})
  check.equal(#far:find_blocks({0, 0, 0}, {1, 1, 0}, "air"), 2)
  found = world:find_groups({0, 0, 0}, 13)
  assert(#found == 2 and found[1] == near and found[2] == far)
  assert(#world:find_groups({0, 0, 0}, 12) == 1 and #world:find_groups({0, 0, 0}, {12, 1, 12}) == 2)

  local ann = world:join("ann", {at = {-8, 0, 0}})
  local sheep, item = world:spawn("sheep", {-20, 0, 0}), world:drop("coal", {-12, 0, 0})
  found = world:find_entities({0, 0, 0}, 25)
  assert(#found == 2 and found[1] == item and world:find_entities({0, 0, 0}, 25, "sheep")[1] == sheep)
  assert(world:find_players({0, 0, 0}, 8)[1] == ann and #world:find_players({0, 0, 0}, 7) == 0)
end)

craft.test("healing", "flat", function(world)
  local ann, sheep = world:join("ann"), world:spawn("sheep", {9, 0, 9})
  ann:hurt(7)
  sheep:hurt(2)
  assert(ann:heal(3) == 3 and ann:health() == 16 and ann:heal() == 4 and sheep:heal(50) == 2)
  world:step(11)
  ann:hurt(99)
  assert(ann:heal() == 0 and ann:health() == 0)
end)

craft.test("speeds, with lag", "flat", function(world, reload)
  local ann = world:join("ann", {at = {0.5, 0, 0.5}, latency_ms = 200})
  ann:look_at{1e6, 1.62, 0.5}
  ann:input{forward = 1}
  for _, walk in ipairs{4, 0, 0.5} do
    ann:set_speeds{walk = walk}
    world:step(70)
    local start = ann:position()
    world:step(20)
    check.near(ann:position():distance(start), 4.317 * walk, 0.01, "metres in a second")
  end
  ann:set_speeds{jump = 1.5, gravity = 0.25}
  ann:input{}
  world:step(10)
  ann:input{jump = true}
  local top = 0
  for tick = 1, 80 do
    world:step(1)
    if tick == 2 then ann:input{} end
    top = math.max(top, ann:position().y)
  end
  check.near(top, (8.5 * 1.5) ^ 2 / (2 * 8), 0.05, "the height of a jump")
  assert(ann:corrections() == 0 and ann:health() == 20)
  check.fails("from 0 to 8", ann.set_speeds, ann, {walk = 9})
  ann = reload():player("ann")
  assert(ann:speeds().walk == 0.5 and ann:speeds().gravity == 0.25)
  ann:set_speeds()
  check.equal(ann:speeds().jump, 1)
end)

craft.test("teams and spawns", "flat", function(world, reload)
  world:set_spawn{30.2, 0, 30.9}
  world:fill({10, 0, 0}, {12, 0, 2}, "oak_planks")
  world:set_team("red", {colour = "#E04040", spawn = {11.5, 1, 1.5}})
  world:set_team("blue")
  world:assemble({10, 0, 0}, {12, 0, 2}):drive{2, 0, 0}
  for name, team in pairs{ann = "red", bob = "red", cy = "blue"} do world:join(name):set_team(team) end
  check.near(world:player("ann"):position(), {30.5, 0, 30.5}, 1e-6)
  world:step(20)
  world = reload()
  local ann, bob, cy = world:join("ann"), world:player("bob"), world:player("cy")
  local red = world:teams()[2]
  assert(red.name == "red" and red.colour == "#e04040" and #red.players == 2 and red.players[2] == bob and cy:team() == "blue")

  assert(not ann:hurt(1, bob) and ann:hurt(1, cy))
  world:step(11)
  world:set_team("red", {friendly_fire = true})
  assert(ann:hurt(99, bob))
  ann:respawn()
  check.near(ann:position(), world:groups()[1]:to_world{1.5, 1, 1.5}, 1e-6, "on the team's raft")
  assert(ann:position().x > 13)

  ann:set_spawn{-5, 0, -5}
  world:step(1)
  ann:hurt(99)
  ann:respawn()
  check.near(ann:position(), {-5, 0, -5}, 1e-6)
  ann:set_spawn(nil)
  assert(world:remove_team("red") and not ann:team() and not ann:spawn_point())
  check.fails("the name of a team", ann.set_team, ann, "red")
  check.fails("a colour", world.set_team, world, "green", {colour = "green"})
  check.equal(world:team("green"), nil)
end)
