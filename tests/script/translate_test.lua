-- Messages that clients translate, as a scene and a console read them.
local check = require "check"
local T, plain = unmoor.translate, unmoor.untranslated

check.equal(plain(T("{1} beats {0} by {2:.1f} s {{!}}", "ann", T("Team {}", 2), 1.26)), "Team 2 beats ann by 1.3 s {!}")
check.equal(plain("> " .. unmoor.translate_plural("{} lap", "{} laps", 1)), "> 1 lap")
check.equal(plain(unmoor.translate_plural("{} lap for {}", "{} laps for {}", 1.5, "bob")), "1.5 laps for bob")
check.equal(plain(T(unmoor.translate_in("ship", "Bow"))), "Bow")
check.fails("needs 2 values, and has 1", T, "{} and {}", 1)
check.fails("text or a number", T, "{}", {})
check.fails("must be a number", T, "{:.1f}", "many")
check.fails("is no placeholder", T, "{:>9}", 1)
check.fails("at most 4096 bytes", T, string.rep("a", 5000))

unmoor.register_command("laps", {run = function() return unmoor.translate_plural("{} lap", "{} laps", 3) end})
local world = unmoor.open{generator = "flat", mode = "creative"}
check.equal(world:command("laps"), "3 laps")
check.equal(world:join("ann"):say("/laps"), "3 laps")
