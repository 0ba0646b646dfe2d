-- What is saved of each fort, and how one is taken.
local news = require "common.news"
local ports = require "common.ports"
local T, V = unmoor.translate, unmoor.vec

local forts = {}

---@class game.Fort
---@field key string
---@field name string
---@field origin unmoor.Vec
---@field flag unmoor.Vec The cell of its flagstaff.
---@field door unmoor.Vec The lower cell of the strongroom's door.
---@field garrison integer[] The ids of its creatures.
---@field port? unmoor.Vec The nearest, if any is near.
---@field taken? boolean It is then no longer saved.
---@field attacker? string The player who last did it harm.
---@field attacked_at? integer The tick of that.

-- Metres from the origin: those who hear of a fort's fall, and the shots that count as aimed at it.
local NEWS_RANGE, HIT_RANGE = 400, 45
-- Metres from where the flagstaff was built within which its flag still flies, as on a tower that has only sagged.
local FLAG_PLAY = 3
-- Metres. A port that is further off shelters no ship that the fort objects to.
local PORT_RANGE = 300

---@param world unmoor.World
---@param origin unmoor.Vector
---@param marks table<string, unmoor.Vector[]>
---@return game.Fort
function forts.add(world, origin, marks)
  local named, port = ports.at(world, origin), world:locate("port", origin, {within = PORT_RANGE})
  local fort = {key = named.key, name = named.name, origin = V(origin), flag = V(marks.flag[1]),
                door = V(marks.door[1]), garrison = {}, port = port and V(port)}
  world.data.forts = world.data.forts or {}
  world.data.forts[fort.key] = fort
  return fort
end

---@param world unmoor.World
---@param key string?
---@return game.Fort?
function forts.get(world, key) return world.data.forts and world.data.forts[key] end

---@param world unmoor.World
---@param p unmoor.Vector
---@return game.Fort? fort The one that has been generated around that place.
function forts.at(world, p)
  for _, fort in next, world.data.forts or {} do
    if math.abs(fort.origin[1] - p[1]) < HIT_RANGE and math.abs(fort.origin[3] - p[3]) < HIT_RANGE then return fort end
  end
end

---@param world unmoor.World
---@param fort game.Fort
---@return unmoor.Entity[] defenders Those who live.
function forts.defenders(world, fort)
  local living = {}
  for _, id in ipairs(fort.garrison) do
    local creature = world:entity(id)
    if creature and creature:alive() and creature:health() > 0 then living[#living + 1] = creature end
  end
  return living
end

---@param world unmoor.World
---@param fort game.Fort
---@param player unmoor.Player
function forts.note_attack(world, fort, player)
  if not fort.taken then fort.attacker, fort.attacked_at = player:name(), world:tick() end
end

---@param player unmoor.Player
---@param text string
---@param colour string
function forts.announce(player, text, colour)
  player:set_hud("fort:news", {type = "text", text = text, anchor = "left", size = "large", colour = colour, lasts = 9})
end

---@param world unmoor.World
---@param fort game.Fort
---@return unmoor.Volume? volume Nil if the flag has come down.
---@return unmoor.Vec? cell Of the flagstaff.
function forts.find_flag(world, fort)
  if world:get(fort.flag) == "flagstaff" then return world, V(fort.flag) end
  local middle = V(fort.flag) + {0.5, 0.5, 0.5}
  for _, group in ipairs(world:find_groups(middle, FLAG_PLAY)) do
    local cell = group:nearest_block(group:to_local(middle), FLAG_PLAY, "flagstaff")
    if cell then return group, cell end
  end
  local cell = world:nearest_block(middle, FLAG_PLAY, "flagstaff")
  return cell and world, cell
end

---Shows a white flag, if the old one still flies, and opens the strongroom.
---@param world unmoor.World
---@param fort game.Fort
local function surrender(world, fort)
  local volume, staff = forts.find_flag(world, fort)
  if volume and staff then
    for _, cell in ipairs(volume:find_blocks(staff + {-8, 4, -8}, staff + {8, 10, 8}, {"black_wool", "red_wool"})) do
      volume:set(cell, "white_wool")
    end
  end
  for rise = 0, 1 do
    local cell = V(fort.door) + {0, rise, 0}
    local block, state = world:get(cell)
    if block == "iron_door" then
      world:set(cell, ("iron_door[facing=%s,half=%s,hinge=%s,open=true]"):format(state.facing, state.half, state.hinge))
    end
  end
  for _, creature in ipairs(forts.defenders(world, fort)) do
    creature:stop()
    creature:keep(false)
  end
end

---It does nothing to a fort that has been taken already.
---@param world unmoor.World
---@param fort game.Fort
---@param how "flag"|"garrison"
---@param player? unmoor.Player Default: whoever last did it harm, or else the nearest.
function forts.take(world, fort, how, player)
  if fort.taken then return end
  local near = world:find_players(fort.origin, NEWS_RANGE)
  player = player or fort.attacker and world:player(fort.attacker) or near[1]
  surrender(world, fort)
  fort.taken, world.data.forts[fort.key] = true, nil
  for _, witness in ipairs(near) do
    forts.announce(witness, T("Fort {} has fallen. Its strongroom stands open.", fort.name), "#ffe070")
  end
  news.tell(world, "fort_taken", {origin = fort.origin, name = fort.name, player = player, how = how})
end

unmoor.on("projectile_hit", function(world, event)
  if not event.player or event.volume ~= world or (event.kind ~= "round_shot" and event.kind ~= "shell") then return end
  local fort = forts.at(world, event.position)
  if fort then forts.note_attack(world, fort, event.player) end
end)

---@param world unmoor.World
---@param event unmoor.FormEvent
---@return game.Fort? fort The one whose flag flies from that block.
local function fort_of_flagstaff(world, event)
  local fort = forts.at(world, event.position)
  if not fort or fort.taken then return end
  local volume, cell = forts.find_flag(world, fort)
  if volume == event.volume and cell == V(event.cell) then return fort end
end

unmoor.register_block_form("flagstaff", {
  {type = "label", id = "state", text = ""},
  {type = "button", id = "strike", text = T("Strike the flag"), closes = true, on_press = function(world, event)
    local fort = fort_of_flagstaff(world, event)
    if fort then forts.take(world, fort, "flag", event.player) end
  end},
  update = function(world, event)
    local fort = fort_of_flagstaff(world, event)
    return {strike = {hidden = not fort},
            state = fort and T("Haul down the flag of Fort {}, and its garrison gives up.", fort.name) or
                    T("No garrison serves this flag.")}
  end,
})

return forts
