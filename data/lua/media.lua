---@meta

-- Sounds, particles and animations. `docs/mod-media.md` has examples, and the keys of blocks and creatures.

---Where a sound or particles are. Give one of `at`, `block` and `on`. A sound of the world with none of them is heard
---alike everywhere.
---@class unmoor.CuePlace
---@field at? unmoor.Vector A point of the world, or of a group's grid, which moves with the group.
---@field block? unmoor.Vector The middle of a block. What lasts there goes wherever the block goes, is saved with it, and ends with it.
---@field on? unmoor.Player|unmoor.Entity The middle of a body.
---@field to? unmoor.Player Nobody else notices it. Not for what lasts on a `block`.
---@field name? string Starting what lasts again, with the same name and place, changes it and does not add another. Default: the sound; for particles their `like`, their `texture` or "particles".

---@class unmoor.SoundSettings
---@field gain? number From 0 to 4. Default: 1.
---@field pitch? number From 0.125 to 8. At 2 it is an octave higher and twice as fast. Default: 1.
---@field range? number Blocks from which it is no longer heard, from 1 to 1,024. Default: 32.
---@field offset? unmoor.Vector From its place, up to 64 on each axis. It turns with a block's facing, a group or a body, and is written as if that faced north.
---@field seconds? number A loop ends after this long. Default: never.

---@class unmoor.SoundOptions: unmoor.CuePlace, unmoor.SoundSettings
---@field loop? boolean Default: false.

---@class unmoor.ParticleSettings
---@field rate? number Particles a second, up to 500. It makes an emitter, which lasts.
---@field seconds? number An emitter ends after this long. Default: never.
---@field offset? unmoor.Vector As that of a sound. `velocity`, `spread` and `area` turn in the same way.
---@field texture? string A mod's picture, as in "demo:spark.png"; an item; or a block, of which each shows a scrap. Default: a soft puff.
---@field colour? string As in "#ff8020". It tints a texture. Default: white.
---@field end_colour? string The colour that each has turned by its end.
---@field opacity? number Of a puff, from 0 to 1. Default: 0.8.
---@field glow? boolean They are bright in the dark. Default: false.
---@field size? number|number[] In blocks, from 0.01 to 16; or the least and the most. Default: {0.2, 0.3}.
---@field growth? number The last size as a multiple of the first, up to 16. Default: 1.
---@field life? number|number[] In seconds, up to 30; or the least and the most. Default: {0.8, 1.2}.
---@field velocity? unmoor.Vector In m/s, up to 100 on each axis. Default: none.
---@field spread? number|unmoor.Vector The most by which the velocity differs, on each axis. Default: 1.
---@field area? number|unmoor.Vector The most by which their start differs, on each axis. Default: 0.
---@field gravity? number In m/s², from -100 to 100. Below 0 they rise. Default: 0.
---@field drag? number Up to 100. At 1, they lose 63% of their speed in a second. Default: 0.
---@field wind? number The share of the wind's speed that they drift at, from 0 to 1. Default: 0.
---@field collide? boolean Blocks stop them. Default: true.
---@field carried? boolean They move with the group that they began on, and are not left behind. Default: false.

---@class unmoor.ParticleOptions: unmoor.CuePlace, unmoor.ParticleSettings
---@field like? "smoke"|"steam"|"fire"|"sparks"|"bubbles" Takes the defaults of that kind.
---@field count? integer Of a burst, up to 1,024. Default: 12.

---@class unmoor.Volume
local Volume = {}

---Plays a sound. Players who come later hear a loop too.
---@param sound string "demo:hiss" for `sounds/hiss.ogg` in the mod demo, or one of the game's, such as "thud_wood".
---@param options? unmoor.SoundOptions
---@return unmoor.Cue loop Nothing, unless it loops.
function Volume:play_sound(sound, options) end

---Makes a burst of particles or, with a `rate`, an emitter.
---@param options unmoor.ParticleOptions
---@return unmoor.Cue emitter Nothing for a burst.
function Volume:particles(options) end

---Ends the loops that were started with the same place and `to`: all, or the one of that `name`.
---@param where? unmoor.CuePlace
---@return integer ended
function Volume:stop_sounds(where) end

---As `stop_sounds`, for emitters. Their particles live out their lives.
---@param where unmoor.CuePlace
---@return integer ended
function Volume:stop_particles(where) end

---A loop or an emitter. It follows its block through assembling, splitting and mooring.
---@class unmoor.Cue
local Cue = {}

---@return boolean
function Cue:alive() end

---Changes the settings that are given. A loop does not start over.
---@param settings unmoor.SoundSettings|unmoor.ParticleSettings
---@return boolean changed False if it has ended.
function Cue:set(settings) end

---Ends it, if it has not ended.
function Cue:stop() end

---@class unmoor.Entity
local Entity = {}

---Plays an animation of its model over that of how it moves. One that loops or holds its last frame lasts until
---`stop_animation` or the next such one.
---@param animation string Its name in Blockbench, or the part of that after the last dot.
---@param options? {speed?: number, loop?: boolean} The speed is from 0.01 to 16. Default: 1, and the model's loop mode.
function Entity:play_animation(animation, options) end

---Ends the animation that lasts, if there is one.
function Entity:stop_animation() end

---@class unmoor.HeardSound
---@field sound string
---@field gain number As it was played, whatever the distance.
---@field pitch number
---@field loop boolean
---@field position? unmoor.Vector In the world. Nil for one that is heard everywhere.

---@class unmoor.Player
local Player = {}

---The sounds within range that have begun since the last call, the game's own too, and then the loops that play now.
---A client hears of a sound two steps after it is played.
--- Scenes only.
---@return unmoor.HeardSound[]
function Player:heard() end

---By their `name`, how many particles mods have shown this player since the last call, and where the latest began.
--- Scenes only.
---@return table<string, {count: integer, position: unmoor.Vector}>
function Player:seen_particles() end

---The animations that this player sees an entity play, beginning with that of how it moves.
--- Scenes only.
---@param entity unmoor.Entity
---@return string[]
function Player:seen_animations(entity) end
