-- Makes a world of boats that lie a kilometre apart, and measures opening it and ticking it with nobody near.
-- usage: unmoor-server sim data/bench/parked.lua -- make|open FOLDER [BOATS]
local task, folder, count = arg[1], arg[2], math.tointeger(arg[3] or 100000)
assert((task == "make" or task == "open") and folder and count, "usage: make|open FOLDER [BOATS]")

---@return number
local function peak_megabytes()
  local status <close> = assert(io.open("/proc/self/status"))
  return tonumber(status:read("a"):match("VmHWM:%s*(%d+)")) / 1000
end

if task == "make" then
  local world = unmoor.open{path = folder, generator = "flat", unload = true}
  local side = math.ceil(math.sqrt(count))
  for i = 0, count - 1 do
    local cells = {{{0, 0, 0}, "oak_planks"}, {{0, 1, 0}, "chest"}}
    world:spawn_group(cells, {at = {(i % side - side // 2) * 1000, 0, (i // side - side // 2) * 1000}})
    if i % 100 == 99 then world:step(100) end
  end
  world:step(300)
  world:close()
  return
end

local start = unmoor.clock()
local world = unmoor.open{path = folder, unload = true}
local opened = unmoor.clock()
local ticks = 2000
world:step(ticks)
local idle = (unmoor.clock() - opened) / ticks
print(("open %.2f s, idle tick %.3f ms, at most %.0f MB"):format(opened - start, 1000 * idle, peak_megabytes()))
world:close()
