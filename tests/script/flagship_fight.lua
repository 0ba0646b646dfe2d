-- An ordinary player takes on the pirates' flagship and her escorts, with a shipyard's ship and two hired deckhands.
-- From the helm they keep the nearest pirate abeam, by default 100 m off, and fire when an arc ends on her
-- waterline. They use only keys and looks. The script supplies the ship, the hands and the shot.
--
--     unmoor-server sim tests/script/flagship_fight.lua -- DESIGN [SEED [DIFFICULTY [METRES]]]
local duel = require "pirate_duel"
local right_click = require "right_click"
local V = unmoor.vec

local ROUNDS, LONGEST = 128, 600 -- for each side; seconds
local RANGE, HEIGHT = tonumber(arg[4] or 100), 16 -- metres: from the nearest pirate, and of an airship over the sea
local game = assert(unmoor.mod "unmoor")
local design, seed = arg[1] or "steamer", tonumber(arg[2] or 1) --[[@as integer]]
local world = unmoor.open{generator = "ocean", seed = seed}
math.randomseed(seed)
world:rule("difficulty", tonumber(arg[3] or 2))
local player, ship, layout = duel.put_to_sea(world, {0, 0, 0}, 90, design)
player:set_view_distance(160)
player:give("pirate_chart")
player:hold("pirate_chart")
right_click(world, player, V(player:position()) + {0, 3, 20})
for _ = 1, 2 do game.crews.hands.hire(world, player, "hand") end
for _, gun in ipairs(layout.guns) do
  for _, item in ipairs{"round_shot", "gunpowder"} do
    local store = ship:inventory(gun.store)
    if store:count(item) < ROUNDS then store:add(item, ROUNDS - store:count(item)) end
  end
end
world:step(90)
player:sit(ship)
ship:place(V(world.data.flagship.site) + {-200, ship:center()[2], 0})
world:step(60)
local flagship = assert(game.crews.pirates.record(world, world.data.flagship.ship))

local function wrapped(degrees) return (degrees + 180) % 360 - 180 end
local function clamped(value, most) return math.max(-most, math.min(most, value)) end

local function nearest_enemy()
  local best, least = nil, math.huge
  for _, record in ipairs(world.data.pirates) do
    local pirate = record.phase == "hunt" and world:group(record.id)
    local gap = pirate and V(pirate:center()):distance(ship:center())
    if gap and gap < least then best, least = pirate, gap end
  end
  return best or assert(world:group(flagship.id)), least
end

local shots, fired_at = 0, 0
local function fight()
  local enemy, gap = nearest_enemy()
  local way = V(enemy:center()) - ship:center()
  local relative = wrapped(math.deg(math.atan(way.x, -way.z)) - ship:heading())
  local side = relative > 0 and 1 or -1
  local edge = clamped((RANGE - gap) / 2, math.abs(RANGE - gap) > 45 and 60 or 14)
  local turn = relative - side * (90 + edge) + math.deg(select(2, ship:velocity())[2])
  local input = {forward = 1, right = clamped(turn / 10, 1)}
  if design == "airship" then input.forward, input.jump = 0.5, ship:center()[2] < HEIGHT end

  local mark = V(enemy:center()) * {1, 0, 1} - (way * {1, 0, 1}):normalized() * 3 +
               (V(enemy:to_world{0, 0, 1}) - enemy:to_world{0, 0, 0}) * (shots % 5 - 2) * 3
  for _, gun in ipairs(layout.guns) do
    local aim = gun.cell.x * side > 0 and
                game.crews.aiming.solve(world, ship, gun.cell, mark, {velocity = enemy:velocity()})
    if aim then
      local yaw, pitch = math.rad(90 * side + aim.traverse), math.rad(aim.elevation)
      local look = V(math.sin(yaw) * math.cos(pitch), math.sin(pitch), -math.cos(yaw) * math.cos(pitch))
      player:look_at(ship:to_world(ship:to_local((player:eye())) + look * 100))
      break
    end
  end
  for _, arc in ipairs(player:arcs()) do
    if arc.ready and arc.group == enemy:id() and arc.lands[2] < 0.4 and world:tick() > fired_at + 20 then
      input.keys, shots, fired_at = {side > 0 and 2 or 1}, shots + 1, world:tick()
    end
  end
  player:input(input)
  world:step(2)
end

local outcome
while not outcome and world:tick() < 20 * LONGEST do
  fight()
  outcome = flagship.phase == "struck" and (flagship.beaten and "the flagship sinks" or "the flagship surrenders") or
            player:health() <= 0 and "the player is killed" or ship:center()[2] < -4 and "the player's ship sinks"
end
print(("%s after %d s and %d broadsides"):format(outcome or "nobody has won", world:tick() // 20, shots))
