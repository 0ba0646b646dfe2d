-- The rule `cheats` covers the privileged commands of mods, and never holds back a script.
local check = require "check"

local granted = 0
unmoor.register_command("boon", {run = function()
  granted = granted + 1
  return "Granted"
end})
unmoor.register_command("wave", {privileged = false, run = function() return "You wave" end})

local world = unmoor.open{generator = "flat"}
local host = world:join("host", {at = {0.5, 0, 0.5}})
check.equal(host:say("/boon"), "Granted")

world:rule("cheats", false)
check.equal(host:say("/boon"), "cheats are off in this world; /rule cheats on allows them")
check.equal(granted, 1)
check.equal(host:say("/wave"), "You wave")
check.equal(world:command("boon"), "Granted")
world:close()
