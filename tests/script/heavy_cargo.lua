-- An ordinary player with a sloop winches sunken crates up and hands them over, and then cranes a heavy cargo aboard
-- and ashore in two generated ports. Forms, winches and cranes are worked by their client. The script fits the
-- winches, carries the player about, and puts the sloop where a passage would end.
--
--     unmoor-server sim tests/script/heavy_cargo.lua -- SEED
local check = require "check"
local right_click = require "right_click"
local V = unmoor.vec

local LEVEL, MIDDLE = V(1, 0, 1), V(0.5, 0.5, 0.5)
local world = unmoor.open{generator = "islands", seed = arg[1] or "1"}
world:rule("fuel", true)
world:rule("world_load", true)
local player = world:join("ann", {operator = false})

local function enter(near)
  local origin = V(assert(world:locate("port", near)))
  world:load(origin, origin)
  world:step(5)
  return world.data.ports[("%d %d"):format(origin.x, origin.z)]
end

local function click_from(feet, point)
  player:close_menu()
  player:stand_up()
  player:teleport(feet)
  world:step(25)
  right_click(world, player, point)
end

local function speak(port)
  local desk = V(port.marks.harbour_master[1])
  click_from(desk + {1.2, 0, 0.5}, desk + {0.5, 1.5, 0.5})
  for _ = 1, 60 do if not player:widget("work") or #player:widget("work").entries < 4 then world:step(20) end end
end

local function take(words)
  for i, entry in ipairs(player:widget("work").entries) do
    if entry:find(words) == 1 then
      player:answer("work", i)
      player:press("take")
      return player.data.contracts[1]
    end
  end
  error("nobody offers " .. words)
end

local function report(what) print(("%s: %d coins"):format(what, player.data.purse or 0)) end

local home = enter(player:position())
local designs = unmoor.mod("unmoor").fleet.designs
local sloop = designs.spawn(world, "sloop", V(home.marks.roads[1]) * LEVEL, 0, {owner = player})

-- Her mainsail stops a load, so she lies with her starboard side toward the crane.
local function berth_at(port)
  for _, turn in ipairs{0, 180} do
    sloop:place(V(port.marks.berth[1]) * LEVEL + {0.5, sloop:center()[2], 0.5},
                {heading = port.headings.berth[1] + turn})
    if sloop:to_local(port.marks.crane[1])[1] > 0 then break end
  end
  world:step(40)
end

local function crate_of(contract, number) return world:group(contract.crates[number].group) end

-- Sunken crates.

local WINCH = V(5, 6, 6)
sloop:fill({2, 4, 6}, {2, 6, 6}, "spar")
sloop:fill({3, 6, 6}, {4, 6, 6}, "spar[axis=x]")
sloop:set(WINCH, "winch")
sloop:set({0, 4, 17}, "engine")
sloop:inventory{0, 4, 17}:add("coal", 16)
speak(home)
local salvage = take("Salvage: Tools")
player:close_menu()
player:teleport(salvage.place + {0, 1, 0})
world:step(60)
for number = 1, salvage.count do
  local off = V(crate_of(salvage, number):center()) + {1.5, 0, -1.5} - sloop:to_world(WINCH + MIDDLE)
  sloop:place(sloop:center() + off * LEVEL)
  player:teleport(sloop:to_world{1.5, 4.1, 5.5})
  world:step(70)
  check.equal(player:hud()["trade:grapnel"].text, "The grapnel has the crate. Right-click the winch.")
  local crate = crate_of(salvage, number)
  print(("a crate lies %.1f m deep"):format(-crate:center()[2]))
  local function winch() right_click(world, player, sloop:to_world(WINCH + {0.1, 0.1, 0.1})) end
  winch()
  winch()
  for _ = 1, 100 do if crate:center()[2] < 0.5 then world:step(10) end end
  winch()
  assert(crate:center()[2] > 0, player:last_notice() or "the crate has not come up")
  sloop:place(V(home.marks.berth[1]) * LEVEL + {0.5, sloop:center()[2], 0.5} +
              (V(home.marks.roads[1]) - home.origin):normalized() * LEVEL * 14, {heading = home.headings.berth[1]})
  speak(home)
  player:press("deliver")
  player:close_menu()
  world:step(160)
end
check.equal(player.data.contracts, nil)
report("has salvaged " .. salvage.count)
sloop:remove_blocks{WINCH, {3, 6, 6}, {4, 6, 6}}

-- A heavy cargo.

local function swing(mast, to, within)
  local trolley = world:group(player:seat().data.crane.trolley)
  for _ = 1, 300 do
    local hook, wanted = (V(trolley:center()) - mast) * LEVEL, (V(to) - mast) * LEVEL
    if hook:distance(wanted) < within then break end
    local function key(metres) return metres > within / 2 and 1 or metres < -within / 2 and -1 or 0 end
    player:input{right = key(math.atan(wanted:cross(hook).y, wanted:dot(hook)) * hook:length()),
                 forward = key(wanted:length() - hook:length())}
    world:step(2)
    -- The last metres are done in taps.
    if hook:distance(wanted) < 3 then
      player:input{}
      world:step(4)
    end
  end
  player:input{}
  world:step(20)
  assert(((V(trolley:center()) - to) * LEVEL):length() < 2, "the jib does not get there")
end

local function tap_space(ticks)
  player:input{jump = true}
  world:step(3)
  player:input{}
  world:step(ticks)
end

local function crane(port, crate, to)
  local mast = V(port.marks.crane[1]) + {0.5, 0, 0.5}
  local jib = world:find_groups(mast + {0, 3, 0}, 1)[1]
  if player:seat() ~= jib then click_from(jib:to_world{3.2, -2, -0.5}, jib:to_world{2, 0.5, -0.5}) end
  swing(mast, crate:center(), 0.6)
  tap_space(130)
  assert(crate:center()[2] > 7, player:last_notice() or "the crate is not hoisted")
  swing(mast, to, 0.3)
  tap_space(180)
end

berth_at(home)
speak(home)
local freight = take("Tools for")
for number = 1, freight.count do
  local crate = crate_of(freight, number)
  crane(home, crate, sloop:to_world{2.5, 4, ({11.5, 13.5, 9.5})[number]})
  click_from(crate:center() + V(0, 0.6, 0), crate:center())
  player:press("lash")
end
local away = enter(freight.to.origin)
berth_at(away)
-- Dockers take what has fallen into her hold, for a tenth.
local due = freight.count * freight.coins
for number = freight.count, 1, -1 do
  local crate = crate_of(freight, number)
  if sloop:to_local(crate:center())[2] < 3 then
    due = due - math.ceil(freight.coins / 10)
  else
    crane(away, crate, V(away.marks.cargo[number]) + MIDDLE)
  end
end
local before = player.data.purse
speak(away)
player:press("deliver")
check.equal(player.data.purse - before, due)
report(("has carried %d crates %d m"):format(freight.count, freight.metres))
