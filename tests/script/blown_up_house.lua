-- A glazed, carpeted house is blown up. Its thin pieces divide ticks into the most steps. It prints the hash.
local world = unmoor.open{generator = "flat"}
world:fill({0, 0, 0}, {15, 11, 15}, "oak_planks")
for y = 0, 8, 4 do
  world:fill({1, y + 1, 1}, {14, y + 3, 14}, "air")
  world:fill({1, y + 1, 1}, {14, y + 1, 14}, "red_carpet")
  for k = 2, 12, 3 do for wall = 0, 15, 15 do
    world:fill({k, y + 2, wall}, {k + 1, y + 3, wall}, "glass_pane")
    world:fill({wall, y + 2, k}, {wall, y + 3, k + 1}, "glass_pane")
  end end
end
world:assemble({0, 0, 0}, {15, 11, 15})
world:step(20)
for i = 1, 6 do world:spawn("tnt", {2.5 + i * 7 % 12, 1.2 + i % 3 * 4, 2.5 + i * 5 % 12}) end
world:step(200)
assert(#world:groups() > 10, "the house did not break up")
print(world:hash())
