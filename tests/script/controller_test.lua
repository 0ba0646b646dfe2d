-- The controller block and its editor. `tests/systems/program_runner_test.cpp` has the limits of its programs.
local Builder = require "builder"
local check = require "check"
local craft = require "craft"

local function set_dial(volume, cell, value) volume:configure(cell, {share = 1, scale = value}) end
local function status_of(world, cell) return select(2, world:get(cell)).status end

craft.test("a player runs the example, makes a mistake, mends it and keeps a draft", "flat", function(world)
  local builder = Builder.new(world)
  local player, controller = builder.player, {4, 0, 4}
  builder:place(controller, "controller")
  builder:place({6, 0, 4}, "dial")
  builder:set({6, 0, 4}, {share = 0.5})
  builder:wire(world, {6, 0, 4}, world, controller, {to = "input[2]"})
  builder:use(controller)
  check.equal(player:widget("status").text, "It has no program yet")
  player:press("Run")
  world:step(25)
  check.equal(world:signal(controller, "out2"), 0.5)
  check.equal(player:widget("printed").text, "Seconds 1\nSum 0.5")
  check.equal(status_of(world, controller), "running")
  assert(player:widget("input[2] = 0.5"))

  local function run(program)
    player:answer("program", program)
    player:press("Run")
    world:step(5)
    return player:widget("status").text
  end
  check.equal(run("output[1] = 1\n\nif then"), "Error in line 3: unexpected symbol near 'then'")
  check.equal(run("output[1] = 1\noutput[2] = speed * 2"),
              "Error in line 2: attempt to perform arithmetic on a nil value (global 'speed')")
  check.equal(status_of(world, controller), "failed")
  check.near({world:signal(controller), world:signal(controller, "out2")}, {0, 0}, 0, "the outputs of a failed program")
  local long = ("-- " .. ("x"):rep(36) .. "\n"):rep(200) .. "output[1] = input[2] * 6"
  assert(run(long):find("It runs"))
  check.equal(world:signal(controller), 3)
  check.fails("8192 bytes", player.answer, player, "program", long .. long)

  player:answer("program", "output[1] = ")
  player:close_menu()
  builder:use(controller)
  check.equal(player:widget("program").value, "output[1] = ")
  check.equal(world:signal(controller), 3, "a draft does not run")
  player:press("Discard changes")
  check.equal(player:widget("program").value, long)
  player:press("Stop")
  world:step(2)
  check.equal(world:signal(controller), 0)
  player:press("Wires")
  player:press("Edit the program")
  check.equal(player:widget("status").text, "It is stopped")
end)

craft.test("a program runs only when an input changes or it has asked to", "flat", function(world)
  world:set({0, 0, 0}, "dial")
  world:set({1, 0, 0}, "controller")
  world:wire(world, {0, 0, 0}, world, {1, 0, 0})
  world:configure({1, 0, 0}, {program = "output[1] = output[1] + 1; output[2] = dt; if input[1] > 1 then wake(input[1]) end"})
  world:step(50)
  check.equal(world:signal{1, 0, 0}, 1)
  set_dial(world, {0, 0, 0}, 1.5)
  world:step(2 + 3 * 30)
  check.near({world:signal{1, 0, 0}, world:signal({1, 0, 0}, "out2")}, {5, 1.5}, 1e-9)
end)

local function hash_after_runs(is_reloaded)
  local hash
  craft.test("reloads change nothing", "flat", function(world, reload)
    local cells = {}
    for x = 0, 19 do
      cells[#cells + 1] = {{x, 0, 0}, "stone"}
      cells[#cells + 1] = {{x, 1, 0}, "controller"}
    end
    local id = world:spawn_group(cells):id()
    for x = 0, 19 do
      world:group(id):configure({x, 1, 0}, {program = [[
        leak = (leak or 0) + 1
        memory["k" .. math.random(20)] = math.random()
        for key, value in pairs(memory) do output[1] = (output[1] * 3 + value + leak) % 1000 end
        for i = 1, 15000 do end
        wake()]]})
    end
    world:step(80)
    for _ = 1, 3 do
      if is_reloaded then world = reload() end
      world:step(7)
    end
    hash = ""
    for x = 0, 19 do hash = hash .. ("%a "):format(world:group(id):signal{x, 1, 0}) end
    assert(world:group(id):signal{19, 1, 0} > 0)
  end)
  return hash
end
check.equal(hash_after_runs(true), hash_after_runs(false))

craft.test("one player's many controllers take turns, and leave another's alone", "flat", function(world)
  local builder = Builder.new(world)
  local counter = "output[1] = output[1] + 1; wake()"
  builder:place({4, 0, 4}, "controller")
  builder:use{4, 0, 4}
  builder.player:answer("program", counter)
  builder.player:press("Run")
  world:fill({10, 0, 0}, {19, 0, 9}, "controller")
  for x = 10, 19 do
    for z = 0, 9 do world:configure({x, 0, z}, {program = "for i = 1, 19000 do end " .. counter}) end
  end
  local before = world:signal{4, 0, 4}
  world:step(60)
  check.equal(world:signal{4, 0, 4} - before, 60)
  -- At 310 µs each, nine begin within a tick's 2.5 ms, so the hundred share 540 runs.
  for x = 10, 19 do
    for z = 0, 9 do check.near(world:signal{x, 0, z}, 5.5, 0.5) end
  end
end)

craft.test("a stranger cannot open a controller on claimed land", "flat", function(world)
  local owner, stranger = Builder.new(world, "owner"), Builder.new(world, "stranger")
  owner:place({4, 0, 4}, "controller")
  owner.player:say("/claim 8")
  world:step(2)
  stranger:use{4, 0, 4}
  check.equal(stranger.player:form(), nil)
end)
