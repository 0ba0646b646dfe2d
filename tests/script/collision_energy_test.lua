-- No collision makes energy: random bodies are thrown at each other and at a wall, and every tick is weighed.
local helpers = require "helpers"

local densities = {stone = 2400, oak_planks = 600, iron_block = 7800}
local names = {"stone", "oak_planks", "iron_block"}

-- In joules. Each block is a cube that moves and turns with its group.
local function energy(world, gravity)
  local total = 0
  for _, group in ipairs(world:groups()) do
    local v, w = group:velocity()
    local center = group:center()
    for _, block in ipairs(group:blocks()) do
      local cell = block[1]
      local p = group:to_world{cell[1] + 0.5, cell[2] + 0.5, cell[3] + 0.5}
      local x, y, z = p[1] - center[1], p[2] - center[2], p[3] - center[3]
      local speed2 = (v[1] + w[2] * z - w[3] * y) ^ 2 + (v[2] + w[3] * x - w[1] * z) ^ 2 + (v[3] + w[1] * y - w[2] * x) ^ 2
      total = total + densities[block[2]] * (speed2 / 2 + (w[1] ^ 2 + w[2] ^ 2 + w[3] ^ 2) / 12 + gravity * p[2])
    end
  end
  return total
end

local function within(most) return (2 * math.random() - 1) * most end

local function throw_body(world, index)
  local far = {math.random(0, 3), math.random(0, 2), math.random(0, 2)}
  local cells = helpers.box({}, {0, 0, 0}, far, names[math.random(#names)])
  local angle, speed = index * 1.5 + within(0.1), math.random() < 0.2 and 0 or 5 + 40 * math.random()
  local q = {within(1), within(1), within(1), within(1)}
  local length = math.sqrt(q[1] ^ 2 + q[2] ^ 2 + q[3] ^ 2 + q[4] ^ 2)
  local distance = index == 1 and 0 or 11
  world:spawn_group(cells, {
    at = {distance * math.cos(angle), 7 + within(1), distance * math.sin(angle)},
    rotation = {q[1] / length, q[2] / length, q[3] / length, q[4] / length},
    velocity = index > 1 and {-speed * math.cos(angle), -0.2 * speed * math.random(), -speed * math.sin(angle)} or nil,
    spin = {within(1), within(1), within(1)}})
end

local broken = 0
for seed = 1, 60 do
  math.randomseed(seed)
  local gravity = seed % 2 * 9.81
  local world = unmoor.open{generator = "flat"}
  if gravity == 0 then world:rule("gravity", 0) end
  world:fill({-17, 0, -17}, {-17, 12, 17}, names[seed % 2 + 1])
  for index = 1, 5 do throw_body(world, index) end
  local blocks, first = helpers.blocks_in_groups(world), energy(world, gravity)
  local before = first
  for tick = 1, 40 do
    world:step(1)
    local now = energy(world, gravity)
    -- The solver lifts bodies out of each other, and lets a tumbling one keep its spin as it turns.
    assert(now <= before + 0.002 * first, ("seed %d, tick %d: %.0f J became %.0f J"):format(seed, tick, before, now))
    before = now
  end
  assert(before <= first, seed)
  broken = broken + blocks - helpers.blocks_in_groups(world)
  world:close()
end
assert(broken > 300, broken .. " blocks broke")
