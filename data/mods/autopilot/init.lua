-- Build an autopilot onto a boat, give it a route with /waypoint, and right-click it. It only sets the helm, so the
-- craft gets there by its own engines, sails and rudders, or not at all.
local near_enough = 12 -- metres
local turn_rate = 0.12 -- rad/s, which any boat manages

---Sets the helm for the next waypoint. The route is saved with the craft.
---@param craft unmoor.Group
---@return boolean under_way
local function steer(craft)
  local route = craft.data.autopilot_route or {}
  while route[1] do
    local here = craft:center()
    local east, south = route[1][1] - here[1], route[1][2] - here[3]
    local distance = math.sqrt(east ^ 2 + south ^ 2)
    if distance > near_enough then
      local bearing = math.deg(math.atan(east, -south))
      -- It slows to the speed at which it can turn onto the waypoint, or it would circle that.
      local off = math.min(90, math.abs((bearing - craft:heading() + 180) % 360 - 180))
      local fastest = turn_rate * distance / (2 * math.sin(math.rad(off)) + 0.001)
      local velocity = craft:velocity()
      local throttle = fastest - math.sqrt(velocity[1] ^ 2 + velocity[3] ^ 2)
      craft:control{throttle = math.max(-1, math.min(1, throttle)), heading = bearing}
      return true
    end
    table.remove(route, 1)
  end
  return false
end

---@param craft unmoor.Group
---@param cell unmoor.Vector
---@param on boolean
local function run(craft, cell, on)
  craft.data.autopilot_on = on and steer(craft)
  if craft.data.autopilot_on then craft:schedule(cell, 10) else craft:control{} end
end

unmoor.register_block("autopilot:autopilot", {
  like = "oak_planks",
  texture = "metal #b8923c + bevel #5c3c22",
  on_use = function(world, event)
    local craft = event.volume --[[@as unmoor.Group]]
    if event.volume ~= world then run(craft, event.cell, not craft.data.autopilot_on) end
    if not event.player then return end
    event.player:tell(craft.data.autopilot_on and "The autopilot steers" or "It is off. /waypoint gives it a route")
  end,
  on_tick = function(world, event)
    local craft = event.volume --[[@as unmoor.Group]]
    if event.volume ~= world and craft.data.autopilot_on then run(craft, event.cell, true) end
  end,
})
unmoor.register_recipe{makes = "autopilot:autopilot", from = {"helm", "gold_ingot"}}

unmoor.register_command("waypoint", {
  usage = "<x> <z>",
  help = "Adds a place to the route of the craft that you drive, or without one clears it",
  privileged = false,
  run = function(_, player, words)
    local craft = player and player:seat()
    if not craft or craft:driver() ~= player then return nil, "take the helm first" end
    local x, z = tonumber(words[1] or ""), tonumber(words[2] or "")
    if #words > 0 and not (x and z and math.abs(x) < 3e7 and math.abs(z) < 3e7) then return nil, "give an x and a z" end
    local route = #words > 0 and craft.data.autopilot_route or {}
    if #route == 100 then return nil, "a route has at most 100 waypoints" end
    route[#route + 1] = x and {x, z}
    craft.data.autopilot_route = route
    return ("Waypoints on the route: %d"):format(#route)
  end,
})
