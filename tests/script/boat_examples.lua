-- The mods `steam_engine` and `boat_race`. `boat_examples_test.cpp` runs this with both.
local check = require "check"
local craft = require "craft"
local right_click = require "right_click"

local function heard(player, name)
  for _, each in ipairs(player:heard()) do
    if each.sound == name then return true end
  end
  return false
end

craft.test("a survival player crafts an engine and a screw", "flat", function(world)
  local ann = world:join("ann", {at = {0.5, 0, 2.5}, operator = false})
  world:set({0, 0, 0}, "crafting_table")
  for item, n in pairs{furnace = 1, bucket = 1, iron_ingot = 3, copper_ingot = 5} do ann:give(item, n) end
  right_click(world, ann, {0.5, 0.5, 0.5})
  for _, item in ipairs{"steam_engine:engine", "propeller", "steam_engine:screw"} do ann:craft(item) end
  check.equal(ann:count("steam_engine:engine") + ann:count("steam_engine:screw"), 2)
end)

craft.test("an engine drives a boat while it has fuel", "ocean", function(world, reload)
  world:wind{0, 0, 0}
  world:fill({-2, 0, -4}, {2, 0, 4}, "oak_planks")
  world:set({0, 1, -1}, "helm[facing=north]")
  world:set({0, 1, 2}, "steam_engine:engine")
  world:set({0, -1, 4}, "steam_engine:screw[facing=south]")
  local boat = world:assemble({-2, -1, -4}, {2, 1, 4}, {trim = true})
  local engine = {2, 2, 6}
  local function speed_after(ticks)
    world:step(ticks)
    return craft.speed(boat)
  end
  local ann = world:join("ann", {at = {1.5, 1, 0.5}, operator = false})
  boat:control{throttle = 1, heading = 0}
  craft.click(world, ann, boat, {3.5, 2, 4.5}, engine)
  ann:answer("throttle", 100)
  local cold = speed_after(60)
  assert(cold < 2.5 and not heard(ann, "steam_engine:chuff"), cold)

  ann:give("dirt")
  ann:give("coal", 2)
  for _, item in ipairs{"dirt", "coal"} do ann:click("carried", ann:slot_of(item), {quick = true}) end
  local full = speed_after(100)
  assert(full > 6, full)
  check.equal(ann:count("dirt"), 1)
  check.equal(boat:inventory(engine):count("coal"), 1)
  assert(heard(ann, "steam_engine:chuff") and ann:seen_particles().smoke and ann:widget("fire").value > 0.8)
  ann:press("Whistle")
  world:step(2)
  assert(heard(ann, "steam_engine:whistle"))
  ann:answer("throttle", 20)
  local slow = speed_after(100)
  assert(slow < full - 1, slow)
  ann:answer("throttle", 100)

  world = reload()
  boat = world:groups()[1]
  ann = world:join("ann")
  assert(speed_after(80) > 6)
  boat:inventory(engine):set_stack(1, "stick")
  boat:block_data(engine).fire = 0
  assert(speed_after(60) > 6)
  assert(speed_after(160) < 3.5)
  ann:seen_particles()
  ann:heard()
  world:step(10)
  assert(not ann:seen_particles().smoke and not heard(ann, "steam_engine:chuff"))
end)

craft.test("a race is won aboard, on a course that cannot be dug", "ocean", function(world, reload)
  world:wind{0, 0, 0}
  world:step(1)
  local judge = world:join("judge")
  assert(judge:say("/race start"):find("lay a course"))
  for _, z in ipairs{-20, -45} do
    judge:teleport{8.5, 2, z}
    judge:say("/race buoy")
  end
  local ann = world:join("ann", {at = {0, 0, 0}, operator = false})
  local bob = world:join("bob", {at = {10.5, 1, -19.5}, operator = false})
  world:fill({10, 0, -20}, {10, 0, -19}, "dirt")
  bob:teleport{10.5, 1, -19.5}
  ann:say("/crew red")
  bob:say("/crew blue")
  bob:say("/crew green")
  bob:say("/race clear")
  check.equal(bob:team(), "blue")
  local function digs()
    bob:look_at{10.5, 0.9, -18.5}
    bob:input{attack = true}
    world:step(30)
    bob:input{}
    return world:get{10, 0, -19} == "air"
  end
  assert(not digs())

  local boat = world:spawn_vehicle("ship", {0, 0, 0})
  ann:sit(boat)
  judge:say("/race start")
  world:step(20)
  check.near(ann:hud()["boat_race:clock"].seconds, 4, 0.5)
  check.equal(ann:hud()["boat_race:next"].text, "Buoy 1")
  assert(not judge:hud()["boat_race:next"])
  world:step(80)
  boat:drive({0, 0, -10}, {0, 0, 0})
  world:step(55)
  boat:drive()
  check.equal(bob:hud()["boat_race:red"].value, 1)
  check.equal(bob:hud()["boat_race:blue"].value, 0, "bob is beside the buoy, but on foot")

  world = reload()
  boat, ann, bob = world:groups()[1], world:join("ann"), world:join("bob", {operator = false})
  world:step(10)
  check.equal(ann:hud()["boat_race:next"].text, "Buoy 2")
  assert(ann:hud()["boat_race:clock"].seconds > 3)
  boat:drive({0, 0, -10}, {0, 0, 0})
  world:step(60)
  assert(bob:hud()["boat_race:result"].text:find("Red wins in"))
  assert(not ann:hud()["boat_race:next"] and not ann:hud()["boat_race:clock"])

  world:command("race clear")
  check.equal(world:get{8, 0, -20}, "air")
  assert(digs())
end)
