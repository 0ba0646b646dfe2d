-- Pirate ships, from their making until they are sunk, taken or cleared away. They are listed in `world.data.pirates`.
local bearings = require "common.bearings"
local captain = require "crews.captain"
local crew = require "crews.crew"
local designs = require "fleet.designs"
local news = require "common.news"
local plunder = require "crews.plunder"
local ships = require "guide.ships"

local pirates = {}

local T, V = unmoor.translate, unmoor.vec
local WITNESSED_WITHIN = 300 -- metres
local FOUGHT_WITHIN = 200
local MOST_PIECES = 300
local ABOARD_TICKS = 24000 -- for which it waits for a player who has left the game aboard
local NAMES = {"Adder", "Bad Penny", "Black Dog", "Carrion Crow", "Cutthroat", "Gallows Bird", "Grim Tide", "Jackal",
               "Last Laugh", "Night Heron", "Red Ruin", "Sea Wolf", "Stingray", "Vulture", "Wicked Wind", "Widowmaker"}
local CREWS = {
  pirate_sloop = {"helmsman", "gunner", "gunner", "hand", "boarder", "boarder"},
  flagship = {"helmsman", "captain", "gunner", "gunner", "gunner", "gunner", "gunner", "gunner", "hand", "hand",
              "boarder", "boarder", "boarder", "boarder"},
}
-- Metres: within which the gunners of the flagship and of her escorts fire, and at which she turns her broadside.
local SQUADRON_RANGE, FLAGSHIP_STANDOFF = 220, 140
-- It is cleared away once any of these holds: so many ticks in its phase, and no player within so many metres.
local LINGERING = {
  wait = {{0, 480}}, hunt = {{0, 480}}, flee = {{0, 300}}, withdraw = {{0, 260}, {2400, 120}, {9600, 48}},
  struck = {{6000, 260}, {24000, 64}},
}

local opened_at = 0 -- the tick

---@class game.Pirate
---@field id integer Of its group.
---@field design "pirate_sloop"|"flagship"
---@field name string
---@field phase game.PiratePhase
---@field since integer The tick at which that began.
---@field made_at integer The tick.
---@field beaten? "sunk"|"taken"
---@field guards? boolean It lies in wait again when it has lost its prey.
---@field leader? integer
---@field has_lost_heart? boolean It surrenders.
---@field enemy? integer
---@field crew integer How many it set out with.
---@field waist unmoor.Vector The middle of its main deck, in its grid.
---@field freeboard number Metres from the sea up to that, at first.
---@field pieces integer[] The groups that have come off it.
---@field aboard table<string, integer> The players who were on it when they were last seen, and the tick of that.
---@field shot_at? {by: string, tick: integer} The player who last hit it or its crew.
---@field fought? integer Ticks within range.
---@field attended_at? integer
---@field in_range_at? integer

---@class game.PirateOptions
---@field design? "pirate_sloop"|"flagship" Default: "pirate_sloop".
---@field target? unmoor.Group|unmoor.Player A ship, or a player aboard one. Without one it lies in wait.
---@field heading? number Default: toward the target.
---@field name? string
---@field guards? boolean It does not sail away when it has lost its prey, nor keep off ports.
---@field leader? integer The flagship, at whose defeat it surrenders.

---It attacks only while `common/danger.lua` allows it. Its end is told as `pirate_defeated {id, how, players, design}`
---or, if it was never beaten, as `pirate_gone {id}`.
---@param world unmoor.World
---@param p unmoor.Vector In open water.
---@param options? game.PirateOptions
---@return unmoor.Group ship
function pirates.spawn(world, p, options)
  options = options or {}
  local design, target = options.design or "pirate_sloop", options.target
  local enemy = target --[[@as unmoor.Group?]]
  if target and target.online then enemy = captain.ship_of(world, target --[[@as unmoor.Player]]) end
  local heading = options.heading or enemy and bearings.between(p, enemy:center()) or 0
  local ship, layout = designs.spawn(world, design, {p[1], 0, p[3]}, heading, {speed = enemy and 3 or 0})
  crew.man(world, ship, layout, "pirate", CREWS[design])
  local orders = ship.data.crew
  orders.warns = true
  if design == "flagship" or options.leader then orders.range = SQUADRON_RANGE end
  if design == "flagship" then orders.is_picked, orders.standoff = true, FLAGSHIP_STANDOFF end
  local waist = V(ship:to_local(ship:center()))
  waist.y = layout.guns[1].cell[2]
  world.data.pirates = world.data.pirates or {}
  table.insert(world.data.pirates, {
    id = ship:id(), design = design, name = options.name or NAMES[math.random(#NAMES)], crew = #CREWS[design],
    phase = enemy and "hunt" or "wait", since = world:tick(), guards = options.guards, enemy = enemy and enemy:id(),
    waist = waist, freeboard = ship:to_world(waist)[2], pieces = {}, aboard = {}, leader = options.leader,
    made_at = world:tick(),
  })
  -- Each has a timer of its own, so that many of them do not add up in one callback.
  world:start_timer("pirates", 20, {key = tostring(ship:id()), data = {id = ship:id()}, repeats = true})
  return ship
end

---@param world unmoor.World
---@param id integer Of a group.
---@return game.Pirate?
function pirates.record(world, id)
  for _, record in ipairs(world.data.pirates or {}) do
    if record.id == id then return record end
  end
  return nil
end

---Shows a line across the top of a player's screen, and puts it in their chat.
---@param player unmoor.Player
---@param text string
function pirates.hail(player, text)
  player:tell(text)
  player:set_hud("crews:hail",
                 {type = "text", anchor = "top", order = 6, size = "large", colour = "#ffb090", text = text, lasts = 7})
end

---@param record game.Pirate
---@return string? line For those who see it enter its phase.
---@return string? label For its marker.
local function words_for(record)
  local name, phase = record.name, record.phase
  if record.beaten then return nil, nil end
  if phase == "hunt" then return T("The {} is coming for you!", name), T("{}", name) end
  if phase == "flee" then return T("The {} turns to flee", name), T("{}, fleeing", name) end
  if phase == "struck" then
    return T("The {} surrenders! Step aboard to take her.", name), T("{}, surrendered", name)
  end
  if phase == "withdraw" then return T("The {} breaks off", name), nil end
  return nil, T("{}", name)
end

---@param world unmoor.World
---@param record game.Pirate
---@param ship unmoor.Group
---@param is_news boolean
local function show(world, record, ship, is_news)
  local line, label = words_for(record)
  for _, player in ipairs(world:find_players(ship:center(), WITNESSED_WITHIN)) do
    if is_news and line then pirates.hail(player, line) end
    player:set_hud("crews:pirate" .. record.id, label and {
      type = "marker", follow = ship, position = ship.data.crew.masthead, text = label, lasts = 3,
      picture = record.phase == "struck" and "white_banner" or "black_banner",
    } or nil)
  end
end

---@param world unmoor.World
---@param record game.Pirate
---@param ship unmoor.Group
---@param taker? unmoor.Player Without one, it has sunk.
local function defeat(world, record, ship, taker)
  local players = world:find_players(ship:center(), FOUGHT_WITHIN)
  record.beaten, record.phase, record.since = taker and "taken" or "sunk", "struck", world:tick()
  show(world, record, ship, false)
  for _, hand in ipairs(crew.hands(world, ship)) do world:particles{like = "bubbles", at = hand:position()} end
  crew.dismiss(world, ship)
  if taker then
    ship:set_owner(taker)
    ships.set_name(world, ship, record.name)
    plunder.hand_over(world, record, taker, players)
  else
    table.insert(record.pieces, plunder.set_adrift(world, record, ship, players):id())
  end
  for _, player in ipairs(players) do
    player.data.pirates_beaten = (player.data.pirates_beaten or 0) + 1
    pirates.hail(player, player == taker and T("The {} is yours! Her crew jumps overboard.", record.name)
      or taker and T("{} has taken the {}", taker:name(), record.name) or T("The {} is going down!", record.name))
  end
  news.tell(world, "pirate_defeated", {id = record.id, how = record.beaten, players = players, design = record.design})
end

---@param world unmoor.World
---@param record game.Pirate
---@param ship unmoor.Group
---@param boarder? unmoor.Player One who stands on it.
local function fight_on(world, record, ship, boarder)
  local upright = ship:to_world{0, 1, 0}[2] - ship:to_world{0, 0, 0}[2]
  if captain.settled(world, record, ship) > 1 or upright < 0.3 then
    defeat(world, record, ship)
    return
  end
  if record.phase == "struck" and boarder then
    defeat(world, record, ship, boarder)
    return
  end
  -- `/claim ship` does not take a ship from its crew.
  if select(2, ship:owner()) then ship:set_owner(nil) end
  local before = record.phase
  if before ~= "struck" then captain.think(world, record, ship) end
  show(world, record, ship, record.phase ~= before)
end

---@param world unmoor.World
---@param record game.Pirate
---@param metres number
---@return boolean is_watched A player is that near to what would be cleared away.
local function is_watched(world, record, metres)
  local ship = record.beaten ~= "taken" and world:group(record.id)
  -- The dead still look on, and `find_players` leaves them out.
  for _, player in ipairs(world:players()) do
    if ship and bearings.distance(player:position(), ship:center()) <= metres then return true end
  end
  for _, id in ipairs(record.beaten and record.pieces or {}) do
    local piece = world:group(id)
    if piece and world:find_players(piece:center(), metres)[1] then return true end
  end
  return false
end

---@param world unmoor.World
---@param record game.Pirate
---@return boolean
local function is_left_behind(world, record)
  if next(record.aboard) and not record.beaten then return false end
  -- A world that has just been opened has nobody in it yet.
  if world:tick() - opened_at < 1200 and not world:players()[1] then return false end
  for _, rule in ipairs(LINGERING[record.phase]) do
    if world:tick() - record.since >= rule[1] and not is_watched(world, record, rule[2]) then return true end
  end
  return false
end

---Removes the ship and its wreckage, except for what a player has claimed.
---@param world unmoor.World
---@param record game.Pirate
local function clear_away(world, record)
  if record.beaten ~= "taken" then table.insert(record.pieces, record.id) end
  for _, id in ipairs(record.pieces) do
    local group = world:group(id)
    if group and not select(2, group:owner()) then
      if group.data.crew then crew.dismiss(world, group) end
      group:remove()
    end
  end
  if not record.beaten then news.tell(world, "pirate_gone", {id = record.id}) end
end

---Brings `record.aboard` up to date.
---@param world unmoor.World
---@param record game.Pirate
---@param ship unmoor.Group?
---@return unmoor.Player? boarder One who is on it now.
local function find_boarder(world, record, ship)
  for name, tick in pairs(record.aboard) do
    local player = world:player(name)
    if not player or player:online() or world:tick() - tick > ABOARD_TICKS then record.aboard[name] = nil end
  end
  local boarder
  for _, player in ipairs(ship and world:find_players(ship:center(), 64) or {}) do
    if player:standing_on() == ship then record.aboard[player:name()], boarder = world:tick(), boarder or player end
  end
  return boarder
end

---@param world unmoor.World
---@param record game.Pirate
---@return boolean is_kept
local function review(world, record)
  local ship = world:group(record.id)
  local boarder = find_boarder(world, record, ship)
  if not record.beaten and not (ship and ship.data.crew) then
    record.beaten, record.phase, record.since = "sunk", "struck", world:tick()
    news.tell(world, "pirate_gone", {id = record.id})
  end
  if is_left_behind(world, record) then
    clear_away(world, record)
    return false
  end
  if not ship then return true end
  if record.beaten then
    -- Whoever raises the wreck keeps it.
    if boarder and record.beaten == "sunk" and captain.settled(world, record, ship) < 0.7 then
      record.beaten = "taken"
      if not select(2, ship:owner()) then ship:set_owner(boarder) end
    end
  elseif is_watched(world, record, LINGERING.hunt[1][2]) then
    fight_on(world, record, ship, boarder)
  else
    -- It is kept only for a player who is away, so it lies still and may leave memory.
    ship.data.course, ship.data.crew.enemy = nil, nil
  end
  return true
end

unmoor.on("world_opened", function(world) opened_at = world:tick() end)

unmoor.register_timer("pirates", function(world, event)
  local record = pirates.record(world, event.data.id)
  if record and review(world, record) then return end
  world:stop_timer("pirates", event.key)
  local records = world.data.pirates or {}
  for index = #records, 1, -1 do
    if records[index] == record then table.remove(records, index) end
  end
  if not records[1] then world.data.pirates = nil end
end)

unmoor.on("projectile_hit", function(world, event)
  if not world.data.pirates or not event.player then return end
  local ship = event.volume ~= world and event.volume --[[@as unmoor.Group?]]
  local post = event.entity and event.entity:alive() and event.entity.data.crew
  local record = pirates.record(world, ship and ship:id() or post and post.ship or 0)
  if record then record.shot_at = {by = event.player:name(), tick = world:tick()} end
end)

unmoor.on("group_split", function(world, event)
  if not world.data.pirates or not event.piece or not event.piece:alive() or not event.group:alive() then return end
  local parent = event.group:id()
  for _, record in ipairs(world.data.pirates) do
    local is_its = record.id == parent and record.beaten ~= "taken"
    for _, id in ipairs(record.pieces) do is_its = is_its or id == parent end
    if is_its and #record.pieces < MOST_PIECES then table.insert(record.pieces, event.piece:id()) end
  end
end)

-- Pirates do not wait for a player to come back to life aboard.
unmoor.on("player_died", function(world, event)
  for _, record in ipairs(world.data.pirates or {}) do
    if record.shot_at and record.shot_at.by == event.player:name() then record.shot_at = nil end
    local enemy, ship = record.enemy and world:group(record.enemy), world:group(record.id)
    local is_fighting = not record.beaten and (record.phase == "hunt" or record.phase == "flee")
    if ship and ship.data.crew and enemy and is_fighting and not record.guards
      and not captain.is_attended(world, enemy) then
      captain.enter(world, record, ship, "withdraw", enemy:center())
    end
  end
end)

return pirates
