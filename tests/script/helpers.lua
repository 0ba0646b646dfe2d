-- Small steps and measures that several scenes share.
local helpers = {}

function helpers.distance(a, b)
  return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 + (a[3] - b[3]) ^ 2)
end

-- Degrees between the group's up and the world's.
function helpers.tilt(group)
  local rise = group:to_world({0, 1, 0})[2] - group:to_world({0, 0, 0})[2]
  return math.deg(math.acos(math.max(-1, math.min(1, rise))))
end

function helpers.build(world, a, b, block)
  world:fill(a, b, block)
  return world:assemble(a, b)
end

function helpers.blocks_in_groups(world)
  local total = 0
  for _, group in ipairs(world:groups()) do total = total + group:block_count() end
  return total
end

function helpers.stands_on(player, group)
  local under = player:standing_on()
  return under ~= nil and under:id() == group:id()
end

-- A path for a world, removed when the variable that holds it closes.
function helpers.scratch()
  local path = os.tmpname()
  os.remove(path)
  return setmetatable({path = path}, {__close = function() os.execute("rm -rf '" .. path .. "'") end})
end

function helpers.click(world, player, point)
  player:look_at(point)
  player:input{use = true}
  world:step(2)
  player:input{}
  world:step(6)
end

-- Adds a box of one block to a list for `spawn_group`.
function helpers.box(cells, a, b, block)
  for x = a[1], b[1] do for y = a[2], b[2] do for z = a[3], b[3] do cells[#cells + 1] = {{x, y, z}, block} end end end
  return cells
end

return helpers
