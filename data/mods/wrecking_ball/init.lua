-- A hook lets a ball down when it is right-clicked, and swings it away from the player.

local rope_length = 8
local least_speed = 3

---@param world unmoor.World
---@param pivot unmoor.Vector
---@param away unmoor.Vector The way that it is to swing; only x and z count.
---@return unmoor.Group ball
local function hang_ball(world, pivot, away)
  local level = math.sqrt(away[1] ^ 2 + away[3] ^ 2)
  local x, z = 1.0, 0.0
  if level > 0.01 then x, z = away[1] / level, away[3] / level end
  -- It starts drawn back, a little below the hook.
  local middle = {pivot[1] - x * rope_length * 0.96, pivot[2] - rope_length * 0.28, pivot[3] - z * rope_length * 0.96}
  local ball = world:spawn_group({{{0, 0, 0}, "wrecking_ball:ball"}},
    {kind = "wrecking_ball:ball", at = {middle[1] - 0.5, middle[2] - 0.5, middle[3] - 0.5}})
  world:link(ball, nil, {kind = "rope", at = middle, to = pivot})
  ball.data.broken = 0
  return ball
end

---The ball of a hook is kept in the world's table, under the hook's place.
---@param world unmoor.World
---@param cell unmoor.Vector
---@param ball? unmoor.Group
---@return boolean had_one
local function replace_ball(world, cell, ball)
  world.data.wrecking_ball = world.data.wrecking_ball or {}
  local balls, key = world.data.wrecking_ball, table.concat(cell, " ")
  local old = balls[key] and world:group(balls[key])
  if old then old:remove() end
  balls[key] = ball and ball:id()
  return old ~= nil
end

unmoor.register_block("wrecking_ball:ball", {like = "iron_block", texture = "metal #3c4048 + bevel #3c4048", item = "none"})

unmoor.register_block("wrecking_ball:hook", {
  like = "iron_block",
  texture = "metal #d8a820 + bevel #d8a820",
  ---@param world unmoor.World
  ---@param event unmoor.BlockEvent
  on_use = function(world, event)
    if event.volume ~= world or replace_ball(world, event.cell) then return end
    local hook = event.position
    replace_ball(world, event.cell, hang_ball(world, {hook[1], hook[2] - 0.5, hook[3]}, event.player:aim().direction))
  end,
  ---@param world unmoor.World
  ---@param event unmoor.BlockEvent
  on_break = function(world, event)
    if event.volume == world then replace_ball(world, event.cell) end
  end,
})

unmoor.register_recipe{makes = "wrecking_ball:hook", rows = {"i", "c", "I"}, key = {i = "iron_ingot", c = "chain", I = "iron_block"}}

unmoor.register_group_kind("wrecking_ball:ball", {
  extends = "build",
  density = 20000,
  linear_damping = 0.02,
  bears_load = false,
  explosions_affect = false,
  ---@param group unmoor.GroupFacts
  ---@param speed number
  ---@param usual number
  ---@return number
  crush_damage = function(group, speed, usual) return 2 * usual end,
  ---@param world unmoor.World
  ---@param event unmoor.ImpactEvent
  on_impact = function(world, event)
    local struck, at = event.other, event.other_cell
    if event.speed < least_speed or not event.group:alive() then return end
    for dx = -1, 1 do
      for dy = -1, 1 do
        for dz = -1, 1 do
          local is_there = struck == world or world:group(struck --[[@as unmoor.Group]]:id()) ~= nil
          if is_there and struck:break_block{at[1] + dx, at[2] + dy, at[3] + dz} then
            event.group.data.broken = (event.group.data.broken or 0) + 1
          end
        end
      end
    end
  end,
})

unmoor.register_command("wreck", {
  help = "Swings a wrecking ball into what you look at",
  ---@param world unmoor.World
  ---@param player? unmoor.Player
  ---@return string? reply
  ---@return string? refusal
  run = function(world, player)
    local aim = player and player:aim(64)
    if not aim or not aim.cell then return nil, "look at a block" end
    local target, away = aim.position, aim.direction
    local ball = hang_ball(world, {target[1] - away[1], target[2] + rope_length, target[3] - away[3]}, away)
    return ("Build %d is swinging"):format(ball:id())
  end,
})
