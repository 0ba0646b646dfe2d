---@meta
-- The part of the Lua API that is about finding and owning things. `docs/mod-rules.md` explains it.

---@class unmoor.World
local World = {}

---@return "islands"|"terrain"|"flat"|"ocean"|"void"
function World:generator() end

---@return integer
function World:seed() end

---@class unmoor.Player
local Player = {}

---Uncovers a circle of the player's map, in squares of 32 blocks. They chart 208 blocks around them by themselves.
---@param p unmoor.Vector
---@param radius number Up to 2,048.
function Player:chart(p, radius) end

---Whether the player has seen that place, or has had it charted. The rule `map_fog` makes no difference.
---@param p unmoor.Vector
---@return boolean
function Player:has_charted(p) end

---@class unmoor.Group
local Group = {}

---It loads nothing.
---@return unmoor.Player? owner Who claimed it, or else who set it loose.
---@return boolean claimed
function Group:owner() end

---Claims it for a player, whosever it was and however many they have. With nil it becomes nobody's.
---With `counts = false` it does not count toward the builds that they may have.
---@param player unmoor.Player?
---@param options? {counts?: boolean}
function Group:set_owner(player, options) end

---@class unmoor.Entity
local Entity = {}

---Says whether a creature stays when no player is near, or with no value reads that. An animal that is aboard a group is
---always kept.
---@param keeps? boolean
---@return boolean
function Entity:keep(keeps) end
