-- Lays a blueprint over a ship, to find what she is missing. Mooring may have shifted and turned her grid.
local builds = require "common.builds"

local vec, key_of = unmoor.vec, builds.key_of
local survey = {}

local COMPASS = {"north", "east", "south", "west"}
local QUARTERS = {north = 0, east = 1, south = 2, west = 3}
-- For a blueprint to be a ship's, this share of her blocks must be as it has them, and she must have this share of its.
local LEAST_LIKENESS, LEAST_LEFT = 0.6, 0.4
-- A block can be a landmark if the blueprint has at most so many of it. So many ways to lay it are tried.
local MOST_ALIKE, MOST_FITS, SAMPLES = 4, 40, 48

---@class fleet.Fit
---@field turn integer Quarters clockwise, about the cell at the origin.
---@field shift unmoor.Vector Added after that.

---@class fleet.Survey
---@field matches integer The blocks that are as the blueprint has them.
---@field missing [unmoor.Vector, string][] In the ship's grid, where she has nothing.
---@field fit fleet.Fit

---@param fit fleet.Fit
---@param cell unmoor.Vector Of the blueprint.
---@return unmoor.Vector cell Of the ship.
function survey.cell(fit, cell)
  local x, z = cell[1], cell[3]
  for _ = 1, fit.turn do x, z = -z, x end
  return {x + fit.shift[1], cell[2] + fit.shift[2], z + fit.shift[3]}
end

---@param block string
---@param turn integer
---@return string
local function turned(block, turn)
  if turn == 0 then return block end
  local name, properties = block:match("^([^[]+)(.*)")
  properties = properties:gsub("%a+", function(word)
    if QUARTERS[word] then return COMPASS[(QUARTERS[word] + turn) % 4 + 1] end
    return turn % 2 == 1 and (word == "x" and "z" or word == "z" and "x") or word
  end)
  -- A rail's shape names its ends in a fixed order.
  properties = properties:gsub("([ew][ae]st)_([ns]o[ru]th)", "%2_%1")
  properties = properties:gsub("south_north", "north_south"):gsub("west_east", "east_west")
  return name .. properties
end

---@param cells [unmoor.Vector, string][]
---@return table<string, [unmoor.Vector, integer][]> facing By name, the blocks that face a point of the compass.
local function landmarks(cells)
  local found = {}
  for _, entry in ipairs(cells) do
    local name, facing = entry[2]:match("^([^[]+)%[.*facing=(%a+)")
    if QUARTERS[facing] then
      found[name] = found[name] or {}
      table.insert(found[name], {entry[1], QUARTERS[facing]})
    end
  end
  return found
end

---The ways in which the blueprint might lie: as it is, and with each of its rare blocks on one of the ship's.
---@param drawn [unmoor.Vector, string][]
---@param built [unmoor.Vector, string][]
---@return fleet.Fit[]
local function fits(drawn, built)
  local all, aboard = {{turn = 0, shift = {0, 0, 0}}}, landmarks(built)
  for name, some in pairs(landmarks(drawn)) do
    for _, here in ipairs(#some <= MOST_ALIKE and aboard[name] or {}) do
      for _, there in ipairs(#all < MOST_FITS and some or {}) do
        local fit = {turn = (here[2] - there[2]) % 4, shift = {0, 0, 0}}
        fit.shift = vec(here[1]) - survey.cell(fit, there[1])
        all[#all + 1] = fit
      end
    end
  end
  return all
end

---@param built [unmoor.Vector, string][] The ship's blocks.
---@param plan fleet.Plan
---@return fleet.Survey? survey Nil if the plan is not hers.
function survey.compare(built, plan)
  local names = {}
  for _, entry in ipairs(built) do names[key_of(entry[1])] = builds.name_of(entry[2]) end
  local best, most = nil, -1
  for _, fit in ipairs(fits(plan.cells, built)) do
    local matches = 0
    for i = 1, #plan.cells, math.max(1, #plan.cells // SAMPLES) do
      local entry = plan.cells[i]
      if names[key_of(survey.cell(fit, entry[1]))] == builds.name_of(entry[2]) then matches = matches + 1 end
    end
    if matches > most then best, most = fit, matches end
  end
  local result = {matches = 0, missing = {}, fit = assert(best)}
  for _, entry in ipairs(plan.cells) do
    local cell = survey.cell(result.fit, entry[1])
    local name = names[key_of(cell)]
    if not name then table.insert(result.missing, {cell, turned(entry[2], result.fit.turn)}) end
    if name == builds.name_of(entry[2]) then result.matches = result.matches + 1 end
  end
  return result.matches >= math.max(LEAST_LIKENESS * #built, LEAST_LEFT * #plan.cells) and result or nil
end

return survey
