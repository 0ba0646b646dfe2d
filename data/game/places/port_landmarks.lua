-- What stands in a port besides its buildings.
local ground = require "places.port_ground"
local shell = require "places.port_shell"

---@type table<string, fun(frame: game.Frame, style: game.PortStyle)>
local landmarks = {lamp = ground.draw_lamp}

---@param frame game.Frame
---@param y0 integer
---@param y1 integer
---@param radius number
---@param block string
local function draw_drum(frame, y0, y1, radius, block)
  for x = -math.floor(radius), math.floor(radius) do
    local z = math.floor(math.sqrt(radius * radius - x * x))
    frame:fill(x, y0, -z, x, y1, z, block)
  end
end

function landmarks.lighthouse(frame, style)
  local tower, band = frame:moved(0, 0, 4), frame.site:pick(style.bands) .. "_concrete"
  local top = 3 + 3 * frame.site:random(5, 7)
  draw_drum(tower, 0, 2, 3.7, style.stone)
  for y = 3, top - 1, 3 do
    draw_drum(tower, y, y + 2, y < 12 and 3.2 or 2.5, y % 2 == 0 and band or "white_concrete")
  end
  draw_drum(tower, top, top, 4.2, "polished_deepslate")
  draw_drum(tower, top + 1, top + 1, 4.2, "iron_bars")
  draw_drum(tower, top + 1, top + 1, 3.2, "air")
  draw_drum(tower, top + 1, top + 4, 2.5, "glass")
  tower:fill(-1, top + 1, -1, 1, top + 4, 1, "air")
  tower:fill(-1, top + 3, -1, 1, top + 4, 1, "glowstone")
  tower:fill(0, top + 1, -2, 0, top + 2, -2, "air")
  draw_drum(tower, top + 5, top + 5, 3.2, band)
  draw_drum(tower, top + 6, top + 6, 2.3, band)
  draw_drum(tower, top + 7, top + 7, 1.2, band)
  tower:fill(0, top + 8, 0, 0, top + 9, 0, "brass_strut")
  tower:fill(-1, 0, -1, 1, top - 1, 1, "air")
  tower:fill(0, 0, 1, 0, top, 1, "ladder[facing=north]")
  tower:fill(0, 0, -3, 0, 1, -2, "air")
  tower:set(1, 2, -4, "wall_torch[facing=north]")
  for y = 4, top - 2, 6 do
    tower:fill(0, y, y < 12 and -3 or -2, 0, y + 1, -2, "glass")
    tower:set(1, y, 0, "wall_torch[facing=west]")
  end
  tower:mark("light", 0, top + 3, 0)
end

---The frame's z = 0 is the edge of the quay.
function landmarks.slipway(frame, style)
  local site, rib = frame.site, "stripped_oak_log"
  frame:fill(-4, 0, -1, 4, 4, 0, "air")
  frame:fill(-4, -4, -1, 4, -1, -1, "air")
  frame:fill(-3, -1, 0, 3, -1, 16, style.wood .. "_planks")
  for z = -4, -1 do
    frame:fill(-3, z, z, 3, z, z, style.wood .. "_stairs[facing=south]")
    frame:fill(-3, -7, z, 3, z - 1, z, style.weathered)
  end
  -- A hull in frame, planked as far as the work has come.
  local planked = site:random(4, 9)
  frame:fill(0, 1, 2, 0, 1, 14, rib .. "[axis=z]")
  frame:fill(0, 2, 2, 0, 5, 2, rib)
  frame:fill(0, 2, 15, 0, 6, 15, rib)
  for z = 3, 14 do
    local half = z > 12 and 15 - z or z < 5 and 2 or 3
    if z % 3 == 0 then frame:fill(-1, 0, z, 1, 0, z, style.timber .. "_log[axis=x]") end
    for side = -1, 1, 2 do
      if z % 2 == 0 or z <= planked then
        local block = z % 2 == 0 and rib or "oak_planks"
        frame:fill(side, 1, z, side * math.max(1, half - 2), 1, z, "oak_planks")
        frame:set(side * math.max(1, half - 1), 2, z, block)
        frame:fill(side * half, 3, z, side * half, z % 2 == 0 and 5 or 4, z, block)
      end
    end
  end
  for z = 4, 12, 4 do frame:fill(5, 0, z, 5, 2, z, style.wood .. "_fence") end
  frame:fill(4, 3, 4, 5, 3, 12, style.wood .. "_slab")
  frame:mark("slip", 0, -3, -27)
  frame:mark("slip_ahead", 0, -3, -28)
end

---A ship lies there along the frame's x.
function landmarks.berth(frame)
  local cell, ahead = frame:at(0, 0, 0), frame:at(-1, 0, 0)
  frame.site:mark("berth", {cell[1], -1, cell[3]})
  frame.site:mark("berth_ahead", {ahead[1], -1, ahead[3]})
end

---The pedestal, with the engine and the hook's switch walled into it. The edge of the quay is at z = -3.
function landmarks.crane(frame, style)
  frame:fill(-7, 0, -3, 7, 3, -3, "air")
  frame:fill(-1, -2, -1, 1, 1, 1, style.stone)
  frame:set(0, 0, 0, "engine")
  frame:set(0, -1, 0, "dial")
  frame:mark("crane", 0, 0, 0)
  frame:mark("crane_ahead", 0, 0, -1)
  local instructions = "CRANE: right-click it.\nA, D turn. W, S reach.\nSpace lifts a crate,\nand sets it down."
  for turn = 1, 3 do frame:moved(0, 0, 0, turn):sign(0, 1, -2, instructions) end
  for z = 4, 8, 4 do
    for _, x in ipairs{-2, 2, -6, 6} do
      frame:fill(x - 1, -1, z - 1, x + 1, -1, z + 1, style.kerb)
      frame:mark("cargo", x, 0, z)
    end
  end
  landmarks.berth(frame:moved(0, 0, -9), style)
end

function landmarks.name_board(frame, style)
  for x = -2, 2, 4 do
    frame:fill(x, 0, 0, x, 3, 0, "stripped_" .. style.timber .. "_log")
    frame:set(x, 4, 0, "lantern")
  end
  frame:fill(-1, 1, 0, 1, 2, 0, style.wood .. "_planks")
  frame:fill(-1, 3, 0, 1, 3, 0, style.timber .. "_slab")
  for turn = 0, 2, 2 do
    local face = frame:moved(0, 0, 0, turn)
    face:sign(0, 2, -1, "")
    face:mark("name_sign", 0, 2, -1)
    for x = -2, 2, 4 do face:set(x, 3, -1, style.bands[1] .. "_wall_banner[facing=north]") end
  end
end

function landmarks.stall(frame, style)
  local colour = frame.site:pick{"red", "blue", "green", "orange"}
  for x = -2, 2 do
    frame:fill(x, 3, -1, x, 3, 2, (x % 2 == 0 and colour or "white") .. "_wool")
    if math.abs(x) == 2 then
      for z = 0, 2, 2 do frame:fill(x, 0, z, x, 2, z, style.wood .. "_fence") end
    else
      frame:set(x, 0, 0, frame.site:pick{"melon", "pumpkin", "hay_block", "table"})
    end
  end
  frame:set(0, 2, 1, "lantern[hanging=true]")
end

function landmarks.cargo_pile(frame)
  for x = -2, 2 do
    for z = 0, 2 do
      local top = frame.site:random(0, 2) - (math.abs(x) + math.abs(z - 1) + 1) // 2
      if top >= 0 then
        frame:fill(x, 0, z, x, top, z, frame.site:pick{"barrel", "barrel", "hay_block", "oak_log[axis=x]"})
      end
    end
  end
end

---A clipped tree, with a bench on each side.
function landmarks.planter(frame, style)
  local leaves = (style.tree == "palm" and "jungle" or style.tree) .. "_leaves[persistent=true]"
  draw_drum(frame, 3, 4, 1.5, leaves)
  draw_drum(frame, 5, 5, 1, leaves)
  frame:set(0, 0, 0, "moss_block")
  frame:fill(0, 1, 0, 0, 3, 0, style.timber .. "_fence")
  frame:set(0, 0, -1, "bench[facing=south]")
  frame:set(0, 0, 1, "bench[facing=north]")
end

function landmarks.well(frame, style)
  frame:fill(-1, -2, 0, 1, 0, 2, style.stone)
  frame:fill(0, -1, 1, 0, 0, 1, "water_source")
  for x = -1, 1, 2 do frame:fill(x, 1, 1, x, 2, 1, style.wood .. "_fence") end
  frame:set(0, 2, 1, "lantern[hanging=true]")
  shell.draw_dome(frame:moved(0, 3, 1), 1, style.timber, style.timber .. "_planks")
end

function landmarks.garden(frame, style)
  frame:fill(-4, -1, 0, 4, -1, 2, "farmland[moisture=7]")
  frame:fill(-4, 0, 0, 4, 0, 2, frame.site:pick{"wheat", "carrots", "potatoes"} .. "[age=7]")
  frame:set(0, -2, 1, style.stone)
  frame:set(0, -1, 1, "water_source")
  frame:set(0, 0, 1, "lily_pad")
end

function landmarks.tree(frame, style)
  frame:set(0, 0, 0, "air")
  frame.site:tree(frame:at(0, 0, 0), style.tree)
end

return landmarks
