---@meta
-- Things that move: vehicle parts, helms and seats, and creatures with their minds. See `docs/mod-moving.md`.

---@alias unmoor.Actor unmoor.Player|unmoor.Entity

---Each from -1 to 1.
---@class unmoor.Keys
---@field throttle number
---@field steer number To the right.
---@field climb number

---@class unmoor.Thrust
---@field force number Newtons at full power, up to 1e9. It pushes away from where the block faces.
---@field against? "nothing"|"air"|"water" It works only in that. Default: "nothing", as a rocket.
---@field top_speed? number The m/s at which it gives nothing more, from 1 to 110. Default: 110, in air 70, in water 16.
---@field interval? integer Ticks between calls of `on_thrust`, up to 20. Default: 5.

---@class unmoor.ThrustEvent
---@field volume unmoor.Group
---@field cell unmoor.Vector
---@field position unmoor.Vector Its middle, in the world.
---@field block string
---@field properties table<string, string>
---@field power number What the controls ask of a part that lies and faces as this one does, from -1 to 1.
---@field controls unmoor.Keys As they stand, by the driver or by a helm that is set.
---@field direction unmoor.Vector The way that it pushes, in the world.
---@field flow unmoor.Vector The velocity of the water or the air past it.
---@field wet boolean
---@field seconds number From one call to the next.

---@class unmoor.BlockDefinition
---@field thrust? unmoor.Thrust Makes it a vehicle part with a force of its own.
---@field on_thrust? fun(world: unmoor.World, event: unmoor.ThrustEvent): number|unmoor.Vector|false|nil Gives its power,
---from -1 to 1, or a share of its force as a vector in the world's axes. It is asked only on a group.

---A seated player has pressed a button.
---@class unmoor.SeatEvent
---@field player unmoor.Player
---@field button "left"|"right"
---@field volume unmoor.Group
---@field cell unmoor.Vector Of the seat or the helm.
---@field position unmoor.Vector Its middle, in the world.
---@field block string
---@field properties table<string, string>
---@field stack? unmoor.Stack What they hold.

---It has a `block`, an `entity` or a `target`.
---@class unmoor.HitEvent
---@field projectile unmoor.Entity It is gone, unless it has stuck or glanced off.
---@field kind string The projectile's.
---@field data table A copy of the projectile's.
---@field owner? unmoor.Actor Who shot it.
---@field player? unmoor.Player The same, if that is a player.
---@field position unmoor.Vector Where it hit.
---@field entity? unmoor.Entity The creature that it hit.
---@field target? unmoor.Player The player whom it hit.
---@field hurt boolean They took damage. A claim, a team, `before_damage` or a blow just before may have spared them.
---@field block? string
---@field properties table<string, string> With a block, as are the next three.
---@field volume unmoor.Volume
---@field cell unmoor.Vector
---@field before unmoor.Vector The cell on the near side of it.

---@class unmoor.ShootOptions
---@field from? unmoor.Vector Default: their eyes.
---@field direction? unmoor.Vector Default: the way that they look.
---@field speed? number Up to 250 m/s. Default: that of its kind.

---@class unmoor.World
local World = {}

---Makes one of the game's own vehicles, standing on the ground or floating on the water there.
---@param design "airship"|"car"|"crane"|"plane"|"ship"
---@param p unmoor.Vector
---@param facing? "north"|"east"|"south"|"west" Default: "north".
---@return unmoor.Group
function World:spawn_vehicle(design, p, facing) end

---@param id integer
---@return unmoor.Entity? entity Nil if it is gone. One that is not in memory is found, and not loaded.
function World:entity(id) end

---@class unmoor.Group
local Group = {}

---@return unmoor.Actor? driver Whoever is at its helm, or in the seat that drives it.
---@return unmoor.Keys? keys What they hold down.
function Group:driver() end

---@return number degrees Clockwise from north: the way that its helm faces, or without one the north of its grid.
function Group:heading() end

---@class unmoor.PlaceOptions
---@field heading? number Upright, facing so many degrees clockwise from north. Default: as it is turned now.
---@field rotation? number[] In place of that, a quaternion `{x, y, z, w}`.
---@field velocity? unmoor.Vector Default: at rest.
---@field spin? unmoor.Vector

---Puts it somewhere else, with its riders, its cargo and all that is jointed to it. It fails if there is no room, or if
---a joint holds it to the world.
---@param p unmoor.Vector For its centre of mass.
---@param options? unmoor.PlaceOptions
function Group:place(p, options) end

---@class unmoor.Player
local Player = {}

---Seats the player at once, from any distance. It fails if the seat is taken.
---@param group unmoor.Group
---@param cell? unmoor.Vector A seat or a helm. Default: the one that drives.
function Player:sit(group, cell) end

function Player:stand_up() end

---@return unmoor.Keys keys What they hold down while they are seated, and otherwise zeros.
function Player:keys() end

---@return boolean wet Fluid comes up to their knees.
function Player:in_water() end

---Lets a projectile fly as their shot, with the motion of their deck. It uses nothing up, and gives nothing back.
---@param kind string The name of a projectile.
---@param options? unmoor.ShootOptions
---@return unmoor.Entity projectile
function Player:shoot(kind, options) end

---@class unmoor.Entity
local Entity = {}

---@return integer id It lasts across saves, and is never reused.
function Entity:id() end

---@return unmoor.Vector velocity In the world, with that of the deck that it is on.
function Entity:velocity() end

---@param velocity unmoor.Vector Up to 250 m/s.
function Entity:set_velocity(velocity) end

---@param p unmoor.Vector Its feet. Just over a deck, it moves with that.
function Entity:teleport(p) end

---It goes without dying, and drops nothing.
function Entity:remove() end

---Turns it to look at a point, until its move turns it again.
---@param p unmoor.Vector
function Entity:face(p) end

---@return unmoor.Group? group The one that it moves with.
function Entity:standing_on() end

---@return boolean wet Fluid comes up to its knees, or to a swimmer's middle.
function Entity:in_water() end

---@return unmoor.Actor? owner The player who answers for it, or the creature that shot it.
function Entity:owner() end

---Claims treat what a creature does, and what it shoots, as its owner's doing. A projectile becomes that player's shot.
---@param player unmoor.Player?
function Entity:set_owner(player) end

---A creature carries as much as a player does, and drops it when it dies. All or none.
---@param item string
---@param n? integer Default: 1.
function Entity:give(item, n) end

---All or none.
---@param item string
---@param n? integer Default: 1.
function Entity:take(item, n) end

---@param item string
---@return integer
function Entity:count(item) end

---@param item string One that it has.
function Entity:hold(item) end

---@return string? item
---@return integer count
function Entity:held() end

---Seats a creature at once, from any distance, and ends its move. It fails if the seat is taken.
---@param group unmoor.Group
---@param cell? unmoor.Vector A seat or a helm. Default: the one that drives.
function Entity:sit(group, cell) end

function Entity:stand_up() end

---@return unmoor.Group? group
---@return unmoor.Vector? cell
function Entity:seat() end

---@return unmoor.Keys keys What it asks of the craft that it is seated in, and otherwise zeros.
function Entity:keys() end

---Lets a projectile fly as their shot, with the motion of their deck. It uses nothing up, and gives nothing back.
---@param kind string The name of a projectile.
---@param options? unmoor.ShootOptions
---@return unmoor.Entity projectile
function Entity:shoot(kind, options) end

---@class unmoor.TieOptions
---@field length? number From 1 to 64 m. Default: as far as the two are apart.
---@field by? unmoor.Player Who answers for its pull. Default: the creature's owner.

---Ties a creature to the middle of a block within 64 m, in place of any tether that it has. The rope is saved and drawn.
---It holds the creature back, and lets it tow a group. The creature no longer despawns.
---@param volume unmoor.Volume
---@param cell unmoor.Vector
---@param options? unmoor.TieOptions
function Entity:tie(volume, cell, options) end

function Entity:untie() end

---Draws a thin line from a creature's middle to a point, until it is called with no arguments. It holds nothing, and is
---not saved. A tether is drawn in its place.
---@param volume? unmoor.Volume
---@param p? unmoor.Vector In that volume's grid.
function Entity:draw_line(volume, p) end

---@return unmoor.Volume? volume Nil if it is not tied.
---@return unmoor.Vector? cell
---@return number? length The metres of rope that are out.
function Entity:tether() end

---A rope is let out at once, and reeled in at up to 4 m/s. It fails if the creature is not tied.
---@param length number From 1 to 64 m.
function Entity:set_tether_length(length) end

---@alias unmoor.Move "go_to"|"follow"|"flee"|"wander"|"attack"|"use"|"dig"|"take_seat"|"pick_up"|"steer"|"steer_to"

---@class unmoor.MindEvent
---@field by? unmoor.Actor Who hurt or killed it, if anyone did.
---@field points? number The damage.
---@field player? unmoor.Player Who has right-clicked it.
---@field stack? unmoor.Stack What they hold now.
---@field target? unmoor.Actor Whom it has seen, or whom its move was about.
---@field move? unmoor.Move The one that has ended.
---@field reason? "unreachable"|"lost"|"refused"|"stranded"|"timeout" Why it failed.

---@alias unmoor.MindCallback fun(world: unmoor.World, creature: unmoor.Entity, event: unmoor.MindEvent)

---@class unmoor.MindDefinition
---@field interval? integer Ticks from one `on_think` to the next. Default: 20.
---@field notices? string|string[] Whom `on_seen` is about, as for `Entity:look_around`. Default: "player".
---@field on_spawn? unmoor.MindCallback Once, when the creature is made or is given this mind.
---@field on_think? unmoor.MindCallback
---@field on_hurt? unmoor.MindCallback
---@field on_died? unmoor.MindCallback
---@field on_seen? unmoor.MindCallback Someone has come into sight.
---@field on_use? unmoor.MindCallback A right click by a player who does not sneak. The click then does nothing else.
---@field on_arrived? unmoor.MindCallback Its move is done.
---@field on_failed? unmoor.MindCallback

---A kind of creature names its mind by the key `mind`.
---@param name string With a prefix.
---@param definition unmoor.MindDefinition
function unmoor.register_mind(name, definition) end

---@return string? name Nil for the engine's own.
function Entity:mind() end

---Gives this one creature another mind, and ends its move. It is saved.
---@param name string? Nil for that of its kind.
function Entity:set_mind(name) end

---Those whom a creature sees, among the 16 nearest within its `sight`. One that has a `damage` overlooks players in
---creative mode.
---@param kinds? string|string[] "player", "creature", or the name of a kind, such as "item". Default: the first two.
---@return unmoor.Actor[] seen The nearest first.
function Entity:look_around(kinds) end

---@return unmoor.Move? move The one that it is making.
---@return unmoor.Actor? target
function Entity:move() end

---Ends its move, without an event.
function Entity:stop() end

---@alias unmoor.Target unmoor.Vector|unmoor.Actor|unmoor.Group

---@class unmoor.MoveOptions
---@field pace? number The share of its speed, from 0.01 to 1. Default: 1.
---@field timeout? integer The ticks after which it fails. Default: never.

---@class unmoor.TargetOptions: unmoor.MoveOptions
---@field on? unmoor.Volume The position is in the grid of this, and moves with it.
---@field range? number Metres from its box, from 0.1 to 1,000.

---@class unmoor.WanderOptions: unmoor.TargetOptions
---@field around? unmoor.Target Default: where it began to wander.

---Arrives within `range`: by default 0.2 m of a place, or 1 m of an actor.
---@param target unmoor.Target
---@param options? unmoor.TargetOptions
function Entity:go_to(target, options) end

---Keeps within `range`, by default 2 m. It never arrives.
---@param target unmoor.Target
---@param options? unmoor.TargetOptions
function Entity:follow(target, options) end

---Arrives once it is `range` away, by default 16 m.
---@param target unmoor.Target
---@param options? unmoor.TargetOptions
function Entity:flee(target, options) end

---Roams within `range`, by default 7 m, at a `pace` of 0.45. It never arrives.
---@param options? unmoor.WanderOptions
function Entity:wander(options) end

---Chases and strikes, or shoots or explodes if its kind does. Arrives when the victim is dead.
---@param target unmoor.Actor
---@param options? unmoor.MoveOptions
function Entity:attack(target, options) end

---Goes to a block and right-clicks it with what it holds, by the rules for players.
---@param volume unmoor.Volume
---@param cell unmoor.Vector
---@param options? unmoor.MoveOptions
function Entity:use(volume, cell, options) end

---Goes to a block and digs it with what it holds, by the rules for players.
---@param volume unmoor.Volume
---@param cell unmoor.Vector
---@param options? unmoor.MoveOptions
function Entity:dig(volume, cell, options) end

---@param target unmoor.Entity A dropped item, or a projectile that has stuck.
---@param options? unmoor.MoveOptions
function Entity:pick_up(target, options) end

---Goes to a seat or a helm and takes it, by the rules for players. It stays there until a move makes it walk.
---@param group unmoor.Group
---@param cell? unmoor.Vector Default: the one that drives.
---@param options? unmoor.MoveOptions
function Entity:take_seat(group, cell, options) end

---Holds keys down at the controls of a craft. It never arrives.
---@param keys {throttle?: number, steer?: number, climb?: number, timeout?: integer}
function Entity:steer(keys) end

---Drives its craft straight toward a target, with `pace` as the throttle, and to its height if the craft can climb.
---Arrives when the craft's centre is within `range` on the map, by default 10 m.
---@param target unmoor.Target
---@param options? unmoor.TargetOptions
function Entity:steer_to(target, options) end
