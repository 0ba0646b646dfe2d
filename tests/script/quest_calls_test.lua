-- The small calls that a quest needs: the next structure, fresh loot, a joint by its id, a door, and another language.
local check = require "check"
local craft = require "craft"
local T = unmoor.translate

unmoor.register_loot("t:coins", {always = {{item = "gold_ingot", count = {1, 60}}}})
unmoor.register_structure("t:post", {
  where = {on = "land", spacing = 128},
  radius = 1,
  build = function(site) site:set({0, 0, 0}, "bricks") end,
})
unmoor.register_mind("t:idle", {})
unmoor.register_creature("t:man", {
  parts = {{box = {-4, 0, -4, 4, 28, 4}, texture = "plain #808080"}}, width = 0.6, height = 1.8, speed = 4, mind = "t:idle",
})
unmoor.on("before_chat", function(_, event) event.text = T("Stone") .. ": " .. event.text end)

do
  local world = unmoor.open{seed = 1}
  local first = assert(world:locate("t:post", {0, 0, 0}))
  check.equal(world:locate("t:post", first), first)
  local function apart(p) return ((p - first) * {1, 0, 1}):length() end
  local second = assert(world:locate("t:post", first, {beyond = 0}))
  local third = assert(world:locate("t:post", first, {beyond = apart(second) + 0.01}))
  assert(apart(second) > 0 and apart(third) > apart(second))
  world:close()
end

craft.test("loot, joints, properties and doors", "flat", function(world)
  local seen, kinds = {}, 0
  for salt = 1, 10 do
    local count = world:loot("t:coins", {0, 0, 0}, salt)[1].count
    check.equal(world:loot("t:coins", {0, 0, 0}, salt)[1].count, count)
    kinds, seen[count] = kinds + (seen[count] and 0 or 1), true
  end
  assert(kinds > 5)
  world:set({9, 0, 9}, "chest")
  world:fill_loot({9, 0, 9}, "t:coins", "ann")
  check.equal(world:inventory{9, 0, 9}:count("gold_ingot"), world:loot("t:coins", {9, 0, 9}, "ann")[1].count)

  world:set({0, 5, 9}, "stone")
  local joint = world:link(world:assemble({0, 5, 9}, {0, 5, 9}))
  local id = joint:id()
  check.equal(world:joint(id), joint)
  joint:remove()
  check.equal(world:joint(id), nil)

  check.fails('cannot be "up": choose one of ', world.set, world, {0, 0, 0}, "oak_stairs[facing=up]")

  world:set({3, 0, 0}, "oak_door[half=lower]")
  world:set({3, 1, 0}, "oak_door[half=upper]")
  world:spawn("t:man", {0.5, 0, 0.5}):use(world, {3, 0, 0})
  world:step(30)
  check.equal(select(2, world:get{3, 0, 0}).open, "true")
end)

craft.test("a player reads German", "flat", function(world)
  local ann, bob = world:join("ann", {language = "de"}), world:join("bob")
  check.equal(ann:translated("Stone"), "Stein")
  check.equal(bob:translated("Stone"), "Stone")
  check.equal(bob:translated(T("Stone"), "de"), "Stein")
  ann:show_form{title = T("Stone"), "Stone"}
  check.equal(ann:form().title, "Stein")
  check.equal(ann:say("Stone"), "<ann> Stein: Stone")
  check.equal(bob:say("Stone"), "<bob> Stone: Stone")
  check.equal(ann:say("hi" .. T("Stone")), "<ann> Stein: hi", "a player cannot type a marked message")
  check.fails("a code such as", world.join, world, "cy", {language = "../de"})
end)
