-- Reading, overriding and removing the base game's content.
local check = require "check"
local right_click = require "right_click"

local function recipes(which) return #unmoor.definitions("recipes", which) end

-- A definition has what its material and its family gave it, and is a copy.
local gravel = assert(unmoor.definition("blocks", "gravel"))
check.equal(("%s %d %s"):format(gravel.name, gravel.density, gravel.tool), "gravel 1700 shovel")
gravel.density = 1
check.equal(unmoor.definition("blocks", "gravel").density, 1700)
check.equal(unmoor.definition("items", "iron_pickaxe").tier, "iron")
check.equal(unmoor.definition("ores", "coal").veins, 22)
check.equal(unmoor.definition("biomes", "beach").zone, "shore")
check.equal(unmoor.definition("blocks", "ruby"), nil)
check.equal(#unmoor.definitions("blocks"), #unmoor.blocks())
check.equal(#unmoor.definitions("blocks", "#sand"), 2)
check.equal(unmoor.definitions("recipes", "torch")[1].count, 4)
check.equal(recipes{makes = "stick", takes = "oak_planks"}, 1, "through a tag")

check.fails("there is no list", unmoor.definition, "blokcs", "stone")
check.fails('no block "ruby"', unmoor.override, "blocks", "ruby", {hardness = 1})
check.fails('override of block "stone": "hardnes" is not a known key', unmoor.override, "blocks", "stone", {hardnes = 1})
check.fails('makes "bedrock"', unmoor.remove, "recipes", "bedrock")
check.fails("but not removed", unmoor.remove, "fluids", "lava")
check.fails("defined twice", unmoor.register_content, {blocks = {{name = "stone", texture = "plain #ffffff"}}})

local knocks = 0
unmoor.override("blocks", "stone", {density = 500, on_use = function() knocks = knocks + 1 end})
unmoor.override("blocks", "stone", {on_tick = function() knocks = knocks + 10 end})
unmoor.override("blocks", "red_concrete_powder", {density = 1234, light = 3})
unmoor.override("blocks", "red_concrete_powder", {material = "glass"}, {"light"})
local powder = assert(unmoor.definition("blocks", "red_concrete_powder"))
check.equal(("%s %s %d %s"):format(powder.layer, powder.tool, powder.density, powder.light), "cutout nil 1234 nil")
unmoor.override("recipes", "torch", {count = 9})
unmoor.override("ores", "coal", {replaces = {stone = "gold_block"}})
assert(recipes("tnt") == 1 and recipes{takes = "gunpowder"} > 1)
local burning = #unmoor.definitions("smelting", "glass")
unmoor.register_content{remove = {
  blocks = {"oak_log", "kelp", "iron_ore"}, items = {"gunpowder", "red_sand"}, creatures = {"sheep"}, ores = {"copper"},
  recipes = {"bowl"},
}}
unmoor.remove("recipes", "bowl")
check.equal(recipes("tnt") + recipes{takes = "gunpowder"} + recipes("oak_wood") + recipes("bowl"), 0)
check.equal(recipes("oak_planks"), 1, "other blocks have the tag that it takes")
check.equal(#unmoor.definitions("smelting", "glass"), burning)
check.equal(unmoor.definition("items", "red_sand"), nil)

local world = unmoor.open{generator = "flat"}
local player = world:join("tester", {at = {0.5, 0, 3}})
check.near(world:spawn_group({{{0, 0, 0}, "stone"}}, {at = {9, 0, 9}}):mass(), 500, 0.01)
world:set({0, 0, 0}, "stone")
right_click(world, player, {0.5, 0.5, 1})
world:schedule({0, 0, 0}, 1)
world:step(3)
check.equal(knocks, 11, "the second override has kept the first one's callback")
player:give("coal")
player:give("stick")
player:craft("torch")
check.equal(player:count("torch"), 9)
check.fails("oak_log", world.set, world, {0, 0, 0}, "oak_log")
check.fails("item", player.give, player, "gunpowder")
check.fails("sheep", world.spawn, world, "sheep", {0, 2, 0})
world:set({1, 0, 0}, "red_sand")
check.fails("before a world is opened", unmoor.remove, "blocks", "stone")
world:close()

-- The land is generated without them.
world = unmoor.open{seed = 1}
local a, b = {0, -32, 0}, {31, -1, 31}
check.equal(world:count(a, b, "copper_ore") + world:count(a, b, "coal_ore"), 0)
assert(world:count(a, b, "gold_block") > 0)
world:close()

unmoor.remove("blocks", "sand")
check.fails('no block "sand"', unmoor.open, {seed = 1})
