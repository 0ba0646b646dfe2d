-- The handbook's pages about crews and pirates.
local handbook = require "guide.handbook"

local T = unmoor.translate

handbook.add(function()
  local chapter = T("Crews and pirates")
  return {
    {chapter = chapter, id = "crew", title = T("Hiring a crew"), picture = "helm", text = {
      T("The innkeeper of any port has sailors for hire. They follow you aboard, and then stay with that ship."),
      T("Right-click one to give orders. A helmsman sails to a port or to a mark on your map. A gunner fires at pirates. A deckhand patches shot holes with planks from your chests, and pumps."),
    }},
    {chapter = chapter, id = "pirates", title = T("Pirates"), picture = "cannon",
     items = {"round_shot", "grapeshot", "pump"}, text = {
      T("Pirates hunt on the open sea, and most of all for ships with cargo. They give up near a port, and never attack a ship whose players are away."),
      T("Round shot at the waterline sinks them. Grapeshot kills their crew: with no gunners their guns fall silent, and the last few surrender. Step aboard a ship that has surrendered, and she is yours."),
      T("Keep moving, or they will board you. Patch your own holes first, and then pump."),
    }},
    {chapter = chapter, id = "flagship", title = T("The pirate flagship"), picture = "pirate_chart",
     items = {"chart_scrap"}, text = {
      T("Each pirate that you beat has a scrap of a chart. Three make a whole one, which shows where their flagship lies."),
      T("She has twelve guns, a double hull and escorts, and her guns reach over 200 m, which no sloop outruns. Come in an airship, which has no waterline to hole, and bring a crew. Hole her fore and aft, and she will surrender. Her hoard holds diamonds, gold and the admiral's cutlass."),
    }},
  }
end)
