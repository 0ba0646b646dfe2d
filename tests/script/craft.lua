-- What the scenes about joints and vehicles share.
local right_click = require "right_click"
local craft = {}

function craft.distance(a, b) return math.sqrt((a[1] - b[1]) ^ 2 + (a[2] - b[2]) ^ 2 + (a[3] - b[3]) ^ 2) end

function craft.speed(group) return craft.distance(group:velocity(), {0, 0, 0}) end

-- A direction of a group's grid, in the world.
function craft.axis(group, v)
  local from, to = group:to_world{0, 0, 0}, group:to_world(v)
  return {to[1] - from[1], to[2] - from[2], to[3] - from[3]}
end

-- Degrees.
function craft.tilt(group) return math.deg(math.acos(math.min(1, craft.axis(group, {0, 1, 0})[2]))) end

function craft.build(world, a, b, block)
  world:fill(a, b, block)
  return world:assemble(a, b)
end

-- The quaternion that turns by so many degrees about an axis of length 1.
function craft.turn(degrees, axis)
  local sine = math.sin(math.rad(degrees) / 2)
  return {axis[1] * sine, axis[2] * sine, axis[3] * sine, math.cos(math.rad(degrees) / 2)}
end

function craft.spawn(world, name, at, facing)
  local reply = world:command(("vehicle %s %s %s %s %s"):format(name, at[1], at[2], at[3], facing or ""))
  return world:group(tonumber(reply:match("%d+")))
end

-- Puts a player at a place of a group, and has them right-click a cell.
function craft.click(world, player, group, feet, cell)
  player:teleport(group:to_world(feet))
  world:step(5)
  right_click(world, player, group:to_world{cell[1] + 0.5, cell[2] + 0.3, cell[3] + 0.5})
end

-- The `right` that turns a group which faces north in its grid toward a place.
function craft.steer(group, target)
  local ahead, at = craft.axis(group, {0, 0, -1}), group:center()
  local x, z = target[1] - at[1], target[3] - at[3]
  return math.max(-1, math.min(1, 3 * math.atan(ahead[1] * z - ahead[3] * x, ahead[1] * x + ahead[3] * z)))
end

-- Runs a test in a saved world of its own, made from a generator's name or from options. It is given that world, and a
-- function that closes it and opens it again. With an argument, the scene runs only the tests that it names.
function craft.test(name, options, body)
  if arg[1] and not name:find(arg[1], 1, true) then return end
  options = type(options) == "table" and options or {generator = options}
  options.path = os.tmpname()
  os.remove(options.path)
  local world = unmoor.open(options)
  local function reload()
    world:close()
    world = unmoor.open(options)
    return world
  end
  local ran, message = xpcall(body, debug.traceback, world, reload)
  world:close()
  os.remove(options.path .. "/world.sqlite")
  os.remove(options.path)
  if not ran then error(name .. ": " .. message, 0) end
end

return craft
