-- What ruins share. Each part is drawn around its pen's origin, with y = 0 over its floor.
local Pen = require "places.inland_pen"

local parts = {}

---A pen that leaves out what has fallen: about all over `height`, give or take `raggedness`.
---@param pen game.Pen
---@param height number
---@param raggedness number
---@return game.Pen
function parts.decayed(pen, height, raggedness)
  local ruined, site, known = pen:at(0, 0, 0), pen.site, {}
  ruined.skyline = function(x, z)
    local key = x * 256 + z
    known[key] = known[key] or
                 pen.origin[2] + height + raggedness * (site:noise(x, z, 11) + 0.3 * site:noise(x, z, 3))
    return known[key]
  end
  return ruined
end

---A level floor on its own foundation, with the ground over it cut away.
---@param pen game.Pen
---@param half_x integer
---@param half_z integer
---@param paving game.Paint
---@param under game.Paint
function parts.terrace(pen, half_x, half_z, paving, under)
  for x = -half_x, half_x do
    for z = -half_z, half_z do
      pen:footing(x, -2, z, (math.abs(x) == half_x or math.abs(z) == half_z) and under or under[1])
      pen:fill(x, 0, z, x, math.max(0, pen:ground(x, z) - 1), z, "air")
    end
  end
  pen:natural():fill(-half_x, -1, -half_z, half_x, -1, half_z, paving)
end

---A paved way from the origin down to the sea, and a landing there at which a ship can lie.
---@param pen game.Pen
---@param style game.InlandStyle
function parts.sea_way(pen, style)
  local site, start = pen.site, pen.origin
  local world = Pen.new(site)
  local landing = math.min(-4, start[3] - 2 * start[2] - 2)
  while landing > -22 and world:ground(0, landing) > -3 do landing = landing - 1 end
  for z = start[3], landing, -1 do
    -- In half blocks, so that a load can be dragged down it.
    local halves = math.max(2, 2 * start[2] - (start[3] - z))
    local y = halves // 2
    for x = -2, 2 do
      world:footing(x, y - 1, z, math.abs(x) == 2 and style.old or style.foot)
      world:fill(x, y, z, x, math.max(y + 2, world:ground(x, z) - 1), z, "air")
      if halves % 2 == 1 then world:natural():set(x, y, z, style.stem .. "_slab") end
    end
    if (z - landing) % 6 == 0 and z < start[3] then
      for x = -3, 3, 6 do
        local top = y + site:random(0, 3)
        world:footing(x, y - 1, z, style.foot)
        world:fill(x, y, z, x, top, z, style.old)
        world:set(x, top + 1, z, style.stem .. (top == y + 3 and "_wall" or "_slab"))
      end
    end
  end
  -- A kerb keeps a load that gets away on the slope out of the sea.
  for x = -2, 2 do world:footing(x, 1, landing - 1, style.old) end
  for z = landing, landing + 3 do
    for x = -3, 3, 6 do world:footing(x, 1, z, style.old) end
  end
  world:set(0, 0, landing - 2, "ladder[facing=north]")
  world:set(0, 1, landing - 2, "ladder[facing=north]")
  world:mark("landing", 0, 1, landing + 1)
end

---Fallen stones on the ground around the origin, wherever nothing is drawn.
---@param pen game.Pen
---@param style game.InlandStyle
---@param half_x integer
---@param half_z integer
function parts.rubble(pen, style, half_x, half_z)
  local site = pen.site
  for _ = 1, half_x * half_z // 3 do
    local x, z = site:random(-half_x, half_x), site:random(-half_z, half_z)
    local y = pen:ground(x, z)
    if not pen:get(x, y, z) and not pen:get(x, y - 1, z) and not pen:get(x, -1, z) then
      pen:natural():set(x, y, z, site:random() < 0.5 and style.foot or style.stem .. "_slab")
    end
  end
end

local MASONRY = {"stone", "bricks", "quartz_block", "pillar", "polished_diorite", "polished_deepslate",
                 "tuff", "calcite"}
local SIDES = {{0, -1, "north"}, {1, 0, "east"}, {0, 1, "south"}, {-1, 0, "west"}}

---@param block string?
---@return boolean
local function is_masonry(block)
  for _, ending in ipairs(block and MASONRY or {}) do
    if block and block:sub(-#ending) == ending then return true end
  end
  return false
end

---Hangs vines on what has been drawn and puts bushes on top of it, or lets snow lie there, as the climate is.
---@param pen game.Pen
---@param style game.InlandStyle
---@param half_x integer
---@param half_z integer
---@param height integer
function parts.overgrow(pen, style, half_x, half_z, height)
  if not style.green and not style.snowy then return end
  local site = pen.site
  for _ = 1, half_x * half_z * (style.snowy and 4 or 1) do
    local x, z, y = site:random(-half_x, half_x), site:random(-half_z, half_z), height
    while y > 0 and (pen:get(x, y, z) or "air") == "air" do y = y - 1 end
    local is_bare = math.abs(x) > 2 and y > 0 and is_masonry(pen:get(x, y, z))
    if is_bare and style.snowy then
      pen:natural():set(x, y + 1, z, "snow")
    elseif is_bare then
      if site:random() < 0.35 then
        pen:set(x, y, z, "moss_block")
        pen:set(x, y + 1, z, site:pick{"oak_leaves[persistent=true]", "fern", "short_grass"})
      end
      for _, side in ipairs(SIDES) do
        for down = y, math.max(0, y - site:random(1, 7)), -1 do
          local beside = pen:get(x + side[1], down, z + side[2]) or "air"
          if beside ~= "air" or not is_masonry(pen:get(x, down, z)) then break end
          pen:set(x + side[1], down, z + side[2], "vine[facing=" .. side[3] .. "]")
        end
      end
    end
  end
end

---A burial chamber, 7 wide and 3 high.
---@param pen game.Pen
---@param style game.InlandStyle
function parts.tomb(pen, style)
  pen:natural():fill(-4, -1, -4, 4, 3, 4, style.old)
  pen:fill(-3, 0, -3, 3, 2, 3, "air")
  pen:fill(0, 0, 0, 0, 0, 1, "bone_block[axis=z]")
  pen:fill(0, 1, 0, 0, 1, 1, style.stem .. "_slab")
  pen:store(0, 0, 3, "chest[facing=north]", "ruin_tomb")
  for x = -3, 3, 6 do
    pen:set(x, 2, pen.site:pick{-3, 3}, "cobweb")
    pen:set(x, 0, 3, "flower_pot")
    pen:set(x, 0, pen.site:random(-2, 1), "cobweb")
  end
  pen:set(-2, 0, 3, "lantern")
end

---A tomb under the floor, with a ladder up to a hatch in its north side.
---@param pen game.Pen
---@param style game.InlandStyle
function parts.crypt(pen, style)
  parts.tomb(pen:at(0, -6, 0), style)
  pen:natural():fill(1, -2, -4, 3, -1, -2, style.old)
  pen:fill(2, -6, -3, 2, -2, -3, "ladder[facing=south]")
  pen:set(2, -1, -3, style.wood .. "_trapdoor[facing=south,half=top]")
end

return parts
