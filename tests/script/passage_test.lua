-- What a survival player sights from a boat under way: casks, bottles and feeding shoals.
local check = require "check"
local craft = require "craft"
local helpers = require "helpers"
local V = unmoor.vec

local ISLANDS = {generator = "islands", seed = "3", unload = true}

-- A raft with Ann aboard, and 700 m of deep water to the north of it.
local function put_to_sea(world)
  world:rule("mob_spawning", true)
  local start = V(world:spawn_point()):floor() * {1, 0, 1}
  local function is_deep()
    for z = 0, 700, 20 do
      for x = -40, 40, 20 do
        if world:surface(start.x + x, start.z - z) > -8 then return false end
      end
    end
    return true
  end
  repeat start = start + {64, 0, 0} until is_deep()
  local cells = {{{1, 1, 5}, "helm"}}
  for x = 0, 2 do
    for z = 0, 6 do cells[#cells + 1] = {{x, 0, z}, "oak_planks"} end
  end
  local raft = world:spawn_group(cells, {at = start - {0, 0.6, 0}})
  local ann = world:join("ann", {at = start + {1.5, 0.6, 3.5}, operator = false})
  world:step(30)
  return raft, ann
end

local function sighting(ann)
  for id, element in pairs(ann:hud()) do
    if id:find("^life:adrift") then return element end
  end
end

-- Sails north until something is sighted, and stops.
local function sight(world, raft, ann)
  raft:drive({0, 0, -4}, {0, 0, 0})
  for _ = 1, 60 do
    world:step(20)
    if sighting(ann) then break end
  end
  raft:drive({0, 0, 0}, {0, 0, 0})
  return assert(sighting(ann), "nothing was sighted")
end

local function come_alongside(world, raft, p)
  raft:place({p[1] + 3.5, raft:center()[2], p[3]})
  raft:drive({0, 0, 0}, {0, 0, 0})
  world:step(25)
end

craft.test("a passage brings a cask with a rod, a shoal that bites at once, and a bottle", ISLANDS, function(world)
  local raft, ann = put_to_sea(world)
  assert(not sighting(ann) and not ann.data.passage, "a boat at rest sights nothing")
  local cask = sight(world, raft, ann)
  check.equal(cask.text, "Cask")
  assert(cask.position[3] < ann:position()[3] - 40 and ann:count("bread") == 0)
  come_alongside(world, raft, cask.position)
  assert(ann:count("fishing_rod") == 1 and ann:count("bread") > 0 and not sighting(ann))
  check.equal(#world:entities("drifting_cask"), 0)

  local shoal = sight(world, raft, ann)
  check.equal(shoal.text, "Shoal")
  assert(#world:find_entities(shoal.position, 96, "gull") >= 3)
  come_alongside(world, raft, shoal.position)
  check.equal(ann:count("herring"), 2)
  ann:hold("fishing_rod")
  helpers.click(world, ann, V(ann:position()) + {10, 2, 0})
  world:step(40)
  assert(world:entities("fishing_float")[1].data.cast.bites_at - world:tick() <= 90)

  local bottle = sight(world, raft, ann)
  check.equal(bottle.text, "Bottle")
  come_alongside(world, raft, bottle.position)
  check.equal(ann:count("chart"), 1)
end)

craft.test("what is passed by goes, and the same water gives nothing twice", ISLANDS, function(world)
  local raft, ann = put_to_sea(world)
  local start = raft:center()
  sight(world, raft, ann)
  raft:place(V(start) + {0, 0, 70})
  world:step(10)
  check.equal(#world:entities("drifting_cask"), 0)
  ann.data.passage.next_at = 0
  raft:drive({0, 0, -4}, {0, 0, 0})
  world:step(100)
  assert(not sighting(ann))
end)
