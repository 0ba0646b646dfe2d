-- The people of a port. They appear at its marks when a player is near, keep to their posts, and come back if they
-- are killed.
local news = require "common.news"
local ports = require "common.ports"
local quays = require "trade.quays"
local T, V = unmoor.translate, unmoor.vec
local people = {}

local ROLES = {"harbour_master", "merchant", "shipwright", "innkeeper", "docker"}
-- The looks of `content/trade-people.json`, with the first names that go with each.
local LOOKS = {
  {"a", {"Ansel", "Barnaby", "Cormac", "Ephraim", "Gideon", "Osric"}},
  {"b", {"Amara", "Delia", "Imani", "Josepha", "Nadia", "Zora"}},
  {"c", {"Bridie", "Elspeth", "Greta", "Maren", "Rhona", "Sigrid"}},
  {"d", {"Anselmo", "Dario", "Idris", "Mateo", "Rafiq", "Tomas"}},
}
local SURNAMES = {"Adair", "Brack", "Calloway", "Drummond", "Farrow", "Gault", "Hawser", "Ingram", "Keel", "Lowry",
                  "Marlin", "Okoro", "Pell", "Quill", "Rourke", "Salter", "Thole", "Varga", "Winslow"}
-- Metres from a port's origin.
local PRESENT_WITHIN, VISIT_WITHIN = 96, 56
local RETURN_TICKS = 1200

---@class game.Post
---@field entity? integer
---@field back_at? integer The tick at which someone who was killed returns.

---@param world unmoor.World
---@param port game.Port
---@param role string
---@return string name
---@return string kind Of creature.
function people.who(world, port, role)
  local hash = ports.hash(world, port.origin, role)
  local look = LOOKS[hash % #LOOKS + 1]
  return look[2][hash // 4 % #look[2] + 1] .. " " .. SURNAMES[hash // 64 % #SURNAMES + 1], role .. "_" .. look[1]
end

---@param quay game.Quay
---@param role string
---@return unmoor.Vec? feet
local function post_of(quay, role)
  local cargo = quay.marks.cargo
  if role == "docker" then return (V(cargo[#cargo]) + cargo[#cargo - 1]) / 2 + {0.5, 0, 0.5} end
  return quay.marks[role] and V(quay.marks[role][1]) + {0.5, 0, 0.5}
end

---@param world unmoor.World
---@param quay game.Quay
local function staff(world, quay)
  world.data.townspeople = world.data.townspeople or {}
  ---@type table<string, game.Post>
  local posts = world.data.townspeople[quay.key] or {}
  world.data.townspeople[quay.key] = posts
  for _, role in ipairs(ROLES) do
    local post, feet = posts[role] or {}, post_of(quay, role)
    if post.entity and not world:entity(post.entity) then
      posts[role] = {back_at = world:tick() + RETURN_TICKS}
    elseif feet and not post.entity and world:tick() >= (post.back_at or 0) then
      local person = world:spawn(select(2, people.who(world, quay, role)), feet)
      person:keep(true)
      person.data.post = {port = quay.key, role = role, feet = feet}
      posts[role] = {entity = person:id()}
    end
  end
end

-- The key of the port that each player is in, by name.
---@type table<string, string>
local visiting = {}

---Called once a second for each player.
---@param world unmoor.World
---@param player unmoor.Player
function people.attend(world, player)
  local at, name = player:position(), player:name()
  local quay = quays.near(world, at, PRESENT_WITHIN)
  if quay then staff(world, quay) end
  if visiting[name] and not (quay and quay.key == visiting[name]) then
    visiting[name] = nil
    player:set_hud("trade:harbour_master", nil)
  end
  if not quay or visiting[name] or quays.gap(quay.origin, at) > VISIT_WITHIN then return end
  visiting[name] = quay.key
  player:set_hud("trade:port", {type = "text", anchor = "top", order = 5, size = "huge", text = T("{}", quay.name),
                                lasts = 5})
  if not player.data.met_harbour_master then
    player:set_hud("trade:harbour_master", {type = "marker", text = T("Harbour master"), picture = "coin",
                                            position = V(quay.marks.harbour_master[1]) + {0.5, 2.2, 0.5}})
  end
  news.tell(world, "port_visited", {player = player, port = ports.at(world, quay.origin)})
end

unmoor.on("player_left", function(_, event) visiting[event.player:name()] = nil end)

news.on("port_generated", function(world, event)
  local quay = quays.get(world, event.port.key)
  if quay then staff(world, quay) end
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
  on_failed = function(_, person)
    if person.data.post then person:teleport(person.data.post.feet) end
  end,
  ---@param world unmoor.World
  ---@param person unmoor.Entity
  ---@param event unmoor.MindEvent
  on_use = function(world, person, event)
    local post, player = person.data.post, event.player
    local quay = post and quays.get(world, post.port)
    if not quay or not player then return end
    person:face((player:eye()))
    if post.role == "harbour_master" then
      player.data.met_harbour_master = true
      player:set_hud("trade:harbour_master", nil)
    elseif post.role == "docker" then
      player:tell(T("{}: Right-click a crate of up to a tonne, and we swing it aboard for a tenth of its pay. Anything heavier takes the crane.",
                    (people.who(world, quay, "docker"))))
    end
    news.tell(world, "port_person_used",
              {role = post.role, port = ports.at(world, quay.origin), player = player, entity = person})
  end,
})

return people
