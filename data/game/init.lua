-- The parts of the voyage. `docs/architecture.md` says what each is for.
require "places.coast"

require "places.inland"

require "life.all"

local crews = require "crews.all"

local fleet = require "fleet.all"

require "trade.all"

local guide = require "guide.all"

-- Other mods reach these through `unmoor.mod "unmoor"`.
return {guide = guide, news = require "common.news", waters = require "common.waters", crews = crews, fleet = fleet}
