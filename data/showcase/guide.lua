-- What the harbour offers a newcomer: things to try, and signs that say how.
local Site = require "site"

local guide = {}

---@param site Site
---@param place unmoor.Vector
---@param facing string
---@param words string
local function sign(site, place, facing, words)
  site:set(place[1], place[2], place[3], ("birch_sign[facing=%s]"):format(facing))
  site.volume:set_sign_text(site:at(place[1], place[2], place[3]), words)
end

guide.sign = sign

---A boat that hangs just over the water, still part of the world.
---@param site Site
local function skiff(site)
  site:fill({0, 0, -1}, {4, 1, 1}, "oak_planks")
  site:fill({1, 1, 0}, {3, 1, 0}, "air")
  site:fill({5, 0, 0}, {5, 1, 0}, "oak_planks")
  site:set(0, 2, 0, "helm[facing=east]")
end

---An oak in a bed of turf, with room to fall.
---@param site Site
local function oak(site)
  site:fill({-1, -1, -1}, {1, -1, 1}, "grass_block")
  for x = -3, 3 do
    for y = -2, 2 do
      for z = -3, 3 do
        if x * x + 1.7 * y * y + z * z < 8.5 then site:set(x, 7 + y, z, "oak_leaves") end
      end
    end
  end
  site:fill({0, 0, 0}, {0, 7, 0}, "oak_log")
end

---Where the things to try are, from the harbour's origin at the height of its quay.
guide.trees = {{-12, 0, -5}, {-13, 0, -13}}
---It is further from all the rest than it is high, so that it harms nothing whichever way it falls.
guide.lighthouse = {36, 0, -34}
guide.charge = {guide.lighthouse[1] + 3, 4, guide.lighthouse[3]}
guide.barrel = {2, 0, -6}

---@param site Site Its origin is on the quay.
function guide.build(site)
  sign(site, {12, 0, 1}, "west", "Welcome! The ship is\nloose: walk aboard.\nThere is more to try\non the quay behind you.")
  sign(site, {26, 0, -1}, "west", "Right-click her helm.\nThe keys for walking\nthen set the sails\nand steer her.")

  skiff(Site.new(site.volume, site:at(9, -2, -6)))
  sign(site, {10, 0, -2}, "south", "Right-click the helm of\nthis boat and choose\nAssemble. Any build\nwith a helm can sail.")
  sign(site, {3, 0, 3}, "north", "Take the wand (key 9).\nRight-click two corners\nof these barrels, then\nleft-click: they're free")

  local barrel = site:at(table.unpack(guide.barrel))
  site.volume:set(barrel, "barrel")
  local tools = site.volume:inventory(barrel)
  for _, item in ipairs{{"flint_and_steel", 1}, {"iron_axe", 1}, {"tnt", 16}} do tools:add(item[1], item[2]) end
  sign(site, {1, 0, -6}, "south", "Take flint and steel\nfrom the barrel, light\nthe lighthouse's TNT,\nand stand well back.")

  for _, place in ipairs(guide.trees) do oak(Site.new(site.volume, site:at(table.unpack(place)))) end
  sign(site, {-9, 0, -3}, "east", "Cut through a trunk,\nand the tree falls.\nSo does any build that\nloses its footing.")
end

return guide
