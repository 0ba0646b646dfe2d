-- The parts of a fort. Each is drawn around its pen's origin, faces north, and has y = 0 over its floor.
local Pen = require "places.inland_pen"
local houses = require "places.inland_houses"

local parts = {}

-- Red is "r", and black "b".
local FLAG = {"bbbbbbbb", "brbbbrb", "bbrbrb", "bbbrb", "bbrbrb", "brbbbrb", "bbbbbbbb"}
local FLAG_WOOL = {r = "red_wool", b = "black_wool"}

---@class game.Rampart
---@field reach integer How far the outline goes from the origin along x and z.
---@field inside fun(x: integer, z: integer): boolean
---@field solid? fun(x: integer, z: integer): boolean Where it is a bastion, with no yard and no merlons.
---@field height integer The first cell over the walk.
---@field thickness integer

---How many columns deep each column of an outline lies, up to one more than its thickness.
---@param plan game.Rampart
---@return table<integer, table<integer, integer>> depths By x and z.
local function depths_of(plan)
  local depths, far = {}, plan.reach + 1
  for x = -far, far do
    depths[x] = {}
    for z = -far, far do depths[x][z] = plan.inside(x, z) and plan.thickness + 1 or 0 end
  end
  for way = 1, -1, -2 do
    for x = -plan.reach * way, plan.reach * way, way do
      local row, before = depths[x], depths[x - way]
      for z = -plan.reach * way, plan.reach * way, way do
        if row[z] > 1 then row[z] = math.min(row[z], row[z - way] + 1, before[z] + 1) end
      end
    end
  end
  return depths
end

---A wall of any outline, with a walk and a parapet on top, a broader foot, and a level yard within.
---@param pen game.Pen
---@param style game.InlandStyle
---@param plan game.Rampart
function parts.rampart(pen, style, plan)
  local depths, top, earth = depths_of(plan), plan.height, pen:natural()
  for x = -plan.reach, plan.reach do
    for z = -plan.reach, plan.reach do
      local depth = depths[x][z]
      local is_bastion = depth > 0 and plan.solid and plan.solid(x, z)
      if depth == 0 then
        if depths[x - 1][z] + depths[x + 1][z] + depths[x][z - 1] + depths[x][z + 1] > 0 then
          pen:footing(x, math.max(-2, math.min(top, pen:ground(x, z) - 1)), z, style.foot)
        end
      elseif depth == 1 then
        pen:footing(x, -1, z, style.foot)
        pen:fill(x, 0, z, x, top + ((is_bastion or (x + z) % 3 == 0) and 0 or 1), z, style.wall)
        pen:set(x, top - 1, z, style.trim)
      elseif depth <= plan.thickness or is_bastion then
        pen:footing(x, -1, z, style.foot[1])
        earth:fill(x, 0, z, x, top - 2, z, depth >= plan.thickness and style.wall or style.wall[1])
        earth:set(x, top - 1, z, depth > 3 and style.yard or "smooth_stone")
      else
        pen:footing(x, -2, z, style.foot[1])
        earth:set(x, -1, z, style.yard)
        pen:set(x, 0, z, "air")
      end
    end
  end
end

---A cannon on a servo bearing, on a round step, with its gunner's place.
---@param pen game.Pen
---@param step game.Paint
function parts.pivot_gun(pen, step)
  pen:disc(2.3, 0, 0, step)
  pen:set(0, 1, 0, "servo_bearing[facing=up]")
  pen:set(0, 2, 0, "cannon[facing=north]")
  pen:mark("gun", 0, 2, 0)
  pen:mark("gunner", 1, 1, 1)
end

---A vault in a wall whose outer face is at z = 0, with a fixed cannon in its embrasure.
---@param pen game.Pen
---@param style game.InlandStyle
---@param depth integer
function parts.casemate(pen, style, depth)
  pen:fill(-1, 0, -1, 1, 1, 0, "air")
  pen:fill(-1, 0, 1, 1, 2, depth, "air")
  pen:fill(-1, 2, 0, 1, 2, 0, style.trim)
  pen:set(-1, 1, 0, style.stem .. "_stairs[facing=west,half=top]")
  pen:set(1, 1, 0, style.stem .. "_stairs[facing=east,half=top]")
  pen:set(0, 0, 0, "cannon[facing=north]")
  pen:set(-1, 2, 2, "lantern[hanging=true]")
  pen:mark("gun", 0, 0, 0)
  pen:mark("gunner", 0, 0, 1)
end

---An arch through a wall whose outer face is at z = 0, with its portcullis half raised.
---@param pen game.Pen
---@param style game.InlandStyle
---@param depth integer
function parts.gate(pen, style, depth)
  pen:fill(-2, 0, 0, 2, 4, 0, style.trim)
  pen:fill(-1, 0, -1, 1, 3, depth, "air")
  for x = -1, 1 do pen:footing(x, -1, -1, style.foot) end
  pen:fill(-1, 3, 0, 1, 3, 0, "iron_bars")
  for x = -2, 2, 4 do
    pen:set(x, 2, -1, "wall_torch[facing=north]")
    pen:set(x, 4, -1, "red_wall_banner[facing=north]")
  end
end

---@param pen game.Pen
---@param wood string
function parts.flag(pen, wood)
  pen:set(0, 0, 0, "flagstaff")
  pen:fill(0, 1, 0, 0, 4 + #FLAG, 0, wood .. "_fence")
  for row, pattern in ipairs(FLAG) do
    for x = 1, #pattern do pen:set(x, 4 + #FLAG - row, 0, FLAG_WOOL[pattern:sub(x, x)]) end
  end
  pen:mark("flag", 0, 0, 0)
end

---A tower 7 wide that flies the flag. It stands on four piers, so that a ship's guns can undercut it.
---@param pen game.Pen
---@param style game.InlandStyle
---@param height integer The first cell over its roof.
function parts.flag_tower(pen, style, height)
  pen:walls(3, 3, 5, height - 2, style.wall)
  for y = 5, height - 4, 6 do
    pen:fill(-3, y, -3, 3, y, 3, style.trim)
    pen:fill(-2, y, -2, 2, y, 2, style.wood .. "_planks")
    pen:set(-2, y + 1, 2, "lantern")
  end
  pen:fill(-4, height - 1, -4, 4, height - 1, 4, style.trim)
  pen:fill(-3, height - 1, -3, 3, height - 1, 3, style.wood .. "_planks")
  pen:walls(4, 4, height, height, style.wall)
  for turns = 0, 3 do
    local side = pen:at(0, 0, 0, turns)
    side:fill(2, 0, -3, 3, 4, -2, style.wall)
    side:set(-1, 4, -3, style.stem .. "_stairs[facing=west,half=top]")
    side:set(1, 4, -3, style.stem .. "_stairs[facing=east,half=top]")
    for y = 7, height - 4, 6 do side:fill(0, y, -3, 0, y + 1, -3, "iron_bars") end
    for x = -3, 3, 2 do side:set(x, height - 2, -4, style.stem .. "_stairs[facing=south,half=top]") end
    for x = -4, 2, 2 do side:set(x, height + 1, -4, style.wall) end
    side:set(-4, height + 2, -4, "lantern")
  end
  pen:fill(2, 5, 2, 2, height - 1, 2, style.wall)
  pen:fill(2, 0, 1, 2, height - 1, 1, "ladder[facing=north]")
  pen:mark("tower", 0, 0, 0)
  parts.flag(pen:at(0, height, 0), style.wood)
end

---A block 9 wide with the fort's treasure in it, and an iron door to the south.
---@param pen game.Pen
---@param style game.InlandStyle
---@param height integer The first cell over it; at least 4.
function parts.strongroom(pen, style, height)
  pen:fill(-4, 0, -4, 4, height - 2, 4, style.wall)
  pen:fill(-4, height - 1, -4, 4, height - 1, 4, style.trim)
  pen:fill(-2, 0, -2, 2, 2, 2, "air")
  pen:fill(0, 0, 3, 0, 1, 3, "air")
  pen:set(0, 0, 4, "iron_door[facing=north,half=lower]")
  pen:set(0, 1, 4, "iron_door[facing=north,half=upper]")
  pen:set(0, 2, 0, "lantern[hanging=true]")
  pen:store(0, 0, -2, "chest[facing=south]", "fort_treasury")
  pen:store(-2, 0, -1, "chest[facing=east]", "fort_armoury")
  pen:store(2, 0, -2, "barrel", "fort_magazine")
  pen:fill(2, 0, -1, 2, 0, 0, "powder_keg")
  pen:set(-2, 0, -2, "gold_block")
  pen:mark("door", 0, 0, 4)
  pen:mark("commander", 1, 0, 5)
end

---A hollow round tower with a door to the south. It carries a gun, or else a pointed roof.
---@param pen game.Pen
---@param style game.InlandStyle
---@param height integer The first cell over its top floor.
---@param has_gun boolean
function parts.round_tower(pen, style, height, has_gun)
  Pen.each_in_ring(-1, 5.5, function(x, z) pen:footing(x, -1, z, style.foot) end)
  pen:disc(4.5, 0, height - 2, "air")
  pen:ring(3.3, 4.5, 0, height - 2, style.wall)
  pen:disc(5.5, height - 1, height - 1, style.trim)
  pen:ring(4.5, 5.5, height, height + (has_gun and 0 or 2), style.wall)
  for turns = 0, 3 do
    local side = pen:at(0, 0, 0, turns)
    side:fill(0, height - 4, -4, 0, height - 3, -4, "iron_bars")
    if not has_gun then side:fill(-1, height + 1, -5, 1, height + 1, -5, "iron_bars") end
  end
  pen:fill(1, 0, 3, 1, height - 1, 3, "ladder[facing=north]")
  pen:set(-2, 0, -2, "lantern")
  if has_gun then
    parts.pivot_gun(pen:at(0, height, -1), style.stem .. "_slab[type=double]")
  else
    houses.spire(pen, 6.4, height + 3, style)
    pen:store(0, height, -3, "barrel", "fort_stores")
    pen:set(0, height, 0, "lantern")
  end
end

---A heap of barrels and hay.
---@param pen game.Pen
function parts.stores(pen)
  pen:store(0, 0, 0, "barrel", "fort_stores")
  pen:store(1, 0, 0, "barrel", "fort_magazine")
  pen:fill(0, 0, 1, 0, pen.site:random(0, 1), 1, "hay_block")
  pen:set(0, 1, 0, "lantern")
end

return parts
