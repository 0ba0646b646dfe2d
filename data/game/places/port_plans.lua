-- The ground plans of ports. The sea is to the north, and the shore passes through x = 0, z = 0.

---@alias game.Area [integer, integer, integer, integer] The least x and z, and the greatest.

---What stands there, the x and z of the middle of its front, and the side that it looks to, by default north.
---@alias game.Lot [string, integer, integer, string?]

---@class game.PortPlan
---@field quays game.Area[] Paved, at the level of the quay.
---@field jetties game.Area[] Of timber on piles, at that level.
---@field terraces game.Area[] Each lies south of the one before, and as high as its ground.
---@field streets game.Area[] What is paved of the terraces.
---@field stairs integer[] The x of the flights up to each terrace.
---@field basins game.Area[] Dredged.
---@field reserves game.Area[] What is protected. They leave the berths free.
---@field lots game.Lot[]

---@type game.PortPlan
local WATERFRONT = {
  quays = {{-40, -6, 38, 22}, {-40, -34, -35, -7}, {-45, -45, -35, -35}},
  jetties = {{9, -23, 11, -7}},
  terraces = {{-34, 23, 32, 43}},
  streets = {{-34, 23, 32, 27}, {-6, 28, 6, 39}},
  stairs = {0},
  basins = {{-34, -56, 38, -7}},
  reserves = {{-45, -6, 38, 43}, {-45, -45, -35, -7}},
  lots = {
    {"crane", -10, -3}, {"berth", -29, -23, "east"}, {"lighthouse", -40, -36, "south"}, {"slipway", 31, -6},
    {"house", -35, 11}, {"warehouse", -23, 11}, {"office", -9, 11}, {"inn", 9, 11}, {"shipyard", 21, 11},
    {"house", 32, 14}, {"stall", 8, 2}, {"stall", 17, 2}, {"cargo_pile", -28, 2}, {"name_board", 2, -4},
    {"house", -29, 30}, {"house", -20, 29}, {"house", -11, 30}, {"house", 11, 29}, {"house", 20, 30},
    {"house", 29, 29}, {"well", 0, 32}, {"tree", 0, 42}, {"garden", -22, 39}, {"garden", 20, 39},
    {"planter", -21, 5}, {"planter", -37, 4}, {"planter", 23, 4}, {"planter", 3, 6},
    {"lamp", -3, 8}, {"lamp", 15, 8}, {"lamp", -31, 8}, {"lamp", -16, 24}, {"lamp", 16, 24}, {"lamp", -5, 29},
    {"lamp", 5, 37}, {"lamp", -31, 24}, {"lamp", 29, 24},
  },
}

---@type game.PortPlan
local PIER = {
  quays = {{-37, -6, 38, 17}, {-37, -18, -34, -7}, {-41, -29, -31, -19}},
  jetties = {{-8, -35, 8, -7}},
  terraces = {{-26, 18, 26, 31}, {-22, 32, 22, 45}},
  streets = {{-4, 18, 4, 45}, {-26, 29, 26, 31}},
  stairs = {0},
  basins = {{-30, -56, 38, -7}},
  reserves = {{-41, -6, 38, 45}, {-8, -35, 8, -7}, {-41, -29, -31, -7}},
  lots = {
    {"crane", -5, -22, "west"}, {"berth", 14, -22, "east"}, {"lighthouse", -36, -20, "south"}, {"slipway", 32, -6},
    {"house", -32, 4}, {"warehouse", -19, 3}, {"office", 9, 4}, {"shipyard", 21, 4}, {"stall", -7, 8, "east"},
    {"cargo_pile", -24, -3}, {"name_board", 4, -33}, {"inn", -6, 23, "east"}, {"house", 6, 23, "west"},
    {"house", 19, 27, "south"}, {"house", -21, 27, "south"}, {"house", -6, 37, "east"}, {"house", 6, 37, "west"},
    {"well", 0, 41}, {"tree", 18, 41}, {"garden", -17, 35, "west"}, {"tree", -17, 44},
    {"planter", -11, -2}, {"planter", 13, -2}, {"planter", 23, -2}, {"planter", -30, 14}, {"planter", 20, 14},
    {"lamp", -4, 1}, {"lamp", 15, 1}, {"lamp", -27, 1}, {"lamp", 4, 19}, {"lamp", -4, 33}, {"lamp", 14, 29},
    {"lamp", -16, 29}, {"lamp", 4, 43}, {"lamp", -4, 15},
  },
}

---@type game.PortPlan
local DOCK = {
  quays = {{-38, -10, -20, 4}, {20, -7, 42, 4}, {-38, 5, 42, 32}, {-24, -30, -20, -11}, {-30, -41, -20, -31}},
  jetties = {},
  terraces = {{-28, 33, 28, 46}},
  streets = {{-28, 33, 28, 36}},
  stairs = {-10, 10},
  basins = {{-19, -56, 19, 4}, {20, -56, 43, -8}},
  reserves = {{-38, 5, 42, 46}, {-38, -41, -20, 4}, {20, -7, 42, 4}},
  lots = {
    {"crane", 0, 8}, {"berth", -14, -19, "east"}, {"lighthouse", -25, -32, "south"}, {"slipway", 35, -7},
    {"inn", -27, -2, "east"}, {"house", -27, 10, "east"}, {"house", -31, 22}, {"office", -19, 21},
    {"warehouse", 0, 22}, {"house", 17, 22}, {"house", 26, 23}, {"shipyard", 27, 16, "west"},
    {"stall", 24, 2, "west"}, {"stall", 15, 14}, {"well", -17, 11}, {"cargo_pile", 37, 25}, {"name_board", 23, -5},
    {"house", -23, 38}, {"house", -13, 39}, {"house", 2, 38}, {"house", 22, 38}, {"tree", 12, 43},
    {"garden", -6, 43, "west"},
    {"planter", -11, 23}, {"planter", 10, 23}, {"planter", 20, 9}, {"planter", -23, 6}, {"planter", 38, 17},
    {"lamp", -13, 19}, {"lamp", 12, 19}, {"lamp", -25, 17}, {"lamp", 23, 10}, {"lamp", -18, 34}, {"lamp", 0, 34},
    {"lamp", 18, 34},
  },
}

return {WATERFRONT, PIER, DOCK}
