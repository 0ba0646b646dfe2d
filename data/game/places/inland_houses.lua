-- Roofs, houses and steps that forts, mines and sky islands share. Each is drawn around its pen's origin, with y = 0
-- the first cell over the floor.
local Pen = require "places.inland_pen"

local houses = {}

---A pitched roof whose ridge runs along x, with eaves one block out from the walls.
---@param pen game.Pen
---@param half_x integer
---@param half_z integer
---@param y integer The first cell over the walls.
---@param stem string
---@param gable game.Paint
function houses.roof(pen, half_x, half_z, y, stem, gable)
  for rise = 0, half_z do
    local z, level = half_z + 1 - rise, y + rise - 1
    pen:fill(-half_x - 1, level, -z, half_x + 1, level, -z, stem .. "_stairs[facing=south]")
    pen:fill(-half_x - 1, level, z, half_x + 1, level, z, stem .. "_stairs[facing=north]")
    for x = -half_x, half_x, 2 * half_x do
      if rise > 0 then pen:fill(x, level, 1 - z, x, level, z - 1, gable) end
    end
  end
  pen:fill(-half_x - 1, y + half_z - 1, 0, half_x + 1, y + half_z - 1, 0, stem .. "_slab[type=double]")
  pen:fill(-half_x - 1, y + half_z, 0, half_x + 1, y + half_z, 0, stem .. "_slab")
end

---A pointed roof for a round tower.
---@param pen game.Pen
---@param radius number
---@param y integer
---@param style {tiles: string, roof: string}|game.InlandStyle
function houses.spire(pen, radius, y, style)
  local height = math.floor(radius * 1.7)
  for rise = 0, height do
    local outer = radius * (1 - rise / (height + 1))
    pen:ring(outer - 2, outer, y + rise, y + rise, style.tiles)
  end
  pen:fill(0, y + height + 1, 0, 0, y + height + 2, 0, style.roof .. "_wall")
end

---A house of one room, with a door in its south wall.
---@param pen game.Pen
---@param half_x integer
---@param half_z integer
---@param look {wall: game.Paint, foot: game.Paint, wood: string, roof: string}
function houses.house(pen, half_x, half_z, look)
  local log = look.wood .. "_log"
  for x = -half_x, half_x do
    for z = -half_z, half_z do pen:footing(x, -1, z, look.foot) end
  end
  pen:fill(-half_x - 1, 0, -half_z - 1, half_x + 1, 4 + half_z, half_z + 1, "air")
  pen:fill(1 - half_x, -1, 1 - half_z, half_x - 1, -1, half_z - 1, look.wood .. "_planks")
  pen:walls(half_x, half_z, 0, 0, look.foot)
  pen:walls(half_x, half_z, 1, 3, look.wall)
  for z = -half_z, half_z, 2 * half_z do
    for x = -half_x, half_x, 2 * half_x do pen:fill(x, 0, z, x, 3, z, log) end
    for x = 2, half_x - 1, 2 do
      pen:set(x, 1, z, "glass_pane")
      pen:set(-x, 1, z, "glass_pane")
    end
  end
  houses.roof(pen, half_x, half_z, 4, look.roof, look.wall)
  pen:fill(0, 3, 1 - half_z, 0, 3, half_z - 1, log .. "[axis=z]")
  pen:set(0, 2, 0, "lantern[hanging=true]")
  pen:set(0, 0, half_z, look.wood .. "_door[facing=north,half=lower]")
  pen:set(0, 1, half_z, look.wood .. "_door[facing=north,half=upper]")
  for x = -1, 1 do pen:footing(x, -1, half_z + 1, look.foot) end
  pen:set(1, 2, half_z + 1, "wall_torch[facing=south]")
end

---A house with beds along its north wall, and a chest.
---@param pen game.Pen
---@param half_x integer
---@param half_z integer At least 3.
---@param look {wall: game.Paint, foot: game.Paint, wood: string, roof: string}
---@param loot string
function houses.bunkhouse(pen, half_x, half_z, look, loot)
  houses.house(pen, half_x, half_z, look)
  for x = 1 - half_x, half_x - 2, 2 do
    pen:set(x, 0, 1 - half_z, "red_bed[facing=north,part=head]")
    pen:set(x, 0, 2 - half_z, "red_bed[facing=north,part=foot]")
  end
  pen:store(half_x - 1, 0, 1 - half_z, "chest[facing=south]", loot)
  pen:set(half_x - 1, 0, half_z - 1, "crafting_table")
  pen:set(1 - half_x, 0, half_z - 1, "table")
  pen:fill(half_x, 0, 0, half_x, half_z + 5, 0, "bricks")
  pen:set(half_x, half_z + 6, 0, "brick_wall")
end

---A flight that climbs northward from the origin, on the east of x = 0.
---@param pen game.Pen
---@param rise integer
---@param width integer
---@param stem string
---@param under game.Paint
function houses.steps(pen, rise, width, stem, under)
  for step = 0, rise - 1 do
    pen:fill(0, 0, -step, width - 1, step - 1, -step, under)
    pen:fill(0, step, -step, width - 1, step, -step, stem .. "_stairs[facing=north]")
    pen:fill(0, step + 1, -step, width - 1, step + 3, -step, "air")
  end
end

---A paved way that leads south from the origin, and rises or falls until it meets the ground.
---@param pen game.Pen
---@param length integer
---@param style game.InlandStyle
function houses.approach(pen, length, style)
  local y = 0
  for z = 0, length - 1 do
    local rise = math.max(-1, math.min(1, pen:ground(0, z) - y))
    local floor = y + math.min(rise, 0)
    for x = -1, 1 do pen:footing(x, floor - 1, z, style.foot) end
    pen:fill(-1, floor, z, 1, floor + 3, z, "air")
    if rise ~= 0 then
      pen:fill(-1, floor, z, 1, floor, z, style.stem .. "_stairs[facing=" .. (rise > 0 and "south]" or "north]"))
    end
    y = y + rise
  end
end

---@param pen game.Pen
---@param wood string
function houses.lamp_post(pen, wood)
  pen:fill(0, 0, 0, 0, 2, 0, wood .. "_fence")
  pen:set(0, 3, 0, "lantern")
end

---Merlons on every other column of a round wall.
---@param pen game.Pen
---@param radius number
---@param y integer
---@param paint game.Paint
function houses.round_merlons(pen, radius, y, paint)
  local count = math.floor(radius * 0.45 + 0.5) * 4
  Pen.each_in_ring(radius - 1, radius, function(x, z)
    if math.cos(math.atan(z, x) * count) > 0 then pen:set(x, y, z, paint) end
  end)
end

return houses
