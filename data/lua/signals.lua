---@meta
-- The part of the Lua API that concerns signals, wires and the panels of devices.

---@class unmoor.Volume
local Volume = {}

---@class unmoor.World
local World = {}

---The names of ports. Where one is left out, the block's main one is meant.
---@class unmoor.WirePorts
---@field from? string An output of the first block.
---@field to? string An input of the second.

---@class unmoor.Wire
---@field incoming boolean It ends at this block, and does not begin there.
---@field from string The output.
---@field to string The input.
---@field volume? unmoor.Volume Of the block at its other end, if that is in memory.
---@field cell? unmoor.Vec

---The number at an output or an input of a block. It is an error if the block has no such port.
---@param p unmoor.Vector
---@param name? string Default: the main output, or without one the main input.
---@return number
function Volume:signal(p, name) end

---Sets what the block's panel sets: all of it, or on an error none. It takes effect in the next tick.
---@param p unmoor.Vector
---@param settings table<string, number|boolean|string>
function Volume:configure(p, settings) end

---All that `configure` can set, as it is now.
---@param p unmoor.Vector
---@return table<string, number|boolean|string>
function Volume:settings(p) end

---@param p unmoor.Vector
---@return unmoor.Wire[] wires Those that end or begin at the block.
function Volume:wires(p) end

---Wires an output to an input. A wire that is there already stays.
---@param a unmoor.Volume
---@param cell_a unmoor.Vector
---@param b unmoor.Volume
---@param cell_b unmoor.Vector
---@param ports? unmoor.WirePorts
function World:wire(a, cell_a, b, cell_b, ports) end

---@param a unmoor.Volume
---@param cell_a unmoor.Vector
---@param b unmoor.Volume
---@param cell_b unmoor.Vector
---@param ports? unmoor.WirePorts
---@return boolean cut False if there was no such wire.
function World:unwire(a, cell_a, b, cell_b, ports) end
