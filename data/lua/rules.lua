---@meta
-- The part of the Lua API that makes rules: what `before_` callbacks are handed, data, inventories, timers, searches and
-- teams. `docs/mod-rules.md` explains them.

---A copy of some items. Changing it changes nothing until it is put back. Stacks merge only if all but their counts is equal.
---@class unmoor.Stack
---@field item string
---@field count? integer Default: 1.
---@field wear? integer The uses so far of an item that wears.
---@field title? string Shown in place of the item's. Up to 200 bytes.
---@field description? string The same, up to 2,000 bytes. It may have several lines.
---@field data? table Up to 16 KB, which clients are not sent. A stack that a call returns always has one.

---@class unmoor.HandEvent
---@field player unmoor.Player Nil if a creature acts.
---@field entity? unmoor.Entity The creature that acts.
---@field item? string What is held.
---@field stack? unmoor.Stack

---@class unmoor.BeforeDigging: unmoor.BlockEvent, unmoor.HandEvent
---@field drops (unmoor.Stack|string)[] May be changed: what the block leaves, up to 256 stacks. What it holds falls out too.

---@class unmoor.BeforePlacing: unmoor.BlockEvent, unmoor.HandEvent
---@field block string May be changed. Another block is turned by the same click, and uses up the same item.

---@class unmoor.BeforeUsingBlock: unmoor.BlockEvent, unmoor.HandEvent
---@field sneaking boolean May be changed. If it is true, the click passes the block by and goes to what is held.

---@class unmoor.BeforeUsingEntity
---@field player unmoor.Player
---@field entity unmoor.Entity The creature that is clicked.
---@field position unmoor.Vector Of its feet.
---@field item? string What is held.
---@field stack? unmoor.Stack

---@class unmoor.BeforeUsingBucket: unmoor.HandEvent
---@field volume unmoor.Volume
---@field cell unmoor.Vector That the fluid goes to or comes from.
---@field position unmoor.Vector
---@field fluid string
---@field pours boolean False if the bucket is being filled.

---@class unmoor.BeforeDamage
---@field player? unmoor.Player The victim is a player or an entity.
---@field entity? unmoor.Entity
---@field position unmoor.Vector Of their feet.
---@field points number May be changed. Armour takes its share afterwards.
---@field cause "fall"|"drowning"|"fire"|"prick"|"hunger"|"melee"|"crush"|"blast"|"shot"|"lightning"|"crash"
---@field attacker? unmoor.Player Who answers for it.
---@field by? string The name of the player or the kind of creature that did it.

---@class unmoor.BeforeChat
---@field player unmoor.Player
---@field text string May be changed, and is cut to 512 bytes.
---@field to? unmoor.Player[] May be set: the only players who hear it.

---@class unmoor.BeforeAssembling
---@field player? unmoor.Player
---@field a unmoor.Vector The lowest corner of the box around the blocks.
---@field b unmoor.Vector The highest.
---@field block_count integer
---@field kind string May be changed.

---@class unmoor.BeforeMooring
---@field player? unmoor.Player
---@field group unmoor.Group
---@field a unmoor.Vector The lowest corner of the box of the world that it would land in.
---@field b unmoor.Vector The highest.
---@field offset unmoor.Vector May be changed: by how many cells it lands elsewhere, up to 64.

---It has a `block`, an `entity` or a `target`, or for a click at the air none of them.
---@class unmoor.AttackEvent
---@field player unmoor.Player
---@field item string
---@field stack unmoor.Stack What they hold now. There is no event if they have put the item away within the tick.
---@field position? unmoor.Vector Where the block was met, or the middle of the actor.
---@field block? string
---@field properties table<string, string> With a block, as are the next three.
---@field volume unmoor.Volume
---@field cell unmoor.Vector
---@field before unmoor.Vector The cell on the near side of it.
---@field entity? unmoor.Entity
---@field target? unmoor.Player

---@class unmoor.IslandEvent
---@field groups unmoor.Group[] Those that touch or are jointed, in order of id.

---@class unmoor.Volume
local Volume = {}

---A table that is saved with the block, and goes wherever the block does. All mods share it. It holds booleans, numbers,
---strings, vectors and tables, up to 64 KB. It ends when the block is replaced by another. Air has none.
---@param p unmoor.Vector
---@return table
function Volume:block_data(p) end

---Makes that very table the block's.
---@param p unmoor.Vector
---@param data table
function Volume:set_block_data(p, data) end

---@param a unmoor.Vector
---@param b unmoor.Vector
---@param names string|string[] Blocks, in any state.
---@param limit? integer Stops at so many. Without one, more than 100,000 are an error.
---@return unmoor.Vec[] cells In order of y, then z, then x.
function Volume:find_blocks(a, b, names, limit) end

---@param p unmoor.Vector
---@param radius number To a block's middle. Up to 64.
---@param names string|string[]
---@return unmoor.Vec? cell
function Volume:nearest_block(p, radius, names) end

---@class unmoor.Inventory
local Inventory = {}

---@return integer slots
function Inventory:size() end

---@param slot integer From 1.
---@return unmoor.Stack? stack Nil if the slot is empty.
function Inventory:stack(slot) end

---Unlike `add`, it does not ask what a block's slot is meant for.
---@param slot integer
---@param stack unmoor.Stack|string|nil
function Inventory:set_stack(slot, stack) end

---@return (unmoor.Stack|false)[] stacks One for each slot, with false for an empty one. It can be kept in a saved table.
function Inventory:stacks() end

---Replaces all of it, or on an error none.
---@param stacks (unmoor.Stack|string|false)[] By slot. Those that are left out are emptied.
function Inventory:set_stacks(stacks) end

function Inventory:clear() end

---@param item string|unmoor.Stack
---@return integer count How many more the slots have space for, whatever they are meant for.
function Inventory:room_for(item) end

---@class unmoor.Timer
local Timer = {}

---@return boolean was_waiting
function Timer:cancel() end

---@class unmoor.TimerEvent
---@field key string
---@field data table

---Gives the saved timers of that name their callback.
---@param name string With a prefix.
---@param callback fun(world: unmoor.World, event: unmoor.TimerEvent)
function unmoor.register_timer(name, callback) end

---@class unmoor.World
local World = {}

---Calls a function once, at the end of a tick. It is not saved. A mod may have 100,000 timers waiting.
---@param ticks integer With 0, as soon as the world may be changed.
---@param callback fun(world: unmoor.World)
---@return unmoor.Timer
function World:after(ticks, callback) end

---Calls a function over and over, until it is cancelled. It is not saved.
---@param ticks integer
---@param callback fun(world: unmoor.World)
---@return unmoor.Timer
function World:every(ticks, callback) end

---Starts a timer that is saved, in place of any with the same name and key. A world has up to 10,000.
---@param name string One that was given to `unmoor.register_timer`.
---@param ticks integer
---@param options? {key?: string, data?: table, repeats?: boolean} The key, of up to 100 bytes, tells timers of one name
---apart. The callback gets a copy of the data, of up to 1 KB.
function World:start_timer(name, ticks, options) end

---@param name string
---@param key? string
---@return boolean was_running
function World:stop_timer(name, key) end

---@param name string
---@param key? string
---@return integer? ticks Those left of a saved timer; nil if it is not running.
function World:timer(name, key) end

---@class unmoor.RayOptions
---@field blocks? boolean|"solid" Default: true, for all that can be clicked. "solid" is only what can be walked into.
---@field actors? boolean|"all" Default: true, for players and creatures. "all" adds items, lit TNT and projectiles.
---@field fluids? boolean Default: false.
---@field ignore? (unmoor.Group|unmoor.Entity|unmoor.Player)[]

---It has one of `block`, `fluid`, `entity` and `player`.
---@class unmoor.RayHit
---@field position unmoor.Vec
---@field distance number
---@field normal? unmoor.Vec Out of a block or an actor, in the world's axes.
---@field block? string
---@field fluid? string
---@field volume? unmoor.Volume Of a block or a fluid.
---@field cell? unmoor.Vec In that volume.
---@field before? unmoor.Vec The cell on the near side of a block.
---@field entity? unmoor.Entity
---@field player? unmoor.Player

---The first thing that a line enters, in the terrain and in groups. What it starts inside does not count.
---@param from unmoor.Vector
---@param to unmoor.Vector Up to 512 m away.
---@param options? unmoor.RayOptions
---@return unmoor.RayHit?
function World:raycast(from, to, options) end

---The groups whose bounds reach into a sphere or a box. It finds those that are not in memory too, and loads none.
---@param p unmoor.Vector
---@param extent number|unmoor.Vector A radius, or the box's other corner.
---@return unmoor.Group[] groups Nearest to the middle first.
function World:find_groups(p, extent) end

---@param p unmoor.Vector
---@param extent number|unmoor.Vector A radius, or the box's other corner.
---@return unmoor.Player[] players Those who are online and alive, nearest to the middle first.
function World:find_players(p, extent) end

---@param p unmoor.Vector
---@param extent number|unmoor.Vector A radius, or the box's other corner.
---@param kind? string
---@return unmoor.Entity[] entities Those that are loaded and alive, nearest to the middle first.
function World:find_entities(p, extent, kind) end

---Lets a stack lie there, to be picked up.
---@param stack unmoor.Stack|string
---@param p unmoor.Vector
---@param velocity? unmoor.Vector
---@return unmoor.Entity
function World:drop(stack, p, velocity) end

---Keeps a box of the terrain from digging, building, buckets, tools, fire, blasts, blows, assembling and mooring, by
---operators too. Doors and chests still open, and scripts and editing commands still change it. It is saved.
---@param name string It replaces a box of that name. A world has up to 1,024.
---@param a unmoor.Vector
---@param b unmoor.Vector
function World:protect(name, a, b) end

---@param name string
---@return boolean was_protected
function World:unprotect(name) end

---@return {name: string, a: unmoor.Vec, b: unmoor.Vec}[] boxes
function World:protected() end

---@class unmoor.TeamOptions
---@field colour? string Of its members' name tags, as in "#e04040". Default: white.
---@field friendly_fire? boolean Whether its members can harm each other. Default: false.
---@field spawn? unmoor.Vector|false Where its members come back after dying.
---@field aboard? unmoor.Group The group in whose grid that is.

---Makes a team, or changes what is named of one. It is saved. A world has up to 256.
---@param name string Up to 64 bytes.
---@param options? unmoor.TeamOptions
function World:set_team(name, options) end

---@param name string
---@return boolean existed
function World:remove_team(name) end

---@class unmoor.Team
---@field name string
---@field colour string
---@field friendly_fire boolean
---@field spawn? unmoor.Vec In the world, as it is now.
---@field players unmoor.Player[] Online or not, by name.

---@param name string
---@return unmoor.Team? team A copy.
function World:team(name) end

---@return unmoor.Team[] teams By name.
function World:teams() end

---@return unmoor.Vec feet
function World:spawn_point() end

---Moves the world's spawn to the cell that holds a place. If that is unsafe, players arrive on safe ground near it.
---@param p unmoor.Vector? Nil for the generator's.
function World:set_spawn(p) end

---@class unmoor.Entity
local Entity = {}

---The dead stay dead.
---@param points? number Default: all that is missing.
---@return number gained
function Entity:heal(points) end

---@return number points
function Entity:max_health() end

---@return unmoor.Stack? stack What a dropped item is, or a projectile gives when it is picked up.
function Entity:stack() end

---@class unmoor.Player
local Player = {}

---The dead stay dead.
---@param points? number Default: all that is missing.
---@return number gained
function Player:heal(points) end

---@return number points
function Player:max_health() end

---@param points integer From 0 to 20.
function Player:set_food(points) end

---@param part? "carried"|"armour" The 36 slots that begin with the hotbar, which is the default; or head, chest, legs and feet.
---@return unmoor.Inventory
function Player:inventory(part) end

---@return integer slot From 1 to 9.
function Player:held_slot() end

---@return unmoor.Stack?
function Player:held_stack() end

---@param stack unmoor.Stack|string|nil
function Player:set_held_stack(stack) end

---Each is a multiple of the usual.
---@class unmoor.Speeds
---@field walk? number On foot and swimming, from 0 to 8.
---@field jump? number The speed of a jump, from 0 to 4.
---@field gravity? number From 0.05 to 4. A fall hurts as if it were so many times as deep.

---@return unmoor.Speeds
function Player:speeds() end

---They are saved, and outlast death.
---@param speeds? unmoor.Speeds What is not named stays as it is. Nil puts all three back to 1.
function Player:set_speeds(speeds) end

---@return unmoor.Vec position Also in a seat, where it is lower and leans with the craft.
---@return unmoor.Vec direction Of length 1.
function Player:eye() end

---@return boolean is_operator False while they are away.
function Player:is_operator() end

---Whether claims and protected boxes let the player do that. It asks no `before_` callback.
---`player:may("hurt", actor)` says the same of a blow at a player or a creature, by claims, teams and creative mode.
---@param action "use"|"dig"|"build"
---@param volume unmoor.Volume
---@param p unmoor.Vector
---@return boolean allowed
---@return string? why_not
---@overload fun(self: unmoor.Player, action: "hurt", victim: unmoor.Actor): boolean, string?
function Player:may(action, volume, p) end

---@return string? name
function Player:team() end

---@param name string? Nil for none.
function Player:set_team(name) end

---@return unmoor.Vec? feet Their own spawn or else their team's, in the world; nil if they have neither.
function Player:spawn_point() end

---Sets where the player comes back after dying. It goes before their team's spawn and their bed, and moves with the
---blocks that it stands on.
---@param p unmoor.Vector? Nil for none.
---@param aboard? unmoor.Group The group in whose grid that is.
function Player:set_spawn(p, aboard) end
