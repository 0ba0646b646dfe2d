-- Stone takes the time that the tool gives, and drops only to a pickaxe.
local check = require "check"


local function dig(tool)
  local world = unmoor.open{generator = "flat"}
  local miner = world:join("miner", {at = {0.5, 0, 0.5}})
  world:set({2, 1, 0}, "stone")
  if tool then miner:give(tool, 1); miner:hold(tool) end
  miner:look_at({2.5, 1.5, 0.5})
  world:step(10)
  miner:input{attack = true}
  local ticks = 0
  while world:get({2, 1, 0}) == "stone" and ticks < 400 do world:step(1); ticks = ticks + 1 end
  miner:input{}
  world:step(20)
  local drops = miner:count("cobblestone") + #world:entities("item")
  world:close()
  return ticks, drops
end

for _, case in ipairs{{false, 150, 0}, {"wooden_pickaxe", 23, 1}, {"iron_pickaxe", 8, 1}} do
  local ticks, drops = dig(case[1])
  check.near(ticks, case[2] + 1, 2, "ticks with " .. (case[1] or "a hand"))
  check.equal(drops, case[3], "drops with " .. (case[1] or "a hand"))
end
