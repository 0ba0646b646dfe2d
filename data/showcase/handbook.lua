-- Takes the pictures of the handbook's topics, and writes them into the folder arg[1], which for the game's own is
-- data/game/pictures. arg[2] and on are the names of those that are wanted, if not all are.
-- It needs ImageMagick's `convert`.
local game = unmoor.mod "unmoor"
local designs = game.fleet.designs

local V = unmoor.vec
-- Pixels. Each is drawn larger than it is kept, which smooths its edges.
local DRAWN, KEPT, COLOURS = 512, 128, 96

---@type unmoor.World
local world
---@type unmoor.Player
local camera

---@param name string
---@return boolean
local function is_wanted(name)
  return not arg[2] or (" " .. table.concat(arg, " ", 2) .. " "):find(" " .. name .. " ", 1, true) ~= nil
end

---@param name string
---@param eye unmoor.Vector
---@param subject unmoor.Vector
---@param options? {hud: boolean?, map: number?, distance: integer?, share: number?} `share` of the middle is kept.
local function shoot(name, eye, subject, options)
  options = options or {}
  camera:teleport(V(eye) - {0, 1.6, 0})
  world:step(1)
  camera:look_at(subject)
  if not is_wanted(name) then return end
  local path = ("%s/page_%s.png"):format(arg[1], name)
  camera:screenshot(path, {width = DRAWN, height = DRAWN, hud = options.hud or false, map = options.map, shadows = 1,
                           water = 1, distance = options.distance or 64})
  local side = math.floor(DRAWN * (options.share or 0.7))
  assert(os.execute(("convert '%s' -gravity center -crop %dx%d+0+0 +repage -resize %dx%d -unsharp 0x0.6 +dither " ..
                     "-colors %d -strip 'PNG8:%s'"):format(path, side, side, KEPT, KEPT, COLOURS, path)))
end

---Photographs a group from a place in the world's axes, counted from its centre of mass.
---@param name string
---@param group unmoor.Group
---@param from unmoor.Vector
---@param rise number Metres over its centre, to look at.
local function portray(name, group, from, rise)
  shoot(name, group:center() + V(from), group:center() + V(0, rise, 0), {distance = 128})
end

---An open hull, with its bow to the north.
---@param x integer Its middle.
---@param half integer Blocks to each side.
---@param length integer
---@param height integer
local function hull(x, half, length, height)
  for z = 0, length - 1 do
    local width = math.min(half, z)
    world:fill({x - width, 1, z}, {x + width, height, z}, "spruce_planks")
    world:fill({x - width, height, z}, {x + width, height, z}, "oak_planks")
    if width > 0 and z < length - 1 then world:fill({x - width + 1, 2, z}, {x + width - 1, height, z}, "air") end
  end
end

---@param x integer
---@return unmoor.Group
local function set_loose(x) return world:assemble({x - 8, 1, -2}, {x + 8, 16, 20}, {trim = true}) end

local function ashore()
  world:fill({-70, -3, -1}, {70, -1, 70}, "sand")
  world:fill({-70, -4, -7}, {70, -2, -2}, "sand")
  world:fill({-70, -1, 9}, {70, -1, 70}, "grass_block")
  for _, foot in ipairs{{-30, 0, 20}, {-39, 0, 31}, {-24, 0, 34}, {-12, 0, 30}, {2, 0, 25}} do
    world:grow_tree(foot, "oak")
  end
  camera:teleport{-30.5, 0, 18}
  world:step(2)
  world:break_block{-30, 1, 20}
  for _, tree in ipairs(world:groups()) do tree:set_velocity({1, 0, 0}, {0, 0, -0.6}) end
  world:step(16)
  shoot("felling", {-29, 3, 8}, {-28, 3, 20})

  world:set({-10, 0, 11}, "crafting_table")
  world:set({-9, 0, 11}, "helm[facing=south]")
  world:fill({-11, 0, 12}, {-10, 0, 12}, "oak_log[axis=x]")
  shoot("table", {-7.6, 1.9, 8.2}, {-9.1, 0.6, 11.5})

  world:fill({9, 0, 0}, {11, 0, 6}, "oak_planks")
  world:set({10, 1, 5}, "helm")
  shoot("raft", {15.5, 5.5, 12}, {10.5, 0.4, 3.8})
  local raft = world:assemble({9, 0, 0}, {11, 1, 6})
  raft:place({10, 0, -14}, {heading = 0})
  local sailor = world:join("sailor", {at = {10, 2, -14}})
  sailor:sit(raft)
  world:step(60)
  portray("afloat", raft, {6, 4, -7}, 0.6)

  raft:fill({1, 1, 3}, {1, 3, 3}, "oak_fence")
  for x = 0, 2, 2 do raft:fill({x, 1, 3}, {x, 3, 3}, "sail") end
  sailor:input{forward = 1}
  world:step(80)
  portray("sail", raft, {6.5, 4, -7}, 1.2)
  sailor:leave()

  world:set({40, 0, 12}, "stone_bricks")
  world:set({40, 1, 12}, "lever[face=floor]")
  for _, lamp in ipairs{{38, 0, 16}, {42, 1, 16}} do
    world:fill({lamp[1], 0, lamp[3]}, lamp, "stone_bricks")
    world:set(lamp, "redstone_lamp")
    world:wire(world, {40, 1, 12}, world, lamp)
  end
  world:configure({40, 1, 12}, {on = true})
  camera:give("link_tool")
  camera:hold("link_tool")
  camera:teleport{42, 1, 9}
  world:step(30)
  shoot("wires", {42.3, 4.2, 7.8}, {40.6, 1, 14.3}, {hud = true, share = 0.6})

  for index, look in ipairs{"blue,ink=gold,emblem=anchor", "red,ink=white,emblem=cross", "green,ink=white,emblem=gull",
                            "yellow,ink=black,emblem=crown"} do
    local foot = V(60 + index % 2 * 2, index > 2 and 3 or 5, index > 2 and 2 or 3)
    world:fill({foot.x, 0, foot.z}, foot - {0, 1, 0}, "spruce_fence")
    world:set(foot, ("ensign[facing=north,field=%s]"):format(look))
  end
  shoot("flags", {61, 4.6, -2.6}, {61, 5.1, 3})
  portray("plane", world:spawn_vehicle("plane", {30, 0, 45}, "north"), {9, 6, -12}, 0)
end

local function afloat()
  hull(200, 3, 12, 3)
  world:set({200, 2, 9}, "helm")
  world:fill({200, 2, 4}, {200, 2, 6}, "cobblestone")
  local beamy = set_loose(200)
  world:fill({300, 1, 0}, {302, 1, 8}, "spruce_planks")
  world:fill({300, 2, 4}, {302, 5, 7}, "oak_planks")
  world:fill({300, 6, 4}, {302, 6, 7}, "red_wool")
  local crank = world:assemble({300, 1, 0}, {302, 6, 8})
  hull(400, 3, 14, 4)
  world:fill({398, 2, 6}, {402, 4, 6}, "oak_planks")
  world:set({400, 2, 9}, "pump")
  local holed = set_loose(400)
  world:step(60)
  holed:set(holed:to_local(holed:center() + V(0, 0, -3)) * V(1, 0, 1), "air")
  crank:set_velocity({0, 0, 0}, {0, 0, 0.4})
  world:step(140)
  portray("stable", beamy, {10, 6, -11}, 0)
  portray("capsized", crank, {6, 6, -10}, 0)
  portray("flooded", holed, {7, 13, -8}, 0)

  local sloop, layout = designs.spawn(world, "sloop", {500, 0, 0}, 0, {seed = 1})
  sloop:control{throttle = 1, heading = 0}
  camera:teleport{520, 10, -20}
  world:step(100)
  portray("sloop", sloop, {17, 5, -21}, 5)
  local gun = V(sloop:to_world(V(layout.guns[1].cell) + {0.5, 0.5, 0.5}))
  shoot("guns", gun + {gun.x > sloop:center()[1] and 3.4 or -3.4, 2, -3}, gun)

  local steamer = designs.spawn(world, "steamer", {700, 0, 0}, 0, {seed = 1})
  steamer:control{throttle = 1, heading = 0}
  camera:teleport{720, 10, -20}
  world:step(100)
  portray("steamer", steamer, {24, 9, -24}, 2)
  portray("airship", designs.spawn(world, "airship", {900, 20, 0}, 0, {seed = 1}), {24, 0, -21}, 5)

  local moored = designs.spawn(world, "sloop", {1100, 0, 0}, 0, {seed = 2})
  moored:moor()
  world:fill({1106, 0, -12}, {1108, 0, 30}, "spruce_slab[type=top]")
  for z = -12, 30, 6 do world:fill({1106, -8, z}, {1106, 1, z}, "spruce_log") end
  shoot("moored", {1120, 9, -22}, {1102, 5, 0})
end

local function abroad()
  local port, wreck = V(assert(world:locate("port", {0, 0, 0}))), V(assert(world:locate("shallow_wreck", {0, 0, 0})))
  camera:teleport(wreck + {0, 30, 0})
  world:load(wreck - {24, 0, 24}, wreck + {24, 0, 24})
  world:step(40)
  local hulk = V(world:find_groups(wreck, 24)[1]:center())
  shoot("wreck", hulk + {14, 12, 14}, hulk + {0, 3, 0})

  world:load(port - {48, 0, 48}, port + {48, 0, 48})
  camera:teleport(port + {0, 30, 0})
  world:step(200)
  local known = assert(select(2, next(world.data.ports)))
  local seaward = (V(known.marks.roads[1]) - port):normalized()
  shoot("port", port + seaward:rotated({0, 1, 0}, 0.5) * 55 + {0, 20, 0}, port + {0, 4, 0}, {distance = 128})
  shoot("map", port:lerp(wreck, 0.5) + {0, 60, 0}, port, {hud = true, map = 1.4, share = 0.56})
  camera:give("spyglass")
  camera:hold("spyglass")
  camera:look_at(port + {0, 300, 0})
  camera:input{use = true}
  world:step(2)
  camera:input{}
  shoot("spyglass", port + seaward * 170 + {0, 8, 0}, port + {0, 7, 0}, {hud = true, distance = 288, share = 0.8})
end

local function inhabited()
  world:fill({-60, -2, -60}, {60, -1, 60}, "grass_block")
  for index, kind in ipairs{"sheep", "lamb", "sheep", "hen", "lamb"} do
    world:spawn(kind, {1.1 * index, 0, index % 2 * 1.5}):face{1, 0.5, -8}
  end
  shoot("livestock", {3, 2.2, -6}, {3.3, 0.5, 1})
  world:spawn("shark", {200, -4, 0}):face{190, -4, -6}
  shoot("shark", {199, -3.4, -5}, {200, -3.6, 0})
  portray("flagship", designs.spawn(world, "flagship", {400, 0, 0}, 0, {seed = 1}), {42, 9, -36}, 10)
  camera:teleport{620, 10, -20}
  local pirate = game.crews.pirates.spawn(world, {600, 0, 0})
  world:step(200)
  local a, b = pirate:bounds()
  local helm = V(pirate:to_world(pirate:find_blocks(a, b, "helm")[1] + {0.5, 0.5, 0.5}))
  shoot("crew", helm + V(5, 2.5, 5):rotated({0, 1, 0}, -math.rad(pirate:heading())), helm + {0, 0.3, 0})
  local raider = designs.spawn(world, "pirate_sloop", {800, 0, 0}, 0, {seed = 2})
  raider:control{throttle = 1, heading = 0}
  world:step(100)
  portray("pirate", raider, {17, 4, -21}, 6)
end

local function places()
  local views = {fort = {56, 28, 13}, ruin = {34, 20, 7}, mine = {26, 16, 9}, sky_island = {52, 10, 0}}
  for _, name in ipairs{"fort", "ruin", "mine", "sky_island"} do
    local away, above, rise = table.unpack(views[name])
    local origin = V(assert(world:locate(name, {0, 0, 0})))
    if is_wanted(name) then
      world:load(origin - {32, 0, 32}, origin + {32, 0, 32})
      -- From the side on which the ground is lowest.
      local eye, lowest = origin, math.huge
      for eighth = 1, 8 do
        local p = (origin + V(away * 1.3, above, 0):rotated({0, 1, 0}, (eighth + 0.4) * math.pi / 4)):floor()
        local ground = world:surface(p[1], p[3])
        if ground < lowest then eye, lowest = p, ground end
      end
      shoot(name, eye, origin + {0, rise, 0}, {distance = 128})
    end
  end
end

for _, set in ipairs{{"ocean", ashore, "felling table raft afloat sail wires flags plane"},
                     {"ocean", afloat, "stable capsized flooded sloop guns steamer airship moored"},
                     {"terrain", abroad, "wreck port map spyglass"},
                     {"ocean", inhabited, "livestock shark flagship pirate crew"},
                     {"terrain", places, "fort ruin mine sky_island"}} do
  local has_any = false
  for name in set[3]:gmatch("%S+") do has_any = has_any or is_wanted(name) end
  if has_any then
    world = unmoor.open{generator = set[1], seed = "3", mode = set[1] == "terrain" and "survival" or "creative"}
    world:rule("map_fog", true)
    world:time(0.42)
    world:wind{8, 0, -4}
    camera = world:join("camera", {at = {0, 30, 0}})
    camera:set_speeds{gravity = 0.05}
    set[2]()
    world:close()
  end
end
