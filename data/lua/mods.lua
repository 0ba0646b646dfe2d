---@meta
-- The part of the Lua API that adds to the game. A mod registers while it loads, and a scene while no world is open.
-- Callbacks run at the end of the tick, when a group that they are told of may be gone already.

---@class unmoor.BlockEvent
---@field volume unmoor.Volume The world or a group.
---@field cell unmoor.Vector In that volume.
---@field position unmoor.Vector Its middle, in the world.
---@field block string
---@field properties table<string, string>
---@field player unmoor.Player Nil if it was no player's doing, as in `on_use` when a creature uses the block.
---@field entity? unmoor.Entity The creature that has used it.
---@field stack? unmoor.Stack What a placed block was taken from, as it was.
---@field data? table A copy of the data that a broken block had.

---@class unmoor.PlayerEvent
---@field player unmoor.Player Nil in "item_used" and an item's `on_use` if a creature uses the item.
---@field entity? unmoor.Entity That creature.
---@field item? string Of "item_used".
---@field stack? unmoor.Stack Of "item_used": what they hold now, if it is still that item.
---@field text? string What they said, or how they died.

---@class unmoor.PlaceEvent
---@field position unmoor.Vector
---@field player? unmoor.Player Whose doing it was.
---@field radius? number Of an explosion.
---@field entity? unmoor.Entity The one that died.

---@class unmoor.GroupEvent
---@field group unmoor.Group

---@class unmoor.BreakEvent: unmoor.GroupEvent
---@field cause "edit"|"mining"|"fire"|"blast"|"collapse"|"impact"
---@field piece? unmoor.Group The one that has split off.
---@field cells? unmoor.Vector[] Those that were removed.
---@field bonds? [unmoor.Vector, unmoor.Vector][] Those that broke.

---@class unmoor.ImpactEvent: unmoor.GroupEvent
---@field cell unmoor.Vector Its own block that took the blow.
---@field other unmoor.Volume The world or a group.
---@field other_cell unmoor.Vector
---@field position unmoor.Vector
---@field normal unmoor.Vector Out of the other.
---@field speed number m/s along that; at least 1.
---@field mass number The reduced mass of the two.

---Listens to an event in every world. A group is "added" once in each run, when it is made or its world opens, and
---"removed" only when it ends; leaving memory and coming back are not told. "block_placed" is a player's placing,
---"block_broken" any breaking but an edit, and "block_used" and "item_used" are of those that have an `on_use`.
---A "before_" callback runs at once, and may only read, tell, write `data` and set timers. It refuses the action by
---returning false, and perhaps a reason for the player. It alters the action by changing the fields that say so.
---@param event "world_opened"|"tick"
---@param callback fun(world: unmoor.World, event: {tick: integer?})
---@overload fun(event: "block_placed"|"block_broken"|"block_used", callback: fun(world: unmoor.World, event: unmoor.BlockEvent))
---@overload fun(event: "player_joined"|"player_left"|"player_died"|"player_said"|"item_used", callback: fun(world: unmoor.World, event: unmoor.PlayerEvent))
---@overload fun(event: "explosion"|"entity_died", callback: fun(world: unmoor.World, event: unmoor.PlaceEvent))
---@overload fun(event: "projectile_hit", callback: fun(world: unmoor.World, event: unmoor.HitEvent))
---@overload fun(event: "seat_clicked", callback: fun(world: unmoor.World, event: unmoor.SeatEvent))
---@overload fun(event: "group_added"|"group_removed"|"group_woke"|"group_settled", callback: fun(world: unmoor.World, event: unmoor.GroupEvent))
---@overload fun(event: "group_split"|"group_cells_removed"|"group_bonds_broken", callback: fun(world: unmoor.World, event: unmoor.BreakEvent))
---@overload fun(event: "group_impact", callback: fun(world: unmoor.World, event: unmoor.ImpactEvent))
---@overload fun(event: "island_loaded", callback: fun(world: unmoor.World, event: unmoor.IslandEvent))
---@overload fun(event: "before_block_broken", callback: fun(world: unmoor.World, event: unmoor.BeforeDigging): false?, string?)
---@overload fun(event: "before_block_damaged", callback: fun(world: unmoor.World, event: unmoor.BlockEvent): false?, string?)
---@overload fun(event: "before_block_placed", callback: fun(world: unmoor.World, event: unmoor.BeforePlacing): false?, string?)
---@overload fun(event: "before_block_used", callback: fun(world: unmoor.World, event: unmoor.BeforeUsingBlock): false?, string?)
---@overload fun(event: "before_entity_used", callback: fun(world: unmoor.World, event: unmoor.BeforeUsingEntity): false?, string?)
---@overload fun(event: "before_item_used", callback: fun(world: unmoor.World, event: unmoor.HandEvent): false?, string?)
---@overload fun(event: "before_bucket_used", callback: fun(world: unmoor.World, event: unmoor.BeforeUsingBucket): false?, string?)
---@overload fun(event: "before_damage", callback: fun(world: unmoor.World, event: unmoor.BeforeDamage): false?, string?)
---@overload fun(event: "before_chat", callback: fun(world: unmoor.World, event: unmoor.BeforeChat): false?, string?)
---@overload fun(event: "before_assemble", callback: fun(world: unmoor.World, event: unmoor.BeforeAssembling): false?, string?)
---@overload fun(event: "before_moor", callback: fun(world: unmoor.World, event: unmoor.BeforeMooring): false?, string?)
function unmoor.on(event, callback) end

---@alias unmoor.BlockCallback fun(world: unmoor.World, event: unmoor.BlockEvent)

---With any fields of a block in `docs/content.md`. `like` does not pass callbacks on.
---@class unmoor.BlockDefinition
---@field title? string What players read. By default it is made from the name, without its prefix.
---@field description? string Shown under the title.
---@field on_use? unmoor.BlockCallback A right click by a creature, or by a player who does not sneak. If the block has a
---form too, that opens as well.
---@field on_place? unmoor.BlockCallback A player has placed it.
---@field on_break? unmoor.BlockCallback It was mined, burnt, blasted or lost its support, and is gone.
---@field on_load? unmoor.BlockCallback It has come into memory, with terrain that was read or generated, or with its group.
---@field on_change? unmoor.BlockCallback It, or a cell beside it, has been set.
---@field on_tick? unmoor.BlockCallback The tick that `Volume:schedule` asked for.
---@field on_random_tick? unmoor.BlockCallback About once a minute. Generated land has none until it is touched.
---@field [string] any

---@param name string With a prefix, as in "demo:lamp".
---@param definition unmoor.BlockDefinition
function unmoor.register_block(name, definition) end

---With any fields of an item in `docs/content.md`.
---@class unmoor.ItemDefinition
---@field title? string What players read. By default it is made from the name, without its prefix.
---@field description? string Shown under the title.
---@field on_use? fun(world: unmoor.World, event: unmoor.PlayerEvent) A right click that no block takes.
---@field on_attack? fun(world: unmoor.World, event: unmoor.AttackEvent) A left click. With this, the item neither digs nor strikes.
---@field [string] any

---@param name string With a prefix.
---@param definition unmoor.ItemDefinition
function unmoor.register_item(name, definition) end

---@param name string With a prefix.
---@param definition table<string, any> An entry of `fluids` in `docs/content.md`.
function unmoor.register_fluid(name, definition) end

---@param name string With a prefix.
---@param definition table<string, any> An entry of `creatures` in `docs/content.md`.
function unmoor.register_creature(name, definition) end

---It has no callbacks of its own: listen to "projectile_hit".
---@param name string With a prefix.
---@param definition table<string, any> An entry of `projectiles` in `docs/content.md`.
function unmoor.register_projectile(name, definition) end

---@param name string With a prefix.
---@param definition table<string, any> An entry of `ores` in `docs/terrain.md`.
function unmoor.register_ore(name, definition) end

---@param name string With a prefix.
---@param definition table<string, any> An entry of `biomes` in `docs/terrain.md`.
function unmoor.register_biome(name, definition) end

---@param name string With a prefix.
---@param definition table<string, any> An entry of `trees` in `docs/terrain.md`.
function unmoor.register_tree(name, definition) end

---@param definition table<string, any> An entry of `recipes` in `docs/content.md`.
function unmoor.register_recipe(definition) end

---@param definition table<string, any> An entry of `smelting`.
function unmoor.register_smelting(definition) end

---@param document table<string, any> A whole content file. In a scene, this is the way for entries that name each other.
function unmoor.register_content(document) end

---@class unmoor.CommandDefinition
---@field usage? string As in "<block> [<player>]". Completion knows `<block>`, `<item>`, `<player>` and `a|b`.
---@field help? string
---@field privileged? boolean Only operators may use it, and it counts as a cheat. Default: true.
---@field run fun(world: unmoor.World, player: unmoor.Player?, words: string[]): string?, string? Gives the reply, or
---nil and why it refuses. There is no player at a console.

---It goes before a command of the game's that has the same name.
---@param name string
---@param definition unmoor.CommandDefinition
function unmoor.register_command(name, definition) end

---@param name string
---@return any exported What that mod's `init.lua` returned, or true; nil unless it has been loaded.
function unmoor.mod(name) end

---@class unmoor.BlockFacts
---@field name string
---@field properties table<string, string>
---@field material string
---@field density number kg/m³.
---@field volume number m³ of its collision boxes.
---@field hardness number
---@field resistance number

---@class unmoor.GroupFacts
---@field id integer
---@field mass number
---@field block_count integer
---@field owner string

---@class unmoor.Thud
---@field timbre? string A material of the base game.
---@field loudness? number From 0 to 1.
---@field size? number Metres. A larger thing sounds deeper.
---@field dust? integer Motes.

---@alias unmoor.CellKind "solid"|"soft"|"loose"

---These two are asked about every state of every block, once, before a world opens.
---@alias unmoor.BlockNumber number|fun(block: unmoor.BlockFacts, usual: number): number?
---@alias unmoor.BlockFlag boolean|fun(block: unmoor.BlockFacts, usual: boolean): boolean?

---@alias unmoor.GroupCallback fun(world: unmoor.World, event: unmoor.GroupEvent)
---@alias unmoor.BreakCallback fun(world: unmoor.World, event: unmoor.BreakEvent)

---What is left out is as in the kind that it extends. A function that is handed `usual` may only compute: it returns
---its answer, or nil for that one. Numbers are at least 0 unless it says otherwise, and their bounds are those of C++.
---@class unmoor.GroupKind
---@field extends? string
---@field density? unmoor.BlockNumber kg/m³, up to 1e6. As a number, at least 1.
---@field buoyancy? unmoor.BlockNumber The kg of water that a block displaces, up to 1e8; as a number, those of a full block.
---@field float_depth? number In place of that: every block floats this deep, from 0.01 to 100.
---@field fluid_drag? unmoor.BlockNumber As a multiple of the usual, up to 100.
---@field cell_kind? unmoor.CellKind|fun(block: unmoor.BlockFacts, usual: unmoor.CellKind): unmoor.CellKind? Of the blocks
---that have a collision box.
---@field friction? number Up to 10.
---@field restitution? number Up to 1.
---@field linear_damping? number Up to 10.
---@field angular_damping? number Up to 10.
---@field gravity_factor? number From -10 to 10.
---@field inertia_factor? number From 0.1 to 1,000.
---@field passes_leaves? boolean
---@field solid_to_entities? boolean
---@field soft_blocks_stop_entities? boolean
---@field cull_soft_faces? boolean
---@field casts_shade? boolean
---@field floats_on_air? boolean The air in its hull lifts it.
---@field hits_from_any_side? boolean It also hurts what it runs into from the side, as a `build` does.
---@field shields_own_blocks? boolean Its blocks shield each other from a blast, as those of a `build` do.
---@field drags_by_shape? boolean Fluid drags it by its wetted shape, as it does a `build`, and not by the mass of its
---blocks. `linear_damping` then does not slow it along the water.
---@field current_speed? number m/s in a current, up to 100.
---@field sway? number The height of the swell that it feels, up to 2 m.
---@field sway_range? number It sways only while a player is this near.
---@field rider_weight_share? number Up to 100.
---@field landing_share? number Up to 100.
---@field push_impulse? number|fun(group: unmoor.GroupFacts, share: number, usual: number): number? N·s, from that share
---of a player's strength; up to 1e15.
---@field crushes? boolean
---@field crush_damage? number|fun(group: unmoor.GroupFacts, speed: number, usual: number): number? Up to 1e9.
---@field crush_credit? fun(group: unmoor.GroupFacts, usual: string): string? The name of a player, or "".
---@field burns? boolean
---@field flammable? unmoor.BlockFlag
---@field fire_spreads_to_world? boolean
---@field smoke? number Up to 100.
---@field can_strip? unmoor.BlockFlag
---@field explosions_affect? boolean
---@field blast_breaks? number|fun(block: unmoor.BlockFacts, damage: number, usual: number): number? The chance that a
---blast breaks a block in its range, up to 1.
---@field blast_wear? number|fun(block: unmoor.BlockFacts, damage: number, usual: number): number? The wear of one that it
---does not, up to 1e6. A wear of 1 breaks it.
---@field bears_load? boolean
---@field bond_strength? unmoor.BlockNumber Up to 1e6. Stone has 1.
---@field new_piece? string|false The kind of its pieces. With false, their blocks stay.
---@field part_without_solids? "drop"|"vanish"|"stay" By default it becomes a piece, which has no solids left.
---@field no_solids_left? "drop"|"vanish" It happens after the hooks at the end of the tick, or before a save.
---@field thud? fun(block: unmoor.BlockFacts, speed: number, usual: unmoor.Thud): unmoor.Thud? The sound and dust of an impact.
---@field on_joined? unmoor.GroupCallback Once in each run: it was made, or its world has opened.
---@field on_left? unmoor.GroupCallback It has ended. Leaving memory is not told.
---@field on_pose? unmoor.GroupCallback It has moved.
---@field on_awake? unmoor.GroupCallback
---@field on_settle? unmoor.GroupCallback
---@field on_end_of_tick? unmoor.GroupCallback With this, groups of the kind never leave memory.
---@field on_impact? fun(world: unmoor.World, event: unmoor.ImpactEvent)
---@field on_cells_removed? unmoor.BreakCallback
---@field on_bonds_broken? unmoor.BreakCallback
---@field on_piece_spawned? unmoor.BreakCallback

---@param name string With a prefix, as in "demo:crate".
---@param definition unmoor.GroupKind
function unmoor.register_group_kind(name, definition) end
