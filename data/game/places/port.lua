-- Ports: where they lie, how they are drawn, and what is recorded of each.
local Frame = require "places.port_frame"
local buildings = require "places.port_buildings"
local crane = require "places.port_crane"
local ground = require "places.port_ground"
local landmarks = require "places.port_landmarks"
local news = require "common.news"
local plans = require "places.port_plans"
local ports = require "common.ports"
local records = require "places.port_records"
local style_of = require "places.port_styles"

local RADIUS = 56
-- Claims reach through every height, so a protected layer at the top of the world keeps them off the berths too.
local WORLD_TOP = 767
local RECORDED_MARKS = {"harbour_master", "merchant", "shipwright", "innkeeper", "guest", "cargo", "berth", "slip",
                        "crane", "light"}

---@param plan game.PortPlan
---@return unmoor.Builder
local function builder_of(plan)
  return function(site)
    local style = style_of(site)
    local level_at = ground.draw(site, plan, style)
    for _, lot in ipairs(plan.lots) do
      local kind, x, z, facing = table.unpack(lot)
      local draw = buildings[kind] or landmarks[kind]
      draw(Frame.new(site, {x, level_at(x, z), z}, facing), style)
    end
    for _, area in ipairs(plan.reserves) do
      site:mark("protected", {area[1], -8, area[2]})
      site:mark("protected", {area[3], 40, area[4]})
    end
    site:mark("offing", {0, -1, -RADIUS})
  end
end

---@param from unmoor.Vector
---@param to unmoor.Vector
---@return number degrees Clockwise from north.
local function heading_between(from, to)
  return math.deg(math.atan(to[1] - from[1], from[3] - to[3])) % 360
end

---Where a ship can wait off a port: the furthest place with deep water all round that is reached by going straight out.
---@param world unmoor.World
---@param origin unmoor.Vector
---@param offing unmoor.Vector At the seaward end of the dredged water.
---@return unmoor.Vector cell
local function find_roads(world, origin, offing)
  local roads = unmoor.vec(offing)
  local step = ((roads - origin) * {1, 0, 1}):normalized():round() * 12
  for _ = 1, 4 do
    local ahead = (roads + step):floor()
    for _, aside in ipairs{{0, 0}, {16, 16}, {16, -16}, {-16, 16}, {-16, -16}} do
      if world:surface(ahead[1] + aside[1], ahead[3] + aside[2]) > -5 then return roads end
    end
    roads = ahead
  end
  return roads
end

---@param world unmoor.World
---@param event unmoor.StructureEvent
local function open_port(world, event)
  local port, drawn = ports.at(world, event.origin), event.marks
  local marks = {roads = {find_roads(world, event.origin, drawn.offing[1])}}
  for _, name in ipairs(RECORDED_MARKS) do marks[name] = drawn[name] end
  local headings = {berth = {}, slip = {heading_between(drawn.slip[1], drawn.slip_ahead[1])},
                    roads = {heading_between(event.origin, drawn.offing[1])}}
  for index, berth in ipairs(drawn.berth) do
    headings.berth[index] = heading_between(berth, drawn.berth_ahead[index])
  end

  for _, cell in ipairs(drawn.name_sign) do world:set_sign_text(cell, "Welcome to\n" .. port.name) end
  for index, cell in ipairs(drawn.chimney or {}) do
    if index % 3 == 1 then world:particles{block = cell, like = "smoke", rate = 1.5, offset = {0, 0.7, 0}} end
  end
  marks.protected = drawn.protected
  for _, reach in ipairs{-RADIUS, RADIUS} do
    table.insert(marks.protected, {event.origin[1] + reach, WORLD_TOP, event.origin[3] + reach})
  end
  crane.erect(world, drawn.crane[1], heading_between(drawn.crane[1], drawn.crane_ahead[1]))

  records.add(world, port, marks, headings)
  news.tell(world, "port_generated", {port = port, marks = marks, headings = headings})
end

local layouts = {}
for index, plan in ipairs(plans) do layouts[index] = builder_of(plan) end

unmoor.register_structure("port", {
  where = {on = "shore", biomes = {"beach", "palm_beach", "shingle"}, depth = {6, 60}, height = {0, 14}, slope = 12,
           spacing = 704, tries = 80, from_spawn = 200, apart = 450, open_sea = 500},
  radius = RADIUS,
  layouts = layouts,
  on_generated = open_port,
})
