-- The walls, windows and roof of a building in a port.
local shell = {}

local STOREY = 4
local ROOF_BLOCKS = {
  brick = "bricks", deepslate_tile = "deepslate_tiles", dark_oak = "dark_oak_planks", acacia = "acacia_planks",
  prismarine_brick = "prismarine_bricks",
}

---@class game.ShellOptions
---@field half integer It reaches from -half to half along x.
---@field depth integer An odd number. It reaches from 0 to depth - 1 along z.
---@field storeys integer
---@field gable? boolean Its gable looks to the street.
---@field wall? string Default: one of the style's.
---@field chimney? boolean

---Roofs the box from -half to half along x and from -length to length along z, with the ridge along z.
---@param frame game.Frame Its y = 0 is just over the walls.
---@param style game.PortStyle
---@param half integer
---@param length integer
---@param wall string Of the gables.
function shell.draw_pitched_roof(frame, style, half, length, wall)
  local roof = frame.site:pick(style.roofs)
  for x = half + 1, 1, -1 do
    local y = half - x
    for side, uphill in pairs{[-1] = "east", [1] = "west"} do
      frame:fill(side * x, y, -length - 1, side * x, y, length + 1, ("%s_stairs[facing=%s]"):format(roof, uphill))
      for z = -length - 1, length + 1, 2 * length + 2 do
        if x > 1 then
          frame:set(-side * (x - 1), y, z, ("%s_stairs[facing=%s,half=top]"):format(style.timber, uphill))
        end
      end
    end
    for z = -length, length, 2 * length do
      if y >= 0 then frame:fill(1 - x, y, z, x - 1, y, z, wall) end
    end
  end
  frame:fill(0, half - 1, -length - 1, 0, half - 1, length + 1, ROOF_BLOCKS[roof] or roof)
  frame:fill(0, half, -length - 1, 0, half, length + 1, roof .. "_slab")
  for z = -length, length, 2 * length do frame:set(0, half > 3 and 1 or 0, z, "glass_pane") end
end

---A stepped dome or spire over the square from -half to half.
---@param frame game.Frame
---@param half integer
---@param stem string
---@param block string
function shell.draw_dome(frame, half, stem, block)
  for ring = half, 1, -1 do
    local y = 2 * (half - ring)
    frame:fill(1 - ring, y, 1 - ring, ring - 1, y + 1, ring - 1, block)
    for turn = 0, 3 do
      frame:moved(0, 0, 0, turn):fill(-ring, y, -ring, ring - 1, y, -ring, stem .. "_stairs[facing=south]")
    end
  end
end

---@param frame game.Frame Its y = 0 is just over the walls, and its x and z are in their middle.
---@param style game.PortStyle
---@param half integer
---@param length integer
---@param wall string
local function draw_flat_roof(frame, style, half, length, wall)
  frame:fill(-half, -1, -length, half, 0, length, wall)
  frame:fill(1 - half, 0, 1 - length, half - 1, 0, length - 1, "air")
  for x = -half, half, 2 do
    for z = -length, length, 2 * length do
      frame:set(x, 1, z, style.stem .. "_slab")
      if math.abs(x) < half then frame:set(x, -1, z + (z < 0 and -1 or 1), style.timber .. "_fence") end
    end
  end
  if frame.site:random() < 0.5 then
    local roof = frame.site:pick(style.roofs)
    shell.draw_dome(frame, 2, roof, ROOF_BLOCKS[roof] or roof)
  else
    frame:set(half - 1, 0, length - 1, "flower_pot")
    frame:fill(1 - half, 0, -1, 0, 0, 1, frame.site:pick{"red", "cyan", "orange"} .. "_carpet")
  end
end

---@param face game.Frame Its z = 0 is in the wall, and its x = 0 in the middle of that.
---@param style game.PortStyle
---@param half integer
---@param storeys integer
---@param is_front boolean
local function draw_face(face, style, half, storeys, is_front)
  local post = style.flat_roofs and style.stone or "stripped_" .. style.timber .. "_log"
  local outer = half > 3 and half - 2 or 2
  for y = 0, (storeys - 1) * STOREY, STOREY do
    face:fill(-half, y + 3, 0, half, y + 3, 0, style.flat_roofs and post or post .. "[axis=x]")
    local windows = {-outer, outer}
    if (y > 0 or not is_front) and half ~= 4 then windows = half > 4 and {-outer, 0, outer} or {0} end
    if y > 0 and half == 3 and is_front then windows = {-1, 1} end
    for _, x in ipairs(windows) do
      face:fill(x, y + 1, 0, x, y + 2, 0, "glass_pane")
      if is_front and half > (y == 0 and 4 or 3) then
        face:fill(x, y + 1, -1, x, y + 2, -1, "shutters[facing=south,open=true]")
      end
    end
  end
  face:fill(-half, 0, 0, -half, storeys * STOREY - 1, 0, post)
  face:fill(half, 0, 0, half, storeys * STOREY - 1, 0, post)
end

---Draws it with an open doorway in the middle of its front, a ladder in the far east corner, and a lamp on each floor.
---@param frame game.Frame
---@param style game.PortStyle
---@param options game.ShellOptions
function shell.draw(frame, style, options)
  local half, back, top = options.half, options.depth - 1, options.storeys * STOREY
  local wall, length = options.wall or frame.site:pick(style.walls), back // 2
  frame:fill(-half, 1, 0, half, top - 1, back, wall)
  frame:fill(-half, -1, 0, half, 0, back, style.stone)
  frame:fill(1 - half, 0, 1, half - 1, top - 1, back - 1, "air")
  local middle = frame:moved(0, 0, length)
  for turn = 0, 3 do
    local across, out = turn % 2 == 0 and half or length, turn % 2 == 0 and length or half
    draw_face(middle:moved(0, 0, 0, turn):moved(0, 0, -out), style, across, options.storeys, turn == 0)
  end
  for y = -1, top - 1, STOREY do
    frame:fill(1 - half, y, 1, half - 1, y, back - 1, style.wood .. "_planks")
    if y > 0 then frame:set(0, y - 1, length - 1, "lantern[hanging=true]") end
  end
  if options.storeys > 1 then
    frame:fill(half - 1, 0, back, half - 1, top - 2, back, wall)
    frame:fill(half - 1, 0, back - 1, half - 1, top - STOREY - 1, back - 1, "ladder[facing=north]")
  end
  frame:fill(0, 0, -1, 0, 1, 0, "air")

  if style.flat_roofs then
    draw_flat_roof(middle:moved(0, top, 0), style, half, length, wall)
    return
  end
  local span = options.gable and half or length
  shell.draw_pitched_roof(middle:moved(0, top, 0, options.gable and 0 or 1), style, span, half + length - span, wall)
  frame:set(0, top, length, "lantern")
  if options.chimney then
    frame:fill(2 - half, top, back - 1, 2 - half, top + span, back - 1, "bricks")
    frame:set(2 - half, top + span + 1, back - 1, "brick_wall")
    frame:mark("chimney", 2 - half, top + span + 1, back - 1)
  end
end

return shell
