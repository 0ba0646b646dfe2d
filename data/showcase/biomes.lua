-- Finds biomes and a cave, and writes a picture of each into the folder arg[1].
-- Further arguments: a seed, the pictures' width, and the names of the places to show.
local folder, seed, width = arg[1], arg[2] or "atlas", math.tointeger(arg[3] or 1280)
local wanted = {table.unpack(arg, 4)}
if #wanted == 0 then
  wanted = {"meadow", "birch_forest", "taiga", "snowy_taiga", "swamp", "jungle", "savanna", "desert", "badlands",
            "tundra", "snowy_peaks", "palm_beach", "river", "cave", "underworld"}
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
  shoot(biome, {x + 0.5, y, z + 0.5}, {x + 100 * way[1], ground - 6, z + 100 * way[2]}, 288)
end

---@class Hit
---@field distance integer
---@field block string
---@field open unmoor.Vector The last empty cell on the way.

---What a fan of rays from an eye meets within `reach`; false for a ray that meets nothing.
---@param eye unmoor.Vector
---@param way number[]
---@param reach integer
---@return (Hit|false)[]
local function look(eye, way, reach)
  local hits = {}
  for side = -1, 1, 0.25 do
    for rise = -0.6, 0.41, 0.2 do
      local hit, open = false, eye ---@type Hit|false, unmoor.Vector
      for step = 1, reach do
        local east, south = way[1] - side * way[2], way[2] + side * way[1]
        local at = {eye[1] + step * east, eye[2] + step * rise, eye[3] + step * south}
        local block = world:fluid(at) or world:get(at)
        if block ~= "air" then
          hit = {distance = step, block = block, open = open}
          break
        end
        open = at
      end
      hits[#hits + 1] = hit
    end
  end
  return hits
end

---Looks under a forest for a chamber with much to see, and sets torches about its floor.
---@param name string
---@param low integer
---@param high integer
---@param reach integer
---@param torches boolean
local function show_cave(name, low, high, reach, torches)
  local origin = places.forest[1]
  local best, eye, way = -math.huge, nil, ways[1]
  for x = origin[1] - 120, origin[1] + 120, reach // 3 do
    for z = origin[2] - 120, origin[2] + 120, reach // 3 do
      for y = low, high, 4 do
        local at = {x + 0.5, y + 0.6, z + 0.5}
        local roomy = world:count({x - 1, y - 2, z - 1}, {x + 1, y + 1, z + 1}, "air") == 36
        for _, each in ipairs(roomy and ways or {}) do
          local score, seen = 0, {}
          for _, hit in ipairs(look(at, each, reach)) do
            score = score + (hit and math.min(hit.distance / reach, 0.45) or -0.5)
            if hit and not seen[hit.block] then
              seen[hit.block] = true
              score = score + (hit.block:find("source") and 3 or 1)
            end
          end
          if score > best then best, eye, way = score, at, each end
        end
      end
    end
  end
  assert(eye, "there is no " .. name .. " here")

  local lit = {} ---@type unmoor.Vector[]
  for _, hit in ipairs(torches and look(eye, way, reach) or {}) do
    local spot = hit and hit.open or eye
    local under = world:get({spot[1], spot[2] - 1, spot[3]})
    local fits = under:find("stone$") or under:find("ite$") or under == "moss_block" or under == "clay"
    for _, other in ipairs(lit) do
      if (other[1] - spot[1]) ^ 2 + (other[2] - spot[2]) ^ 2 + (other[3] - spot[3]) ^ 2 < 16 then fits = false end
    end
    if fits then lit[#lit + 1] = spot end
  end
  for _, spot in ipairs(lit) do world:set(spot, "torch") end
  shoot(name, {eye[1], eye[2] - 1.6, eye[3]}, {eye[1] + 20 * way[1], eye[2] - 3, eye[3] + 20 * way[2]}, 160)
end

for _, name in ipairs(wanted) do
  if name == "cave" then
    show_cave(name, -48, -12, 24, true)
  elseif name == "underworld" then
    show_cave(name, -218, -210, 75, false)
  else
    show_biome(name)
  end
end
world:close()
