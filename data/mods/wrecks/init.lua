-- A sunken ship, with her bow to the north. The game turns her, finds her a seabed and lets the sea in.
local DECK = 5

---@param site unmoor.Site
local function draw_wreck(site)
  local length, beam = site:random(11, 15), site:random(4, 5)
  local planks, trim = site:pick{"oak", "spruce"}, site:pick{"dark_oak", "spruce"}
  local heel, breach = site:random() * 0.5 - 0.25, site:random(-6, 2)

  ---Draws a block where it lies once she has heeled over.
  ---@param x integer
  ---@param y integer
  ---@param z integer
  ---@param block string
  ---@return unmoor.Vector
  local function put(x, y, z, block)
    local p = {x, y + math.floor(x * heel + 0.5), z}
    site:set(p, block)
    return p
  end

  ---@param x integer
  ---@param y integer
  ---@param z integer
  ---@return boolean
  local function is_inside(x, y, z)
    local bow, stern = math.max(0, -z / (length + y - DECK)), math.max(0, z / length)
    if y < 0 or bow > 1 or stern > 1 then return false end
    return math.abs(x) <= 0.4 + beam * (1 - bow ^ 2.5) * (1 - 0.3 * stern ^ 2) * math.min(1, 0.3 + 0.2 * y)
  end

  for z = -length - 2, length do
    local aft = z >= length - 5
    local top = aft and DECK + 4 or z < 4 - length and DECK + 2 or DECK + 1
    for x = -beam, beam do
      local under = "air"
      for y = 0, top do
        if is_inside(x, y, z) then
          local is_skin = not (is_inside(x - 1, y, z) and is_inside(x + 1, y, z) and is_inside(x, y - 1, z) and
                               is_inside(x, y, z - 1) and is_inside(x, y, z + 1))
          -- Her starboard side is stove in, and rot has taken some of the rest. The ribs are left.
          local is_gone = y > 1 and not aft and (x > 0 and math.abs(z - breach) < y - 1 or site:noise(x + y, z, 5) > 0.4)
          local block = "air"
          if is_skin and y == top then
            block = (is_gone or under == "air") and "air" or trim .. "_fence"
          elseif is_skin and y == DECK + 2 and aft and (x + z) % 2 == 0 and z % 3 ~= 0 then
            block = "air" -- A cabin window.
          elseif is_skin and (y == DECK or z % 3 == 0) then
            block = is_gone and z % 3 ~= 0 and "air" or trim .. "_log[axis=" .. (z % 3 == 0 and "y]" or "z]")
          elseif is_skin or y == DECK or aft and (y == top - 1 or z == length - 5 and y > DECK and y < top and x ~= 0) then
            block = is_gone and "air" or planks .. "_planks"
          end
          put(x, y, z, block)
          under = block
        end
      end
    end
  end

  -- A bowsprit, a mainmast with its yard and the rags of a sail, and the stump of a foremast.
  local spar, height = "stripped_" .. trim .. "_log", DECK + site:random(9, 14)
  for z = -length - 5, 3 - length do put(0, DECK + 1, z, spar .. "[axis=z]") end
  for y = 1, height do put(0, y, 3, spar) end
  for y = 1, DECK + site:random(2, 5) do put(0, y, 6 - length, spar) end
  for x = -beam, site:random(2, beam) do
    put(x, height - 2, 2, spar .. "[axis=x]")
    for y = 1, site:random(0, 4) do put(x, height - 2 - y, 2, "white_wool") end
  end

  put(0, DECK + 4, length - 4, "helm")
  put(0, DECK + 2, length - 1, "lantern[hanging=true]")
  site:loot(put(0, DECK + 1, length - 1, "chest[facing=north]"), "wrecks:strongbox")
  for _ = 1, site:random(3, 5) do put(site:pick{-1, 1}, 1, site:random(-3, length - 3), "barrel") end
end

unmoor.register_structure("wrecks:wreck", {
  where = {on = "seabed", depth = {7, 26}, slope = 8, spacing = 320},
  radius = 20,
  sink = 1,
  build = draw_wreck,
  loot = "wrecks:cargo",
})
