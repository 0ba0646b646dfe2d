-- Events, callbacks, the hooks of group kinds, commands and saved tables, as a scene uses them.
local check = require "check"
local craft = require "craft"
local right_click = require "right_click"

local heard = {}
local function note(name)
  return function(_, event)
    heard[name] = heard[name] or {}
    table.insert(heard[name], event)
  end
end
local function times(name) return #(heard[name] or {}) end
local function test(name, generator, body)
  heard = {}
  craft.test(name, generator, body)
end

for name in ([[world_opened block_placed block_broken explosion entity_died player_joined player_left player_died
  player_said group_added group_removed group_settled group_impact group_split group_cells_removed]]):gmatch("%S+") do
  unmoor.on(name, note(name))
end
unmoor.on("player_left", function(world) world.data.farewells = (world.data.farewells or 0) + 1 end)
unmoor.register_block("t:grit", {like = "sand", on_break = note("grit")})
local each_tick
unmoor.on("tick", function(world, event) if each_tick then each_tick(world, event) end end)

unmoor.register_block("t:probe", {like = "stone", on_use = note("use"), on_place = note("place"), on_break = note("break"),
  on_change = note("change"), on_tick = note("tick"), on_random_tick = note("random")})
unmoor.register_item("t:whistle", {texture = "gem #ffffff", on_use = note("whistle")})

local told = {extends = "build"}
for name in ("joined left pose awake settle end_of_tick impact cells_removed bonds_broken piece_spawned"):gmatch("%S+") do
  told["on_" .. name] = note(name)
end
unmoor.register_group_kind("t:told", told)
unmoor.register_group_kind("t:heir", {extends = "t:told", on_joined = note("heir joined")})
unmoor.register_group_kind("t:firm", {extends = "physics_block", solid_to_entities = true, new_piece = false,
  density = function(block) if block.name == "glass" then return 0 end end})
unmoor.register_group_kind("t:crown", {extends = "t:told",
  cell_kind = function(block) return block.name == "white_wool" and "soft" or nil end})
unmoor.register_group_kind("t:saved", {extends = "t:crown",
  on_piece_spawned = function(_, event) event.piece:set({3, 0, 0}, "oak_planks") end})
unmoor.register_group_kind("t:tidy", {extends = "t:crown", part_without_solids = "vanish"})
unmoor.register_group_kind("t:odd", {
  extends = "build",
  density = function(block, usual) if block.material == "stone" then return usual / 24 end end,
  cell_kind = function(block) return block.name == "white_wool" and "soft" or nil end,
  flammable = function(block) return block.name == "stone" end,
  blast_breaks = function(block) return block.name == "obsidian" and 1 or 0 end,
  blast_wear = 0,
})
unmoor.register_group_kind("t:quarter", {extends = "build", buoyancy = function(block) return 4 * block.density * block.volume end})
unmoor.register_group_kind("t:feather", {extends = "build", crush_damage = function(group) return group.block_count + 2 end,
  crush_credit = function() return "Newton" end, thud = function(_, speed, usual) note("thud")(nil, {speed, usual}) end})
local meddled
unmoor.register_group_kind("t:meddler", {extends = "build", blast_breaks = function() meddled:remove() end})

unmoor.register_command("sum", {usage = "<a> <b>", help = "Adds", privileged = false, run = function(_, player, words)
  if #words ~= 2 then return nil, "two numbers, please" end
  return ("%s: %d"):format(player and player:name() or "console", words[1] + words[2])
end})

check.fails('no callback "on_sue"', unmoor.register_block, "t:typo", {like = "stone", on_sue = print})
check.fails("one of world_opened", unmoor.on, "group_splat", print)
check.fails('a command "sum" already', unmoor.register_command, "sum", {run = print})
check.fails('no hook "on_splash"', unmoor.register_group_kind, "t:typo", {on_splash = print})

test("a block's callbacks", "flat", function(world, reload)
  local ann = world:join("ann", {at = {0.5, 0, 0.5}})
  ann:give("t:probe", 1)
  ann:hold("t:probe")
  right_click(world, ann, {2.5, 0, 0.5})
  check.equal(times("place"), 1)
  check.equal(heard.place[1].player, ann)
  check.equal(heard.block_placed[1].block, "t:probe")
  check.near(heard.place[1].cell, {2, 0, 0}, 0)

  local changes = times("change")
  world:set({2, 1, 0}, "glass")
  world:step(1)
  check.equal(times("change"), changes + 1)

  -- It works aboard as well, and a tick that is due goes along and is saved.
  world:schedule({2, 0, 0}, 100)
  local id = world:assemble({2, 0, 0}, {2, 1, 0}):id()
  world:step(20)
  right_click(world, ann, {2.1, 0.5, 0.5})
  check.equal(heard.use[1].volume, world:group(id))
  world = reload()
  world:step(50)
  check.equal(times("tick"), 0)
  world:step(30)
  check.equal(times("tick"), 1)
  check.equal(heard.tick[1].volume, world:group(id))

  world:rule("random_tick_speed", 4096)
  world:step(50)
  assert(times("random") > 20)
  assert(world:group(id):break_block{0, 0, 0})
  world:step(1)
  check.equal(times("break"), 1)
  check.near(heard["break"][1].position, {2.5, 0.5, 0.5}, 0.05)
  check.fails("has no on_tick", world.schedule, world, {0, -1, 0}, 1)
end)

test("players", "flat", function(world)
  local ann = world:join("ann", {at = {0.5, 0, 0.5}})
  ann:give("t:whistle", 3)
  ann:hold("t:whistle")
  right_click(world, ann, {0.5, 30, 9})
  right_click(world, ann, {2.5, 0, 0.5})
  check.equal(times("whistle"), 2)
  check.equal(heard.whistle[1].item, "t:whistle")
  check.near(ann:aim().cell, {2, -1, 0}, 0)
  check.near(ann:aim().before, {2, 0, 0}, 0)
  check.fails("only 3", ann.take, ann, "t:whistle", 4)
  ann:take("t:whistle", 2)
  check.equal(select(2, ann:held()), 1)
  check.equal(ann:say("/sum 2 3"), "ann: 5")
  check.equal(world:command("sum 4 5"), "console: 9")
  check.fails("two numbers, please\n/sum <a> <b>", world.command, world, "sum 4")
  assert(world:command("help"):find("/sum: Adds"))
  ann:say("ahoy")
  assert(ann:hurt(50))
  assert(world:spawn("sheep", {5, 0, 5}):hurt(50))
  world:step(1)
  ann:leave()
  world:step(1)
  check.equal(heard.player_said[1].text, "ahoy")
  for _, name in ipairs{"world_opened", "player_joined", "player_died", "player_left", "entity_died"} do check.equal(times(name), 1) end
  check.equal(heard.player_left[1].player:name(), "ann")
  check.equal(#world:players(), 0)
  assert(not world:player("ann"):online() and not world:player("bob"))
end)

test("a kind hears all that happens to its groups", "flat", function(world)
  world:fill({0, 3, 0}, {4, 3, 0}, "oak_planks")
  local beam = world:assemble({0, 3, 0}, {4, 3, 0}, {kind = "t:heir"})
  world:step(120)
  check.equal(times("heir joined"), 1)
  check.equal(times("joined"), 0)
  check.equal(times("end_of_tick"), 120)
  check.equal(times("settle"), 1)
  assert(times("pose") > 15 and times("pose") < 120)
  local blow = heard.impact[1]
  check.near(blow.speed, math.sqrt(2 * 9.81 * 3), 0.5)
  check.near(blow.normal, {0, 1, 0}, 0.01)
  assert(blow.other == world and blow.other_cell[2] == -1 and blow.group == beam)
  check.equal(times("group_impact"), times("impact"))

  beam:set({1, 0, 0}, "air")
  world:step(1)
  check.near(heard.cells_removed[1].cells[1], {1, 0, 0}, 0)
  local split = heard.group_split[1]
  assert(split.group == beam and split.piece == heard.piece_spawned[1].piece and split.cause == "edit")
  check.equal(#split.piece:blocks(), 1)
  check.equal(times("awake"), 1)
  beam:remove()
  world:step(1)
  assert(heard.left[1].group == beam and heard.group_removed[1].group == beam and not beam:alive())

  world:fill({0, 0, 9}, {40, 3, 9}, "stone")
  local wall = world:assemble({0, 0, 9}, {40, 3, 9}, {kind = "t:told"})
  world:step(100)
  wall:fill({0, 0, 0}, {3, 3, 0}, "iron_block")
  wall:drive({0, 0, 0}, {0, 0, 0})
  wall:drive()
  wall:fill({24, 0, 0}, {40, 2, 0}, "air")
  world:step(100)
  check.equal(#heard.bonds_broken[1].bonds[1], 2)
end)

test("hooks that are functions", "flat", function(world)
  local odd = world:spawn_group({{{0, 0, 0}, "stone"}, {{1, 0, 0}, "oak_planks"}, {{2, 0, 0}, "obsidian"}}, {kind = "t:odd"})
  local plain = world:spawn_group({{{0, 0, 0}, "obsidian"}}, {at = {50, 0, 0}})
  check.near(odd:mass(), 100 + 600 + plain:mass() / 24, 1)
  assert(odd:ignite{0, 0, 0} and not odd:ignite{1, 0, 0})
  world:explode({1.5, 1.5, 0.5}, 3)
  check.equal(odd:block_count(), 2)
  check.equal(odd:get{2, 0, 0}, "air")
  world:step(1)
  check.equal(heard.explosion[1].radius, 3)

  local soft = world:spawn_group({{{0, 0, 0}, "white_wool"}, {{0, 1, 0}, "oak_planks"}}, {kind = "t:odd", at = {20, 0, 0}})
  local ann = world:join("ann", {at = {30.5, 0, 0.5}})
  world:spawn_group({{{0, 0, 0}, "iron_block"}}, {kind = "t:feather", at = {30, 6, 0}})
  world:step(25)
  check.equal(ann:health(), 17)
  world:step(60)
  assert(soft:to_world{0.5, 1.5, 0.5}[2] < 1.2, "wool that is soft does not hold the planks up")
  check.equal(heard.thud[1][2].timbre, "metal")

  meddled = world:spawn_group({{{0, 0, 0}, "obsidian"}}, {kind = "t:meddler", at = {70, 0, 0}})
  world:explode({70.5, 2, 0.5}, 3)
  check.fails("may only compute", world.step, world, 1)
  assert(meddled:alive())
end)

test("buoyancy", "ocean", function(world)
  world:fill({0, 1, 0}, {3, 1, 3}, "stone")
  local raft = world:assemble({0, 1, 0}, {3, 1, 3}, {kind = "t:quarter"})
  world:step(400)
  check.near(raft:to_world{2, 0, 2}[2], -1 + 8 / 9 - 0.25, 0.04)
end)

test("errors in callbacks end the step", "flat", function(world)
  each_tick = function() error("oh dear") end
  check.fails("oh dear", world.step, world, 5)
  check.equal(world:tick(), 1)
  each_tick = function(same) same:step(1) end
  check.fails("a callback may not call this", world.step, world, 1)
  each_tick = nil
end)

test("closing is leaving, and landing is not breaking", "flat", function(world, reload)
  world:join("ann")
  world:set({9, 5, 9}, "t:grit")
  world:step(60)
  check.equal(world:get{9, 0, 9}, "t:grit")
  check.equal(times("grit"), 0)
  check.equal(reload().data.farewells, 1)
end)

test("tables are saved", "flat", function(world, reload)
  local group = craft.build(world, {0, 0, 0}, {0, 0, 0}, "stone")
  local id = group:id()
  local kept = group.data
  world:step(100)
  local before = world:hash()
  -- The group sleeps, and the table is changed through an old reference.
  kept.crew = {"ann", "Zoë\0", [10] = 0.5, [true] = false, [1.5] = math.mininteger}
  assert(world:hash() ~= before)
  world.data = {visits = 3, skipped = print}
  world.data.itself = world.data
  world = reload()
  local crew = world:group(id).data.crew
  assert(crew[2] == "Zoë\0" and crew[10] == 0.5 and crew[true] == false and crew[1.5] == math.mininteger)
  assert(math.type(world.data.visits) == "integer" and not world.data.skipped and not world.data.itself)
  -- What cannot be saved harms no other key.
  local nodes = {}
  for i = 1, 25 do nodes[i] = {} end
  for _, node in ipairs(nodes) do table.move(nodes, 1, 25, 1, node) end
  world.data.visits, world.data.graph, world.data.other = ("x"):rep(5 << 20), nodes, 8
  world = reload()
  assert(world.data.visits == 3 and world.data.other == 8 and not world.data.graph)
  check.fails("must be a table", function() world.data = 7 end)
  group = world:group(id)
  group:remove()
  check.fails("the group is gone", function() return group.data end)
end)

test("a kind has its way over the flags, and weightless blocks are left out", "flat", function(world)
  local slab = world:spawn_group({{{0, 0, 0}, "stone"}, {{1, 0, 0}, "glass"}}, {kind = "t:firm", at = {0, 0, 0}})
  check.near(slab:mass(), 2400, 0.1)
  local on_stone, on_glass = world:spawn("item", {0.5, 2, 0.5}, nil, {item = "dirt"}), world:spawn("sheep", {1.9, 2, 0.5})
  world:step(15)
  check.near(on_stone:position()[2], 1, 0.05)
  check.near(on_glass:position()[2], 0, 0.05)
end)

test("without pieces, a part without solids stays", "void", function(world)
  local bar = world:spawn_group({{{0, 0, 0}, "stone"}, {{1, 0, 0}, "stone"}, {{2, 0, 0}, "glass"}}, {kind = "t:firm"})
  bar:set({1, 0, 0}, "air")
  check.equal(bar:get{2, 0, 0}, "glass")
end)

local function tufted(world, kind, tuft)
  return world:spawn_group({{{0, 0, 0}, "stone"}, {{1, 0, 0}, "stone"}, {{2, 0, 0}, tuft}}, {kind = kind, at = {0, 5, 0}})
end

test("a part without solids is a piece until the end of the tick, and then drops", "flat", function(world)
  for _, tuft in ipairs{"white_wool", "oak_fence_gate[open=true]"} do
    heard = {}
    local items, others = #world:entities("item"), #world:groups()
    local bar = tufted(world, "t:crown", tuft)
    bar:set({1, 0, 0}, "air")
    local piece = world:groups()[others + 2]
    check.near({bar:block_count(), piece:block_count()}, {1, 1}, 0)
    check.near(piece:center(), {2.5, 5.5, 0.5}, 0.01)
    check.equal(#world:entities("item"), items)
    world:step(1)
    assert(bar:alive() and not piece:alive())
    check.equal(times("piece_spawned"), 1)
    check.equal(#world:entities("item"), items + 1)
    bar:remove()
    world:step(1)
  end
end)

local function mine_the_middle(world, bar, mode)
  local player = world:join("ann", {at = {1.5, 0, 3}})
  player:set_mode(mode)
  world:step(30)
  player:look_at(bar:to_world{1.5, 0.5, 0.99})
  player:input{attack = true}
  for _ = 1, 200 do
    if bar:get{1, 0, 0} ~= "air" then world:step(1) end
  end
  player:input{}
end

test("a piece without solids lives on if a hook gives it one", "flat", function(world)
  mine_the_middle(world, tufted(world, "t:saved", "white_wool"), "survival")
  world:step(60)
  local piece = world:groups()[2]
  check.near(piece:mass(), 600 + 150, 0.01)
  check.near(piece:to_world{2, 0, 0}[2], 0, 0.05)
end)

test("a piece without solids breaks in the name of its miner, and in creative leaves nothing", "flat", function(world)
  mine_the_middle(world, tufted(world, "t:crown", "white_wool"), "creative")
  world:step(2)
  check.near({#world:groups(), #world:entities("item"), times("block_broken")}, {1, 0, 2}, 0)
  check.equal(heard.block_broken[2].player:name(), "ann")
end)

test("a kind may have a part without solids vanish at once", "flat", function(world)
  tufted(world, "t:tidy", "white_wool"):set({1, 0, 0}, "air")
  check.equal(#world:groups(), 1)
  world:step(2)
  check.near({#world:entities("item"), times("piece_spawned")}, {0, 0}, 0)
end)

test("a burning arrow lights the soft leaves that it passes through", "flat", function(world)
  local tree = world:spawn_group({{{0, 0, 0}, "oak_log"}, {{1, 0, 0}, "oak_leaves"}}, {kind = "tree", at = {0, 5, 0}})
  tree:drive({0, 0, 0}, {0, 0, 0})
  world:spawn("fire_arrow", {1.5, 9, 0.5}, {0, -20, 0})
  world:step(6)
  check.equal(tree:fire_count(), 1)
end)

test("soft blocks stop no arrow and no rain", "flat", function(world)
  local tree = world:spawn_group({{{0, 0, 0}, "oak_log"}, {{1, 0, 0}, "oak_leaves"}}, {kind = "tree", at = {0, 5, 0}})
  tree:drive({0, 0, 0}, {0, 0, 0})
  world:weather("rain")
  local arrows = {world:spawn("arrow", {0.5, 9, 0.5}, {0, -9, 0}), world:spawn("arrow", {1.5, 9, 0.5}, {0, -9, 0})}
  world:step(30)
  check.near({arrows[1]:position()[2], arrows[2]:position()[2]}, {6, 0}, 0.3)
  check.equal(world:is_raining{0.5, 1, 0.5}, false)
  check.equal(world:is_raining{1.5, 1, 0.5}, true)
end)
