-- A duel between a pirate sloop and a survival player's, for the scenes about pirates.
local gunnery = require "gunnery"

local duel = {}

local V = unmoor.vec
local game = unmoor.mod "unmoor"
local defeated

game.news.on("pirate_defeated", function(_, event) defeated = event.how end)

---@param from unmoor.Vector
---@param to unmoor.Vector
---@return number degrees
local function bearing(from, to) return math.deg(math.atan(to[1] - from[1], from[3] - to[3])) end

---@param degrees number
---@return number degrees From -180 to 180.
local function wrapped(degrees) return (degrees + 180) % 360 - 180 end

---@param degrees number
---@return unmoor.Vec
local function toward(degrees) return V(math.sin(math.rad(degrees)), 0, -math.cos(math.rad(degrees))) end

---A claimed sloop with its owner on deck, under the rules of a new survival game.
---@param world unmoor.World
---@param at unmoor.Vector
---@param heading number
---@param design? string
---@return unmoor.Player
---@return unmoor.Group
---@return fleet.Layout
function duel.put_to_sea(world, at, heading, design)
  world:rule("fuel", true)
  world:rule("raids", true)
  local ship, layout = game.fleet.designs.spawn(world, design or "sloop", at, heading)
  local player = world:join("ann", {operator = false, at = ship:to_world(layout.helm + {0.5, 0.1, 1.5})})
  ship:set_owner(player)
  world:step(10)
  return player, ship, layout
end

---Where to fight: the player lies 35 to 60 m off a real coast, and the pirate is 100 m away, often with land between.
---@param world unmoor.World
---@return unmoor.Vec player
---@return unmoor.Vec pirate
local function find_coast(world)
  ---@param p unmoor.Vec
  ---@param radius number
  ---@return number y Of the highest ground on that circle.
  local function highest(p, radius)
    local top = -math.huge
    for angle = 0, 330, 30 do
      local spot = (p + toward(angle) * radius):floor()
      top = math.max(top, (world:surface(spot.x, spot.z)))
    end
    return top
  end
  for _ = 1, 20000 do
    local p = V(math.random(-3000, 3000), 0, math.random(-3000, 3000))
    local q = p + toward(math.random(360)) * 100
    if highest(p, 0) < -5 and highest(p, 16) < -4 and highest(p, 28) < -3 and highest(p, 60) > 1
      and highest(q, 0) < -5 and highest(q, 15) < -4 and highest(q, 30) < -4 then
      for aside = -40, 40, 20 do
        local middle = p:lerp(q, 0.5) + toward(bearing(p, q) + 90) * aside
        if highest(middle, 14) < -4 then return p, q end
      end
    end
  end
  error("this seed has no coast")
end

---Turns a broadside to the pirate from the helm, then mans a gun and fires when its arc ends low on the hull. It uses
---only keys, looks and clicks.
---@param world unmoor.World
---@param player unmoor.Player
---@param ship unmoor.Group
---@param layout fleet.Layout
---@param pirate unmoor.Group
local function fight(world, player, ship, layout, pirate)
  ---@param seconds? number How far ahead to think.
  ---@return number degrees By which the ship has to turn to the right to have the pirate abeam.
  ---@return integer side
  local function off_the_beam(seconds)
    local there = pirate:center() + pirate:velocity() * (seconds or 0)
    local relative = wrapped(bearing(ship:center(), there) - ship:heading())
    local side = relative > 0 and 1 or -1
    return relative - 90 * side, side
  end
  ---@param cell unmoor.Vec
  local function walk_to(cell)
    for _ = 1, 40 do
      local goal = V(ship:to_world(cell + {0.5, 0, 0.5}))
      if goal:distance(player:position()) < 0.5 then break end
      player:look_at(goal + {0, 1.6, 0})
      player:input{forward = 1}
      coroutine.yield(2)
    end
    player:input{}
  end
  ---@param cell unmoor.Vec
  local function use(cell)
    player:look_at(ship:to_world(cell + {0.5, 0.5, 0.5}))
    gunnery.click(world, player, "use")
  end
  while true do
    use(layout.helm)
    while player:seat() and (math.abs((off_the_beam(4))) > 10 or pirate:center():distance(ship:center()) > 85) do
      local off = off_the_beam(4)
      player:input{forward = math.abs(off) > 25 and 1 or 0, right = math.max(-1, math.min(1, off / 6))}
      coroutine.yield(4)
    end
    player:input{sneak = true}
    coroutine.yield(3)
    local _, side = off_the_beam(4)
    local gun
    for _, each in ipairs(layout.guns) do
      if each.cell.x * side > 0 and ship:get(each.cell) == "cannon" then gun = each end
    end
    walk_to(layout.helm + {2 * side, 0, 0})
    if gun then
      walk_to(gun.station + {0, 0, 1})
      use(gun.cell)
      if player:widget("man") then player:press("man") end
    end
    local pitch = 0
    while gun and player:arcs()[1] and math.min(math.abs((off_the_beam())), math.abs((off_the_beam(4)))) < 22 do
      local muzzle, there = V(ship:to_world(gun.cell)), V(pirate:center())
      local arc = player:arcs()[1]
      local is_on = arc.group == pirate:id()
      if is_on and arc.ready and arc.lands[2] < 0.3 then
        gunnery.click(world, player, "attack")
      else
        local long = is_on and arc.lands[2] * 12 + 3 or muzzle:distance(arc.lands) - muzzle:distance(there) + 3
        pitch = math.max(-12, math.min(12, pitch - math.max(-0.6, math.min(0.6, long / 40))))
      end
      gunnery.look(player, bearing(muzzle, there + pirate:velocity() * (muzzle:distance(there) / 70)), pitch)
      coroutine.yield(4)
    end
    walk_to(layout.helm + {2 * side, 0, 0})
    walk_to(layout.helm + {0, 0, 1})
    coroutine.yield(1)
  end
end

---@class duel.Outcome
---@field winner "pirate"|"player"|"nobody"
---@field how string
---@field seconds number
---@field groundings integer The seconds in which the pirate, still afloat, struck terrain.

local grounded = {}
unmoor.on("group_impact", function(world, event)
  if event.other == world and event.group:alive() and event.group.data.crew then grounded[world:tick() // 20] = true end
end)

---@class duel.Options
---@field handled? boolean The player fights back.
---@field coast? boolean
---@field watch? fun(world: unmoor.World, ship: unmoor.Group, pirate: unmoor.Group) Called every 3 s.

---@param seed integer
---@param options duel.Options
---@return duel.Outcome
function duel.run(seed, options)
  local world = unmoor.open{generator = options.coast and "islands" or "ocean", seed = seed}
  math.randomseed(seed)
  world:wind(toward(math.random(360)) * 9)
  local at, from = V(0, 0, 0), toward(math.random(360)) * 100
  if options.coast then at, from = find_coast(world) end
  local player, ship, layout = duel.put_to_sea(world, at, math.random(360))
  if options.handled then player:set_view_distance(96) end
  local pirate = game.crews.pirates.spawn(world, from, {target = player, guards = true})
  local record, waist = world.data.pirates[1], V(0.5, layout.helm.y, layout.length / 2)
  local hands = options.handled and coroutine.wrap(fight)
  local outcome = {winner = "nobody", how = "time", seconds = 0, groundings = 0}
  local watched = 0
  defeated, grounded = nil, {}
  while world:tick() < 20 * 300 and outcome.winner == "nobody" do
    world:step(hands and hands(world, player, ship, layout, pirate) or 10)
    if player:health() <= 0 then outcome.winner, outcome.how = "pirate", "killed" end
    if ship:to_world(waist)[2] < 0 then outcome.winner, outcome.how = "pirate", "sunk" end
    local has_fled = record.phase == "flee" and pirate:center():distance(ship:center()) > 90
    if defeated or record.phase == "struck" or has_fled then
      outcome.winner, outcome.how = "player", defeated or has_fled and "fled" or "surrendered"
    end
    -- The keel is sounded too, since a ship that slides gently onto a shoal makes no impact.
    for z = 2, layout.length - 2, 4 do
      local under = V(pirate:to_world{0.5, -0.1, z})
      local is_water = world:fluid(under) ~= nil
      if not is_water and record.phase == "hunt" then grounded[world:tick() // 20] = true end
    end
    if options.watch and world:tick() >= watched + 60 then
      watched = world:tick()
      options.watch(world, ship, pirate)
    end
  end
  outcome.seconds = world:tick() / 20
  for _ in pairs(grounded) do outcome.groundings = outcome.groundings + 1 end
  world:close()
  return outcome
end

return duel
