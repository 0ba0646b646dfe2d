-- The handbook's pages on wrecks and cranes.
local handbook = require "guide.handbook"

local T = unmoor.translate

handbook.add{
  id = "salvage", chapter = T("Ships"), title = T("Raising a wreck"), picture = "pump", items = {"pump", "oak_planks"},
  text = {
    T("A red buoy marks each wreck. Her strongbox holds coins, and a barrel on deck has planks. Raise her, and she is yours."),
    T("Swim up to each hole with planks in your hand, and you patch it. Bubbles show where they are. Then right-click the hatch to shut it."),
    T("Right-click the pump, and stay within 6 m. A fishing boat is up in half a minute. If she sticks on her shoal, choose Launch at her helm."),
    T("A large wreck has her pumps below. Patch her first. Then take a breath, swim down the hatch, shut it over you and start every pump. Air gathers under the high side of the deck."),
  },
}

handbook.add{
  id = "port_crane", chapter = T("Ships"), title = T("The crane in a port"), picture = "winch",
  text = {
    T("Lay your ship along the quay under the crane, and right-click the crane to take its seat."),
    T("A and D turn it, and W and S move the hook out and in. When the marker turns green, Space lifts that load, of up to 8 t."),
    T("Swing the load over your deck, clear of the masts, and press Space to set it down. Shift gets you up."),
  },
}
