---@meta
-- The part of the Lua API that concerns joints and vehicles.

---@alias unmoor.JointKind "weld"|"ball"|"hinge"|"rope"|"spring"|"slider"|"gear"

---Places and directions are in the world.
---@class unmoor.LinkOptions
---@field kind? unmoor.JointKind "hinge" by default. Only a gearbox makes a "gear".
---@field at? unmoor.Vector By default the centre of `a`. It belongs to the nearest block of each group.
---@field to? unmoor.Vector Where a rope or a spring ends; by default the centre of `b`.
---@field axis? unmoor.Vector Of a hinge or a slider; up by default.
---@field limits? number[] The least and the most radians that `a` may turn from where it is, within ±π. For a slider they are metres, within ±256.
---@field force? number The most newtons, or for a hinge N·m, with which it goes to a target. With one it holds still until then.
---@field motor? number As `Joint:set_motor`.
---@field torque? number
---@field length? number By default, as far as its ends are apart. At most 256.
---@field frequency? number Of a spring: 1.5 Hz.
---@field damping? number 0.2
---@field collide? boolean The two groups collide, except at the pivot and where they overlap now. By default they do not.
---@field strength? number The newtons past which it breaks. By default it never does.

---@class unmoor.World
local World = {}

---@param a unmoor.Group
---@param b? unmoor.Group Without one, it is pinned to that place of the world, whatever is there.
---@param options? unmoor.LinkOptions
---@return unmoor.Joint
function World:link(a, b, options) end

---@return unmoor.Joint[] joints Also those that are not in memory. It loads none.
function World:joints() end

---@param id integer
---@return unmoor.Joint? joint Nil if it is gone. One that is not in memory is found, and not loaded.
function World:joint(id) end

---A call on a joint that is not in memory loads its island, except for `id` and `alive`.
---@class unmoor.Joint
local Joint = {}

---@return integer id It lasts across saves.
function Joint:id() end

---@return boolean
function Joint:alive() end

---@return unmoor.JointKind
function Joint:kind() end

---Nil stands for the world.
---@return unmoor.Group? a
---@return unmoor.Group? b
function Joint:groups() end

---@return unmoor.Vector a
---@return unmoor.Vector b
function Joint:ends() end

---@return number radians From -π to π, that `a` has turned about the axis against `b`.
function Joint:angle() end

---@return number
function Joint:length() end

---@param length number
function Joint:set_length(length) end

---@param speed? number rad/s. 0 holds a hinge still, and nil frees it.
---@param torque? number N·m; by default 2,500 for each tonne of `a`.
function Joint:set_motor(speed, torque) end

---@return number travel The metres that `a` has slid along the axis against `b`, or the radians that it has turned.
function Joint:travel() end

---Sends a slider or a hinge to a travel, or to its limit if that comes first, and has it hold there under any load. A
---hinge with no limits goes the shorter way round. Without a `force` it has enough for three times the weight of `a`.
---@param travel? number Metres or radians. Nil frees the joint, and takes its force away.
---@param speed? number m/s or rad/s; 1 by default. With 0 it stops where it is.
function Joint:set_target(travel, speed) end

---@return boolean stalled Its motor has pushed for half a second, and is blocked or too weak.
function Joint:stalled() end

function Joint:remove() end

---@class unmoor.Group
local Group = {}

---@return number kg What its balloons can bear.
function Group:lift() end

---@class unmoor.Player
local Player = {}

---While they are in a seat or at a helm, `input` drives: `jump` is up, `sprint` is down, and `sneak` gets up.
---@return unmoor.Group? group
---@return unmoor.Vector? cell
function Player:seat() end

---@class unmoor.Gauges
---@field speed number
---@field height number
---@field readings string
---@field trouble string Why it does not move or fly; empty if nothing is wrong.

---@return unmoor.Gauges? gauges Nil unless they are seated.
--- Scenes only.
function Player:gauges() end

---@class unmoor.Arc
---@field gun unmoor.Vector The cannon's cell.
---@field ready boolean Whether it could fire now.
---@field lands unmoor.Vector Where the arc ends, in the world.
---@field cell? unmoor.Vector The block that it ends on, if any.
---@field group? integer The id of the group that this block is part of, if any.

---@return unmoor.Arc[] arcs The arcs of guns that the player's client draws.
--- Scenes only.
function Player:arcs() end

---Sets how far the player's client knows the world, which is 48 blocks at first.
---@param blocks integer
--- Scenes only.
function Player:set_view_distance(blocks) end
