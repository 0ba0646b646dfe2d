-- What takes the hook, in which water, and how soon.
local feeding = require "life.feeding"
local water = require "life.water"

local T = unmoor.translate

local catches = {}

---@class game.Fish
---@field item string Also the kind of creature.
---@field title string
---@field waters table<string, number> Its weight in the draw, by the biome of the sea, or "fresh" for other water.
---@field depth integer The least metres of water under the float.
---@field kg [number, number]
---@field strikes integer How many bites must be struck to land it.

---@type game.Fish[]
local FISH = {
  {item = "herring", title = T("Herring"), waters = {sea = 6, deep_sea = 5, frozen_sea = 4, reef = 2}, depth = 0,
   kg = {0.2, 0.9}, strikes = 1},
  {item = "cod", title = T("Cod"), waters = {sea = 5, deep_sea = 3, frozen_sea = 8}, depth = 6, kg = {2, 24},
   strikes = 1},
  {item = "snapper", title = T("Snapper"), waters = {reef = 6}, depth = 0, kg = {1, 12}, strikes = 1},
  {item = "trout", title = T("Trout"), waters = {fresh = 1}, depth = 0, kg = {0.4, 6}, strikes = 1},
  {item = "tuna", title = T("Tuna"), waters = {deep_sea = 3}, depth = 0, kg = {20, 180}, strikes = 3},
}
-- The water that lies off each biome of the coast and the sea.
local WATERS = {sea = "sea", deep_sea = "deep_sea", frozen_sea = "frozen_sea", reef = "reef", beach = "sea",
                palm_beach = "reef", shingle = "sea", snowy_beach = "frozen_sea"}
-- The chance of a find in place of a fish, in water at least so many metres deep; and of a pearl on a reef.
local FIND_CHANCE, FIND_DEPTH, PEARL_CHANCE = 0.1, 3, 0.04
-- The ticks until a bite, and the metres within which a shoal counts as near.
local WAIT, SHOAL_RANGE = {140, 400}, 10
-- The ticks until a bite beside a shoal that feeds.
local FEEDING_WAIT = {55, 90}

catches.LEAST_DEPTH = 2

---The cells of water from a point downward, up to 8.
---@param world unmoor.World
---@param p unmoor.Vec
---@return integer
function catches.depth(world, p)
  local depth = 0
  while depth < 8 and (world:fluid(p - {0, depth, 0}) or ""):find("water") do depth = depth + 1 end
  return depth
end

---@param world unmoor.World
---@param p unmoor.Vec
---@param fish game.Fish
---@return boolean
local function has_shoal(world, p, fish)
  return unmoor.definition("creatures", fish.item) ~= nil and #world:find_entities(p, SHOAL_RANGE, fish.item) > 0
end

---A shoal near the float halves the wait. Rain, and dawn or dusk, each take a quarter off it.
---@param world unmoor.World
---@param p unmoor.Vec
---@return integer ticks
function catches.wait(world, p)
  if feeding.is_near(world, p) then return math.random(FEEDING_WAIT[1], FEEDING_WAIT[2]) end
  local ticks = math.random(WAIT[1], WAIT[2]) * 1.0
  if world:weather() ~= "clear" then ticks = ticks * 0.75 end
  if math.abs(math.abs(world:time() - 0.5) - 0.25) < 0.05 then ticks = ticks * 0.75 end
  for _, fish in ipairs(FISH) do
    if has_shoal(world, p, fish) then return math.floor(ticks / 2) end
  end
  return math.floor(ticks)
end

---@class game.Catch
---@field stack unmoor.Stack
---@field strikes integer
---@field title? string Of a fish, like `kg`.
---@field kg? number

---Draws what has taken the hook. A fish whose shoal is near is three times as likely.
---@param world unmoor.World
---@param p unmoor.Vec In the topmost cell of the water.
---@return game.Catch?
function catches.draw(world, p)
  local depth = catches.depth(world, p)
  local waters = math.abs(p.y) < 4 and WATERS[select(2, water.depth(world, p))] or "fresh"
  if depth >= FIND_DEPTH then
    if waters == "reef" and math.random() < PEARL_CHANCE and unmoor.definition("items", "pearl") then
      return {stack = {item = "pearl"}, strikes = 1}
    end
    local find = math.random() < FIND_CHANCE and world:loot("fishing_find", p, world:tick())[1]
    if find then return {stack = find, strikes = 1} end
  end
  local chosen, total = nil, 0
  for _, fish in ipairs(FISH) do
    local weight = depth >= fish.depth and unmoor.definition("items", fish.item) and fish.waters[waters]
    if weight then
      weight = weight * (has_shoal(world, p, fish) and 3 or 1)
      total = total + weight
      if math.random() * total < weight then chosen = fish end
    end
  end
  if not chosen then return nil end
  -- The cube makes heavy fish rare.
  local kg = chosen.kg[1] + (chosen.kg[2] - chosen.kg[1]) * math.random() ^ 3
  return {stack = {item = chosen.item}, strikes = chosen.strikes, title = chosen.title, kg = math.floor(kg * 10) / 10}
end

return catches
