-- The work that a port offers. It follows from the seed and the day, and none of it loads terrain.
local bearings = require "common.bearings"
local danger = require "common.danger"
local goods = require "trade.goods"
local news = require "common.news"
local ports = require "common.ports"
local sites = require "common.sites"
local V = unmoor.vec
local offers = {}

---@class game.Offer
---@field slot integer Its place among the port's offers of the day.
---@field kind "cargo"|"salvage"|"wreck"|"towing"|"escort"|"bounty"
---@field from game.Port
---@field to game.Port Where it ends.
---@field metres integer To that port, by sea if there is a way; or to `place`.
---@field by_air? boolean There is no way by sea.
---@field coins integer For each crate, or else for the whole job.
---@field goods? string
---@field count? integer Of crates.
---@field place? unmoor.Vec At sea, where the job is to be found.
---@field design? string Of the ship that is to be towed.

local DAY_TICKS = 24000
local AIR_PREMIUM = 3
-- The deliveries after which other work is put first.
local APPRENTICESHIP = 2
-- Metres between the points at which a line is tested for land.
local SOUNDING = 24

-- The goods of each slot for cargo, the fewest and the most crates, and how many of the neighbours it may go to.
local CARGOES = {
  {{"tea"}, 1, 1, 1},
  {{"spices", "cloth"}, 2, 3, 2},
  {{"wine", "grain"}, 2, 4, 3},
  {{"tools"}, 1, 3, 3},
  {{"copper", "machinery"}, 4, 6, 4},
  {{"spices", "cloth", "wine"}, 2, 3, 4, by_air = true},
}

---@param world unmoor.World
---@return integer
function offers.day(world)
  return world:tick() // DAY_TICKS
end

---@param world unmoor.World
---@return integer minutes Until there are new offers.
function offers.minutes_left(world)
  return math.ceil((DAY_TICKS - world:tick() % DAY_TICKS) / 1200)
end

---@param metres number
---@param kg number
---@return integer coins For carrying one crate.
function offers.freight(metres, kg)
  return math.floor((30 + metres / 40) * (kg / 200) ^ 0.35)
end

---@param world unmoor.World
---@param a unmoor.Vector
---@param b unmoor.Vector
---@return number share Of the line between them that is land.
local function land_between(world, a, b)
  local points, dry = math.ceil(bearings.distance(a, b) / SOUNDING), 0
  for i = 1, points do
    local p = V(a):lerp(b, (i - 0.5) / points):floor()
    if world:surface(p.x, p.z) >= 0 then dry = dry + 1 end
  end
  return dry / math.max(points, 1)
end

---A place on open water that is in a clear line from the port's roads.
---@param world unmoor.World
---@param quay game.Quay
---@param pick fun(low: integer, high: integer): integer
---@param metres [integer, integer]
---@param depth [integer, integer]
---@return unmoor.Vec?
local function place_at_sea(world, quay, pick, metres, depth)
  local roads = V(quay.marks.roads[1])
  for _ = 1, 24 do
    local way = V(1, 0, 0):rotated({0, 1, 0}, math.rad(pick(0, 359)))
    local place = (V(roads.x, 0, roads.z) + way * pick(metres[1], metres[2])):floor()
    local fits = true
    for _, offset in ipairs{{0, 0}, {20, 0}, {-20, 0}, {0, 20}, {0, -20}} do
      local deep = -world:surface(place.x + offset[1], place.z + offset[2])
      fits = fits and deep >= depth[1] and deep <= depth[2]
    end
    if fits and land_between(world, roads, place) == 0 then return place end
  end
end

---@param world unmoor.World
---@param quay game.Quay
---@param wrecks unmoor.Vec[] Nearest first.
---@param rank integer 1 for the nearest.
---@return unmoor.Vec? origin Of a wreck that still lies on the bottom, with open water between it and the port.
local function choose_wreck(world, quay, wrecks, rank)
  local found
  for _, origin in ipairs(wrecks) do
    local is_raised = (world.data.wrecks_raised or {})[sites.key(origin)]
    if rank > 0 and not is_raised and land_between(world, quay.marks.roads[1], origin) < 0.15 then
      found, rank = origin, rank - 1
    end
  end
  return found
end

---Today's, in the order of their slots. Each slot draws its own numbers, so the rules do not change the others.
---@param world unmoor.World
---@param quay game.Quay
---@param around game.Neighbours
---@return game.Offer[]
function offers.of(world, quay, around)
  local found, slot, draws, day = {}, 0, 0, offers.day(world)
  local here = {key = quay.key, name = quay.name, origin = V(quay.origin)}

  ---@param low integer
  ---@param high integer
  ---@return integer
  local function pick(low, high)
    draws = draws + 1
    return low + ports.hash(world, quay.origin, ("offer %d %d %d"):format(day, slot, draws)) % (high - low + 1)
  end
  ---@param offer table|false|nil
  local function add(offer)
    if offer then
      offer.slot, offer.from, offer.to = slot + 1, here, offer.to or here
      offer.metres = offer.metres or math.floor(bearings.distance(offer.place, quay.origin))
      found[#found + 1] = offer
    end
    slot, draws = slot + 1, 0
  end

  for _, cargo in ipairs(CARGOES) do
    local choices = cargo.by_air and around.by_air or around.by_sea
    local to, name = choices[1] and choices[pick(1, math.min(cargo[4], #choices))], cargo[1][pick(1, #cargo[1])]
    local premium = cargo.by_air and AIR_PREMIUM or 1
    add(to and {kind = "cargo", to = to.port, metres = to.metres, goods = name, count = pick(cargo[2], cargo[3]),
                by_air = cargo.by_air, coins = offers.freight(to.metres, goods.named[name].kg) * premium})
  end
  for _, lost in ipairs{{{"tea", "spices", "cloth"}, 3, 1000}, {{"tools"}, 2, 24}} do
    local place, name = place_at_sea(world, quay, pick, {140, 380}, {4, lost[3]}), lost[1][pick(1, #lost[1])]
    add(place and {kind = "salvage", place = place, goods = name, count = pick(lost[2] - 1, lost[2]),
                   coins = offers.freight(bearings.distance(place, quay.origin) * (name == "tools" and 3 or 1),
                                          goods.named[name].kg)})
  end

  local place, is_large = place_at_sea(world, quay, pick, {160, 380}, {6, 1000}), pick(1, 3) == 1
  add(place and {kind = "towing", place = place, design = is_large and "merchant" or "sloop",
                 coins = math.floor((50 + bearings.distance(place, quay.origin) / 4) * (is_large and 2 or 1))})
  place = choose_wreck(world, quay, around.wrecks, pick(1, 2))
  add(place and {kind = "wreck", place = place,
                 coins = 60 + math.floor(bearings.distance(place, quay.origin) / 5) -
                         4 * world:surface(place.x, place.z)})
  if not danger.is_allowed(world) then return found end

  local to = around.by_sea[math.min(2, #around.by_sea)]
  add(to and {kind = "escort", to = to.port, metres = to.metres, coins = 120 + to.metres // 8})
  place = place_at_sea(world, quay, pick, {320, 620}, {6, 1000})
  add(place and {kind = "bounty", place = place, coins = 10 * pick(25, 35)})
  return found
end

---Once a player has made their first deliveries, puts before all cargo the other work that they are fit for, and of
---that the kind which they have done least. Fights come first for one who has a ship with a gun.
---@param player unmoor.Player
---@param list game.Offer[]
function offers.arrange(player, list)
  local paid, goals = player.data.times_paid or {}, player.data.goals
  if (paid.cargo or 0) < APPRENTICESHIP then return end
  local is_armed, ranks = goals and goals.done.sloop, {}
  for _, offer in ipairs(list) do
    local is_fight = offer.kind == "bounty" or offer.kind == "escort"
    local is_sunken = offer.kind == "salvage" and goods.named[offer.goods].kg > goods.HOOK_KG
    ranks[offer] = (offer.kind == "cargo" or is_sunken or is_fight and not is_armed) and math.huge or
                   (paid[offer.kind] or 0) - (is_fight and 0.5 or 0)
  end
  table.sort(list, function(a, b) return ranks[a] < ranks[b] or ranks[a] == ranks[b] and a.slot < b.slot end)
end

news.on("contract_paid", function(_, event)
  local data = event.player.data
  data.times_paid = data.times_paid or {}
  data.times_paid[event.kind] = (data.times_paid[event.kind] or 0) + 1
end)

return offers
