-- Owning, finding and guidance. `docs/voyage.md` says what a player sees of it.
require "guide.marks"

require "guide.ships"

require "guide.handbook"
