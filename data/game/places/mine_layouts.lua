-- The three kinds of mine.
local Pen = require "places.inland_pen"
local houses = require "places.inland_houses"
local parts = require "places.mine_parts"
local styles = require "places.inland_styles"
local track = require "places.mine_track"

local LOADS = {iron = "raw_iron_block", copper = "raw_copper_block", coal = "coal_block"}

---@param site unmoor.Site
---@return game.Pen
---@return game.InlandStyle
---@return string ore What it was dug for.
---@return string[] rock
local function begin(site)
  local pen, style, ore = Pen.new(site), styles.of(site.biome), site:pick{"iron", "iron", "copper", "coal"}
  parts.clearing(pen, style, 27)
  local rock = {"stone", "andesite", "andesite", "tuff", "cobblestone", "stone", "granite", "stone", ore .. "_ore"}
  return pen, style, ore, rock
end

---Side workings on the left of a line, of which the last holds the mine's best find.
---@param pen game.Pen
---@param rails game.Rail[]
---@param places integer[] Among the rails.
---@param wood string
---@param ore string
---@param rock string[]
local function add_stopes(pen, rails, places, wood, ore, rock)
  for i, place in ipairs(places) do
    local rail, is_last = rails[place], i == #places
    local found = is_last and "diamond" or pen.site:pick{ore, ore, "coal", "iron", "gold", "redstone", "lapis"}
    parts.stope(pen:at(rail.x, rail.y, rail.z, rail.turns + 3), wood, pen.site:random(6, 9), found, rock,
                is_last and "mine_strongbox" or i % 2 == 1 and "mine_ore" or nil)
  end
end

---A deep shaft to a loop of galleries, and a tramway on a trestle to the spoil heap.
---@param site unmoor.Site
local function draw_shaft_mine(site)
  local pen, style, ore, rock = begin(site)
  local y, west, east, far = -site:random(26, 36), -site:random(18, 24), site:random(18, 24), -site:random(20, 24)
  local loop = track.plan{{west, y, 5}, {west, y, far}, {east, y, far}, {east, y, 20}, {10, y, 20}, {10, y, 5},
                          {west, y, 5}}
  local hall, pit_head = pen:at(0, y, 0), parts.on_ground(pen, 0, 0)
  track.prepare(pen, loop, rock)
  parts.prepare_hall(hall, 6, rock)
  parts.dig_hall(hall, 6, ore)
  track.dig(pen, loop, style.wood)
  local corner = 5 - far + east - west
  add_stopes(pen, loop, {8, 18, 15 - far, 30 - far, corner + 10, corner + 32, corner + 21}, style.wood, ore, rock)
  track.lay(pen, loop, style.wood)
  track.train(pen, loop[#loop + 1 + west + 6], {LOADS[ore], "hay_block"})
  hall:store(-3, 0, -6, "barrel", "mine_stores")

  local height = pit_head.origin[2]
  local tramway = track.plan{{-6, height, -2}, {-16, height, -2}, {-16, height, -22}}
  parts.spoil_heap(pen:at(-22, math.max(height, pen:ground(-22, -22)) + 7, -22), 11, ore)
  track.dig(pen, tramway, style.wood)
  track.lay(pen, tramway, style.wood)
  track.train(pen, tramway[5], {})
  parts.head_frame(pit_head, style, site:random(13, 16))
  parts.shaft(pit_head, style, height - y)
  parts.engine_house(parts.on_ground(pen, 0, 17, 2), style)
  parts.bunkhouse(parts.on_ground(pen, 15, -3, 1), style)
  houses.lamp_post(parts.on_ground(pen, 7, 5), style.wood)
end

---A line that runs from the surface down an incline and round to a hall, which a head frame stands over.
---@param site unmoor.Site
local function draw_drift_mine(site)
  local pen, style, ore, rock = begin(site)
  local top = pen:ground(-22, 20)
  local y = top - 28
  local line = track.plan{{-22, top, 33}, {-22, top, 23}, {-22, top - 13, -23}, {22, top - 24, -23}, {22, y, 2},
                          {2, y, 2}}
  local hall = pen:at(5, y, 2)
  track.prepare(pen, line, rock)
  parts.prepare_hall(hall, 8, rock)
  parts.dig_hall(hall, 8, ore)
  track.dig(pen, line, style.wood)
  -- The line is level on either side of its corners, which are the rails 57 and 101.
  add_stopes(pen, line, {53, 61, 97, 105}, style.wood, ore, rock)
  parts.stope(hall:at(0, 0, 6, 2), style.wood, 8, "gold", rock, "mine_ore")
  track.lay(pen, line, style.wood)
  track.train(pen, line[9], {LOADS[ore]})
  hall:store(-8, 0, 4, "barrel", "mine_stores")

  local pit_head = parts.on_ground(pen, 5, -3)
  parts.head_frame(pit_head, style, site:random(11, 13))
  parts.shaft(pit_head, style, pit_head.origin[2] - y)
  parts.engine_house(parts.on_ground(pen, 5, 14, 2), style)
  parts.bunkhouse(parts.on_ground(pen, -12, 27, 1), style)
  parts.spoil_heap(pen:at(20, pen:ground(20, -14) + 7, -14), 9, ore)
  for z = 16, 30, 14 do houses.lamp_post(parts.on_ground(pen, -18, z + 4), style.wood) end
end

---A terraced pit. Its line crosses the bottom in daylight, and loops through the rock around it.
---@param site unmoor.Site
local function draw_open_pit(site)
  local pen, style, ore, rock = begin(site)
  local y = -site:random(15, 17)
  local loop = track.plan{{-24, y, 0}, {24, y, 0}, {24, y, 24}, {-24, y, 24}, {-24, y, 0}}
  track.prepare(pen, loop, rock)
  local floors = {}
  Pen.each_in_ring(-1, 24, function(x, z, distance)
    local out = distance + 1.5 * site:noise(x, z, 12)
    local floor, ground = y + 4 * math.max(0, math.ceil((out - 8) / 3)), pen:ground(x, z)
    if out > 20 and distance < 23 then floor = floor + 4 end
    if floor >= ground or distance >= 23 then return end
    floors[#floors + 1] = {x, floor, z, ground}
    pen:natural():fill(x, floor - 4, z, x, floor - 1, z, floor == y + 8 and {"granite", ore .. "_ore", "stone"} or rock)
  end)
  track.dig(pen, loop, style.wood)
  add_stopes(pen, loop, {56, 66, 94, 114, 132, 104}, style.wood, ore, rock)
  for _, column in ipairs(floors) do
    local is_cutting = math.abs(column[3]) <= 2 and column[2] < y + 8
    pen:fill(column[1], is_cutting and y or column[2], column[3], column[1], column[4] + 1, column[3], "air")
  end
  track.lay(pen, loop, style.wood)
  track.train(pen, loop[29], {LOADS[ore], "cobblestone"})
  for x = -5, 5, 10 do houses.lamp_post(pen:at(x, y, 4), style.wood) end
  pen:store(4, y, -4, "barrel", "mine_stores")
  local rise = 1
  while rise < 28 and (rise < 16 or pen:ground(0, -5 - rise) > y + rise) do rise = rise + 1 end
  houses.steps(pen:natural():at(0, y, -5), rise, 2, "cobblestone", rock)

  local pit_head = parts.on_ground(pen, 12, 28, 1)
  parts.head_frame(pit_head, style, site:random(11, 14))
  parts.engine_house(parts.on_ground(pen, -8, 29, 2), style)
  parts.bunkhouse(parts.on_ground(pen, 28, -8, 1), style)
  parts.spoil_heap(pen:at(-27, pen:ground(-27, -22) + 7, -22), 8, ore)
  local station = pen:at(12, y, 28)
  station:natural():fill(-3, -1, -1, 3, 5, 3, rock)
  station:fill(-2, 0, -1, 2, 3, 2, "air")
  parts.shaft(pen:at(12, pit_head.origin[2], 28), style, pit_head.origin[2] - y)
end

return {draw_shaft_mine, draw_drift_mine, draw_open_pit}
