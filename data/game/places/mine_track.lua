-- A mine's railway: the line, the galleries and cuttings that it runs in, and its cars.
local track = {}

---@class game.Rail
---@field x integer
---@field y integer
---@field z integer
---@field turns integer The way that the line leaves it, in quarter turns clockwise from north.
---@field shape string
---@field is_corner? boolean

local NAMES = {[0] = "north", "east", "south", "west"}
local STEPS = {[0] = {0, -1}, {1, 0}, {0, 1}, {-1, 0}}
-- Blocks of line for each block that it falls.
track.RUN = 3

---The rails from point to point, along x or z. A leg falls to the height of its end, and begins and ends level.
---@param points integer[][] If the last is the first, the line is a loop.
---@return game.Rail[]
function track.plan(points)
  local rails = {}
  for i = 1, #points - 1 do
    local from, to = points[i], points[i + 1]
    local turns = to[3] < from[3] and 0 or to[1] > from[1] and 1 or to[3] > from[3] and 2 or 3
    local length, y = math.abs(to[1] - from[1]) + math.abs(to[3] - from[3]), from[2]
    local is_open_end = i == #points - 1 and (to[1] ~= points[1][1] or to[3] ~= points[1][3])
    for step = 0, is_open_end and length or length - 1 do
      local shape = turns % 2 == 0 and "north_south" or "east_west"
      if y > to[2] and step >= 5 and (step - 5) % track.RUN == 0 then
        y, shape = y - 1, "ascending_" .. NAMES[(turns + 2) % 4]
      end
      rails[#rails + 1] = {x = from[1] + STEPS[turns][1] * step, y = y, z = from[3] + STEPS[turns][2] * step,
                           turns = turns, shape = shape}
    end
  end
  for i, rail in ipairs(rails) do
    local before = rails[i - 1] or rails[#rails]
    if before.turns ~= rail.turns and math.abs(before.x - rail.x) + math.abs(before.z - rail.z) == 1 then
      local along, across = rail.turns, (before.turns + 2) % 4
      if along % 2 == 1 then along, across = across, along end
      rail.shape, rail.is_corner = NAMES[along] .. "_" .. NAMES[across], true
    end
  end
  return rails
end

---Fills a box with rock, but nothing over the ground. That seals a gallery against caves, and puts ore in its walls.
---@param pen game.Pen
---@param half_x integer
---@param half_z integer
---@param height integer
---@param rock game.Paint
function track.line_with_rock(pen, half_x, half_z, height, rock)
  local cover = height + 3
  for x = -half_x, half_x, math.max(1, half_x) do
    for z = -half_z, half_z, math.max(1, half_z) do cover = math.min(cover, pen:ground(x, z)) end
  end
  pen:natural():fill(-half_x, -1, -half_z, half_x, math.min(height, cover - 3), half_z, rock)
end

---Call it for all lines and rooms before any is dug.
---@param pen game.Pen
---@param rails game.Rail[]
---@param rock game.Paint
function track.prepare(pen, rails, rock)
  for _, rail in ipairs(rails) do
    track.line_with_rock(pen:at(rail.x, rail.y, rail.z, rail.turns), 3, rail.is_corner and 3 or 0, 5, rock)
  end
end

---Digs a gallery 5 wide and 5 high. Near the surface it is a cutting, and over it a trestle.
---@param pen game.Pen
---@param rails game.Rail[]
---@param wood string
function track.dig(pen, rails, wood)
  for i, rail in ipairs(rails) do
    local here, reach = pen:at(rail.x, rail.y, rail.z, rail.turns), rail.is_corner and 2 or 0
    local ground = here:ground(0, 0)
    here:fill(-2, 0, -reach, 2, 4, reach, "air")
    for x = -2, ground < 8 and 2 or -3 do
      for z = -reach, reach do here:fill(x, 5, z, x, here:ground(x, z), z, "air") end
    end
    if ground >= 0 then
      here:natural():fill(-2, -1, -reach, 2, -1, reach, {"coarse_dirt", "cobblestone", "andesite"})
    else
      here:fill(-2, -1, -reach, 2, -1, reach, wood .. "_planks")
      for x = -2, i % 3 == 0 and 2 or -3, 4 do here:fill(x, here:ground(x, 0), 0, x, -1, 0, wood .. "_log") end
    end
  end
end

---Lays the rails, with a timber frame and a lamp every few blocks underground, and a buffer at each end.
---@param pen game.Pen
---@param rails game.Rail[]
---@param wood string
function track.lay(pen, rails, wood)
  local since_frame, frames = 5, 0
  for i, rail in ipairs(rails) do
    local here, is_clear = pen:at(rail.x, rail.y, rail.z, rail.turns), true
    pen:set(rail.x, rail.y, rail.z, "rail[shape=" .. rail.shape .. "]")
    for near = i - 3, i + 3 do is_clear = is_clear and not rails[(near - 1) % #rails + 1].is_corner end
    since_frame = since_frame + 1
    local is_roofed = here:ground(0, 0) >= 8 and here:get(0, 5, 0) ~= "air"
    if since_frame >= 5 and is_clear and is_roofed and here:get(-3, 0, 0) ~= "air" and here:get(3, 0, 0) ~= "air" then
      since_frame, frames = 0, frames + 1
      here:fill(-2, 4, 0, 2, 4, 0, "stripped_" .. wood .. "_log[axis=x]")
      for x = -2, 2, 4 do here:fill(x, 0, 0, x, 3, 0, wood .. "_log") end
      here:set(frames % 2 * 2 - 1, 3, 0, "lantern[hanging=true]")
    end
  end
  local first, last = rails[1], rails[#rails]
  if first.is_corner then return end
  for _, rail in ipairs{first, last} do
    local buffer = pen:at(rail.x, rail.y, rail.z, rail == first and rail.turns + 2 or rail.turns)
    buffer:fill(-1, -1, -1, 1, 1, -1, wood .. "_log[axis=x]")
    buffer:set(0, 1, -1, "red_wool")
    buffer:set(1, 2, -1, "lantern")
  end
end

---A locomotive with its wagons behind it, on straight and level rails.
---@param pen game.Pen
---@param rail game.Rail Under the middle of the locomotive.
---@param loads string[] What each wagon carries beside its chest.
function track.train(pen, rail, loads)
  local line = pen:at(rail.x, rail.y + 1, rail.z, rail.turns)
  for number = 0, #loads do
    local car = line:at(0, 0, 5 * number):group()
    for z = -1, 1, 2 do car:set(0, 0, z, number == 0 and "motor_bogie[facing=north]" or "bogie[facing=north]") end
    car:set(0, 0, 0, "dark_oak_planks")
    car:set(0, 0, -2, "coupler[facing=north]")
    car:set(0, 0, 2, "coupler[facing=south]")
    if number == 0 then
      car:set(0, 1, -1, "seat[facing=north]")
      car:set(0, 1, 0, "engine[facing=north]")
      car:set(0, 1, 1, "lantern")
    else
      car:store(0, 1, -1, "chest[facing=east]", "mine_ore")
      car:set(0, 1, 1, loads[number])
    end
  end
  line:mark("train", 0, 0, 0)
end

return track
