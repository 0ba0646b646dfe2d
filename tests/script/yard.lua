-- Runs a test on a stone floor of the world, and again on the same floor as a group that travels and turns.
-- The floor's top is at y = 1, and positions are in the floor's own grid.
local yard = {}
local Yard = {}
Yard.__index = Yard

function Yard:at(p) return self.aboard and self.volume:to_world(p) or p end

function Yard:here(p) return self.aboard and self.volume:to_local(p) or p end

function Yard:property(p, name) return select(2, self.volume:get(p))[name] end

function Yard:stand(p)
  self.player:teleport(self:at(p))
  self.world:step(4)
end

function Yard:press(input, ticks)
  self.player:input(input)
  self.world:step(ticks or 1)
  self.player:input{}
  self.world:step(2)
end

function Yard:hold(item)
  if self.player:count(item) == 0 then self.player:give(item) end
  self.player:hold(item)
end

-- Right-clicks a point from two and a half metres to its south, or from `from`.
function Yard:use(point, item, from)
  self:stand(from or {point[1], 1, point[3] + 2.5})
  if item then self:hold(item) end
  self.player:look_at(self:at(point))
  self:press{use = true}
end

function Yard:dig(p, item, height)
  self:stand{p[1] + 0.5, 1, p[3] + 3.5}
  if item then self:hold(item) end
  self.player:look_at(self:at{p[1] + 0.5, p[2] + (height or 0.5), p[3] + 0.5})
  local name = self.volume:get(p)
  self.player:input{attack = true}
  self:wait(400, function() return self.volume:get(p) ~= name end)
  self:press{}
end

function Yard:wait(ticks, done)
  for tick = 1, ticks do
    self.world:step(1)
    if done() then return tick end
  end
  error("it did not happen in " .. ticks .. " ticks", 2)
end

-- How many of an item lie about or have been picked up.
function Yard:loose(item)
  local total = self.player:count(item)
  for _, entity in ipairs(self.world:entities("item")) do
    local name, count = entity:item()
    if name == item then total = total + count end
  end
  return total
end

function yard.test(name, body)
  for _, aboard in ipairs{false, true} do
    local world = unmoor.open{generator = "void"}
    world:fill({0, 0, 0}, {39, 0, 23}, "stone")
    local self = setmetatable({world = world, aboard = aboard, volume = world}, Yard)
    if aboard then
      self.volume = world:assemble({0, 0, 0}, {39, 0, 23})
      self.volume:drive({1, 0, 0.5}, {0, 0.05, 0})
    end
    self.player = world:join("tester", {at = {2.5, 1, 20.5}})
    world:step(30)
    local passed, message = xpcall(body, debug.traceback, self, self.volume, world, self.player)
    if not passed then error(("%s, %s: %s"):format(name, aboard and "on a group" or "in the world", message), 0) end
    world:close()
  end
end

return yard
