-- Each click and button of a helm, on builds of many shapes that have up to all the blocks that a helm takes. A figure is
-- the processor time of the slowest tick that follows, with the scripted client's share. Words choose designs by name.
local meter = require "parts.meter"

local function hollow(world, a, b, lid)
  world:fill(a, b, "oak_planks")
  world:fill({a[1] + 1, a[2] + 1, a[3] + 1}, {b[1] - 1, b[2] - (lid and 1 or 0), b[3] - 1}, "air")
end

---Each has its generator, the place of its helm, and what builds the rest.
---@type [string, string, integer[], fun(world: unmoor.World)][]
local designs = {
  {"cube", "ocean", {2, 63, 2}, function(world) world:fill({0, 0, 0}, {63, 62, 63}, "oak_planks") end},
  {"arms", "ocean", {2, 1, 0}, function(world)
    for _, tip in ipairs{{299, 0, 0}, {0, 299, 0}, {0, 0, 299}} do world:fill({0, 0, 0}, tip, "oak_planks") end
  end},
  {"ship", "ocean", {2, 17, 2}, function(world)
    world:fill({0, -12, 0}, {248, 16, 48}, "oak_planks")
    for y = -11, 13, 4 do
      for x = 1, 241, 8 do
        for z = 1, 41, 8 do world:fill({x, y, z}, {x + 6, y + 2, z + 6}, "air") end
      end
    end
  end},
  {"barge", "ocean", {2, 6, 0}, function(world) hollow(world, {0, -10, 0}, {299, 5, 99}) end},
  {"floor", "flat", {2, 1, 2}, function(world) world:fill({0, 0, 0}, {510, 0, 510}, "oak_planks") end},
  {"hangar", "flat", {2, 200, 2}, function(world) hollow(world, {0, 0, 0}, {199, 199, 199}, true) end},
  {"frame", "terrain", {2, 101, 0}, function(world)
    for a = 0, 224, 32 do
      for b = 0, 224, 32 do
        world:fill({0, 100 + a, b}, {224, 100 + a, b}, "oak_planks")
        world:fill({a, 100, b}, {a, 324, b}, "oak_planks")
        world:fill({a, 100 + b, 0}, {a, 100 + b, 224}, "oak_planks")
      end
    end
  end},
  {"dock", "ocean", {2, 6, 0}, function(world) hollow(world, {0, -28, 0}, {399, 5, 399}) end},
}

local chosen = {}
for _, design in ipairs(designs) do
  for _, word in ipairs(arg) do chosen[#chosen + 1] = word == design[1] and design or nil end
end

---Steps until `is_done` has held for a second and a half.
---@param world unmoor.World
---@param is_done fun(): boolean
---@return number milliseconds
local function slowest_tick(world, is_done)
  local slowest, quiet = 0, 0
  for _ = 1, 2000 do
    local start = unmoor.thread_clock()
    meter.ticks(world, 1)
    slowest = math.max(slowest, 1000 * (unmoor.thread_clock() - start))
    quiet = is_done() and quiet + 1 or 0
    if quiet == 30 then return slowest end
  end
  error("the helm did not do it")
end

for _, design in ipairs(#chosen > 0 and chosen or designs) do
  local name, generator, helm, build = table.unpack(design)
  local world = unmoor.open{generator = generator}
  world:rule("mob_spawning", false)
  build(world)
  world:set(helm, "helm")
  local player = world:join("wright", {at = {helm[1] + 2.5, helm[2], helm[3] + 0.5}})
  local target = {helm[1] + 0.5, helm[2] + 0.5, helm[3] + 0.5}
  world:light(helm)
  world:step(100)

  local figures = {}
  local function measure(what, is_done)
    figures[what] = math.max(figures[what] or 0, slowest_tick(world, is_done))
  end
  local function click(what, point)
    player:look_at(point)
    player:input{use = true}
    local ticks = 0
    measure(what, function()
      player:input{}
      ticks = ticks + 1
      return player:menu() == "helm" and (what ~= "preview" or ticks > 100)
    end)
  end
  local function press(order, groups)
    player:order(order, {wait = false})
    measure(order, function() return #world:groups() == groups end)
  end

  click("preview", target)
  for _, way_back in ipairs{"undo", "moor"} do
    -- It is held still, so that it goes back to the same place.
    world:rule("gravity", 0)
    press("assemble", 1)
    figures.blocks = world:groups()[1]:block_count()
    if way_back == "moor" then press("trim", 1) end
    press(way_back, 0)
    if way_back == "undo" then click("preview", target) end
  end
  for _, label in ipairs{"blocks", "preview", "assemble", "trim", "moor", "undo"} do
    unmoor.report(name .. "_" .. label .. (label == "blocks" and "" or "_ms"), figures[label])
  end
  world:close()
end

-- Assembling costs what the blocks and the air inside them do, and not what their bounds do.
for _, design in ipairs(#chosen > 0 and {} or {{"cube", {46, 46, 46}}, {"arms", {299, 299, 299}}}) do
  local world = unmoor.open{generator = "ocean"}
  world:load({0, 0, 0}, design[2])
  if design[1] == "cube" then world:fill({0, 0, 0}, design[2], "oak_planks") else designs[2][4](world) end
  local start = os.clock()
  world:assemble({0, 0, 0}, design[2], {trim = true})
  world:step(20)
  unmoor.report(design[1] .. "_box_ms", 1000 * (os.clock() - start))
  world:close()
end
