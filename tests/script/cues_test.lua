-- Sounds and particles, as scripted players hear and see them.
local check = require "check"
local craft = require "craft"

local function heard(player, name)
  for _, sound in ipairs(player:heard()) do
    if sound.sound == name then return sound end
  end
end

craft.test("a sound is heard once, within its range, by those that it is for", "flat", function(world)
  local ann, bob = world:join("ann", {at = {0.5, 0, 0.5}}), world:join("bob", {at = {20.5, 0, 0.5}})
  world:play_sound("twang", {at = {3, 1, 0}, gain = 0.5, pitch = 2, range = 10})
  world:step(2)
  local sound = heard(ann, "twang")
  check.near({sound.gain, sound.pitch, table.unpack(sound.position)}, {0.5, 2, 3, 1, 0}, 1e-6)
  check.equal(heard(ann, "twang"), nil)
  check.equal(heard(bob, "twang"), nil)

  world:play_sound("fizz", {to = bob})
  world:step(2)
  check.equal(heard(ann, "fizz"), nil)
  check.equal(heard(bob, "fizz").position, nil)

  local loop = world:play_sound("fuse", {on = bob, loop = true})
  bob:teleport{5.5, 0, 0.5}
  world:step(8)
  check.near(heard(ann, "fuse").position, {5.5, 0.9, 0.5}, 0.01)
  check.near(heard(bob, "fuse").position, {5.5, 0.9, 0.5}, 0.01)
  bob:leave()
  world:step(2)
  check.equal(loop:alive(), false)
  check.equal(heard(ann, "fuse"), nil)
end)

craft.test("a loop is retuned, heard by latecomers and stopped", "flat", function(world)
  local loop = world:play_sound("rain", {at = {0, 1, 0}, loop = true})
  world:play_sound("crackle", {at = {0, 1, 0}, loop = true, seconds = 0.5})
  check.equal(world:play_sound("rain", {at = {0, 1, 0}, loop = true, gain = 2}), loop)
  local ann = world:join("ann", {at = {0.5, 0, 0.5}})
  loop:set{pitch = 0.5}
  world:step(2)
  check.equal(#ann:heard(), 2)
  world:step(12)
  local sounds = ann:heard()
  check.equal(#sounds, 1)
  check.near({sounds[1].gain, sounds[1].pitch}, {2, 0.5}, 0)
  loop:stop()
  world:step(2)
  check.equal(#ann:heard(), 0)
  check.equal(loop:set{gain = 1}, false)
end)

craft.test("what lasts on a block goes with it, is saved, and ends with it", "flat", function(world, reload)
  world:fill({2, 0, 0}, {3, 0, 0}, "oak_planks")
  world:set({2, 1, 0}, "furnace[facing=east]")
  local loop = world:play_sound("crackle", {block = {2, 1, 0}, loop = true})
  world:particles{like = "smoke", block = {2, 1, 0}, offset = {0, 1, -0.25}, rate = 20}
  local ann = world:join("ann", {at = {0.5, 0, 3.5}})
  world:step(10)
  local smoke = ann:seen_particles().smoke
  check.equal(smoke.count, 10)
  check.near(smoke.position, {2.75, 2.5, 0.5}, 1e-6, "the offset turns with the block")

  local cart = world:assemble({2, 0, 0}, {3, 1, 0})
  cart:drive{0, 4, 0}
  world:step(10)
  cart:drive{0, 0, 0}
  check.equal(loop:set{pitch = 2}, true)
  world:step(8)
  local sound = heard(ann, "crackle")
  check.equal(sound.pitch, 2)
  check.near(sound.position, cart:to_world{0.5, 1.5, 0.5}, 0.02)
  assert(sound.position[2] > 3)

  world = reload()
  cart, ann = world:groups()[1], world:join("ann")
  world:step(2)
  check.equal(heard(ann, "crackle").pitch, 2)
  check.equal(cart:stop_particles{block = {0, 1, 0}, name = "smoke"}, 1)
  loop = cart:play_sound("crackle", {block = {0, 1, 0}, loop = true})
  cart:set({0, 1, 0}, "air")
  check.equal(loop:alive(), false)
  world:step(2)
  ann:seen_particles()
  world:step(3)
  check.equal(heard(ann, "crackle"), nil)
  check.equal(next(ann:seen_particles()), nil)
end)

craft.test("mistakes are named", "flat", function(world)
  local function sound_fails(words, name, options) check.fails(words, world.play_sound, world, name, options) end
  local function particles_fail(words, options) check.fails(words, world.particles, world, options) end
  sound_fails('(got "demo:hiss")', "demo:hiss")
  sound_fails('(got "thud")', "thud")
  sound_fails("gain must be a number from 0 to 4", "rain", {gain = 5})
  sound_fails('no option "volume"', "rain", {volume = 1})
  sound_fails("only one of", "rain", {at = {0, 0, 0}, block = {0, 0, 0}})
  sound_fails("no block there", "rain", {block = {0, 9, 0}, loop = true})
  particles_fail("say where", {count = 3})
  particles_fail("a colour such as", {at = {0, 0, 0}, colour = "red"})
  particles_fail("a mod's picture", {at = {0, 0, 0}, texture = "demo:a.png"})
  particles_fail("from 2 to 30", {at = {0, 0, 0}, life = {2, 1}})
  for index = 1, 32 do world:particles{block = {0, -1, 0}, rate = 1, name = tostring(index)} end
  particles_fail("at most 32", {block = {0, -1, 0}, rate = 1})
end)
