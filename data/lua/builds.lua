---@meta
-- The part of the Lua API that concerns build files.

---@class unmoor.PasteOptions
---@field group? boolean As a group, without the file's fluids; an exported machine comes as all its groups and joints.
---@field trim? boolean Trims the first group.
---@field turn? integer Quarter turns clockwise as seen from above, from -3 to 3.
---@field mirror? boolean East and west change places, before it is turned.

---@class unmoor.World
local World = {}

---Puts a build file's lowest corner at `p`, once it has been turned.
---@param file string In the mod's folder `builds`, as in "sloop.schem", or in any mod's, as in "ships:sloop.schem". A
---scene may also give a path.
---@param p unmoor.Vector
---@param options? unmoor.PasteOptions
---@return unmoor.Group? group The first that was made, if any was.
---@return unmoor.Group[]? groups All of them.
function World:paste(file, p, options) end

---Writes a Sponge schematic of version 3, over any file that is there: of a box with the groups whose centres lie in it,
---or of a group with all that is joined to it.
--- Scenes only.
---@param file string
---@param a unmoor.Vector|unmoor.Group
---@param b? unmoor.Vector The other corner of a box.
--- Scenes only.
function World:export(file, a, b) end
