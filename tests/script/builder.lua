-- An ordinary survival player who builds a machine by clicks alone. A script only hands them their items, and carries
-- them to where they can reach. Where a call takes no volume, it is the world.
local Builder = {}
Builder.__index = Builder

local faces = {up = {0, 1, 0}, north = {0, 0, -1}, east = {1, 0, 0}, south = {0, 0, 1}, west = {-1, 0, 0}, down = {0, -1, 0}}
local face_order = {"up", "north", "east", "south", "west", "down"}
local eye_height = 1.62

local function plus(a, b, times)
  times = times or 1
  return {a[1] + b[1] * times, a[2] + b[2] * times, a[3] + b[3] * times}
end
local function same(a, b) return a[1] == b[1] and a[2] == b[2] and a[3] == b[3] end
local function middle(cell) return plus(cell, {0.5, 0.5, 0.5}) end
local function shown(cell) return table.concat(cell, ", ") end

-- The ways from a block to the eye: along each axis, level and steep, and then slantwise.
local views = {}
for _, rise in ipairs{0.5, 0.1, 2.5, -0.5, -2.5} do
  for _, side in ipairs{{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 0.6}, {-0.6, 1}, {-1, -0.6}, {0.6, -1}} do
    local length = math.sqrt(side[1] ^ 2 + side[2] ^ 2 + rise ^ 2)
    views[#views + 1] = {side[1] / length, rise / length, side[2] / length}
  end
end

function Builder.new(world, name)
  local player = world:join(name or "builder", {operator = false})
  player:set_mode("survival")
  return setmetatable({world = world, player = player, known_ways = {}}, Builder)
end

function Builder:to_world(volume, p) return volume == self.world and p or volume:to_world(p) end

-- Leaves the player with only so many of that item, in their hand, or with nothing.
function Builder:hold(item, count)
  local player = self.player
  if item and player:held() == item and not count then return end
  player:inventory():clear()
  if item then
    player:give(item, count or 1)
    player:hold(item)
  end
end

function Builder:has_room(eye)
  for _, drop in ipairs{-0.15, 0.7, eye_height - 0.05} do
    for _, corner in ipairs{{-0.35, -0.35}, {0.35, -0.35}, {-0.35, 0.35}, {0.35, 0.35}} do
      local p = plus(eye, {corner[1], -drop, corner[2]})
      if self.world:get(p) ~= "air" then return false end
      for _, group in ipairs(self.world:find_groups(p, 1)) do
        if group:get(group:to_local(p)) ~= "air" then return false end
      end
    end
  end
  return true
end

-- Right-clicks a point of a block from one direction. Returns false if the block cannot be seen from there.
function Builder:click_from(volume, cell, point, view, face, sneak)
  local world, player = self.world, self.player
  for _, distance in ipairs{2.6, 3.8, 1.6} do
    local eye = self:to_world(volume, plus(point, view, distance))
    local function is_aimed(hit)
      return hit and hit.volume == volume and same(hit.cell, cell) and (not face or same(hit.before, plus(cell, faces[face])))
    end
    if self:has_room(eye) and is_aimed(world:raycast(eye, self:to_world(volume, plus(point, view, -0.1)), {actors = false})) then
      player:teleport(plus(eye, {0, -eye_height, 0}))
      -- This has their client hear of the move, with no tick in which to fall.
      player:form()
      player:look_at(self:to_world(volume, point))
      player:input{use = true, sneak = sneak}
      world:step(1)
      player:input{}
      world:step(1)
      player:heal(20)
      return true
    end
  end
  return false
end

-- The points to aim at on a block, which may be thin. With a face, they lie toward that side.
local function points_of(cell, face)
  local points = {}
  for _, offset in ipairs{{0, 0, 0}, {0, -0.45, 0}, {0, 0.42, 0}, {0.42, 0, 0}, {-0.42, 0, 0}, {0, 0, 0.42}, {0, 0, -0.42}} do
    points[#points + 1] = plus(middle(cell), offset)
  end
  if face then
    table.insert(points, 1, plus(plus(middle(cell), faces[face], 0.48), {0, faces[face][2] == 0 and -0.2 or 0, 0}))
    table.insert(points, 2, plus(plus(middle(cell), faces[face], 0.48), {0, faces[face][2] == 0 and 0.2 or 0, 0}))
  end
  return points
end

-- Right-clicks a block with what is held. The options are `face` and `sneak`.
function Builder:click(cell, volume, options)
  volume, options = volume or self.world, options or {}
  for _, point in ipairs(points_of(cell, options.face)) do
    for _, view in ipairs(views) do
      if self:click_from(volume, cell, point, view, options.face, options.sneak) then return end
    end
  end
  error("the player cannot reach " .. shown(cell), 2)
end

-- Right-clicks a block with an empty hand.
function Builder:use(cell, volume)
  self:hold(nil)
  self:click(cell, volume)
end

local function has_properties(volume, cell, wanted)
  local _, properties = volume:get(cell)
  for key, value in wanted:gmatch("([%w_]+)=([%w_]+)") do
    if tostring(properties[key]) ~= value then return false end
  end
  return true
end

-- Places a block, such as "seat[facing=east]", against one that is there. A try that turns it another way is taken back.
function Builder:try_to_place(cell, block, volume, item)
  local world = self.world
  local function try(way)
    local against = plus(cell, faces[way.face], -1)
    if volume:get(against) == "air" then return false end
    self:hold(item or block:match("^[^%[]+"), 2)
    local empty = {}
    for x = -2, 2 do for y = -2, 2 do for z = -2, 2 do
      if volume:get(plus(cell, {x, y, z})) == "air" then empty[#empty + 1] = plus(cell, {x, y, z}) end
    end end end
    if not self:click_from(volume, against, points_of(against, way.face)[way.point], way.view, way.face, true) then
      return false
    end
    if volume:get(cell) ~= "air" and has_properties(volume, cell, block) then return true end
    -- A glancing click may have landed on another face.
    for _, near in ipairs(empty) do
      if volume:get(near) ~= "air" then volume:set(near, "air") end
    end
    volume:set(cell, "air")
    world:step(1)
  end
  if self.known_ways[block] and try(self.known_ways[block]) then return true end
  for _, point in ipairs{1, 2, 4} do
    for _, face in ipairs(face_order) do
      for _, view in ipairs(views) do
        local way = {face = face, view = view, point = point}
        if try(way) then
          self.known_ways[block] = way
          return true
        end
      end
    end
  end
  return false
end

-- `item` is what places it, if that has another name.
function Builder:place(cell, block, volume, item)
  if not self:try_to_place(cell, block, volume or self.world, item) then
    error(("the player cannot place %s at %s"):format(block, shown(cell)), 2)
  end
end

-- Fills the empty cells of a box, outward from whatever it touches.
function Builder:fill(a, b, block, volume)
  volume = volume or self.world
  local left = {}
  for y = a[2], b[2] do for x = a[1], b[1] do for z = a[3], b[3] do left[#left + 1] = {x, y, z} end end end
  while #left > 0 do
    local later = {}
    for _, cell in ipairs(left) do
      if volume:get(cell) == "air" and not self:try_to_place(cell, block, volume) then later[#later + 1] = cell end
    end
    if #later == #left then error(("the player cannot place %s at %s"):format(block, shown(left[1])), 2) end
    left = later
  end
end

-- Opens a block's panel, and leaves it open.
function Builder:open_panel(cell, volume)
  self:hold(nil)
  self:click(cell, volume, {sneak = true})
  assert(self.player:form(), "no panel opened at " .. shown(cell))
end

-- Sets a panel by the names that `configure` takes. A choice is given by its place, or by the text of its entry.
function Builder:set(cell, settings, volume)
  self:open_panel(cell, volume)
  local names = {}
  for name in pairs(settings) do names[#names + 1] = name end
  table.sort(names)
  for _, name in ipairs(names) do
    if self.player:widget("type:" .. name) then
      self.player:answer("type:" .. name, tostring(settings[name]))
    else
      self.player:answer("set:" .. name, settings[name])
    end
  end
  self.player:close_menu()
end

-- Presses a button of a block's panel.
function Builder:press(cell, button, volume)
  self:open_panel(cell, volume)
  self.player:press(button)
  self.player:close_menu()
end

-- Takes the link tool, and chooses a mode on the screen that a sneaking right click at the air opens.
function Builder:take_link_tool(mode)
  local world, player = self.world, self.player
  self:hold("link_tool")
  if self.link_mode == mode then return end
  player:teleport(plus(player:position(), {0, 60, 0}))
  world:step(1)
  player:look_at(plus(player:eye(), {0.1, 1, 0}))
  player:input{use = true, sneak = true}
  world:step(1)
  player:input{}
  player:press(mode)
  self.link_mode = mode
end

-- `ports` has the texts of the entries `from` and `to`, where the main ones will not do.
function Builder:wire(from_volume, from, to_volume, to, ports)
  self:take_link_tool("wire")
  self:click(from, from_volume)
  self:click(to, to_volume)
  if not self.player:form() then return end
  for _, side in ipairs{"from", "to"} do
    if ports and ports[side] then self.player:answer(side, ports[side]) end
  end
  self.player:press("wire")
end

-- Joins two blocks with the link tool, by a click on a face of each.
function Builder:link(mode, a_volume, a, a_face, b_volume, b, b_face)
  self:take_link_tool(mode)
  self:click(a, a_volume, {face = a_face})
  self:click(b, b_volume, {face = b_face})
end

-- Puts up to a stack of an item into a block, by a shift-click on its screen.
function Builder:stock(cell, item, count, volume)
  self:use(cell, volume)
  self.player:give(item, count)
  self.world:step(1)
  self.player:click("carried", self.player:slot_of(item), {quick = true})
  self.player:close_menu()
end

-- Places an engine, and gives it coal.
function Builder:engine(cell, volume)
  self:place(cell, "furnace", volume)
  self:stock(cell, "coal", 32, volume)
end

-- The group that has that block at a place of the world, and the block's cell in it.
function Builder:find(place, block)
  local p = middle(place)
  for _, group in ipairs(self.world:find_groups(p, 1)) do
    local cell = group:to_local(p)
    cell = {math.floor(cell[1]), math.floor(cell[2]), math.floor(cell[3])}
    local there = group:get(cell)
    if there == block or (not block and there ~= "air") then return group, cell end
  end
  error(("no group has %s at %s"):format(block or "a block", shown(place)), 2)
end

-- Assembles at a helm of the world, with "assemble" or "assemble_as_built". Returns the group and the helm's cell.
function Builder:assemble(helm, order)
  self:use(helm)
  self.world:step(5)
  self.player:order(order or "assemble")
  return self:find(helm, "helm")
end

return Builder
