---@meta
-- The part of the Lua API that concerns generated structures and loot.

---@alias unmoor.Range number|[number, number] One number, or the lowest and the highest.

---@class unmoor.SiteRules
---@field on? "land"|"shore"|"seabed"|"water"|"underground"|"sky" Default: "land".
---@field biomes? string[] Those of the surface. Default: any.
---@field height? unmoor.Range The y of the origin; on a shore, of the land behind it. Default: -110 to -20 underground,
---120 to 260 in the sky, and otherwise any.
---@field depth? unmoor.Range Of the sea all over the site; on a shore, a radius out.
---@field slope? integer How much the ground within the radius may differ in height. Default: half the radius and at
---least 4 on land, a shore or the seabed, and otherwise any.
---@field clearance? integer The least distance from the surface. Default: 16 underground, and 48 in the sky.
---@field distance? unmoor.Range From x = 0, z = 0.
---@field spacing? integer The side of the squares that each have one at most, up to 16,384. Default: 384, or more for a
---large structure.
---@field chance? number That a square is searched at all. Default: 1.
---@field tries? integer The places that are tried in a square, up to 128. Default: 24.
---@field from_spawn? integer The least distance from where the generator puts the spawn.
---@field apart? integer The least distance between two of the kind, up to `spacing`. Of two that are nearer, one is left out.
---@field open_sea? integer On a shore or at sea: water 3 deep leads at least so far from it, up to 4,096.

---@alias unmoor.Builder fun(site: unmoor.Site)

---@class unmoor.WeightedLayout
---@field file? string
---@field build? unmoor.Builder
---@field weight? number Default: 1.

---@class unmoor.StructureEvent
---@field name string
---@field origin unmoor.Vector
---@field min unmoor.Vector The lowest corner of the box around it.
---@field max unmoor.Vector
---@field turn integer Quarter turns clockwise.
---@field mirror boolean
---@field layout integer Its place among the layouts, where the definition's own `file` or `build` comes first.
---@field groups unmoor.Group[]
---@field marks table<string, unmoor.Vector[]> The cells of the world that `Site:mark` has named.

---@class unmoor.StructureDefinition
---@field where? unmoor.SiteRules
---@field file? string A build file, as `World:paste` names it. The middle of its bottom lies on the origin.
---@field build? unmoor.Builder It may only draw and compute.
---@field layouts? (string|unmoor.Builder|unmoor.WeightedLayout)[] Each site has one of them.
---@field radius? integer How far it reaches from its origin along x and z, up to 128. Default: that of its files, and at
---least 16 with a function.
---@field sink? integer Lowers it by so many blocks.
---@field turn? boolean Default: true. On a shore it is always turned, with its north to the sea.
---@field mirror? boolean Default: true.
---@field air? boolean The air in its files replaces the land. Default: true.
---@field group? boolean Its files come as groups.
---@field kind? string Of those groups.
---@field trim? boolean Trims those groups.
---@field clear_trees? boolean Trees that would touch it do not grow. Default: true on land, on a shore and underground.
---@field clear_ground? boolean Ground that would lie in it or over it is cut away. Default: true on land and on a shore.
---@field foundation? string What is put under its blocks at y = 0 or lower, down to the ground: "ground", "same", "none"
---or a block. Default: "ground" on land, and otherwise "none".
---@field loot? string The table that fills the containers which are left empty.
---@field tags? string[] More names that `World:locate` knows it by.
---@field on_generated? fun(world: unmoor.World, event: unmoor.StructureEvent) Once for each site, a tick or two after its
---land has come.

---@param name string With a prefix.
---@param definition unmoor.StructureDefinition
function unmoor.register_structure(name, definition) end

---@class unmoor.LootLine
---@field item? string
---@field loot? string Another table, which is rolled `count` times. With neither, the line gives nothing.
---@field weight? number Only among `entries`. Default: 1.
---@field chance? number That it gives anything once it is drawn. Default: 1.
---@field count? unmoor.Range Default: 1.
---@field wear? unmoor.Range The share of the item's uses that are gone, from 0 to 1.

---@class unmoor.LootDefinition
---@field rolls? unmoor.Range How many of `entries` are drawn. Default: 1.
---@field entries? (string|unmoor.LootLine)[]
---@field always? (string|unmoor.LootLine)[]

---@param name string With a prefix.
---@param definition unmoor.LootDefinition
function unmoor.register_loot(name, definition) end

---What a builder draws on. Its cells count from the origin, and are turned and mirrored afterwards, blocks included.
---@class unmoor.Site
---@field origin unmoor.Vector In the world.
---@field radius integer
---@field sea_level integer The y of the first cell over the sea.
---@field biome string At the origin.
local Site = {}

---@class unmoor.DrawOptions
---@field natural? boolean It counts as ground: a helm leaves it, and it never gives way.
---@field dry? boolean It is generated without the sea in it.

---@param p unmoor.Vector
---@param block string Or the name of a fluid. Fences and stairs join their neighbours, unless told how to stand.
---@param options? unmoor.DrawOptions
function Site:set(p, block, options) end

---@param a unmoor.Vector
---@param b unmoor.Vector
---@param block string Or the name of a fluid.
---@param options? unmoor.DrawOptions
function Site:fill(a, b, block, options) end

---Fills from `p` down to the ground.
---@param p unmoor.Vector
---@param block string
---@param options? unmoor.DrawOptions
function Site:pillar(p, block, options) end

---@param p unmoor.Vector
---@return string? block The name of what has been drawn there; nil for nothing.
function Site:get(p) end

---The land as it is generated, without what grows on it.
---@param x number
---@param z number
---@return integer y Of the first cell over the ground.
---@return string biome
---@return string cover The top block.
function Site:ground(x, z) end

---@class unmoor.SitePasteOptions: unmoor.PasteOptions, unmoor.DrawOptions
---@field air? boolean The file's air is drawn too. Default: true.
---@field loot? string The table that fills its empty containers.
---@field kind? string Of the first group.

---Draws a build file with its lowest corner at `p`, once it has been turned. Machines in it come with their joints.
---@param file string
---@param p unmoor.Vector
---@param options? unmoor.SitePasteOptions
---@return unmoor.Vector size
function Site:paste(file, p, options) end

---Draws a tree, which counts as natural.
---@param p unmoor.Vector The foot of its trunk.
---@param kind string
function Site:tree(p, kind) end

---Fills a container that has been drawn.
---@param p unmoor.Vector
---@param loot string
function Site:loot(p, loot) end

---Writes on a sign that has been drawn.
---@param p unmoor.Vector
---@param text string
function Site:sign(p, text) end

---Names a cell for `on_generated`. A name may be given to many.
---@param name string
---@param p unmoor.Vector
function Site:mark(name, p) end

---Begins a group. Over water it is set afloat, and otherwise it begins where it is drawn.
---@param options? {kind: string?, trim: boolean?}
---@return unmoor.Site sheet What is drawn on this, in the same cells, becomes the group.
function Site:group(options) end

---As `math.random`, but it follows from the seed and the site.
---@param low? integer
---@param high? integer
---@return number
---@overload fun(self: unmoor.Site, low: integer, high?: integer): integer
function Site:random(low, high) end

---@generic T
---@param list T[]
---@return T item One of them, by `Site:random`.
function Site:pick(list) end

---@param x number
---@param z number
---@param size number About how many blocks across its features are.
---@return number value Smooth, from about -1 to 1, and different at each site.
function Site:noise(x, z, size) end

---@class unmoor.World
local World = {}

---Finds the nearest structure, over the ground, that has been generated or will be. It loads nothing. It looks for new
---ones out to 8 times their spacing.
---@param kind string Its name, with or without the prefix, or one of its tags.
---@param near unmoor.Vector
---@param options? {beyond: number?, within: number?} Only those count that are more, and no more, than so many metres
---from `near`, over the ground. A small `within` makes it cheap.
---@return unmoor.Vector? origin
---@return string? name
function World:locate(kind, near, options) end

---Builds a structure over whatever is there, without regard to its `where`. Its groups and its hook follow as usual.
---`World:locate` does not find it.
---@param kind string
---@param p unmoor.Vector Its origin, before it is sunk.
---@param options? {turn: integer?, mirror: boolean?, layout: integer?} What is left out follows from the seed and `p`.
---@return unmoor.Vector min The lowest corner of the box around it.
---@return unmoor.Vector max
function World:place_structure(kind, p, options) end

---Rolls a loot table. The same seed, cell and salt always give the same.
---@param loot string
---@param p unmoor.Vector
---@param salt? integer|string Another one gives another roll.
---@return {item: string, count: integer, wear: integer}[] stacks
function World:loot(loot, p, salt) end

---@class unmoor.Volume
local Volume = {}

---Scatters a loot table's items over the empty slots of a container. What finds no room is left out.
---@param p unmoor.Vector
---@param loot string
---@param salt? integer|string As for `World:loot`.
function Volume:fill_loot(p, loot, salt) end
