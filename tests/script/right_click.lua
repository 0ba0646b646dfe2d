-- Has a player right-click a point, and waits until they may click again.
return function(world, player, point)
  player:look_at(point)
  player:input{use = true}
  world:step(2)
  player:input{}
  world:step(6)
end
