-- A new player in a generated world fells a tree, crafts tools, mines, smelts and eats. Only the client's own
-- controls and messages act: the script reads the world to decide where to go, and adds nothing to it but a hen.
local check = require "check"
local world = unmoor.open{generator = "terrain", seed = arg[1] or "1"}
local player = world:join("settler")

local function within(ticks, done, each)
  for _ = 1, ticks do
    if done() then return true end
    if each then each() end
    world:step(1)
  end
  return false
end

local function middle(p) return {p[1] + 0.5, p[2] + 0.5, p[3] + 0.5} end

local function feet()
  local p = player:position()
  return {math.floor(p[1]), math.floor(p[2] + 0.3), math.floor(p[3])}
end

local function gap(p)
  local at = player:position()
  return math.sqrt((p[1] - at[1]) ^ 2 + (p[3] - at[3]) ^ 2)
end

-- Walks and jumps straight there, and digs through whatever it cannot get over.
local function walk_to(p, near)
  local last, stuck = player:position(), 0
  within(1500, function() return gap(p) < near end, function()
    local at = player:position()
    stuck = gap(last) < 0.02 and stuck + 1 or 0
    last = at
    local digs = stuck > 25
    local reach = 1 / math.max(gap(p), 0.01)
    local dip = digs and stuck // 160 % 2 * 1.1 or 0
    player:look_at({at[1] + (p[1] - at[1]) * reach, at[2] + 1.62 - dip, at[3] + (p[3] - at[3]) * reach})
    player:input{forward = 1, sneak = gap(p) < 0.8, jump = not digs and (stuck > 1 or world:fluid(feet()) ~= nil), attack = digs}
  end)
  player:input{}
  world:step(4)
end

local function dig(p)
  player:input{attack = true}
  assert(within(600, function() return world:get(p) == "air" end, function() player:look_at(middle(p)) end), "nothing gave")
  player:input{}
  world:step(15)
end

local function right_click(point)
  player:look_at(point)
  player:input{use = true}
  world:step(1)
  player:input{}
  world:step(2)
end

-- Trunks that stand on the ground, nearest first.
local trees, home = {}, feet()
for x = home[1] - 48, home[1] + 48 do
  for z = home[3] - 48, home[3] + 48 do
    local p = {x, (world:surface(x, z)), z}
    if world:get(p):find("_log$") and world:get({x, p[2] + 2, z}):find("_log$") then trees[#trees + 1] = p end
  end
end
table.sort(trees, function(a, b) return gap(a) + a[1] * 1e-4 + a[3] * 1e-7 < gap(b) + b[1] * 1e-4 + b[3] * 1e-7 end)
local log = world:get(trees[1])
local planks = log:gsub("_log$", "_planks")
-- The nearest log of a tree that has fallen, in the world.
local function nearest_log()
  local best
  for _, tree in ipairs(world:groups()) do
    for i = 0, 12 * 16 * 12 - 1 do
      local cell = {i % 12, i // 144, i // 12 % 12}
      local at = tree:get(cell) == log and tree:to_world(middle(cell))
      if at and (not best or gap(at) < gap(best)) then best = at end
    end
  end
  return best
end

local stump
for _, tree in ipairs(trees) do
  if world:get(tree) == log and player:count(log) < 6 then
    stump = tree
    walk_to(middle(tree), 1.3)
    for rise = 1, 0, -1 do dig({tree[1], tree[2] + rise, tree[3]}) end
    walk_to(middle(tree), 0.2)
    assert(world:get({tree[1], tree[2] + 2, tree[3]}) == "air" and #world:groups() > 0, "the tree did not fall")
    for _ = 1, 8 do
      local at = player:count(log) < 6 and nearest_log()
      if not at then break end
      walk_to(at, 1.8)
      player:look_at(at)
      player:input{attack = true}
      world:step(90)
      for _, item in ipairs(world:entities("item")) do
        if item:alive() and item:item() == log then walk_to(item:position(), 0.7) end
      end
    end
  end
end
assert(player:count(log) >= 6, "too little wood")
walk_to(middle(stump), 0.2)

for _ = 1, 5 do player:craft(planks) end
player:craft("stick")
player:craft("crafting_table")
check.fails("lacks the ingredients or the grid", player.craft, player, "wooden_pickaxe")

-- Two steps down, there is a wall to set things into.
local function sink()
  local p = feet()
  walk_to(middle(p), 0.15)
  dig({p[1], p[2] - 1, p[3]})
end
local function install(item, side)
  local p = feet()
  local niche = {p[1] + side, p[2] + 1, p[3]}
  dig(niche)
  player:hold(item)
  right_click({niche[1] + 0.5, niche[2], niche[3] + 0.5})
  check.equal(world:get(niche), item)
  right_click(middle(niche))
end
sink()
sink()
install("crafting_table", 1)
check.equal(player:menu(), "workbench")
player:craft("wooden_pickaxe")
player:close_menu()
local bench = feet()
dig({bench[1] + 1, bench[2] + 1, bench[3]})
walk_to({bench[1] + 0.9, 0, bench[3] + 0.5}, 0.25)
check.equal(player:count("crafting_table"), 1)

player:hold("wooden_pickaxe")
for _ = 1, 40 do
  if player:count("cobblestone") < 11 then sink() end
end
install("crafting_table", 1)
player:craft("furnace")
player:craft("stone_pickaxe")
player:close_menu()

player:hold("stone_pickaxe")
install("furnace", -1)
check.equal(player:menu(), "furnace")
player:click("carried", player:slot_of(log), {quick = true})
player:click("carried", player:slot_of(planks), {quick = true})
world:step(205)
player:click("block", 3, {quick = true})
assert(player:count("charcoal") >= 1)

-- A hen falls into the shaft. It is cooked and eaten, once jumping has made room for it.
player:click("block", 1, {quick = true})
player:close_menu()
local hen = world:spawn("hen", player:position())
assert(within(200, function() return not hen:alive() end, function()
  local p = hen:position()
  player:look_at({p[1], p[2] + 0.5, p[3]})
  player:input{attack = world:tick() % 12 == 5}
end))
player:input{}
world:step(30)
local at = feet()
right_click(middle({at[1] - 1, at[2] + 1, at[3]}))
player:click("carried", player:slot_of("chicken"), {quick = true})
world:step(205)
player:click("block", 3, {quick = true})
player:close_menu()
player:input{jump = true}
assert(within(20000, function() return player:food() < 19 end))
player:hold("cooked_chicken")
player:look_at({at[1] + 0.5, at[2] + 50, at[3] + 0.5})
player:input{use = true}
world:step(36)
check.equal(player:food() .. " " .. player:count("cooked_chicken"), "20 0")
check.equal(player:corrections(), 0)
