-- The game's own ships, the shipyards and the merchants. `docs/shipyards.md` describes them.
require "fleet.gun_laying"
require "fleet.shipwright"

return {designs = require "fleet.designs", materials = require "fleet.materials", merchants = require "fleet.merchants"}
