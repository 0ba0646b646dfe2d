---@meta
-- Forms and the HUD. `docs/mod-screens.md` explains them. Sizes are in units of which the window is 720 high.

---@class unmoor.FormEvent
---@field player unmoor.Player
---@field values table<string, any> By id, what each slider, switch, list and field holds.
---@field id? string Of the widget that was pressed or changed.
---@field value any What that widget holds.
---@field volume unmoor.Volume This and the next four are nil unless the form has a block.
---@field cell unmoor.Vector
---@field position unmoor.Vector
---@field block string
---@field properties table<string, string>

---@alias unmoor.FormCallback fun(world: unmoor.World, event: unmoor.FormEvent)
---@alias unmoor.TextSize "small"|"normal"|"large"|"huge"
---@alias unmoor.WidgetType "row"|"column"|"space"|"label"|"picture"|"bar"|"button"|"slider"|"switch"|"list"|"field"|"slots"|"inventory"|"crafting"|"recipes"

---The manual lists the fields of each type. A row or a column lists its widgets after its fields, as a form does.
---@class unmoor.Widget
---@field type unmoor.WidgetType
---@field id? string Names it in `values`, and for changes.
---@field tooltip? string
---@field disabled? boolean
---@field hidden? boolean
---@field grow? boolean It takes the room that is left over in its row or column.
---@field width? number
---@field height? number
---@field align? "left"|"centre"|"right"
---@field scroll? boolean Of a column, within its `height`.
---@field text? string|number
---@field colour? string As in "#e04870".
---@field size? unmoor.TextSize
---@field picture? string An item, or a mod's texture such as "demo:logo.png".
---@field value? number|boolean|string A list's is the place of the chosen entry, or 0.
---@field min? number Default: 0.
---@field max? number Default: 1.
---@field step? number
---@field style? "bar"|"arrow"|"flame"
---@field entries? (string|{text: string, picture: string?})[]
---@field rows? integer The entries that are in view. Default: 6.
---@field hint? string
---@field max_length? integer Characters in a line, up to 500. Default: 64.
---@field lines? integer Up to 16. Default: 1.
---@field of? "block"|"form"|"player"|"armour" Whose slots. Default: "block".
---@field first? integer The first slot. Default: 1.
---@field count? integer The number of slots, by default all the rest; or the number on an item's picture.
---@field columns? integer Default: 9.
---@field accepts? string|string[] Items and "#tags".
---@field output? boolean Nothing can be put in.
---@field side? integer Of a crafting grid. Default: 3.
---@field closes? boolean Pressing it closes the form.
---@field on_press? unmoor.FormCallback A button, or Enter in a field of one line.
---@field on_change? unmoor.FormCallback The player has changed its value, or the items in its slots.
---@field [integer] unmoor.Widget|string|false

---By id: a table of fields, or else the text of a label or a button, a picture's picture, or another widget's value.
---@alias unmoor.FormChanges table<string, table<string, any>|string|number|boolean>

---Its widgets go from top to bottom. A string is a label, and `false` is left out.
---@class unmoor.Form
---@field title? string Default: the title of its block.
---@field name? string Showing a form with the name of the open one replaces that in place.
---@field overlay? boolean It stands at the side, and leaves the game in view.
---@field update? fun(world: unmoor.World, event: unmoor.FormEvent): unmoor.FormChanges? Runs as it opens, after each answer, and every `update_ticks`.
---@field update_ticks? integer Default: 5.
---@field on_close? unmoor.FormCallback For any reason. The items in its own slots have gone back to the player by then.
---@field [integer] unmoor.Widget|string|false

---A right click on that block, which may be any mod's or the game's, opens the form. Its filters become the block's.
---@param block string
---@param form unmoor.Form
function unmoor.register_block_form(block, form) end

---@alias unmoor.HudAnchor "top_left"|"top"|"top_right"|"left"|"centre"|"right"|"bottom_left"|"bottom"|"bottom_right"

---@class unmoor.HudChanges
---@field text? string|number
---@field colour? string As in "#e04870".
---@field hidden? boolean
---@field lasts? number It is removed after so many seconds.
---@field anchor? unmoor.HudAnchor Those at one anchor form a column. Default: "top_left".
---@field order? integer Its place in that column, before its id. Default: 0.
---@field offset? number[] To the right and down.
---@field size? unmoor.TextSize
---@field width? number Of a bar or a picture.
---@field picture? string Of a picture or a marker: an item, or a mod's texture.
---@field value? number Of a bar, from 0 to `max`.
---@field max? number Default: 1.
---@field seconds? number What a timer shows now. Default: 0.
---@field counts? "down"|"up" Default: "down".
---@field paused? boolean
---@field position? unmoor.Vector Of a marker: in the world, or in the grid of the group that it follows.
---@field follow? unmoor.Volume|unmoor.Entity|unmoor.Player A marker goes when that does.
---@field shown? "view"|"compass"|"map" Where a marker shows; each includes those after it. Default: "view".
---@field zoom? number How many times a lens magnifies, from 1 to 20.
---@field item? string Of a recipe: the item whose recipes come first in the player's list.

---@class unmoor.HudElement: unmoor.HudChanges
---@field type "text"|"bar"|"timer"|"picture"|"marker"|"compass"|"lens"|"recipe"

---@class unmoor.ShownWidget
---@field type unmoor.WidgetType
---@field id? string
---@field text string
---@field tooltip string
---@field picture string
---@field disabled boolean
---@field value any
---@field entries string[] Of a list.
---@field slots {item: string?, count: integer}[] Of slots.

---@class unmoor.ShownForm
---@field title string Empty for the title of its block.
---@field [integer] unmoor.ShownWidget

---@class unmoor.ShownHudElement
---@field type "text"|"bar"|"timer"|"picture"|"marker"|"compass"|"lens"|"recipe"
---@field text string
---@field picture string
---@field anchor unmoor.HudAnchor Of any but a marker.
---@field value number Of a bar, like `max`.
---@field max number
---@field seconds number Of a timer.
---@field position unmoor.Vector Of a marker, in the world.
---@field shown "view"|"compass"|"map" Of a marker.
---@field zoom number Of a lens.

---@class unmoor.World
local World = {}

---Shows an element to every player, also to those who join later, until the world is closed.
---@param id string All mods share these, so give it a prefix.
---@param element? unmoor.HudElement Nil removes it.
function World:set_hud(id, element) end

---Changes some fields of an element that every player sees.
---@param id string
---@param changes unmoor.HudChanges
---@return boolean found
function World:update_hud(id, changes) end

---@class unmoor.Player
local Player = {}

---Opens a form in place of any other screen.
---@param form unmoor.Form
---@param at? {volume: unmoor.Volume?, cell: unmoor.Vector}|unmoor.BlockEvent|unmoor.FormEvent The block that it belongs to.
---@return boolean shown False if the player is dead or away, or the block is gone, out of reach or not theirs to use.
function Player:show_form(form, at) end

---Changes widgets of the open form. A value that it gives replaces what the player has entered.
---@param changes unmoor.FormChanges
---@return boolean is_open False if no script's form is open.
function Player:update_form(changes) end

---Closes any screen that the server has open for the player.
function Player:close_form() end

---@return string? name Of the script's form that is open: empty if it has none, and nil if none is open.
function Player:form_name() end

---What is in one of the open form's own slots.
---@param slot integer From 1 to 9.
---@return string? item
---@return integer count
function Player:form_items(slot) end

---All or none, whatever the slot's filter.
---@param slot integer
---@param item string
---@param n? integer Default: 1.
---@return boolean done
function Player:put_in_form(slot, item, n) end

---All or none.
---@param slot integer
---@param n? integer Default: 1.
---@return boolean done
function Player:take_from_form(slot, n) end

---Shows an element to this player until they leave, in place of the world's with that id.
---@param id string All mods share these, so give it a prefix.
---@param element? unmoor.HudElement Nil removes it.
function Player:set_hud(id, element) end

---Changes some fields of one of the player's own elements.
---@param id string
---@param changes unmoor.HudChanges
---@return boolean found
function Player:update_hud(id, changes) end

---The form that the player's client shows, with all its widgets that are not hidden in one list.
--- Scenes only.
---@return unmoor.ShownForm?
function Player:form() end

--- Scenes only.
---@param widget string Its id, or else its text.
---@return unmoor.ShownWidget? shown Nil if it is hidden, or there is none.
function Player:widget(widget) end

---Presses a button, or Enter in a field. One tick passes, in which the form's callbacks run.
--- Scenes only.
---@param widget string Its id, or else its text.
function Player:press(widget) end

---Moves a slider, sets a switch, types into a field, or chooses a list's entry by its place or its text. One tick passes.
--- Scenes only.
---@param widget string Its id, or else its text.
---@param value number|boolean|string
function Player:answer(widget, value) end

--- Scenes only.
---@return table<string, unmoor.ShownHudElement> elements By id, those that the player's client shows.
function Player:hud() end
