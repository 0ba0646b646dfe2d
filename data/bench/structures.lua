-- What the voyage's structures add to the processor time of generating islands.
local names = {"port", "shallow_wreck", "deep_wreck", "fort", "ruin", "mine", "sky_island"}

---Makes two worlds of 1,280 blocks square, and finds the start of each, as a new game does.
---@return number milliseconds
local function generate()
  local start = os.clock()
  for seed = 1, 2 do
    local world = unmoor.open{generator = "islands", seed = tostring(seed), unload = false}
    world:spawn_point()
    for x = -640, 320, 320 do
      for z = -640, 320, 320 do world:load({x, -112, z}, {x + 319, 127, z + 319}) end
    end
    world:close()
  end
  return 1000 * (os.clock() - start)
end

-- The first run also pays for growing the heap, so it counts for neither.
generate()
local with = generate()
for _, name in ipairs(names) do unmoor.remove("structures", name) end
local without = generate()
unmoor.report("with_ms", with)
unmoor.report("without_ms", without)
unmoor.report("ratio", with / without)
