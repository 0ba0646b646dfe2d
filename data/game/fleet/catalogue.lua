-- The blueprints that shipwrights sell, and the handbook's pages about them.
local handbook = require "guide.handbook"

local T = unmoor.translate

---@class fleet.Offer
---@field design string
---@field title string
---@field picture string
---@field price integer Coins, for the blueprint alone.
---@field about string
---@field figures string

---@type fleet.Offer[]
local catalogue = {
  {design = "sloop", title = T("Sloop"), picture = "sail", price = 30,
   about = T("A deck, a hold and four guns. Twice as fast as a raft with the wind abeam, and it costs nothing to run. She is slow against the wind, and low in a storm."),
   figures = T("6 m/s. Room for 12 crates.")},
  {design = "merchant", title = T("Brig"), picture = "barrel", price = 250,
   about = T("The ship that merchants sail. She has a wide hold, a cabin and two guns. She can hardly beat against the wind, and one hole can sink her."),
   figures = T("5.5 m/s. Room for 35 crates.")},
  {design = "steamer", title = T("Steamer"), picture = "engine", price = 500,
   about = T("Straight into the wind, and faster than any pirate. She has a wide hold, and stays dry in a storm. She burns a coal every 200 m."),
   figures = T("10 m/s. Room for 35 crates.")},
  {design = "airship", title = T("Airship"), picture = "red_balloon", price = 1400,
   about = T("Over land, from one sea to another, and up to the sky islands. She has six guns, and her winch hoists through a well in her deck. She burns a coal every 350 m, and her envelope burns too."),
   figures = T("19 m/s. Room for 9 crates.")},
}

handbook.add{id = "shipyard", chapter = T("Ships"), title = T("The shipyard"), picture = "blueprint", text = {
  T("A port's shipwright sells blueprints, and builds from any that you carry. Hand in planks or logs of any wood, and what parts you have, over as many visits as you like. The yard sells you the rest."),
  T("The shipwright also draws a ship of your own that lies in port. Keep that blueprint: with it any yard builds her again, or puts back what she has lost, for the price of the materials."),
  T("At the helm of a yard's ship the guns follow your look. The key 1 fires the left guns and 2 the right. Put round shot and gunpowder in the barrels beside them."),
}}

return catalogue
