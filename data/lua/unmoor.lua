---@meta
-- The Lua API, as definitions for lua-language-server. A call that cannot be done raises an error and changes nothing.

---A position or a vector: `{x, y, z}`. As a cell, it names the cube that holds it. Calls take either form, and return
---the one with operators.
---@alias unmoor.Vector number[]|unmoor.Vec

---@alias unmoor.Mode "survival"|"creative"

unmoor = {}

---Adds or replaces fluids and their effects, as in `docs/content.md`. Worlds that are open tell their clients.
---@param definitions {fluids?: table[], fluid_effects?: table[]}
--- Scenes only.
function unmoor.define_fluids(definitions) end

---Only one that was defined while a world was open. What is left of it dries up when it is next stirred.
---@param name string
--- Scenes only.
function unmoor.remove_fluid(name) end

---The fluids that have it are left with none.
---@param name string
--- Scenes only.
function unmoor.remove_fluid_effect(name) end

---The name of every block but air, in the order in which they were defined.
---@return string[]
function unmoor.blocks() end

---@class unmoor.OpenOptions
---@field path? string A folder, which is made if it is missing or empty. Without one, the world lives in memory.
---@field generator? "islands"|"terrain"|"flat"|"ocean"|"void" For a new world. Default: "terrain".
---@field seed? string|integer For a new world. Default: "1". Blank text is random.
---@field mode? unmoor.Mode For a new world: what new players start in. Default: "survival".
---@field unload? boolean Terrain that no player or awake group is near leaves memory, as it does in the game. With a
---`path`, the sleeping groups and the entities on it go too, and pause.

---@param options? unmoor.OpenOptions
---@return unmoor.World
--- Scenes only.
function unmoor.open(options) end

---The world or a group, in its own grid. Boxes include both corners, and hold at most 64 million cells.
---@class unmoor.Volume
---@field data table Saved with it, and shared by all scripts: booleans, numbers, strings and tables, 32 deep. See
---`docs/modding.md` for its limits.
local Volume = {}

---@param p unmoor.Vector
---@return string name
---@return table<string, string> properties
function Volume:get(p) end

---Clears the cell's fluid, unless the block says `waterlogged=true`. What it replaces drops nothing, and the blocks
---around it react. A group splits where it is cut, and with no solid block left is gone.
---@param p unmoor.Vector
---@param block string As in "oak_stairs[facing=east]".
function Volume:set(p, block) end

---@param a unmoor.Vector
---@param b unmoor.Vector
---@param block string
function Volume:fill(a, b, block) end

---@param a unmoor.Vector
---@param b unmoor.Vector
---@param name string A block, in any state.
---@return integer
function Volume:count(a, b, name) end

---@param p unmoor.Vector
---@return string? name Nil if the cell is dry.
---@return integer level
function Volume:fluid(p) end

---Full blocks hold no fluid. Aboard, what this adds or takes is spread over the cell's compartment, and a cell outside
---the hull holds none.
---@param p unmoor.Vector
---@param name string
---@param level integer 0 clears.
function Volume:set_fluid(p, name, level) end

---@param a unmoor.Vector
---@param b unmoor.Vector
---@return integer
function Volume:count_fluid(a, b) end

---Always up to date.
---@param p unmoor.Vector
---@return integer sky
---@return integer block
function Volume:light(p) end

---Lights a block, or the fuse of TNT, or fires a cannon. The flame goes in an open spot beside the block.
---@param p unmoor.Vector
---@param options? {toward?: unmoor.Vector, again?: boolean} The side to try first; whether a block that has fire beside it catches again.
---@return boolean caught
function Volume:ignite(p, options) end

---Lights every block whose middle is that near to a point.
---@param p unmoor.Vector
---@param radius number Up to 64.
---@return integer caught
function Volume:ignite_near(p, radius) end

---The flames of a group, or of all that is loaded of the world.
---@return integer
function Volume:fire_count() end

---@param p unmoor.Vector
---@return integer? age Of the flame in that cell, from 0 to 15.
function Volume:fire(p) end

---@param p unmoor.Vector
---@return number wear From 0 up to 1, at which the block breaks.
function Volume:wear(p) end

---The items in a chest, a furnace or the like.
---@param p unmoor.Vector
---@return unmoor.Inventory
function Volume:inventory(p) end

---@param p unmoor.Vector
---@return string
function Volume:sign_text(p) end

---@param p unmoor.Vector
---@param words string Up to 4 lines of 24 characters.
function Volume:set_sign_text(p, words) end

---Breaks a block as mining does, with its drops. What it held up falls.
---@param p unmoor.Vector
---@return boolean broken False for air and for what cannot be broken.
function Volume:break_block(p) end

---Grows a tree whose trunk takes the place of that cell.
---@param p unmoor.Vector
---@param kind string One of the content's `trees`.
---@return boolean grown False if there is no room.
function Volume:grow_tree(p, kind) end

---Asks for the `on_tick` of the block there, unless a tick of it is due already. It is saved, and moves with the block.
---@param p unmoor.Vector
---@param ticks integer
function Volume:schedule(p, ticks) end

---@class unmoor.Inventory
local Inventory = {}

---All or none. A furnace takes only what smelts or burns.
---@param item string|unmoor.Stack
---@param n? integer Default: the stack's count, or 1.
function Inventory:add(item, n) end

---@param item string
---@param n? integer Default: 1.
function Inventory:take(item, n) end

---@param item string
---@return integer
function Inventory:count(item) end

---@class unmoor.World: unmoor.Volume
local World = {}

---@param ticks? integer Default: 1. There are 20 in a second.
--- Scenes only.
function World:step(ticks) end

---@return integer
function World:tick() end

---A digest of the players, and of the terrain, groups and entities that are in memory. Other groups count by their pose
---and size. It does not depend on the number of threads.
---@return string
function World:hash() end

---Generates and lights a box.
---@param a unmoor.Vector
---@param b unmoor.Vector
function World:load(a, b) end

---Returns once the world is on disk. It also saves by itself, every 20 ticks.
--- Scenes only.
function World:save() end

---Saves, and ends the world's handles.
--- Scenes only.
function World:close() end

---The ground as the generator makes it, whatever was built since. Loads nothing.
---@param x integer
---@param z integer
---@return integer height The lowest cell above the ground.
---@return string biome Its name in the content, such as "meadow"; "none" in the void.
function World:surface(x, z) end

---Takes the blocks in a box out of the world. The group's grid has its origin at the box's lowest corner.
---@param a unmoor.Vector
---@param b unmoor.Vector
---@param options? {kind?: string, trim?: boolean, collision?: boolean, float?: boolean} The last two are flags of
---a "physics_block". The default kind is "build".
---@return unmoor.Group
function World:assemble(a, b, options) end

---@class unmoor.SpawnOptions
---@field kind? string Default: "build".
---@field collision? boolean A flag of a "physics_block", like `float`.
---@field float? boolean
---@field at? unmoor.Vector Where the grid's origin goes.
---@field rotation? number[] A quaternion `{x, y, z, w}`, about that origin.
---@field velocity? unmoor.Vector
---@field spin? unmoor.Vector

---@param cells [unmoor.Vector, string][]
---@param options? unmoor.SpawnOptions
---@return unmoor.Group
function World:spawn_group(cells, options) end

---@return unmoor.Group[] groups In order of id, also those that are not in memory. It loads none.
function World:groups() end

---@param id integer
---@return unmoor.Group? group Nil if it is gone. One that is not in memory is found, and not loaded.
function World:group(id) end

---A creature that is made this way never despawns.
---@param kind string The name of a creature or a projectile, "tnt" for lit TNT, or "item".
---@param p unmoor.Vector Its feet, or a projectile's tip.
---@param velocity? unmoor.Vector
---@param options? {item?: string, count?: integer} What a dropped item is. Default: one of the content's first item.
---@return unmoor.Entity
function World:spawn(kind, p, velocity, options) end

---@param kind? string
---@return unmoor.Entity[] entities The living ones that are loaded, oldest first.
function World:entities(kind) end

---Sets one of the rules in `docs/scenes.md`, or with no value reads it.
---@param name string
---@param value? boolean|integer
---@return boolean|integer
function World:rule(name, value) end

---Runs a command of `docs/groups.md` or of a mod, as a console would.
---@param text string
---@return string reply
function World:command(text) end

---Sets the time of day, or with no value reads it.
---@param time? number 0 is midnight and 0.5 noon. Dawn runs from 0.2 to 0.3, and dusk from 0.7 to 0.8.
---@return number
function World:time(time) end

---Sets the weather, or with no value reads it.
---@param weather? "clear"|"rain"|"storm"
---@return "clear"|"rain"|"storm"
function World:weather(weather) end

---Holds the wind at the velocity toward which it blows, up to 100 m/s. It is saved. With `false` it lets the wind go, and
---with no value it reads it.
---@param velocity? unmoor.Vector|false
---@return unmoor.Vector
function World:wind(velocity) end

---The height of the sea's surface with its [waves](sea.md), which needs no terrain. Where no waves reach, on land too, it
---is that of the still sea: a ninth of a block under 0.
---@param x number
---@param z number
---@return number
function World:sea_height(x, z) end

---False in snow, in a dry biome and under shelter.
---@param p unmoor.Vector
---@return boolean
function World:is_raining(p) end

---@param p unmoor.Vector
function World:lightning(p) end

---@param p unmoor.Vector
---@param radius? number Up to 64. Default: 4, as of TNT.
---@param options? {incendiary?: boolean}
function World:explode(p, radius, options) end

---@return unmoor.Player[] players Those who are online, by name.
function World:players() end

---@param name string
---@return unmoor.Player? player Online or not; nil for one who has never been here.
function World:player(name) end

---Connects a real client, and returns once it can move.
---@param name string
---@param options? {at?: unmoor.Vector, latency_ms?: integer, operator?: boolean, language?: string} `at` is for a first join, and the latency is a round trip. With `operator = false`, claims and permissions hold the player back. With a `language` such as "de", they read forms, the HUD and replies in that.
---@return unmoor.Player
--- Scenes only.
function World:join(name, options) end

---A call on a group that is not in memory loads its island, except for `id`, `alive`, `kind`, `asleep`, `block_count`,
---`bounds`, `mass`, `center`, `rotation`, `to_world` and `to_local`.
---@class unmoor.Group: unmoor.Volume
local Group = {}

---@return integer id It lasts across saves, and is never reused.
function Group:id() end

---@return boolean
function Group:alive() end

---@return integer
function Group:block_count() end

---In the form that `spawn_group` takes. It may have up to 100,000.
---@return [unmoor.Vector, string][]
function Group:blocks() end

---The corners of a box of its grid that holds every block.
---@return unmoor.Vector a
---@return unmoor.Vector b
function Group:bounds() end

---@return number kg
function Group:mass() end

---@return number volume The m³ of fluid in its compartments.
function Group:flooded() end

---@return boolean
function Group:asleep() end

---@return unmoor.Vector center The centre of mass, in the world.
function Group:center() end

---@return number[] quaternion `{x, y, z, w}`.
function Group:rotation() end

---@param p unmoor.Vector
---@return unmoor.Vector
function Group:to_world(p) end

---@param p unmoor.Vector
---@return unmoor.Vector
function Group:to_local(p) end

---@return unmoor.Vector linear m/s.
---@return unmoor.Vector spin rad/s.
function Group:velocity() end

---@param linear unmoor.Vector Cut to 120 m/s.
---@param spin? unmoor.Vector Cut to 45 rad/s, and so that no block swings faster than 120 m/s.
function Group:set_velocity(linear, spin) end

---@param v unmoor.Vector N·s.
---@param at? unmoor.Vector In the world. Default: the centre of mass.
function Group:impulse(v, at) end

---Holds a motion like a powered platform, whatever is in the way. With no arguments, lets go.
---@param linear? unmoor.Vector
---@param spin? unmoor.Vector
function Group:drive(linear, spin) end

---Makes it float level with a dry deck, as it is now.
---@param options? {keep_weight: boolean?} With that it only ballasts, as a helm does in survival.
function Group:trim(options) end

---@class unmoor.Controls
---@field throttle? number From -1 to 1, as are `steer` and `climb`.
---@field steer? number To the right. It ends a `heading`.
---@field climb? number It ends a `height`.
---@field heading? number Degrees clockwise from north
---@field height? number Of its centre of mass
---@field assist? boolean The pilot's help

---Sets the helm, which holds with nobody aboard and acts only through the craft's parts. What is not named stays as it is,
---and an empty table lets go. With no value it reads the helm.
---@param controls? unmoor.Controls
---@return unmoor.Controls
function Group:control(controls) end

---@return string
function Group:kind() end

---Removes blocks, without their drops. The cause decides whether small pieces are debris.
---@param cells unmoor.Vector[]
---@param cause? "edit"|"mining"|"fire"|"blast"|"collapse"|"impact"
---@return unmoor.Group[] pieces
function Group:remove_blocks(cells, cause) end

---Sets it back into the world, upright, at the nearest whole position and quarter turn. No solid block may be in the way.
function Group:moor() end

function Group:remove() end

---A call on an entity that is not in memory loads it, with the island that it rides.
---@class unmoor.Entity
---@field data table Saved with it, like the table of `Volume:block_data`.
local Entity = {}

---@return boolean
function Entity:alive() end

---@return number points 0 once it is gone.
function Entity:health() end

---@return unmoor.Vector feet
function Entity:position() end

---@return string
function Entity:kind() end

---@return string? name Nil for a creature.
---@return integer count
function Entity:item() end

---@return boolean
function Entity:burning() end

---@param points number
---@param attacker? unmoor.Player Makes it their blow, which counts to them and which claims hold back.
---@return boolean landed No hit lands within 10 ticks of another.
function Entity:hurt(points, attacker) end

---@class unmoor.Player
---@field data table Saved with them, online or not, like the table of `Volume:block_data`. Death leaves it as it is.
local Player = {}

---@return string
function Player:name() end

---@return boolean
function Player:online() end

---Shows the player a line.
---@param text string Up to 1,000 bytes.
function Player:tell(text) end

---@class unmoor.Aim
---@field direction unmoor.Vector
---@field position unmoor.Vector Where the look meets a block, or ends.
---@field volume? unmoor.Volume
---@field cell? unmoor.Vector The block that it meets, in that volume.
---@field before? unmoor.Vector The cell on the near side of it.

---@param reach? number Up to 256. Default: as far as the hand reaches.
---@return unmoor.Aim
function Player:aim(reach) end

---All or none.
---@param item string
---@param n? integer Default: 1.
function Player:take(item, n) end

---@return string? item
---@return integer count
function Player:held() end

---@return unmoor.Mode
function Player:mode() end

---@param points number
---@param attacker? unmoor.Player Makes it their blow, which counts to them and which a team holds back.
---@return boolean landed
function Player:hurt(points, attacker) end

---@return unmoor.Vector feet As the server knows them.
function Player:position() end

---@param p unmoor.Vector
function Player:teleport(p) end

---@param p unmoor.Vector
--- Scenes only.
function Player:look_at(p) end

---@return unmoor.Group?
function Player:standing_on() end

---@class unmoor.Input
---@field forward? number From -1 to 1, like `right`.
---@field right? number
---@field jump? boolean Pressed twice within 6 ticks, it starts or ends flight in creative mode.
---@field sneak? boolean
---@field sprint? boolean
---@field attack? boolean
---@field use? boolean
---@field keys? integer[] The number keys that are held in a seat, from 1 to 6.

---Held until the next call. What is left out is released.
---@param input unmoor.Input
--- Scenes only.
function Player:input(input) end

---All or none.
---@param item string|unmoor.Stack
---@param n? integer Default: the stack's count, or 1.
function Player:give(item, n) end

---@param item string One that the player has.
function Player:hold(item) end

---@param item string
---@return integer
function Player:count(item) end

---@param mode unmoor.Mode
function Player:set_mode(mode) end

---@return number points Full health is 20.
function Player:health() end

---@return integer points From 0 to 20.
function Player:food() end

---@param name string A line of the statistics screen, as in "blocks_mined".
---@return number
function Player:statistic(name) end

--- Scenes only.
function Player:respawn() end

---Drops one of the held item, or all.
---@param all? boolean
--- Scenes only.
function Player:throw(all) end

---@return "inventory"|"workbench"|"storage"|"furnace"|"sign"|"helm"|"form" screen "inventory" unless another is open; "form" for a script's.
--- Scenes only.
function Player:menu() end

--- Scenes only.
function Player:close_menu() end

---@param item string
---@return integer? slot The first that holds it, from 1 to 36.
--- Scenes only.
function Player:slot_of(item) end

---Clicks a slot of the open screen. `part` is the right button, and `quick` is with Shift.
---@param area "carried"|"armour"|"grid"|"result"|"block"|"form"|"outside"
---@param slot? integer From 1. A furnace's are input, fuel and output; the grid's run in rows of three.
---@param options? {part?: boolean, quick?: boolean}
--- Scenes only.
function Player:click(area, slot, options) end

---Crafts once, by the clicks that the recipe list takes. A large recipe needs a crafting table to be open.
---@param item string
--- Scenes only.
function Player:craft(item) end

---Presses a button of the helm that is open. The order is carried out before this returns, though a launch only begins.
---@param order "assemble"|"assemble_as_built"|"moor"|"trim"|"undo"|"launch"
---@param options? {wait?: boolean} With `wait = false` it is left to the next ticks, as it is in a game.
--- Scenes only.
function Player:order(order, options) end

---Sends a line of chat or a command. A scripted operator may use every command, while the rule `cheats` is on.
---@param text string
---@return string? heard The last line that came back.
--- Scenes only.
function Player:say(text) end

---@return string? notice The last line that the game has shown them since the last call, such as why a click failed.
--- Scenes only.
function Player:last_notice() end

---Writes on the sign that is open, and closes it.
---@param words string
--- Scenes only.
function Player:write_sign(words) end

---@return integer times How often the server overruled its movement.
--- Scenes only.
function Player:corrections() end

--- Scenes only.
function Player:leave() end

---@class unmoor.ShotOptions
---@field width? integer Default: 1280.
---@field height? integer Default: 720.
---@field hud? boolean Default: true.
---@field distance? integer How far to see, from 32 to 512 blocks. Default: 160.
---@field shadows? integer Their quality, from 0 to 3. Default: 0, for none.
---@field water? integer Its quality, from 0 to 2. Default: 0.
---@field anisotropy? integer Samples for a texture at a slant, up to 16. Default: 0.
---@field msaa? integer Samples for each pixel, up to 8. Default: 1.
---@field lod? boolean Whether to see on to 8,192 blocks.
---@field view? "first"|"behind"|"front" Where the camera is. Default: "first".
---@field map? number Shows the map, at so many blocks to a pixel.
---@field textures? string The folder of a texture pack.
---@field language? string As in "de". Default: the one that the player joined with.

---A text as the player's screen would show it, by the game's catalogues and those of the mods.
---@param text string Such as a title, or what `unmoor.translate` made.
---@param language? string As in "de". Default: the one that the player joined with.
---@return string
--- Scenes only.
function Player:translated(text, language) end

---Writes a PNG file of what the player sees, once it is all meshed. Under `unmoor sim` only. No tick passes.
---@param path string
---@param options? unmoor.ShotOptions
--- Scenes only.
function Player:screenshot(path, options) end
