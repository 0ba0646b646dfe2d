-- Crews, pirates and hired hands. `docs/crews.md` describes them.
return {aiming = require "crews.aiming", crew = require "crews.crew", helmsman = require "crews.helmsman"}
