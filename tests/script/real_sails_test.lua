-- Other people's ships sail as they were built, given a helm. The files are not part of the project.
local craft = require "craft"
local file = (os.getenv("UNMOOR_SHARED") or "") .. "/builds/small_ship.nbt"
if not io.open(file) then return print("Skipped: there are no real build files") end

-- It heads east in its grid. Its tattered square sail has seven blocks of wool among other black blocks.
for _, side in ipairs{-1, 1} do
  craft.test("a small ship makes over 3.5 m/s with the wind abeam", "ocean", function(world)
    world:wind{0, 0, 9 * side}
    local ship = world:paste(file, {0, 0, 0}, {group = true, trim = true})
    ship:set({2, 3, 4}, "helm[facing=east]")
    world:step(200)
    local driver = world:join("driver", {at = ship:to_world{1.5, 4, 4.5}})
    craft.click(world, driver, ship, {1.5, 4, 4.5}, {2, 3, 4})
    local heel, mark = 0, 0
    for tick = 1, 900 do
      driver:input{forward = 1, right = math.max(-1, math.min(1, -3 * craft.axis(ship, {1, 0, 0})[3]))}
      world:step(1)
      heel = math.max(heel, craft.tilt(ship))
      if tick == 700 then mark = ship:center()[1] end
    end
    local made = (ship:center()[1] - mark) / 10
    print(("%.2f m/s, heeling by up to %.0f degrees"):format(made, heel))
    assert(made > 3.5 and heel < 23)
  end)
end
