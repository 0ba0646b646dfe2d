-- Crates, the people of a port, and contracts, as an ordinary player meets them. The ports are bare quays in the ocean.
package.path = package.path .. ";" .. package.path:match("([^;]*script[/\\])%?") .. "../../data/game/?.lua"
local check = require "check"
local craft = require "craft"
local crates = require "trade.crates"
local goods = require "trade.goods"
local right_click = require "right_click"
local V = unmoor.vec

local HOME, AWAY = V(0, 0, 0), V(560, 0, 0)
-- The first offer is 200 kg of tea over 560 m: 30 + 560 / 40. Dockers take a tenth, rounded up.
local FREIGHT, AFTER_DOCKERS = 44, 39

local function build_quay(world, origin)
  world:fill(origin + {-8, 0, 0}, origin + {8, 0, 12}, "stone_bricks")
  world:fill(origin + {0, -40, 6}, origin + {0, -1, 6}, "stone_bricks")
end

local function found_port(world, origin, name)
  local marks = {harbour_master = {origin + {-6, 1, 10}}, merchant = {origin + {6, 1, 10}}, cargo = {},
                 berth = {origin + {0, -1, -6}}, roads = {origin + {0, -1, -80}}}
  for i = 0, 5 do marks.cargo[i + 1] = origin + {i % 3 * 3 - 3, 1, 2 + i // 3 * 3} end
  world.data.ports = world.data.ports or {}
  world.data.ports[("%d %d"):format(origin.x, origin.z)] = {origin = origin, name = name, marks = marks}
end

local function arrive(world, name)
  if not world.data.ports then
    build_quay(world, HOME)
    found_port(world, HOME, "Home")
    found_port(world, AWAY, "Away")
  end
  local player = world:join(name or "ann", {at = {0.5, 1, 9.5}, operator = false})
  world:step(21)
  return player
end

local function raft_at(world, player, p, half)
  local cells = {{{0, 1, 2}, "helm"}}
  for x = -(half or 1), half or 1 do
    for z = -3, 3 do cells[#cells + 1] = {{x, 0, z}, "oak_planks"} end
  end
  local raft = world:spawn_group(cells, {at = V(p) - {0, 0.7, 0}})
  raft:set_owner(player)
  return raft
end

local function click_from(world, player, feet, point)
  player:close_menu()
  player:teleport(feet)
  world:step(3)
  right_click(world, player, point)
end

local function speak(world, player, origin, role)
  local post = origin + {role == "merchant" and 6.5 or -5.5, 1, 10.5}
  player:teleport(post - {0, 0, 2})
  world:step(21)
  click_from(world, player, post - {0, 0, 2}, post + {0, 1.5, 0})
  for _ = 1, 20 do
    if player:widget("work") or role == "merchant" then return end
    world:step(10)
  end
end

local function take(player, words)
  for i, entry in ipairs(player:widget("work").entries) do
    if entry:find(words) == 1 then
      player:answer("work", i)
      player:press("take")
      return tonumber(entry:match("(%d+) coins$"))
    end
  end
end

local function all_crates(world)
  local found = {}
  for _, group in ipairs(world:groups()) do found[#found + 1] = crates.is_crate(group) and group or nil end
  return found
end

craft.test("crates weigh what their labels say, and leave nothing", "flat", function(world)
  local player, x = world:join("ann", {at = {0.5, 0, 3}, operator = false}), 0
  for name, held in pairs(goods.named) do
    x = x + 3
    check.near(crates.spawn(world, {x, 0, 20}, name):mass(), held.kg, 1, name)
  end
  local crate = crates.spawn(world, {0, 0, 0}, "treasure")
  player:give("iron_axe")
  player:look_at{0.5, 0.5, 0.5}
  player:input{attack = true}
  world:step(40)
  player:input{}
  world:explode({3.5, 0.5, 20.5}, 6)
  world:step(5)
  assert(not crate:alive() and #all_crates(world) < x // 3)
  for _, item in ipairs(world:entities("item")) do assert(not item:item():find("crate") and item:item() ~= "coin") end
  check.equal(player:count("treasure_crate") + player:count("coin"), 0)
end)

local UNLOADING = {generator = "ocean", unload = true}
craft.test("a delivery is paid once, through saving, unloading and mooring", UNLOADING, function(world, reload)
  local player = arrive(world)
  local raft = raft_at(world, player, {0, 0, -6})
  speak(world, player, HOME)
  check.equal(take(player, "Tea for Away"), FREIGHT)
  check.equal(player:widget("deliver") or player:widget("sell"), nil, "at the port that it comes from")
  player:press("load")
  world:step(70)
  local crate, raft_id = all_crates(world)[1], raft:id()
  check.equal(select(2, crate:get{0, 0, 0}).lashed, "true")
  check.near(raft:to_local(crate:center()), {0.5, 1.5, 0.5}, 0.1)

  player:close_menu()
  build_quay(world, AWAY)
  player:teleport(AWAY + {0.5, 1, 9.5})
  world:step(300)
  world = reload()
  player = world:join("ann", {operator = false})
  world:step(3)
  check.near(player:hud()["mark:contract 1"].position, AWAY + {-5.5, 3.2, 10.5}, 0.01)
  raft = world:group(raft_id)
  raft:place(AWAY + {0.5, 0, -5.5})
  world:step(10)
  raft:moor()
  world:step(2)
  -- The crate becomes a block of the world, and then one of the raft.
  all_crates(world)[1]:moor()
  raft = world:assemble(AWAY + {-3, -2, -11}, AWAY + {3, 3, -1})
  raft:set_owner(player)
  check.equal(#all_crates(world), 0)

  local stranger = arrive(world, "bob")
  speak(world, stranger, AWAY)
  check.equal(stranger:widget("deliver") or stranger:widget("sell"), nil, "for someone else")
  stranger:leave()
  speak(world, player, AWAY)
  player:press("deliver")
  check.equal(player.data.purse, AFTER_DOCKERS)
  check.equal(player:hud()["mark:contract 1"], nil)
  world:step(60)
  world = reload()
  player = world:join("ann", {operator = false})
  speak(world, player, AWAY)
  check.equal(player:widget("deliver") or player:widget("sell"), nil, "a second time")
  world:step(80)
  check.equal(#all_crates(world) .. " " .. player.data.purse, "0 " .. AFTER_DOCKERS)
end)

craft.test("a newcomer is shown the quay from the sea, told of crates out of reach, and then shown the others", "ocean",
           function(world)
  local player = arrive(world)
  local raft = raft_at(world, player, {0, 0, -6})
  speak(world, player, HOME)
  take(player, "Tea for Away")
  player:press("load")
  world:step(70)
  assert(not player:hud()["trade:merchant"], "not before there is money to spend")
  build_quay(world, AWAY)
  raft:place(AWAY + {0.5, 0, -90})
  player:close_menu()
  player:teleport(raft:to_world{1.5, 1.1, -1.5})
  world:step(40)
  check.equal(player:hud()["mark:contract 1"].text, "The quay of Away")
  speak(world, player, AWAY)
  assert(player:widget("notice").text:find("^I see none of your crates"))
  check.equal(player:hud()["trade:crate 1"], nil, "for a crate that is lashed aboard")
  raft:place(AWAY + {0.5, 0, -54}, {heading = 0})
  speak(world, player, AWAY)
  assert(player:widget("deliver"), "her stern is within the dockers' reach, though the crate is not")
  player:press("deliver")
  assert(player:widget("notice").text:find("^You are paid " .. AFTER_DOCKERS) and player:hud()["trade:merchant"])
  speak(world, player, AWAY, "merchant")
  check.equal(player:hud()["trade:merchant"], nil)
end)

craft.test("a boatman takes a player out to a ship that they have left", UNLOADING, function(world)
  local player = arrive(world)
  local raft = raft_at(world, player, {0, 0, -6})
  player:sit(raft)
  world:step(40)
  player:stand_up()
  speak(world, player, HOME)
  check.equal(player:widget("ferry").text, "Row me out to her", "for nothing, while she is in port")
  raft:place{0.5, 0, -900}
  player.data.purse = 100
  world:step(300)
  speak(world, player, HOME)
  player:press("ferry")
  world:step(20)
  assert(player:seat() == raft and player.data.purse == 100 - 10 - 18)
end)

craft.test("dockers load a raft level, and her crates do not count as builds", "ocean", function(world)
  local player = arrive(world)
  local raft = raft_at(world, player, {0, 0, -6})
  world:rule("max_groups_per_player", 2)
  for x, name in ipairs{"tea", "wine", "tea", "wine", "wine", "tea"} do
    local crate = crates.spawn(world, HOME + {2 * x - 7, 1, 12}, name)
    click_from(world, player, V(crate:center()) + {0, -0.4, 1.5}, crate:center())
    player:press("dockers")
  end
  world:step(70)
  local moment = V(0, 0, 0)
  for _, crate in ipairs(all_crates(world)) do
    moment = moment + (V(raft:to_local(crate:center())) - raft:to_local(raft:center())) * crate:mass()
  end
  assert(math.abs(moment.x) < 450 and math.abs(moment.z) < 900, tostring(moment))
  local other = raft_at(world, nil, {20, 0, -6})
  player:teleport(other:to_world{0.5, 1.1, -1.5})
  world:step(10)
  player:say("/claim ship")
  assert(other:owner() == player and all_crates(world)[1]:owner() == player, "six crates count as no builds")
end)

craft.test("giving up gains nothing and leaves nothing", "ocean", function(world)
  local player = arrive(world)
  speak(world, player, HOME)
  local offered = player:widget("work").entries
  for _ = 1, #offered do
    player:press("take")
    player:press("give_up")
    player:press("give_up")
  end
  check.equal(player:widget("work"), nil, "offers that have been given up")
  check.equal(#world:groups() + (player.data.purse or 0), 0)
  for id in pairs(player:hud()) do assert(not id:find("contract") and not id:find("crate"), id) end

  local other = arrive(world, "bob")
  speak(world, other, HOME)
  check.equal(table.concat(other:widget("work").entries), table.concat(offered))
  assert(not table.concat(offered):find("Bounty") and not table.concat(offered):find("Escort"))
  for i = 1, 4 do
    other:answer("work", i)
    other:press("take")
  end
  check.equal(#other.data.contracts, 3)
  for _, crate in ipairs(all_crates(world)) do crate:break_block{0, 0, 0} end
  world:step(2)
  check.equal(other.data.contracts or other.data.purse, nil, "once their crates are destroyed")
end)

craft.test("heavy crates have to be landed, and treasure is bought", "ocean", function(world)
  local player = arrive(world)
  local raft = raft_at(world, player, {0, 0, -8}, 3)
  local chest = crates.stow(world, raft, {0, 1, 0}, "treasure")
  crates.stow(world, raft_at(world, nil, {12, 0, -8}), {0, 1, 0}, "tea")
  world:set({0, 1, 2}, "treasure_crate")
  speak(world, player, HOME)
  check.equal(player:widget("sell"), nil, "for what is aboard, someone else's or an empty copy")
  click_from(world, player, raft:to_world{2.5, 1, 0.5}, chest:center())
  check.equal(player:widget("dockers"), nil)
  player:press("unlash")
  chest:place{3.5, 1.6, 2.5}
  speak(world, player, HOME)
  player:press("sell")
  check.equal(player.data.purse, 400)

  crates.stow(world, raft, {0, 1, 0}, "tools")
  raft:fill({1, 1, 0}, {1, 3, 0}, "oak_planks")
  raft:set({0, 3, 0}, "oak_planks")
  speak(world, player, HOME)
  player:press("sell")
  check.equal(player.data.purse, 400 + 70 - 7, "for what the crane cannot get at")
end)

craft.test("a winch finds a sunken crate, which is bought as it hangs", "ocean", function(world)
  local player = arrive(world)
  world:fill({-8, -9, -20}, {8, -9, -4}, "stone")
  local raft = raft_at(world, player, {0, 0, -12}, 4)
  raft:set({0, 0, -1}, "air")
  raft:fill({0, 1, -2}, {0, 3, -2}, "oak_planks")
  raft:set({0, 3, -1}, "winch")
  crates.spawn(world, {2, -8, -12}, "tools")
  player:teleport(raft:to_world{0.5, 1.1, 1.5})
  world:step(45)
  for _ = 1, 2 do right_click(world, player, raft:to_world{0.5, 3.2, -0.5}) end
  world:step(130)
  speak(world, player, HOME)
  player:press("sell")
  check.equal(player.data.purse, 70 - 7)
end)

craft.test("lost crates are hooked out of the sea", "ocean", function(world)
  local player = arrive(world)
  speak(world, player, HOME)
  local coins = take(player, "Salvage")
  local raft = raft_at(world, player, player:hud()["mark:contract 1"].position, 2)
  check.equal(#all_crates(world), 0)
  player:give("cargo_hook")
  player:teleport(raft:to_world{0.5, 1.1, 0.5})
  world:step(30)
  for i, crate in ipairs(all_crates(world)) do
    raft:place(V(crate:center()) * {1, 0, 1} + {4, -0.2, 5 - 2 * i})
    world:step(5)
    click_from(world, player, raft:to_world{-0.5, 1.1, 2 * i - 4.5}, crate:center())
    world:step(30)
    local aboard = V(raft:to_local(table.remove(all_crates(world)):center()))
    assert(aboard:distance(raft:to_local(player:position())) < 2.5 and aboard.y > 1.4, tostring(aboard))
  end
  raft:place{0.5, -0.2, -6}
  speak(world, player, HOME)
  player:press("deliver")
  check.near(player.data.purse, 0.9 * coins, 3)
end)

craft.test("a storm shifts what is neither lashed nor walled in", "ocean", function(world)
  local player = world:join("ann", {at = {0.5, 1, 1.5}, operator = false})
  local raft = raft_at(world, player, {0, 0, 0}, 4)
  for _, cell in ipairs{{-2, 1, -2}, {-4, 1, -2}, {-3, 1, -1}, {-3, 1, -3}} do raft:set(cell, "oak_planks") end
  local places = {V(0, 1, -1), V(3, 1, -2), V(-3, 1, -2)}
  local cargo = {crates.spawn(world, raft:to_world(places[1]), "wine"), crates.stow(world, raft, places[2], "wine"),
                 crates.spawn(world, raft:to_world(places[3]), "wine")}
  local function drifts(ticks)
    local most = {0, 0, 0}
    for _ = 1, ticks // 10 do
      world:step(10)
      for i, crate in ipairs(cargo) do
        most[i] = math.max(most[i], V(raft:to_local(crate:center())):distance(places[i] + {0.5, 0.5, 0.5}))
      end
    end
    return most
  end
  player:sit(raft)
  check.near(drifts(200), {0, 0, 0}, 0.1, "in fair weather")
  world:weather("storm")
  local most = drifts(1000)
  assert(most[1] > 1 and most[2] < 0.1 and most[3] < 0.25, table.concat(most, " "))
end)

craft.test("a disabled ship is towed in, and fetched", "ocean", function(world)
  local player = arrive(world)
  speak(world, player, HOME)
  local coins = take(player, "Tow in")
  local raft = raft_at(world, player, player:hud()["mark:contract 1"].position + V(60, 0, 0))
  player:teleport(raft:to_world{0.5, 1.1, 0.5})
  world:step(40)
  local ship = world:groups()[2]
  local bitt = ship.data.derelict.bitt
  assert(ship:owner() == player and select(2, ship:owner()), "a stranger could take her")
  check.equal(#world:groups() + #ship:find_blocks({-20, -5, -40}, {20, 40, 40}, {"helm", "sail", "cannon"}), 2)
  raft:place(ship:to_world(bitt + {0, 0, -6}) * {1, 0, 1}, {heading = ship:heading()})
  world:step(5)
  click_from(world, player, raft:to_world{1.5, 1.1, 3.5}, ship:to_world(bitt + {0.5, 0.5, 0.5}))
  player:sit(raft)
  player:input{forward = 1}
  local start = V(ship:center())
  world:step(400)
  assert(start:distance(ship:center()) > 5, start:distance(ship:center()))
  player:input{}
  check.equal(player.data.purse, nil)
  ship:place{0, ship:center()[2], -25}
  world:step(21)
  check.equal(player.data.purse, coins)
  world:step(600)
  check.equal(#world:groups() .. " " .. player.data.purse, "1 " .. coins)
end)

craft.test("after two deliveries other work is offered first", "ocean", function(world)
  local player = arrive(world)
  for _, first in ipairs{"^Tea for", "^Tea for", "^Salvage"} do
    speak(world, player, HOME)
    assert(player:widget("work").entries[1]:find(first), first)
    unmoor.mod("unmoor").news.tell(world, "contract_paid", {player = player, kind = "cargo", coins = 40})
  end
end)

craft.test("fights are offered where there are pirates, and are paid", "ocean", function(world)
  world:rule("raids", true)
  local paid = {}
  unmoor.mod("unmoor").news.on("contract_paid", function(_, event)
    paid[#paid + 1] = event.kind .. " " .. event.coins
  end)
  local player = arrive(world)
  speak(world, player, HOME)
  local bounty = take(player, "Bounty")
  check.equal(take(player, "Escort to Away"), 120 + 560 // 8)
  local raft = raft_at(world, player, player:hud()["mark:contract 1"].position + V(120, 0, 0))
  player:teleport(raft:to_world{0.5, 1.1, 0.5})
  world:step(30)
  world:group(world.data.pirates[1].id):drive{0, -6, 0}
  world:step(80)
  check.equal(table.concat(paid, " "), "bounty " .. bounty)

  raft:place{30, -0.2, -60}
  world:step(21)
  player:leave()
  world:step(3500)
  player = world:join("ann", {operator = false})
  world:step(21)
  check.equal(player.data.contracts, nil, "an escort who has left")
  check.equal(#paid, 1)
end)

craft.test("the merchant deals, and comes back", "ocean", function(world)
  local player = arrive(world)
  player:give("coin", 60)
  player:give("diamond", 64)
  right_click(world, player, {0, 30, 9})
  check.equal(player:count("coin") .. " " .. player.data.purse, "0 60")
  speak(world, player, HOME, "merchant")
  assert(player:widget("buy 4 cannon").disabled)
  player:press("food")
  local cost = tonumber(player:widget("buy 4 bread").text:match("%d+$"))
  assert(cost >= 7 and cost <= 10)
  player:press("buy 4 bread")
  check.equal(player:count("bread") .. " " .. player.data.purse, "4 " .. 60 - cost)
  player:press("charts")
  player:press("chart wreck")
  world:step(2)
  check.equal(player:count("chart") .. " " .. player.data.purse, "0 " .. 60 - cost, "where there are no wrecks")
  player:press("chart waters")
  world:step(2)
  player:press("sell")
  assert(player:widget("sell all diamond").disabled)
  while not player:widget("sell diamond").disabled do player:press("sell diamond") end
  local earned = player.data.purse - (40 - cost)
  assert(earned <= 600 and earned > 600 - 48 and earned % (64 - player:count("diamond")) == 0, earned)

  player:close_menu()
  assert(not player:has_charted{0, 0, 900})
  player:hold("chart")
  right_click(world, player, {6, 30, 8})
  assert(player:has_charted{0, 0, 900} and not player:has_charted{0, 0, 1100})

  local post = V(6.5, 1, 10.5)
  world:find_entities(post, 1)[1]:teleport(post - {4, 0, 0})
  world:step(100)
  local merchant = world:find_entities(post, 0.7)[1]
  for _ = 1, 4 do
    merchant:hurt(7, player)
    world:step(11)
  end
  check.equal(merchant:health(), 20, "after four blows of a sword")
  merchant:hurt(100)
  world:step(240)
  check.equal(#world:find_entities(post, 1) .. " " .. #world:find_entities(post, 30), "1 3")
end)

craft.test("a crate that a sale breaks off is paid for once", "ocean", function(world)
  local player = arrive(world)
  local raft = raft_at(world, player, {0, 0, -6})
  for y = 1, 3 do
    raft:set({0, y, -2}, "tea_crate")
    raft:block_data{0, y, -2}.label = {}
  end
  speak(world, player, HOME)
  for _ = 1, 6 do
    if player:widget("sell") then player:press("sell") end
  end
  check.equal(player.data.purse, 3 * (20 - 2))
end)

craft.test("strangers get at neither a crate nor, by it, a ship", "ocean", function(world)
  local ann, bob = arrive(world), arrive(world, "bob")
  local raft = raft_at(world, ann, {0, 0, -4})
  local tea = crates.spawn(world, raft:to_world{1, 1, 3}, "tea")
  bob:give("cargo_hook")
  click_from(world, bob, {1.5, 1, 1.5}, tea:center())
  world:step(20)
  assert(tea:alive() and bob:menu() ~= "form", "on her deck, though nobody has claimed it")

  ann:teleport(raft:to_world{0.5, 1.1, 0.5})
  world:step(25)
  ann:teleport{-3.5, 1, 9.5}
  tea:place{3.5, 1.6, 2.5}
  speak(world, bob, HOME)
  check.equal(bob:widget("sell"), nil, "once she has landed it")
  speak(world, world:join("operator", {at = {0.5, 1, 9.5}}), HOME)
  check.equal(world:player("operator"):widget("sell"), nil)

  local adrift = crates.spawn(world, {7, -1, -2}, "tea")
  world:link(raft, adrift, {kind = "rope"})
  local before = raft:center()
  click_from(world, bob, {7.5, 1, 0.9}, V(adrift:center()) + {0, 0.3, 0})
  world:step(30)
  check.near(raft:center(), before, 0.3, "her ship, which was tied to what he has hooked")
  assert(table.remove(all_crates(world)):center()[2] > 1.4)
end)

craft.test("a tow line parts when the tow is no longer shared", "ocean", function(world)
  local ann, bob = arrive(world), arrive(world, "bob")
  local tug = raft_at(world, ann, {0, 0, -12})
  raft_at(world, bob, {9, 0, -12})
  bob:say("/share ann")
  tug:set({0, 1, -2}, "towing_bitt")
  click_from(world, ann, tug:to_world{0.5, 1.1, 0.5}, tug:to_world{0.25, 1.5, -1.5})
  world:step(45)
  check.equal(#world:joints(), 1)
  bob:say("/unshare ann")
  world:step(45)
  check.equal(#world:joints(), 0)
end)

craft.test("the crates of a carrier who has left make room, and come back", "ocean", function(world, reload)
  local ann = arrive(world)
  speak(world, ann, HOME)
  take(ann, "Tea for Away")
  ann:leave()
  local bob = arrive(world, "bob")
  speak(world, bob, HOME)
  take(bob, "Tea for Away")
  check.equal(#all_crates(world) .. " " .. all_crates(world)[1]:owner():name(), "1 bob")
  world = reload()
  ann = arrive(world)
  world:step(45)
  check.equal(#all_crates(world) .. " " .. all_crates(world)[2]:owner():name(), "2 ann")
  speak(world, ann, HOME)
  assert(ann:widget("load"))
  for key in pairs(world.data) do assert(key == "ports" or key == "lanes", key) end

  ann:teleport{0.5, 1, 40}
  world:step(21)
  check.equal(ann:form_name(), nil, "far from the desk")
end)

craft.test("a chart is drawn over several ticks, and once", {generator = "islands", seed = "7"}, function(world)
  local player = world:join("ann", {operator = false})
  player:give("chart", 3)
  for _ = 1, 2 do
    player:look_at(V(player:position()) + {0, 30, 1})
    player:input{use = true}
    world:step(1)
    player:input{}
  end
  for _ = 1, 40 do if not player:held_stack().data.place then world:step(10) end end
  check.equal(player:count("chart") .. " " .. player:held_stack().count, "3 1")
  local chart = player:held_stack().data
  check.equal(world:locate(chart.subject, chart.place, {within = 1}), chart.place)
end)
