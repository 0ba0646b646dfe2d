-- Finds biomes and a cave, and writes a picture of each into the folder arg[1].
-- Further arguments: a seed, the pictures' width, and the names of the places to show.
local folder, seed, width = arg[1], arg[2] or "atlas", math.tointeger(arg[3] or 1280)
local wanted = {table.unpack(arg, 4)}
if #wanted == 0 then
  wanted = {"meadow", "birch_forest", "taiga", "snowy_taiga", "swamp", "jungle", "savanna", "desert", "badlands",
            "highlands", "palm_beach", "river", "cave", "underworld"}
end

local world = unmoor.open{seed = seed, mode = "creative", unload = true}
local player = world:join("visitor")

---@param name string
---@param feet unmoor.Vector
---@param subject unmoor.Vector
---@param distance integer
local function shoot(name, feet, subject, distance)
  player:teleport(feet)
  player:look_at(subject)
  player:screenshot(("%s/%s.png"):format(folder, name),
                    {hud = false, distance = distance, width = width, height = width * 9 // 16})
  print(("%-14s %d %d %d"):format(name, feet[1] // 1, feet[2] // 1, feet[3] // 1))
end

local ways = {{1, 0}, {0.7, 0.7}, {0, 1}, {-0.7, 0.7}, {-1, 0}, {-0.7, -0.7}, {0, -1}, {0.7, -0.7}}

---@param x number
---@param z number
---@return integer height
---@return string biome
local function surface(x, z)
  return world:surface(math.floor(x), math.floor(z))
end

-- Places on a grid, by biome, nearest first.
local places = {} ---@type table<string, integer[][]>
for ring = 0, 44 do
  for i = -ring, ring do
    for j = -ring, ring, math.abs(i) == ring and 1 or 2 * ring do
      local _, biome = surface(i * 56, j * 56)
      places[biome] = places[biome] or {}
      table.insert(places[biome], {i * 56, j * 56})
    end
  end
end

---How good a view is: much of the biome in it, nothing in the way, some water, and hills behind.
---@param biome string
---@param x integer
---@param z integer
---@param way number[]
---@return number
local function rate_view(biome, x, z, way)
  local here, score, water = math.max(surface(x, z), 0), 0, 0
  for ahead = 15, 165, 30 do
    for side = -0.5, 0.5, 0.5 do
      local height, found = surface(x + ahead * (way[1] - side * way[2]), z + ahead * (way[2] + side * way[1]))
      if found == biome then score = score + (ahead < 90 and 3 or 1) end
      if height < 0 and ahead < 120 then water = water + 1 end
      local rise = height - here
      score = score + (ahead < 80 and -math.max(rise - 2, 0) / 2 or math.min(math.max(rise, 0), 40) / 45)
    end
  end
  return score + 2.5 * math.min(water, 2)
end

---@param biome string
local function show_biome(biome)
  local found = assert(places[biome], "there is no " .. biome .. " near the origin")
  local best, x, z, way = -math.huge, 0, 0, ways[1]
  for i = 1, #found, #found // 60 + 1 do
    for _, each in ipairs(ways) do
      local score = rate_view(biome, found[i][1], found[i][2], each)
      if score > best then best, x, z, way = score, found[i][1], found[i][2], each end
    end
  end
  -- Over whatever grows close ahead.
  local ground = math.max(surface(x, z), 0)
  local y = ground + 5
  local near = {x + 10 * way[1] // 1, z + 10 * way[2] // 1}
  local function is_clear()
    return world:count({near[1] - 12, y - 3, near[2] - 12}, {near[1] + 12, y + 8, near[2] + 12}, "air") == 25 * 25 * 12
  end
  while not is_clear() do y = y + 1 end
  shoot(biome, {x + 0.5, y, z + 0.5}, {x + 100 * way[1], ground - 6, z + 100 * way[2]}, 208)
end

---The open cells from a place along a way, up to a limit.
---@param at unmoor.Vector
---@param way number[]
---@param limit integer
---@return integer
local function clearance(at, way, limit)
  for step = 0, limit do
    if world:get({at[1] + step * way[1], at[2], at[3] + step * way[2]}) ~= "air" then return step end
  end
  return limit
end

---The floor under a place, if it is near, bare and dry.
---@param x number
---@param y integer
---@param z number
---@return unmoor.Vector?
local function floor_under(x, y, z)
  for below = y, y - 9, -1 do
    local at = {math.floor(x), below, math.floor(z)}
    if world:get(at) ~= "air" then
      local over = {at[1], below + 1, at[3]}
      local firm = not (world:get(at):find("grass") or world:get(at):find("fern") or world:get(at):find("mushroom"))
      return below < y and firm and not world:fluid(over) and over or nil
    end
  end
end

---Looks under a forest for a long view with floor along it, and lights that floor.
---@param name string
---@param low integer
---@param high integer
---@param reach integer
---@param torches boolean
local function show_cave(name, low, high, reach, torches)
  local origin = places.forest[1]
  local best, eye, way, spots = 0, nil, ways[1], {}
  for x = origin[1] - 90, origin[1] + 90, 6 do
    for z = origin[2] - 90, origin[2] + 90, 6 do
      for y = low, high, 4 do
        local at = {x + 0.5, y, z + 0.5}
        for _, each in ipairs(world:get(at) == "air" and floor_under(x, y, z) and ways or {}) do
          local length, lit = clearance(at, each, 2 * reach), {}
          for step = 3, math.min(length - 1, reach), 3 do
            local side = step % 2 == 0 and 3 or -3
            lit[#lit + 1] = floor_under(x + step * each[1] - side * each[2], y, z + step * each[2] + side * each[1])
          end
          -- Walls within the torches' reach are what make the picture.
          local span = clearance(at, {each[2], -each[1]}, reach) + clearance(at, {-each[2], each[1]}, reach)
          local score = 4 * #lit - math.abs(length - reach) / 2 - math.abs(span - reach / 2) / 2
          if score > best then best, eye, way, spots = score, at, each, lit end
        end
      end
    end
  end
  assert(eye, "there is no " .. name .. " here")
  for _, spot in ipairs(torches and spots or {}) do world:set(spot, "torch") end
  shoot(name, {eye[1], eye[2] - 1, eye[3]}, {eye[1] + 20 * way[1], eye[2] - 2, eye[3] + 20 * way[2]}, 192)
end

for _, name in ipairs(wanted) do
  if name == "cave" then
    show_cave(name, -52, -16, 22, true)
  elseif name == "underworld" then
    show_cave(name, -220, -208, 44, false)
  else
    show_biome(name)
  end
end
world:close()
