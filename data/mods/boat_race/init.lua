-- An operator lays a course with /race buoy, players choose a side with /crew, and /race start counts down. A team has
-- rounded a buoy once one of its members comes near it aboard a craft.
local T = unmoor.translate
local near_enough = 10 -- metres
local margin = unmoor.vec(16, 32, 16) -- around each leg, which is protected
local countdown = 100 -- ticks
local teams = {red = {title = T("Red"), colour = "#f05848"}, blue = {title = T("Blue"), colour = "#58a0f8"}}

---It is saved. `start` is a tick, and `rounded` counts each team's buoys while a race is on.
---@param world unmoor.World
---@return {buoys: unmoor.Vec[], start: integer?, rounded: table<string, integer>?}
local function race_of(world)
  world.data.boat_race = world.data.boat_race or {buoys = {}}
  return world.data.boat_race
end

---The HUD follows from what is saved, so it is right after a reload too. What has not changed is not sent.
---@param world unmoor.World
local function show(world)
  local race = race_of(world)
  local rounded = race.rounded
  for name, team in pairs(teams) do
    world:set_hud("boat_race:" .. name, rounded and {
      type = "bar", anchor = "right", text = team.title, colour = team.colour, value = rounded[name], max = #race.buoys})
  end
  for _, player in ipairs(world:players()) do
    local done = rounded and rounded[player:team()]
    player:set_hud("boat_race:next", done and {
      type = "marker", text = T("Buoy {}", done + 1), position = race.buoys[done + 1] + {0.5, 2, 0.5}})
  end
end

---@param world unmoor.World
local function set_clock(world)
  local start = race_of(world).start
  local seconds = start and (world:tick() - start) / 20
  world:set_hud("boat_race:clock", seconds and {
    type = "timer", anchor = "top", size = "large", seconds = math.abs(seconds), counts = seconds < 0 and "down" or "up"})
end

---@param world unmoor.World
local function stop(world)
  local race = race_of(world)
  race.start, race.rounded = nil, nil
  set_clock(world)
end

---@param world unmoor.World
local function judge(world)
  local race = race_of(world)
  for _, player in ipairs(world:players()) do
    local team = player:team() or ""
    local done = race.rounded and world:tick() >= race.start and race.rounded[team]
    if done and (player:seat() or player:standing_on()) and race.buoys[done + 1]:distance(player:position()) < near_enough then
      race.rounded[team] = done + 1
      world:play_sound("twang", {on = player})
      if done + 1 == #race.buoys then
        world:set_hud("boat_race:result", {type = "text", anchor = "top", size = "huge", colour = teams[team].colour,
          text = T("{} wins in {:.1f} s", teams[team].title, (world:tick() - race.start) / 20), lasts = 10})
        stop(world)
      end
    end
  end
  show(world)
end

unmoor.register_timer("boat_race:go", set_clock)
unmoor.on("world_opened", function(world)
  for name, team in pairs(teams) do world:set_team(name, {colour = team.colour}) end
  set_clock(world)
  world:every(5, judge)
end)

unmoor.register_block("boat_race:buoy", {like = "red_wool", texture = "plain #f08020 + bevel #ffffff", light = 10})

unmoor.register_command("crew", {
  usage = "red|blue",
  help = "Joins a team of the boat race",
  privileged = false,
  run = function(_, player, words)
    if not (player and teams[words[1]]) then return nil, T("a player chooses red or blue") end
    player:set_team(words[1])
    return T("Your team: {}", teams[words[1]].title)
  end,
})

unmoor.register_command("race", {
  usage = "buoy|start|clear",
  help = "Lays the next buoy where you are, starts the race, or takes the course away",
  run = function(world, player, words)
    local race = race_of(world)
    local buoys = race.buoys
    if words[1] == "buoy" and player then
      local here = player:position()
      local buoy = unmoor.vec(here[1], 0, here[3]):floor()
      if world:get(buoy) ~= "air" or not world:fluid(buoy - {0, 1, 0}) then return nil, T("a buoy needs open water") end
      local from, to = buoys[#buoys] or buoy, buoy
      local reach = unmoor.vec(math.abs(to.x - from.x), 0, math.abs(to.z - from.z)) / 2 + margin
      world:protect("boat_race:" .. #buoys + 1, from:lerp(to, 0.5) - reach, from:lerp(to, 0.5) + reach)
      world:set(buoy, "boat_race:buoy")
      buoys[#buoys + 1] = buoy
      return T("Buoy {}", #buoys)
    elseif words[1] == "start" and #buoys > 0 then
      race.start, race.rounded = world:tick() + countdown, {red = 0, blue = 0}
      set_clock(world)
      world:start_timer("boat_race:go", countdown)
      return T("On your marks")
    elseif words[1] == "clear" then
      for i, buoy in ipairs(buoys) do
        world:unprotect("boat_race:" .. i)
        world:set(buoy, "air")
      end
      race.buoys = {}
      stop(world)
      return T("The course is gone")
    end
    return nil, T("lay a course with /race buoy, and then give /race start")
  end,
})
