-- A page of the handbook for each vehicle part, machine and signal block.
local items = require "guide.items"

local T = unmoor.translate

local VEHICLES, MACHINES, SIGNALS = T("Vehicle parts"), T("Machine blocks"), T("Signal blocks")

---Each item, with what its own description leaves out.
---@type {chapter: string, [integer]: [string, string?]}[]
local LISTED = {
  {chapter = VEHICLES,
   {"helm", T("Ahead is the way that it faces. Alone it rows a raft, slowly. While you steer, a right click opens \z
      its screen, with Launch, Trim and Moor.")},
   {"seat", T("Without a helm, one seat drives. The others are for passengers, and one beside a cannon aims it.")},
   {"sail", T("Sails beside or above each other add up, and those behind each other do not. A sheet of wool draws \z
      too.")},
   {"red_sail"}, {"blue_sail"}, {"black_sail"},
   {"rudder", T("It works by the water that flows past it, so it does nothing at a standstill. Put it far aft.")},
   {"anchor", T("Its cable reaches a bottom that is up to 128 blocks down.")},
   {"propeller", T("It pushes away from the side that you place it on, and takes 195 kW: half of an engine.")},
   {"pump", T("By hand it needs you within 6 m. With an engine aboard, switch it on in its panel, and it runs \z
      whenever there is water.")},
   {"ballast", T("A closed hull needs one for each 400 m³. At the helm, Ctrl dives and Space rises.")},
   {"cannon", T("Each shot takes a round and a gunpowder. A chest against it keeps it supplied.")},
   {"round_shot"}, {"shell"}, {"grapeshot"},
   {"ensign"}, {"compass"}, {"spyglass"},
   {"wheel", T("It rolls ahead however you place it, and climbs steps of one block. Space brakes.")},
   {"balloon", T("It needs a burner aboard. A plank weighs 0.6 t, so three balloons lift five.")},
   {"red_balloon"},
   {"wing", T("24 of them lift 15 t at 20 m/s. Put as many on each side, with their middle by the craft's weight.")},
   {"air_propeller", T("It takes 126 kW, so an engine drives three. One on top lifts 7 t.")},
   {"thruster", T("It takes 360 kW, which is nearly a whole engine.")},
   {"rope", T("A cabin can hang from its balloons by rope blocks.")},
   {"strut", T("A thin iron rod, for masts, frames and landing legs.")},
   {"rail"},
   {"bogie", T("Two of them, four blocks apart, suit a car of 3 by 7. The car must touch nothing else that was \z
      built.")},
   {"motor_bogie", T("It pulls with up to 80 kN. The train needs an engine on any of its cars.")},
   {"coupler", T("Its lamp is yellow when it is ready, and green when it holds. Meet at under 2.5 m/s.")},
   {"track_tool"}, {"rail_switch"}, {"powered_rail"}, {"detector_rail"}},

  {chapter = MACHINES,
   {"engine", T("It burns anything that a furnace does, and only as fast as power is drawn.")},
   {"burner", T("If it goes out, the craft sinks at 1.5 m/s.")},
   {"generator", T("The rotor must touch nothing else. It gives up to 600 kW.")},
   {"paddle"}, {"battery"}, {"power_pole"},
   {"link_tool", T("It makes hinges, motors, welds, ropes, springs, sliders and wires. Sneak and right-click the air \z
      to see them all.")},
   {"winch", T("It lifts up to 61 t. Each right click goes a step on: take hold, haul in, stop, pay out, stop.")},
   {"bearing", T("A seat on the part that turns steers it, as on a crane or a turret.")},
   {"slider", T("Make the moving part of another block than its frame, and press Take the blocks on its face. It \z
      lifts 51 t.")},
   {"servo_bearing", T("Wire a number to its target, in degrees, or a seat's keys to its drive.")},
   {"powered_hinge", T("It swings toward the side with more room. Its panel has the other ways.")},
   {"spring"},
   {"gearbox", T("They must be within 4 blocks. Set the one that follows to move freely, or its brake holds both.")},
   {"latch", T("Hang it from a winch to pick up crates. Its lamp is amber while it waits, and green while it holds.")},
   {"docking_connector", T("Bring two within 4 m, face to face. One may stand on a quay.")},
   {"piston"}, {"sticky_piston"},
   {"drill", T("Switch it on in its panel. Cover the whole front of a borer, as wide as its wheels.")},
   {"diamond_drill"}, {"saw"}, {"diamond_saw"}, {"harvester"}, {"diamond_harvester"},
   {"belt", T("It runs the way that you look as you place it, and needs no power.")},
   {"hopper", T("Sneak to place it against a chest. Its panel has a filter, for sorting.")},
   {"dropper"}, {"dispenser"}, {"chalk"}, {"stress_gauge"}},

  {chapter = SIGNALS,
   {"lever"},
   {"stone_button", T("It gives power for a second when it is pressed. A wooden one does for a little longer.")},
   {"stone_pressure_plate", T("It gives power while anyone stands on it. A wooden one feels items too.")},
   {"redstone", T("It works aboard as it does ashore. To cross a joint or a gap, use a wire.")},
   {"redstone_torch"},
   {"redstone_block", T("It always gives power to what touches it.")},
   {"redstone_lamp"}, {"repeater"}, {"comparator"}, {"observer"}, {"tripwire_hook"},
   {"note_block", T("It sounds when it gets power. A right click tunes it, and the block under it chooses the \z
      instrument.")},
   {"dial", T("Wire it to a helm's throttle or heading, and the ship steers herself.")},
   {"logic_gate"}, {"calculator"}, {"memory_cell"},
   {"selector", T("For a lift, wire each call button to one of its numbers, and it to the slider's target.")},
   {"timer"},
   {"pid", T("Wire a sensor to what it measures, and its result to an engine or a rudder. Begin with low gains.")},
   {"speed_sensor"}, {"altimeter"}, {"heading_sensor"}, {"tilt_sensor"},
   {"water_sensor", T("Wire it to a lamp, to learn of a leak in time.")},
   {"distance_sensor", T("It looks through water, so under a keel it gives the depth.")},
   {"radio_sender"}, {"radio_receiver"}, {"display"},
   {"controller", T("It has 16 inputs and 16 outputs. A new one comes with an example.")}},
}

local pages, has_page = {}, {}
for _, listed in ipairs(LISTED) do
  for _, entry in ipairs(listed) do
    pages[#pages + 1] = items.page(entry[1], listed.chapter, entry[2])
    has_page[entry[1]] = true
  end
end

-- The parts and machines that the rest of the game and mods add.
for _, block in ipairs(unmoor.definitions("blocks")) do
  local chapter = (block.vehicle_part or block.thrust) and VEHICLES
  for _, tag in ipairs(block.tags or {}) do
    chapter = tag == "category_vehicles" and VEHICLES or tag == "category_machines" and MACHINES or chapter
  end
  if chapter and not has_page[block.name] then pages[#pages + 1] = items.page(block.name, chapter) end
end

return pages
