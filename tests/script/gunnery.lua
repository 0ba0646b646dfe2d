-- What the scenes about guns share.
local gunnery = {}

function gunnery.load(volume, cell, round, count)
  volume:inventory(cell):add(round, count or 1)
  volume:inventory(cell):add("gunpowder", count or 1)
end

-- Presses a button once: "attack" or "use".
function gunnery.click(world, player, button)
  player:input{[button] = true}
  world:step(2)
  player:input{}
  world:step(1)
end

-- Has a player look that many degrees clockwise from north, and up.
function gunnery.look(player, heading, pitch)
  local eye, h, p = player:eye(), math.rad(heading), math.rad(pitch)
  player:look_at{eye[1] + 100 * math.sin(h) * math.cos(p), eye[2] + 100 * math.sin(p), eye[3] - 100 * math.cos(h) * math.cos(p)}
end

-- Raises or lowers the player's look, as a gunner would, until the arc which `pick` takes from the list is not short
-- of the target by `is_short`. Returns that arc.
function gunnery.find_range(world, player, heading, pick, is_short)
  local low, high = -15, 20
  for _ = 1, 10 do
    gunnery.look(player, heading, (low + high) / 2)
    world:step(4)
    if is_short(pick(player:arcs())) then low = (low + high) / 2 else high = (low + high) / 2 end
  end
  gunnery.look(player, heading, high)
  world:step(4)
  return pick(player:arcs())
end

return gunnery
