-- The buildings of a port, with their furniture and the places of their people.
local shell = require "places.port_shell"

---@type table<string, fun(frame: game.Frame, style: game.PortStyle)>
local buildings = {}

local COLOURS = {"red", "blue", "green", "cyan", "orange", "yellow"}

---A counter across a room, with a gap at its east end, and someone's place behind it.
---@param frame game.Frame
---@param style game.PortStyle
---@param half integer Of the room's walls.
---@param z integer
---@param role string
local function draw_counter(frame, style, half, z, role)
  frame:fill(1 - half, 0, z, half - 2, 0, z, "stripped_" .. style.wood .. "_log[axis=x]")
  frame:set(2, 1, z, "lantern")
  frame:mark(role, 0, 0, z + 1)
end

---@param frame game.Frame
---@param x integer
---@param y integer
---@param z integer Of its head. Its foot is north of that.
---@param colour string
local function draw_bed(frame, x, y, z, colour)
  frame:set(x, y, z, colour .. "_bed[facing=south,part=head]")
  frame:set(x, y, z - 1, colour .. "_bed[facing=south,part=foot]")
end

---Widens the doorway to three blocks, and gives it a porch with lanterns and a sign.
---@param frame game.Frame
---@param style game.PortStyle
---@param text string
local function draw_entrance(frame, style, text)
  frame:fill(-1, 0, -1, 1, 2, 0, "air")
  frame:set(-1, 2, 0, style.wood .. "_stairs[facing=west,half=top]")
  frame:set(1, 2, 0, style.wood .. "_stairs[facing=east,half=top]")
  frame:set(0, 2, 0, style.wood .. "_slab[type=top]")
  frame:sign(0, 3, -1, text)
  for x = -1, 1, 2 do
    frame:set(x, 3, -1, style.timber .. "_fence")
    frame:set(x, 2, -1, "lantern[hanging=true]")
  end
end

function buildings.house(frame, style)
  local site = frame.site
  local storeys, gable = site:pick{1, 2, 2}, site:random() < 0.6
  shell.draw(frame, style, {half = 3, depth = 7, storeys = storeys, gable = gable, chimney = true})
  frame:set(0, 0, 0, style.wood .. "_door[facing=south,half=lower]")
  frame:set(0, 1, 0, style.wood .. "_door[facing=south,half=upper]")
  frame:set(0, -1, -1, style.kerb)
  frame:set(1, 2, -1, "wall_torch[facing=north]")
  frame:set(site:pick{-2, 2}, 0, -1, site:pick{"oak_leaves[persistent=true]", "bench[facing=south]", "barrel"})
  draw_bed(frame, -2, 0, 5, site:pick(COLOURS))
  frame:set(-2, 0, 1, "table")
  frame:set(-2, 1, 1, "flower_pot")
  frame:set(2, 0, 1, "furnace[facing=west]")
  frame:set(2, 0, 2, "shelf[facing=east]")
  frame:fill(-1, 0, 3, 1, 0, 4, site:pick(COLOURS) .. "_carpet")
end

function buildings.warehouse(frame, style)
  local site = frame.site
  local wall = style.flat_roofs and "mud_bricks" or site:pick{"bricks", style.wood .. "_planks", "red_terracotta"}
  shell.draw(frame, style, {half = 6, depth = 9, storeys = 2, gable = true, wall = wall})
  draw_entrance(frame, style, "Warehouse\nGoods bought and sold")
  draw_counter(frame, style, 6, 3, "merchant")
  frame:fill(0, 7, -3, 0, 7, -1, style.timber .. "_log[axis=z]")
  frame:fill(0, 5, -3, 0, 6, -3, "chain")
  for x = -5, 3 do
    frame:fill(x, 0, 7, x, site:random(0, 2), 7, site:pick{"barrel", "barrel", "hay_block", "white_wool"})
    if x % 2 == 0 then frame:fill(x, 4, 6, x, 4, 7, site:pick{"hay_block", "barrel"}) end
  end
  for _, cell in ipairs{{-5, 0, 5}, {-5, 4, 2}, {5, 4, 2}} do
    frame:set(cell[1], cell[2], cell[3], cell[1] < 0 and "chest[facing=east]" or "chest[facing=west]")
    site:loot(frame:at(table.unpack(cell)), "port_stores")
  end
end

function buildings.inn(frame, style)
  local site = frame.site
  local name = site:pick{"Drowned Rat", "Three Gulls", "Jolly Whale", "Dry Boot", "Rusty Anchor", "Last Lantern"}
  shell.draw(frame, style, {half = 5, depth = 9, storeys = site:random(2, 3), chimney = true})
  draw_entrance(frame, style, "The " .. name .. "\nInn\nBeds upstairs")
  draw_counter(frame, style, 5, 5, "innkeeper")
  frame:mark("guest", 0, 0, 3)
  frame:fill(-4, 0, 7, -2, 1, 7, "barrel[facing=north]")
  frame:set(2, 0, 7, "smoker[facing=north]")
  for x = -3, 3, 6 do
    frame:set(x, 0, 2, "table")
    frame:set(x, 0, 1, "bench[facing=south]")
    frame:set(x, 0, 3, "bench[facing=north]")
    frame:set(x // 3 * 5, 6, -1, site:pick(COLOURS) .. "_wall_banner[facing=north]")
  end
  for x = -4, 2, 2 do draw_bed(frame, x, 4, 7, site:pick(COLOURS)) end
end

function buildings.office(frame, style)
  shell.draw(frame, style, {half = 4, depth = 9, storeys = 2, wall = style.walls[1]})
  draw_entrance(frame, style, "Harbour office\nCargo and contracts")
  draw_counter(frame, style, 4, 4, "harbour_master")
  frame:fill(-3, 0, 7, 1, 1, 7, "bookshelf")
  frame:fill(0, 0, 1, 0, 0, 3, "blue_carpet")
  frame:set(-3, 0, 2, "bench[facing=west]")

  local tower = frame:moved(0, 8, 4)
  tower:fill(-2, 0, -2, 2, 9, 2, style.walls[1])
  tower:fill(-2, 5, -2, 2, 5, 2, style.stone)
  tower:fill(-2, 9, -2, 2, 9, 2, style.stone)
  tower:fill(-1, 6, -2, 1, 8, 2, "air")
  tower:fill(-2, 6, -1, 2, 8, 1, "air")
  tower:set(0, 8, 0, "chain")
  tower:set(0, 7, 0, "glowstone")
  shell.draw_dome(tower:moved(0, 10, 0), 3, "waxed_oxidized_cut_copper", "waxed_oxidized_cut_copper")
  tower:set(0, 16, 0, frame.site:pick(COLOURS) .. "_banner[facing=north]")
end

function buildings.shipyard(frame, style)
  shell.draw(frame, style, {half = 4, depth = 7, storeys = 1, gable = true, wall = style.wood .. "_planks"})
  frame:fill(-3, 0, -1, 3, 2, 0, "air")
  frame:set(-3, 2, 0, style.timber .. "_stairs[facing=west,half=top]")
  frame:set(3, 2, 0, style.timber .. "_stairs[facing=east,half=top]")
  frame:sign(0, 3, -1, "Shipyard\nShips built and mended")
  draw_counter(frame, style, 4, 3, "shipwright")
  frame:set(-3, 0, 1, "crafting_table")
  frame:set(-3, 0, 2, "furnace[facing=east]")
  frame:set(3, 0, 5, "anvil[facing=west]")
  frame:fill(-3, 0, 5, -1, 1, 5, "oak_log[axis=x]")
end

return buildings
