-- Crews, pirates and hired hands. `docs/crews.md` describes them.
require "crews.flagship"
require "crews.inn"
require "crews.pages"
require "crews.raids"

return {
  aiming = require "crews.aiming", captain = require "crews.captain", crew = require "crews.crew",
  hands = require "crews.hands", helmsman = require "crews.helmsman", pirates = require "crews.pirates",
  soundings = require "crews.soundings",
}
