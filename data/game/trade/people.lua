-- The people of a port. They appear at its marks when a player is near, keep to their posts, and come back if they
-- are killed. Nothing but the people themselves is saved.
local bearings = require "common.bearings"
local counters = require "trade.counters"
local fines = require "trade.fines"
local news = require "common.news"
local ports = require "common.ports"
local quays = require "trade.quays"
local T, V = unmoor.translate, unmoor.vec
local people = {}

local ROLES = {"harbour_master", "merchant", "shipwright", "innkeeper", "docker"}
-- The looks of `content/trade-people.json`, with the first names that go with each.
local LOOKS = {
  {"beard", {"Ansel", "Barnaby", "Cormac", "Ephraim", "Gideon", "Osric"}},
  {"bun", {"Amara", "Delia", "Imani", "Josepha", "Nadia", "Zora"}},
  {"plait", {"Bridie", "Elspeth", "Greta", "Maren", "Rhona", "Sigrid"}},
  {"moustache", {"Anselmo", "Dario", "Idris", "Mateo", "Rafiq", "Tomas"}},
}
local SURNAMES = {"Adair", "Brack", "Calloway", "Drummond", "Farrow", "Gault", "Hawser", "Ingram", "Keel", "Lowry",
                  "Marlin", "Okoro", "Pell", "Quill", "Rourke", "Salter", "Thole", "Varga", "Winslow"}
-- The words and the picture that mark someone for a player who has not met their kind.
local INTRODUCTIONS = {
  harbour_master = {T("Harbour master"), "coin"}, merchant = {T("Merchant"), "chest"},
  shipwright = {T("Shipwright"), "blueprint"}, innkeeper = {T("Inn: crew and beds"), "red_bed"},
}
-- Metres from a port's origin.
local PRESENT_WITHIN, VISIT_WITHIN = 96, 56
-- Metres from their post within which someone is looked for, and the ticks from one muster of a port to the next.
local POST_REACH, MUSTER_TICKS = 16, 200
local GREETING_TICKS = 8

---@param world unmoor.World
---@param port game.Port
---@param role string
---@return string name
---@return string kind Of creature.
function people.who(world, port, role)
  local hash = ports.hash(world, port.origin, role)
  local look = LOOKS[hash % #LOOKS + 1]
  return look[2][hash // 4 % #look[2] + 1] .. " " .. SURNAMES[hash // 64 % #SURNAMES + 1], role .. "_with_" .. look[1]
end

---@param quay game.Quay
---@param role string
---@return unmoor.Vec? feet
local function post_of(quay, role)
  local cargo = quay.marks.cargo
  if role == "docker" then return (V(cargo[#cargo]) + cargo[#cargo - 1]) / 2 + {0.5, 0, 0.5} end
  return quay.marks[role] and V(quay.marks[role][1]) + {0.5, 0, 0.5}
end

-- Ticks, by the key of a port.
---@type table<string, integer>
local next_muster = {}

---Leaves one person at each post. There are two if one was made while the other was out of memory.
---@param world unmoor.World
---@param quay game.Quay
local function muster(world, quay)
  next_muster[quay.key] = world:tick() + MUSTER_TICKS
  for _, role in ipairs(ROLES) do
    local feet, kind, is_manned = post_of(quay, role), select(2, people.who(world, quay, role)), false
    for _, person in ipairs(feet and world:find_entities(feet, POST_REACH, kind) or {}) do
      if person.data.post and is_manned then person:remove() else is_manned = is_manned or person.data.post ~= nil end
    end
    if feet and not is_manned then
      local person = world:spawn(kind, feet)
      person:keep(true)
      person.data.post = {port = quay.key, role = role, feet = feet}
    end
  end
end

-- The key of the port that each player is in, by name.
---@type table<string, string>
local visiting = {}

---Marks the people of the kinds that a player has yet to talk to: the harbour master, and the others once the player
---has money in their purse.
---@param player unmoor.Player
---@param quay game.Quay? Nil takes the marks away.
local function introduce(player, quay)
  local met = player.data.people_met or {}
  for role, words in pairs(INTRODUCTIONS) do
    local is_due = not met[role] and (role == "harbour_master" or met.harbour_master and (player.data.purse or 0) > 0)
    local feet = quay and is_due and post_of(quay, role)
    player:set_hud("trade:" .. role,
                   feet and {type = "marker", text = words[1], picture = words[2], position = feet + {0, 2.2, 0}} or nil)
  end
end

---Called once a second for each player.
---@param world unmoor.World
---@param player unmoor.Player
function people.attend(world, player)
  local at, name = player:position(), player:name()
  local quay = quays.near(world, at, PRESENT_WITHIN)
  if quay and world:tick() >= (next_muster[quay.key] or 0) then muster(world, quay) end
  if visiting[name] and not (quay and quay.key == visiting[name]) then
    visiting[name] = nil
    introduce(player, nil)
  end
  if not quay or visiting[name] or bearings.distance(quay.origin, at) > VISIT_WITHIN then return end
  visiting[name] = quay.key
  player:set_hud("trade:port", {type = "text", anchor = "top", order = 5, size = "huge", text = T("{}", quay.name),
                                lasts = 5})
  introduce(player, quay)
  news.tell(world, "port_visited", {player = player, port = ports.at(world, quay.origin)})
end

unmoor.on("world_opened", function() visiting, next_muster = {}, {} end)
unmoor.on("player_left", function(_, event) visiting[event.player:name()] = nil end)

news.on("contract_paid", function(world, event)
  local key = visiting[event.player:name()]
  if key then introduce(event.player, quays.get(world, key)) end
end)

news.on("port_generated", function(world, event)
  local quay = quays.get(world, event.port.key)
  if quay then muster(world, quay) end
end)

unmoor.register_mind("townsperson", {
  interval = 20,
  ---@param world unmoor.World
  ---@param person unmoor.Entity
  on_think = function(world, person)
    local post, at = person.data.post, V(person:position())
    local astray = post and at:distance(post.feet) or 0
    if astray > 8 then
      person:teleport(post.feet)
    elseif astray > 0.6 then
      person:go_to(post.feet, {pace = 0.7, timeout = 100})
    else
      local guest = world:find_players(at, 10)[1]
      if guest then person:face((guest:eye())) end
    end
  end,
  ---@param _ unmoor.World
  ---@param person unmoor.Entity
  on_hurt = function(_, person) person:heal() end,
  ---@param _ unmoor.World
  ---@param person unmoor.Entity
  on_failed = function(_, person)
    if person.data.post then person:teleport(person.data.post.feet) end
  end,
  ---@param world unmoor.World
  ---@param person unmoor.Entity
  ---@param event unmoor.MindEvent
  on_use = function(world, person, event)
    local post, player = person.data.post, event.player
    local quay = post and quays.get(world, post.port)
    if not quay or not player or not player:online() or not counters.admit(world, player, GREETING_TICKS) then
      return
    end
    person:face((player:eye()))
    if INTRODUCTIONS[post.role] then
      player.data.people_met = player.data.people_met or {}
      player.data.people_met[post.role] = true
      introduce(player, visiting[player:name()] and quay)
    else
      player:tell(T("{}: Right-click a crate of up to a tonne, and we swing it aboard for a tenth of its pay. Anything heavier takes the crane.",
                    (people.who(world, quay, "docker"))))
    end
    local used = {role = post.role, port = ports.at(world, quay.origin), player = player, entity = person}
    ---Opens their form.
    local function serve()
      news.tell(world, "port_person_used", used)
      counters.keep_at(player, post.feet)
    end
    if fines.of(player) == 0 or post.role == "docker" then
      serve()
    elseif post.role == "harbour_master" then
      fines.demand(player, quay, serve)
      counters.keep_at(player, post.feet)
    else
      player:tell(T("{}: I do not deal with pirates. See the harbour master about your fine.",
                    (people.who(world, quay, post.role))))
    end
  end,
})

return people
