-- Shears take a sheep's wool, which grows back.
local animals = require "life.animals"
local tools = require "life.tools"

-- Ticks.
local REGROWTH = 3600

animals.on_click(function(world, animal, item)
  -- One that is courting is left as it is, since its timer knows it by its id.
  return item == "shears" and animal:kind() == "sheep" and world:tick() >= (animal.data.courts_until or 0)
end, function(world, sheep, player)
  local shorn = animals.change(world, sheep, "shorn_sheep")
  shorn:face(player:eye())
  world:particles{texture = "white_wool", on = shorn, count = 24, size = {0.1, 0.2}, area = 0.35, spread = 1.5,
                  gravity = 6, carried = true}
  world:play_sound("broken_wool", {on = shorn})
  tools.hand_over(world, player, {item = "white_wool", count = math.random(2, 3)})
  tools.wear_held(world, player)
end)

unmoor.register_mind("shorn_sheep", {
  on_think = function(world, sheep)
    local data, now = sheep.data, world:tick()
    data.wool_at = data.wool_at or now + REGROWTH
    if now < math.max(data.wool_at, data.courts_until or 0) then return animals.roam(world, sheep) end
    data.wool_at = nil
    animals.change(world, sheep, "sheep")
  end,
  on_hurt = animals.take_fright,
})
