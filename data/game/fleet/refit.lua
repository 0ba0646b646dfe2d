-- A shipyard's repairs: it finds the blueprint of a ship, and puts back what she is missing.
local blueprints = require "fleet.blueprints"
local builds = require "common.builds"
local materials = require "fleet.materials"
local news = require "common.news"
local survey = require "fleet.survey"
local yard = require "fleet.yard"

local T, vec = unmoor.translate, unmoor.vec
local refit = {}

-- Laying a large blueprint over a ship takes a tenth of what a mod may do in a callback.
local MOST_COMPARED = 3

---Compares a ship with the design that she was built to, and with those of the player's blueprints that are nearest
---to her in size. One that is smaller than she is counts as twice as far off.
---@param visit fleet.Visit
---@param ship unmoor.Group
---@return fleet.Survey? survey By the one that is most like her.
---@return fleet.Blueprint? blueprint
function refit.inspect(visit, ship)
  local built, papers, best, plan = ship:blocks(), {}, nil, nil
  for i, stack in ipairs(blueprints.carried(visit.player)) do
    local excess = blueprints.size(stack.data) - #built
    papers[i] = {data = stack.data, misfit = math.max(excess, -2 * excess)}
  end
  table.sort(papers, function(a, b) return a.misfit < b.misfit end)
  papers = table.move(papers, 1, MOST_COMPARED, 1, {})
  papers[#papers + 1] = {data = {design = ship.data.design}}
  for _, paper in ipairs(papers) do
    local blueprint = 2 * blueprints.size(paper.data) > #built and blueprints.read(paper.data)
    local found = blueprint and survey.compare(built, blueprint)
    if found and (not best or found.matches > best.matches) then best, plan = found, blueprint end
    if best and best.matches == #built then break end
  end
  return best, plan or nil
end

---Whether a block can be put in a cell of a ship without going into a stranger's land, the quay or another build.
---@param visit fleet.Visit
---@param ship unmoor.Group
---@param cell unmoor.Vector
---@return boolean
local function has_room(visit, ship, cell)
  local world, p = visit.world, ship:to_world(vec(cell) + {0.5, 0.5, 0.5})
  if not visit.player:may("use", world, p) or world:get(p) ~= "air" and not world:fluid(p) then return false end
  for _, other in ipairs(world:find_groups(p, 0.1)) do
    if other ~= ship and other:get(other:to_local(p)) ~= "air" then return false end
  end
  return true
end

---The missing blocks that a repair would put back. It leaves out what nobody sells, unless the player has enough of it.
---@param visit fleet.Visit
---@param ship unmoor.Group
---@param found fleet.Survey
---@param scope "all"|"unarmed"|"hull"
---@return [unmoor.Vector, string][]
function refit.wanted(visit, ship, found, scope)
  local missing, wanted = yard.within(found.missing, scope), {}
  local bill, stock = materials.bill(missing), yard.stock(visit)
  local at_hand = yard.at_hand(visit, bill)
  for _, entry in ipairs(missing) do
    local item = assert(materials.item_of(builds.name_of(entry[2])))
    local is_brought = (stock[item] or 0) + (at_hand[item] or 0) >= (bill[item] or 0)
    local can_be_had = is_brought or materials.price(item)
    if can_be_had and has_room(visit, ship, entry[1]) then wanted[#wanted + 1] = entry end
  end
  return wanted
end

---Puts back what a ship is missing. A cell that holds another block, such as a patch, stays as it is.
---@param visit fleet.Visit
---@param ship unmoor.Group
---@param scope "all"|"unarmed"|"hull"
---@return integer? blocks
---@return string? why_not
function refit.repair(visit, ship, scope)
  if not yard.serves(visit, ship) then return nil, T("She is no longer in port.") end
  local found, blueprint = refit.inspect(visit, ship)
  if not found or not blueprint then return nil, T("You carry no blueprint of her.") end
  local missing = refit.wanted(visit, ship, found, scope)
  local bill = materials.bill(missing)
  local refusal = yard.refusal(visit, bill)
  if refusal then return nil, refusal end
  yard.settle(visit, bill)
  local renewed = {}
  -- What hangs on other blocks comes last.
  for _, is_hull in ipairs{true, false} do
    for _, entry in ipairs(missing) do
      if (materials.is_hull(entry[2]) and not entry[2]:find("^ladder")) == is_hull then ship:set(entry[1], entry[2]) end
      renewed[builds.key_of(entry[1])] = true
    end
  end
  for _, wire in ipairs(blueprint.wires) do
    local from, to = survey.cell(found.fit, wire.from), survey.cell(found.fit, wire.to)
    if renewed[builds.key_of(from)] or renewed[builds.key_of(to)] then
      pcall(visit.world.wire, visit.world, ship, from, ship, to, wire.ports)
    end
  end
  for _, entry in ipairs(blueprint.settings) do
    local cell = survey.cell(found.fit, entry[1])
    if renewed[builds.key_of(cell)] then pcall(ship.configure, ship, cell, entry[2]) end
  end
  local helm = blueprint.laying_helm and survey.cell(found.fit, blueprint.laying_helm)
  if helm and ship:get(helm) == "helm" then ship:block_data(helm).lays_guns = true end
  news.tell(visit.world, "ship_repaired", {player = visit.player, ship = ship, port = visit.port, blocks = #missing})
  return #missing
end

return refit
