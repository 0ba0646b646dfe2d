-- What the scenes about trains share.
local railway = {}

-- A straight line along z, from one end to the other.
function railway.line(volume, x, y, from, to) volume:fill({x, y, from}, {x, y, to}, "rail") end

-- A car 3 wide and 7 long with a coupler at each end, which faces north over the rail at `at`. With `motor` it has motor
-- bogies and a seat. In its grid the bogies are at {1, 0, 2} and {1, 0, 6}, and the seat at {1, 1, 1}.
function railway.car(world, at, motor)
  local x, y, z = at[1], at[2] + 1, at[3]
  world:fill({x - 1, y, z - 3}, {x + 1, y, z + 3}, "oak_planks")
  for _, along in ipairs{-2, 2} do world:set({x, y, z + along}, motor and "motor_bogie" or "bogie") end
  world:set({x, y, z - 4}, "coupler[facing=north]")
  world:set({x, y, z + 4}, "coupler[facing=south]")
  if motor then world:set({x, y + 1, z - 3}, "seat[facing=north]") end
  return world:assemble({x - 1, y, z - 4}, {x + 1, y + 1, z + 4})
end
railway.bogie = {1, 0, 2}
railway.rear_bogie = {1, 0, 6}
railway.seat = {1, 1, 1}

function railway.is_on_rails(car, bogie) return car:signal(bogie or railway.bogie, "on_rails") == 1 end

-- Right-clicks the floor of a cell with what is held, looking along `look`.
function railway.click(world, player, cell, look)
  local length = math.sqrt(look[1] ^ 2 + look[3] ^ 2)
  local point = {cell[1] + 0.5, cell[2], cell[3] + 0.5}
  player:teleport{point[1] - 1.5 * look[1] / length, point[2] + 0.1, point[3] - 1.5 * look[3] / length}
  player:form()
  player:look_at(point)
  player:input{use = true}
  world:step(1)
  player:input{}
  world:step(1)
end

-- Lays track with the tool that the player holds: from a cell, setting off along `look`, to another.
function railway.lay(world, player, from, look, to)
  railway.click(world, player, from, look)
  railway.click(world, player, to, {from[1] - to[1], 0, from[3] - to[3]})
end

-- A survival player with the track tool in hand, and so many rails.
function railway.navvy(world, rails, name)
  local player = world:join(name or "navvy", {operator = false})
  player:set_mode("survival")
  player:give("track_tool")
  player:give("rail", rails)
  player:hold("track_tool")
  return player
end

-- Steps until `is_done` says so, and fails after so many ticks.
function railway.run_until(world, ticks, what, is_done)
  for tick = 1, ticks do
    if is_done() then return tick end
    world:step(1)
  end
  error("in " .. ticks .. " ticks it did not happen that " .. what, 2)
end

return railway
