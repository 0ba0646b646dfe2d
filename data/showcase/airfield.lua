-- A strip of made ground south of the quay, with a vehicle of each kind on it. It runs east, out to sea.
local Site = require "site"
local guide = require "guide"

local airfield = {length = 96}

---@param world unmoor.World
---@param site Site
---@param name string
---@param place unmoor.Vector
---@param facing? string
local function park(world, site, name, place, facing)
  local at = site:at(place[1] + 0.5, place[2], place[3] + 0.5)
  world:command(("vehicle %s %s %s %s %s"):format(name, at[1], at[2], at[3], facing or "east"))
end

---@param world unmoor.World
---@param harbour Site Its origin is on the quay.
function airfield.build(world, harbour)
  -- A road along the shore.
  harbour:fill({-4, 0, 14}, {2, 14, 36}, "air")
  harbour:fill({-4, -8, 14}, {2, -1, 36}, "stone_bricks")
  harbour:fill({-3, -1, 13}, {1, -1, 35}, "cobblestone")
  guide.sign(harbour, {2, 0, 12}, "north", "This road leads to a\nplane and an airship.\nRight-click the car's\nleft seat to drive.")

  local site = Site.new(world, harbour:at(0, 0, 56))
  site:fill({-14, 0, -20}, {airfield.length, 24, 20}, "air")
  site:fill({-14, -8, -20}, {16, -1, 20}, "stone_bricks")
  site:fill({17, -2, -8}, {airfield.length, -1, 8}, "stone_bricks")
  site:fill({-13, -1, -6}, {airfield.length - 1, -1, 6}, "polished_andesite")
  for x = 0, airfield.length - 4, 8 do
    site:fill({x, -1, 0}, {x + 3, -1, 0}, "white_concrete")
    for z = -8, 8, 16 do
      if x > 16 then site:fill({x, -40, z}, {x, -3, z}, "stone_bricks") end
      site:set(x, -1, z, "sea_lantern")
    end
  end
  park(world, site, "crane", {7, 0, -15})
  world:spawn_group({{{0, 0, 0}, "barrel"}}, {at = site:at(15, 0, -15)})
  park(world, site, "plane", {10, 0, 0})
  park(world, site, "airship", {0, 0, 15})
  guide.sign(site, {3, 0, -10}, "north", "Right-click a seat or\na helm. Hold forward,\nand jump to go up.\nSprint down, sneak out.")
  park(world, harbour, "car", {-1, 0, 19}, "south")
end

return airfield
