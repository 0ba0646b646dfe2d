-- The pages of the handbook about trade.
local handbook = require "guide.handbook"
local T = unmoor.translate

local TRADE = T("Trade")

handbook.add{chapter = TRADE, id = "money", title = T("Coins and merchants"), picture = "coin", text = {
  T("What you earn goes into your purse, which you keep when you die. Right-click coins that you find to put them in it. /purse says what it holds, and /purse 20 takes 20 out to hand to a friend."),
  T("Every port has a merchant, who sells parts, materials, food, gear and charts, and buys ore, fish and much else. Prices differ a little from port to port, but only cargo is worth carrying for profit."),
  T("Robbing or harming a merchant ship is fined, by 900 coins or more if you take her. No port deals with you until you have paid a harbour master, or it is forgotten."),
}}

handbook.add{chapter = TRADE, id = "contracts", title = T("Contracts"), picture = "tea_crate", text = {
  T("A harbour master has new work every day: cargo, salvage, towing and, where there are pirates, escorts and bounties. Cargo pays by distance and weight. The first offer is always one light crate, which a raft can carry."),
  T("You can have three contracts at once, and each has a mark that leads the way. Hand crates over to the harbour master at the other end. /contracts shows yours anywhere, and lets you give one up at no cost."),
}}

handbook.add{chapter = TRADE, id = "crates", title = T("Crates"), picture = "cargo_hook", items = {"winch"}, text = {
  T("A crate fits no pocket, and weighs your ship down. Right-click it to read its label. In port, dockers swing up to a tonne aboard or ashore for a tenth of its pay. A cargo hook heaves up to 400 kg to your feet, anywhere and for nothing."),
  T("Heavier crates take the port's crane, or a winch straight over them. Stow them low and amidships, and lie with them toward the quay, since sails stop the crane's load."),
  T("Over a sunken crate, stop within 3 m, and a grapnel drags it under your winch. Dockers take a crate off a winch, or out of a hold, for a tenth."),
  T("A loose crate slides about in a storm, and over the side. Right-click it to lash it down, or wall it in. Any harbour master buys treasure, and crates that are under no contract."),
}}

handbook.add{chapter = TRADE, id = "towing", title = T("Towing"), picture = "towing_bitt", text = {
  T("Right-click a towing bitt to run a line to the nearest other ship or crate within 24 m, and again to cast off. A disabled ship that you are sent for has one on her bow."),
  T("Start gently and turn wide. A tow has no brakes, so slow down well before the quay."),
}}

handbook.add{chapter = TRADE, id = "charts", title = T("Charts"), picture = "chart", text = {
  T("Hold a chart and right-click. It uncovers a part of your map, and marks a port, a wreck, a mine, a ruin, a fort or a sky island that is new to you. It is not used up, so a friend can read it too."),
}}
