-- Makes a world in the folder arg[1], with a barge that has a helm, a propeller and a chest.
local world = unmoor.open{path = arg[1], generator = "ocean", mode = "creative"}
world:fill({0, -1, 0}, {10, 0, 16}, "oak_planks")
world:set({5, 1, 8}, "helm[facing=north]")
world:set({2, 1, 8}, "chest[facing=south]")
world:set({5, -1, 17}, "propeller[facing=north]")
world:inventory({2, 1, 8}):set_stack(1, {item = "diamond", count = 3})
local ship = world:assemble({0, -1, 0}, {10, 1, 17})
world:step(100)
assert(ship:id() == 1)
world:close()
