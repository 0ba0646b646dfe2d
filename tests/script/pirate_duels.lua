-- Seeded duels of a pirate sloop with an idle player's and a well-handled one. Every other seed is off a real coast.
-- Arguments: the first seed and the last (default 1 and 20), and perhaps `idle` or `handled` for only those.
local duel = require "pirate_duel"

local first, last = math.tointeger(tonumber(arg[1] or 1)), math.tointeger(tonumber(arg[2] or 20))
local count, aground, wins = last - first + 1, 0, {}
for _, kind in ipairs(arg[3] and {arg[3]} or {"idle", "handled"}) do
  wins[kind] = {pirate = 0, player = 0, nobody = 0}
  for seed = first, last do
    local outcome = duel.run(seed, {handled = kind == "handled", coast = seed % 2 == 0})
    print(("%-8s seed %3d: %-6s (%s) after %3.0f s, aground for %d s"):format(kind, seed, outcome.winner, outcome.how,
                                                                            outcome.seconds, outcome.groundings))
    wins[kind][outcome.winner] = wins[kind][outcome.winner] + 1
    if outcome.groundings > 0 then aground = aground + 1 end
  end
end
print(wins, "aground", aground)
assert(not wins.idle or wins.idle.pirate >= 0.9 * count, "the pirate beats an idle player nearly always")
assert(not wins.handled or wins.handled.player >= 0.8 * count, "and loses to a well-handled ship")
assert(aground == 0, "and never runs aground")
