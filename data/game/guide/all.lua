-- Owning, finding and guidance. `docs/voyage.md` says what a player sees of it.
require "guide.ensign"

require "guide.ship_markers"

require "guide.waypoints"

require "guide.instruments"
