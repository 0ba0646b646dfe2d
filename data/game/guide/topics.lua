-- The handbook's illustrated topics. `data/showcase/handbook.lua` takes their pictures.
local T = unmoor.translate

local START, SHIPS, MACHINES = T("The first voyage"), T("Ships"), T("Engines and wires")

---@param name string
---@param caption string
---@return [string, string]
local function figure(name, caption)
  return {("unmoor:pictures/page_%s.png"):format(name), caption}
end

---@type game.Page[]
return {
  {id = "start", chapter = START, title = T("From a tree to a helm"), icon = "oak_log",
   figures = {figure("felling", T("Cut through the trunk, and it falls.")),
              figure("table", T("A table, and the helm that it makes."))},
   items = {"oak_planks", "stick", "crafting_table", "helm", "wooden_axe"},
   text = {
     T("Anything that you build here can come loose, and float, drive or fly. Ten logs are enough for a first boat."),
     T("Hold the left button on a trunk. When the tree is down, cut it up. Press E, click a recipe and take what it \z
        makes: planks, and from four of those a crafting table."),
     T("Place the table with the right button, and right-click it. Make sticks, and then a helm. Break the table to \z
        take it along."),
   }},
  {id = "boat", chapter = START, title = T("Your first boat"), icon = "helm",
   figures = {figure("raft", T("21 planks and a helm, on the beach.")), figure("afloat", T("Assembled and launched."))},
   items = {"helm", "oak_planks", "ensign"},
   text = {
     T("Lay planks 3 wide and 7 long, close to the sea. Put the helm on top, while you look the way that she is to \z
        go."),
     T("Right-click the helm and choose Assemble. All that you placed comes loose, and the ground stays. Right-click \z
        the helm to take it, right-click again, and choose Launch."),
     T("W and S row, A and D steer, and Shift gets you up. You can go on building aboard. If she runs aground, \z
        Launch frees her."),
   }},
  {id = "sails", chapter = START, title = T("Sails and wind"), icon = "sail",
   figures = {figure("sail", T("Three fences, and six sails.")), figure("sloop", T("More sail wants a wider hull."))},
   items = {"sail", "white_wool", "oak_fence", "rudder", "anchor"},
   text = {
     T("Sheep leave wool, and four string make it too. 2 white wool and 2 sticks make 12 sails. Stack 3 \z
        fences amidships as a mast, with 3 sails on each side. A mast of logs is too heavy for a raft."),
     T("Stand on a spare block to set the third of each. Fewer will do: with four sails she makes 3 m/s before \z
        the wind."),
     T("Hold W at the helm: the sails trim themselves. She is fastest with the wind from the side or from behind. \z
        Straight into it they give nothing, so zigzag, about 55° to each side."),
     T("Press H to hold the course, and walk the deck. If you fall overboard, she stops."),
   }},
  {id = "finding", chapter = START, title = T("Finding your way"), icon = "compass",
   figures = {figure("map", T("The map shows what you have seen.")), figure("spyglass", T("Through a spyglass."))},
   items = {"compass", "spyglass"},
   text = {
     T("M opens the map, with your ships, the places that you have sighted and where you died. Right-click it to add \z
        a mark or take one away. /mark NAME marks where you stand, and /marks lists your marks."),
     T("A compass in your hotbar shows your heading, and the way to them all. It takes 4 planks and a flint, which \z
        gravel leaves."),
     T("A spyglass names ships, and charts ports and forts from three times as far. Right-click with it, or \z
        left-click at a helm."),
   }},
  {id = "diving", chapter = START, title = T("Diving"), icon = "chest",
   figures = {figure("wreck", T("A wreck, with her cargo still aboard."))},
   text = {
     T("Stop right over the wreck, and step off. Shift dives, and Space swims up. Your breath lasts 15 seconds, so \z
        look from above first, and come up in time."),
     T("Right-click a chest, and click its items while you hold Shift. To get back aboard, swim at your boat and \z
        hold Space."),
   }},
  {id = "night", chapter = START, title = T("Night and hunger"), icon = "torch",
   items = {"wooden_sword", "torch", "white_bed", "campfire"},
   text = {
     T("Hunters come out on land in the dark, wherever no lamp reaches. One of them, the smoulder, explodes, and can \z
        wreck a raft that passes close by. At night, keep well off the shore, or sleep in a bed."),
     T("Sheep, boars and hens leave meat, and ports sell bread. Hold the right button to eat. You heal only while you \z
        are well fed."),
     T("If you die, your things lie there for five minutes. The map shows the place, and your boat."),
   }},
  {id = "voyage", chapter = START, title = T("From a raft to an airship"), icon = "balloon",
   figures = {figure("port", T("Ports pay for cargo, by the distance.")), figure("airship", T("Where it leads."))},
   text = {
     T("In a port, right-click the people. The harbour master has work, the merchant buys and sells, the shipwright \z
        builds ships, and the innkeeper knows of hands for hire."),
     T("A raft carries a crate in fair weather. A sloop has a deck, a hold and guns. A steamer takes heavy cargo \z
        straight into the wind. An airship reaches the sky islands. At the end waits the pirates' flagship."),
     T("None of it is a must. The pause menu has the difficulty; in a peaceful world nothing attacks you."),
   }},

  {id = "floating", chapter = SHIPS, title = T("Floating and capsizing"), icon = "oak_planks",
   figures = {figure("stable", T("Wide and low, she stands up.")),
              figure("capsized", T("Narrow and tall, she does not."))},
   text = {
     T("A boat sinks until she pushes her own weight of water aside. Wood floats by itself. The air in a tight hull \z
        counts too, so even stone floats if the hull is large enough."),
     T("Build wide, and keep heavy things low. The helm says beforehand whether she will float, list or capsize. \z
        Assemble adds ballast to level her; after a rebuild, choose Trim."),
     T("To be fast she must be long and narrow, with a sharp bow and a keel."),
   }},
  {id = "flooding", chapter = SHIPS, title = T("Flooding and pumps"), icon = "pump",
   figures = {figure("flooded", T("A bulkhead keeps the flood forward."))}, items = {"pump", "bucket", "water_sensor"},
   text = {
     T("Water comes in through any hole under the waterline, and over low sides in a storm. It weighs, and runs to \z
        the low side. Blocks, slabs, stairs, panes and shut doors keep it out; fences do not."),
     T("First patch the hole, with any block. Then right-click a pump, which lifts 2 m³ a second from up to 16 \z
        blocks under it. A bucket takes 1 m³."),
     T("Walls across the hull keep a flood where it began."),
   }},
  {id = "names", chapter = SHIPS, title = T("Names and flags"), icon = "ensign",
   figures = {figure("flags", T("Eight cloths, eight emblems."))}, items = {"ensign", "pirate_flag"},
   text = {
     T("A ship gets a name when you assemble her. Put an ensign aboard and right-click it, to give her another and \z
        to choose her colours. All her ensigns then fly the same."),
     T("Others read her name from nearby, or through a spyglass. If she breaks in two, the name goes with the helm."),
   }},
  {id = "guns", chapter = SHIPS, title = T("Guns"), icon = "cannon",
   figures = {figure("guns", T("A chest against a gun keeps it supplied."))},
   items = {"cannon", "gunpowder", "round_shot", "shell", "grapeshot"},
   text = {
     T("Right-click a cannon, put in gunpowder and round shot, and press Man the gun. An arc shows where the shot \z
        will land, and the left button fires. It reloads in 4 seconds."),
     T("Aim at the waterline to sink a ship, and use grapeshot against her crew and sails. More layers of planks, or \z
        iron over them, stand up to more."),
     T("For a broadside, wire the helm's Key 1 to each gun's Fire."),
   }},
  {id = "claims", chapter = SHIPS, title = T("Claims and mooring"), icon = "anchor",
   figures = {figure("moored", T("Moored, she is part of the world again."))},
   text = {
     T("A ship that you assemble is yours. Other players cannot dig, build, open or steer there. Moor, on the helm's \z
        screen, sets her back into the world, and she stays yours."),
     T("/claim makes the land for 16 blocks around you yours, and /claim ship a ship that is nobody's. /share NAME \z
        lets a friend use all that is yours. /combat on lets your ships fight those of others who have it on."),
   }},

  {id = "engines", chapter = MACHINES, title = T("Engines and fuel"), icon = "engine",
   figures = {figure("steamer", T("An engine aboard, a propeller under water."))},
   items = {"engine", "propeller", "rudder", "generator", "battery"},
   text = {
     T("Propellers, wheels and drills need power. Put an engine anywhere on the craft, right-click it, and give it \z
        coal or wood. There is nothing to connect. Ashore, it drives all within 16 m."),
     T("One engine drives two propellers. It burns only what is drawn: a stack of coal lasts 43 minutes at full \z
        load. When it is empty, it takes coal from the chests aboard."),
   }},
  {id = "flying", chapter = MACHINES, title = T("Flying"), icon = "wing",
   figures = {figure("airship", T("Balloons lift a tonne each.")), figure("plane", T("Wings lift by their speed."))},
   items = {"balloon", "burner", "air_propeller", "wing", "wheel", "engine"},
   text = {
     T("An airship needs a balloon for each tonne, and a plank weighs 0.6. Hang the weight under their middle, and \z
        add a burner with fuel, an engine and an air propeller. Space climbs, and Ctrl descends."),
     T("A plane needs wings on both sides of its middle, an air propeller on its nose, an engine and three wheels. \z
        Hold W and Space to take off. If it will not fly, the helm says why."),
   }},
  {id = "wires", chapter = MACHINES, title = T("Wires and signals"), icon = "link_tool",
   figures = {figure("wires", T("A lever, wired to two lamps."))},
   items = {"link_tool", "lever", "dial", "timer", "display", "controller"},
   text = {
     T("Hold a link tool, sneak and right-click the air, and choose Wire. Right-click a lever, and then a lamp, a \z
        gun or a motor. Making the same wire again cuts it."),
     T("A wire carries a number: 1 is on, and 0 is off. Seats and helms give out the keys that you press. To see a \z
        block's settings and wires, sneak and right-click it with an empty hand."),
     T("B has working machines to take apart, from a lift to a train."),
   }},
}
