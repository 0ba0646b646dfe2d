-- A drone that a controller keeps level with four single propellers, and the console that flies it by radio.
-- With `-- export` it writes the blueprint.
local Builder = require "builder"
local check = require "check"
local craft = require "craft"
local rig = require "part_rig"

local blueprint = rig.blueprint("drone")

local program = [[
-- Flies a drone with four propellers. The radio brings the pilot's keys.
local height, climb = input[1], input[2]
local pitch, roll, pitching, rolling = input[3], input[4], input[5], input[6]
local turning, ahead, aside = input[7], input[8], input[9]
local key_forward, key_right, key_up = input[10], input[11], input[12]

local function limit(value, most) return math.max(-most, math.min(most, value)) end
local step = math.min(dt, 0.1)

-- Space takes off. It has landed once Ctrl has not lowered it for a second.
if key_up > 0 and not memory.flight then
  memory.flight = {target = height, hover = 0.5, pitch = 0, roll = 0, stuck = 0}
end
local flight = memory.flight
if flight then
  flight.stuck = key_up < 0 and math.abs(climb) < 0.2 and flight.stuck + step or 0
  if flight.stuck > 1 or math.abs(roll) > 120 then memory.flight, flight = nil, nil end
end
if not flight then
  output = {}
  print("Landed")
  return
end

-- Height: it learns the throttle at which it hovers, whatever it carries.
if key_up ~= 0 then flight.target = height + 0.5 * climb end
local wanted = key_up > 0 and 4 or key_up < 0 and -2 or limit(flight.target - height, 3)
flight.hover = math.max(0.1, math.min(0.9, flight.hover + 0.12 * (wanted - climb) * step))
local upright = math.max(0.7, math.cos(math.rad(pitch)) * math.cos(math.rad(roll)))
local lift = math.max(0.15, math.min(0.85, (flight.hover + 0.16 * (wanted - climb)) / upright))

-- It leans toward the speed that is asked for, and learns the trim for a lopsided load.
local pitch_off = limit(3 * (ahead - 8 * key_forward), 15) - pitch
local roll_off = limit(-3 * aside, 15) - roll
flight.pitch = limit(flight.pitch + 0.006 * limit(pitch_off, 10) * step, 0.2)
flight.roll = limit(flight.roll + 0.004 * limit(roll_off, 10) * step, 0.2)
local nose = flight.pitch + 0.012 * pitch_off - 0.0065 * pitching
local bank = flight.roll + 0.008 * roll_off - 0.0045 * rolling

output[1] = lift + nose + bank -- front left
output[2] = lift + nose - bank -- front right
output[3] = lift - nose + bank -- rear left
output[4] = lift - nose - bank -- rear right
output[5] = 0.08 * (35 * key_right - turning) -- the twist of all four

print(("Height %.1f"):format(height))
print(("Target %.1f"):format(flight.target))
print(("Power %.0f%%"):format(100 * lift))
wake()
]]

local function write_sign(builder, cell, words)
  builder:place(cell, "spruce_sign[facing=south]")
  if not builder.player:form() then builder:use(cell) end
  builder.player:answer("text", words)
  builder.player:close_menu()
end

local function build_drone(world, builder)
  for _, z in ipairs{-2, 2} do
    for _, x in ipairs{-1, 1} do builder:place({x, 0, z}, "dark_oak_fence") end
    builder:fill({-1, 1, z}, {1, 1, z}, "birch_planks")
    builder:fill({-3, 1, z}, {3, 1, z}, z < 0 and "acacia_planks" or "dark_oak_planks")
  end
  builder:fill({-1, 1, -1}, {1, 1, 1}, "birch_planks")
  local controller, speed, altimeter, tilt, heading = {0, 2, -1}, {0, 2, 0}, {1, 2, 0}, {-1, 2, 0}, {-1, 2, -1}
  local receiver, sender, display = {1, 2, 1}, {-1, 2, 1}, {0, 2, 2}
  builder:place(controller, "controller")
  builder:place(speed, "speed_sensor[facing=north]")
  builder:place(tilt, "tilt_sensor[facing=north]")
  builder:place(heading, "heading_sensor[facing=north]")
  builder:place(altimeter, "altimeter[facing=north]")
  builder:place(receiver, "radio_receiver[facing=east]")
  builder:place(sender, "radio_sender[facing=west]")
  builder:set(receiver, {channel = 40})
  builder:set(sender, {channel = 41})

  for number, source in ipairs{
    {altimeter, "Height (m)"}, {altimeter, "Climb (m/s)"}, {tilt, 1}, {tilt, 2}, {tilt, 3}, {tilt, 4}, {heading, 2},
    {speed, "Speed ahead (m/s)"}, {speed, "Speed to the right (m/s)"}, {receiver, 1}, {receiver, 2}, {receiver, 3},
  } do
    builder:wire(world, source[1], world, controller, {from = source[2], to = number})
  end
  for number, rotor in ipairs{{-3, 2, -2}, {3, 2, -2}, {-3, 2, 2}, {3, 2, 2}} do
    builder:place(rotor, "air_propeller[facing=up]")
    builder:wire(world, controller, world, rotor, {from = number})
    builder:wire(world, controller, world, rotor, {from = 5, to = "Twist right, from -1 to 1"})
  end
  builder:wire(world, altimeter, world, sender)
  builder:wire(world, speed, world, sender, {to = 2})
  builder:place(display, "display[facing=south]")
  builder:wire(world, controller, world, display, {from = "Text, for a display"})
  builder:use(controller)
  builder.player:answer("program", program)
  builder.player:press("Run")
  builder.player:close_menu()
  builder:engine{0, 2, 1}
  builder:place({0, 2, -2}, "helm[facing=north]")
  return builder:assemble({0, 2, -2}, "assemble_as_built")
end

local function build_console(world, builder)
  builder:fill({-2, 0, 9}, {2, 0, 11}, "dark_oak_planks")
  local seat, sender, receiver = {0, 1, 11}, {-2, 1, 11}, {2, 1, 11}
  builder:place(seat, "seat[facing=north]")
  builder:place(sender, "radio_sender[facing=east]")
  builder:place(receiver, "radio_receiver[facing=west]")
  builder:set(sender, {channel = 40})
  builder:set(receiver, {channel = 41})
  for number = 1, 3 do builder:wire(world, seat, world, sender, {from = number, to = number}) end
  for number, gauge in ipairs{{-1, "Height", "m"}, {1, "Speed", "m/s"}} do
    local display = {gauge[1], 1, 9}
    builder:place(display, "display[facing=south]")
    builder:set(display, {label = gauge[2], unit = gauge[3]})
    builder:wire(world, receiver, world, display, {from = number})
  end
  write_sign(builder, {-2, 1, 9}, "Sit down to fly it.\nSpace up, Ctrl down\nW S ahead, back\nA D turn")
  write_sign(builder, {2, 1, 10}, "A second drone\nneeds channels\nother than\n40 and 41")
  builder:place({2, 1, 9}, "helm[facing=north]")
  return builder:assemble({2, 1, 9}, "assemble_as_built")
end

local function cell_of(group, name)
  for _, block in ipairs(group:blocks()) do
    if group:get(block[1]) == name then return block[1] end
  end
end

local function fly(world, reload, builder)
  local drone, console
  local function find_both()
    for _, group in ipairs(world:groups()) do
      if cell_of(group, "controller") then drone = group else console = group end
    end
  end
  local function hold_keys(keys, ticks)
    builder.player:input(keys)
    world:step(ticks)
    builder.player:input{}
  end
  find_both()
  local ground = drone:center()[2]
  world:step(60)
  assert(drone:asleep(), "a drone that has not taken off should rest")
  builder:use(cell_of(console, "seat"), console)
  hold_keys({jump = true}, 60)
  world:step(100)
  local height = drone:center()[2]
  assert(height > ground + 8, "it has risen to only " .. height)
  assert(craft.tilt(drone) < 2, "it hangs askew")

  -- The shove is one of 2 m/s at the end of an arm, and the world is reloaded while it reels from that.
  drone:impulse({drone:mass(), drone:mass() * 2, 0}, drone:to_world(cell_of(drone, "air_propeller")))
  world:step(5)
  assert(craft.tilt(drone) > 15, "the shove has tilted it by only " .. craft.tilt(drone))
  world = reload()
  find_both()
  builder = Builder.new(world)
  world:step(200)
  assert(craft.tilt(drone) < 2, "it has not come level: " .. craft.tilt(drone))
  assert(craft.speed(drone) < 0.3, "it drifts at " .. craft.speed(drone))
  check.near(drone:center()[2], height, 0.3, "its height")
  check.near(console:signal(cell_of(console, "radio_receiver")), drone:signal(cell_of(drone, "altimeter")), 0.1)

  local from, heading = drone:center(), math.rad(drone:heading())
  hold_keys({forward = 1}, 100)
  world:step(100)
  local to = drone:center()
  assert((to[1] - from[1]) * math.sin(heading) - (to[3] - from[3]) * math.cos(heading) > 25, "it has not flown ahead")
  check.near(to[2], height, 1, "its height after the flight")
  hold_keys({right = 1}, 50)
  world:step(40)
  check.near((drone:heading() - math.deg(heading)) % 360, 85, 25, "its turn")

  local blocks = drone:block_count()
  hold_keys({sprint = true}, 220)
  world:step(100)
  check.near(drone:center()[2], ground, 0.1, "where it has landed")
  check.equal(drone:block_count(), blocks)
  assert(drone:asleep(), "its propellers should have stopped")
end

rig.showpiece("a player builds a drone and flies it by radio, also for export", "flat", function(world, reload)
  local builder = Builder.new(world)
  check.equal(build_drone(world, builder):block_count(), 41, "the drone's blocks")
  check.equal(build_console(world, builder):block_count(), 23, "the console's blocks")
  world:step(60)
  rig.export(world, "drone", {-4, 0, -3}, {4, 4, 12})
  fly(world, reload, builder)
end)

rig.showpiece("the drone of the blueprint flies, turned a quarter", "flat", function(world, reload)
  world:paste(blueprint, {20, 0, 20}, {turn = 1})
  fly(world, reload, Builder.new(world))
end)
