-- Forts, ruins, mines and sky islands. `docs/strongholds.md` describes them.
require "places.fort"
require "places.ruin"
require "places.mine"
require "places.sky"
require "places.inland_pages"
