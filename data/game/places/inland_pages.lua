-- The handbook's pages about forts, ruins, mines and sky islands.
local handbook = require "guide.handbook"
local T = unmoor.translate

handbook.add{chapter = T("Places"), id = "forts", title = T("Forts"), picture = "cannon", text = {
  T("A fort warns off any ship within 160 m, with a bell and a shot across the bow. After 15 seconds it fires on those within 120 m. Its gunners allow for your course, so keep changing it."),
  T("Its flag flies from a tower on four piers. Shoot the piers away, and the tower falls with it. Or land out of range, climb the tower and right-click the flagstaff. Or beat the whole garrison."),
  T("Then the strongroom opens, and the guns are yours to take."),
}}
handbook.add{chapter = T("Places"), id = "ruins", title = T("Ruins"), picture = "mossy_stone_bricks", text = {
  T("Each ruin on the coast holds a relic of several tonnes, which any port buys. It fits no pocket, and is worth nothing once it is broken."),
  T("Put your shoulder to it, or tow it on a rope, down the paved way to the landing. Hoist it aboard with a winch, and lash it low and amidships: a raft will not bear it."),
  T("Look for the tomb, too."),
}}
handbook.add{chapter = T("Places"), id = "mines", title = T("Mines"), picture = "rail", text = {
  T("A head frame with a red wheel marks a mine. Its train still runs: right-click the seat, drive with W and S, and brake with the jump key. Its engine burns coal."),
  T("Each side working ends at a face of ore, and one of them at diamonds and the pay chest."),
}}
handbook.add{chapter = T("Places"), id = "sky_islands", title = T("Sky islands"), picture = "storm_propeller", text = {
  T("Sky islands hang about 300 m over the deep sea, out of sight from a deck. A chart shows where. Come by airship, with fuel for the way home."),
  T("Only there will you find skystone, which lifts four times as much as a balloon and does not burn, and storm crystals, which make a propeller that needs no fuel."),
}}
