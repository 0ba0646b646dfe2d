-- What the scenes about moving parts share.
local craft = require "craft"

local rig = {}

local folder = debug.getinfo(1, "S").source:match("^@(.-)[^/\\]*$")

-- A test of a machine that ships with the game, under the rules of a new survival game. With `-- export`, only those
-- run whose names have that word.
function rig.showpiece(name, generator, body)
  craft.test(name, generator, function(world, reload)
    world:rule("fuel", true)
    world:rule("world_load", true)
    body(world, reload)
  end)
end

-- The file of a machine that ships with the game.
function rig.blueprint(name) return folder .. "../../data/blueprints/" .. name .. ".schem" end

-- Writes that file, if the scene was run with `-- export`.
function rig.export(world, name, ...)
  if arg[1] == "export" then world:export(rig.blueprint(name), ...) end
end

-- Pastes a shipped machine that was built in a box, a quarter turn clockwise. Returns where each of its cells is now.
function rig.paste_turned(world, name, a, b)
  world:paste(rig.blueprint(name), {40, a[2], 40}, {turn = 1})
  world:step(5)
  return function(cell) return {40 + b[3] - cell[3], cell[2], 40 + cell[1] - a[1]} end
end

function rig.unmoved(cell) return cell end

function rig.middle(cell) return {cell[1] + 0.5, cell[2] + 0.5, cell[3] + 0.5} end

-- Steps until a condition holds, and fails if it does not within so many ticks.
function rig.wait(world, ticks, what, holds)
  for _ = 1, ticks do
    if holds() then return end
    world:step(1)
  end
  error("it never happened that " .. what, 2)
end

-- Places a sign on a wall, and writes on it.
function rig.sign(builder, cell, facing, words, volume)
  builder:place(cell, ("oak_wall_sign[facing=%s]"):format(facing), volume, "oak_sign")
  builder.player:write_sign(words)
  builder.world:step(1)
end

-- What the top of a block's panel says.
function rig.status(builder, cell, volume)
  builder:open_panel(cell, volume)
  local words = builder.player:widget("status").text
  builder.player:close_menu()
  return words
end

return rig
