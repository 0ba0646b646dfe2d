-- A scene that tests the mod with no window: unmoor sim test.lua --mod my_mod

local world = unmoor.open{generator = "flat"}
world:set({0, 0, 0}, "my_mod:button")

local player = world:join("tester", {at = {0.5, 0, 3}})
player:look_at{0.5, 0.5, 0.5}
player:input{use = true}
world:step()
player:input{}
world:step(2)

assert(world.data["my_mod:pokes"] == 1, "a right click is one poke")
print("my_mod works")
