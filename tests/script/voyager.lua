-- A scripted player's legs and hands: walking, swimming, climbing and steering, by a client's own inputs. It reads the
-- world to find its way, and changes nothing.
local find_path = require "pathfinding"
local V = unmoor.vec

local SIDES = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
local AROUND = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}}
-- Metres: the grid of a sea route, and how near to a port or a wreck its real blocks are looked at.
local SEA_GRID, BUILT_UP = 4, {port = 84, wreck = 26}
-- Further than this from both ends, a route keeps to long legs over deeper water.
local INSHORE, LONG_LEG = 130, 16

local function gap(a, b) return math.sqrt((a[1] - b[1]) ^ 2 + (a[3] - b[3]) ^ 2) end

return function(world, player)
  local voyager = {gap = gap}

  function voyager.within(ticks, done, each)
    for _ = 1, ticks do
      if done() then return true end
      if each then each() end
      world:step(1)
    end
    return done()
  end

  function voyager.click(point)
    player:look_at(point)
    player:input{use = true}
    world:step(1)
    player:input{}
    world:step(6)
  end

  -- "open", "ladder", "floor", or "barrier" for what can be neither entered nor stood on.
  local kinds = {air = "open", ladder = "ladder", cactus = "barrier", campfire = "barrier", cobweb = "barrier"}
  local function kind_at(x, y, z)
    local name = world:get{x, y, z}
    if not kinds[name] then
      local hit = world:raycast({x + 0.5, y + 1.01, z + 0.5}, {x + 0.5, y + 0.3, z + 0.5},
                                {blocks = "solid", actors = false})
      local is_barrier = name:find("_fence") or name:find("_wall$") or name:find("_door$") or name:find("_pane$") or
                         name:find("_bars$")
      local is_solid = hit and hit.volume == world or name:find("_slab$") or name:find("_stairs$") or
                       name:find("trapdoor$")
      kinds[name] = is_barrier and "barrier" or is_solid and "floor" or "open"
    end
    return kinds[name]
  end
  local function is_free(x, y, z)
    local kind = kind_at(x, y, z)
    return kind == "open" or kind == "ladder"
  end
  local function is_wet(x, y, z) return world:fluid{x, y, z} ~= nil end
  local function can_stay(x, y, z)
    return is_free(x, y, z) and is_free(x, y + 1, z) and not is_wet(x, y + 1, z) and
           (kind_at(x, y - 1, z) == "floor" or kind_at(x, y, z) == "ladder" or is_wet(x, y, z))
  end

  local function feet()
    local cell = (V(player:position()) + {0, 0.6, 0}):floor()
    while is_wet(cell.x, cell.y + 1, cell.z) do cell.y = cell.y + 1 end
    if is_wet(cell.x, cell.y - 1, cell.z) and not is_wet(cell.x, cell.y, cell.z) then cell.y = cell.y - 1 end
    return cell
  end

  local function key_of(cell) return (cell[1] * 65536 + cell[3]) * 1024 + cell[2] end

  local function plan_walk(toward, is_goal, shunned)
    return find_path(feet(), {
      key = key_of, is_goal = is_goal,
      estimate = function(cell) return 1.4 * gap(cell, toward) end,
      expand = function(cell, visit)
        local x, y, z = cell[1], cell[2], cell[3]
        if kind_at(x, y, z) == "ladder" and is_free(x, y + 2, z) then visit(V(x, y + 1, z), 2) end
        for _, side in ipairs(SIDES) do
          local nx, nz = x + side[1], z + side[2]
          for ny = is_free(x, y + 2, z) and y + 1 or y, y - 3, -1 do
            if can_stay(nx, ny, nz) and (ny >= y or is_free(nx, y + 1, nz)) then
              local to = V(nx, ny, nz)
              visit(to, (is_wet(nx, ny, nz) and 2.5 or 1) + math.abs(ny - y) + (shunned[key_of(to)] or 0))
              break
            end
            if ny <= y and not is_free(nx, ny, nz) then break end
          end
        end
      end,
    }, 30000)
  end

  -- Goes straight to a point, and says whether it got there.
  function voyager.step_to(p, near, ticks, rises)
    local last, stuck = player:position(), 0
    return voyager.within(ticks, function()
      return gap(player:position(), p) < near and not (rises and player:position()[2] < p[2] - 0.6)
    end, function()
      local at = V(player:position())
      local way = (V(p[1], at.y, p[3]) - at)
      stuck, last = gap(last, at) < 0.02 and stuck + 1 or 0, at
      player:look_at(at + {0, 1.62, 0} + way:normalized() * 5 + {0.001, 0, 0})
      player:input{forward = math.min(1, 0.15 + 1.5 * way:length()), jump = stuck > 1 or player:in_water() or rises}
    end)
  end

  -- Finds a way to a cell for which `is_goal` holds, or with a number to within so many metres. Where something that it
  -- has not reckoned with is in the way, it tries another.
  function voyager.walk(toward, is_goal)
    if type(is_goal) == "number" then
      local near = is_goal
      is_goal = function(cell)
        return gap(cell + {0.5, 0, 0.5}, toward) <= near and math.abs(cell.y - toward[2]) < 3.5
      end
    end
    local shunned = {}
    for _ = 1, 25 do
      local path, has_arrived, before = plan_walk(toward, is_goal, shunned), true, feet()
      if not path then break end
      for _, cell in ipairs(path) do
        has_arrived = voyager.step_to(cell + {0.5, 0, 0.5}, 0.4, 50, cell.y > before.y)
        before = cell
        if not has_arrived then
          shunned[key_of(cell)] = (shunned[key_of(cell)] or 0) + 40
          break
        end
      end
      player:input{}
      if has_arrived then
        world:step(3)
        return true
      end
    end
    return false
  end

  -- The ragged edge of the ice reaches out of a frozen sea, so near one the real blocks are looked at.
  local function has_ice(x, z)
    for _, side in ipairs(SIDES) do
      if select(2, world:surface(x + 32 * side[1], z + 32 * side[2])) == "frozen_sea" then
        return world:count({x - 4, -1, z - 4}, {x + 4, -1, z + 4}, "ice") > 0
      end
    end
    return false
  end

  local function plan_route(from, to, near, ship, shunned)
    local places, clear = {}, {}
    for kind, radius in pairs(BUILT_UP) do
      for _, p in ipairs{from, to} do
        local origin = world:locate(kind, p)
        if origin then places[#places + 1] = {origin = origin, radius = radius} end
      end
    end
    local function is_built_up(x, z)
      for _, place in ipairs(places) do
        if gap(place.origin, {x, 0, z}) < place.radius then return true end
      end
    end
    -- Whether there is water to float on at a point of the grid, and nothing that stands in it.
    local function is_clear(x, z)
      local key = x * 65536 + z
      if clear[key] ~= nil then return clear[key] end
      if is_built_up(x, z) then
        clear[key] = world:count_fluid({x - 2, -1, z - 2}, {x + 2, -1, z + 2}) == 25 and
                     world:count({x - 2, -1, z - 2}, {x + 2, 2, z + 2}, "air") >= 98
      else
        clear[key] = world:surface(x, z) < -1 and not has_ice(x, z)
      end
      return clear[key]
    end
    return find_path(V(from[1], 0, from[3]):floor() // SEA_GRID * SEA_GRID, {
      key = key_of,
      is_goal = function(node) return gap(node, to) <= near end,
      estimate = function(node) return 1.3 * gap(node, to) end,
      expand = function(node, visit)
        for _, side in ipairs(node[1] % LONG_LEG == 0 and node[3] % LONG_LEG == 0 and AROUND or {}) do
          local next, is_open = {node[1] + side[1] * LONG_LEG, 0, node[3] + side[2] * LONG_LEG}, true
          for out = SEA_GRID, LONG_LEG, SEA_GRID do
            local x, z = node[1] + side[1] * out, node[3] + side[2] * out
            is_open = is_open and not is_built_up(x, z) and world:surface(x, z) < -2 and not has_ice(x, z)
          end
          if is_open then visit(next, gap(next, node) + (shunned[key_of(next)] or 0)) end
        end
        for _, side in ipairs(math.min(gap(node, from), gap(node, to) - near) < INSHORE and AROUND or {}) do
          local x, z, hazards = node[1] + side[1] * SEA_GRID, node[3] + side[2] * SEA_GRID, 0
          if is_clear(x, z) or gap({x, 0, z}, from) < 2 * SEA_GRID then
            for _, beside in ipairs(AROUND) do
              if not is_clear(x + beside[1] * SEA_GRID, z + beside[2] * SEA_GRID) then hazards = hazards + 1 end
            end
            for _, group in ipairs(world:find_groups({x - 3, -1, z - 3}, {x + 3, 0, z + 3})) do
              if group ~= ship and group:kind() == "build" then hazards = hazards + 10 end
            end
            local next = {x, 0, z}
            visit(next, gap(next, node) * (1 + 2 * hazards) + (shunned[key_of(next)] or 0))
          end
        end
      end,
    }, 40000)
  end

  -- Metres, or nil if there is no way.
  function voyager.way_by_sea(ship, to, near)
    local route, metres = plan_route(ship:center(), to, near, ship, {}), 0
    for i = 2, route and #route or 0 do metres = metres + gap(route[i], route[i - 1]) end
    return route and metres
  end

  -- Steers from the helm to within so many metres of a place, round the land. It backs off what it runs into.
  function voyager.sail(ship, to, near)
    local shunned = {}
    for _ = 1, 20 do
      local route, index = plan_route(ship:center(), to, near - 3, ship, shunned), 1
      assert(route, ("there is no way by sea from %s to %s"):format(ship:center(), V(to)))
      local mark, marked_at = ship:center(), world:tick()
      while gap(ship:center(), to) > near and route[1] and world:tick() - marked_at < 400 do
        local at = V(ship:center())
        while index < #route and gap(at, route[index]) < 7 do index = index + 1 end
        if gap(at, mark) > 5 then mark, marked_at = at, world:tick() end
        local bearing = math.deg(math.atan(route[index][1] - at.x, at.z - route[index][3]))
        local turn = (bearing - ship:heading() + 180) % 360 - 180
        player:input{forward = math.abs(turn) < 45 and 1 or 0.2, right = math.max(-1, math.min(1, turn / 20))}
        world:step(4)
        assert(player:seat() == ship, "the helm is lost")
      end
      player:input{forward = -1}
      if gap(ship:center(), to) <= near or not route[1] then
        world:step(15)
        player:input{}
        return world:step(40)
      end
      world:step(80)
      for i = math.max(1, index - 1), math.min(#route, index + 1) do shunned[key_of(route[i])] = 400 end
    end
    error("the boat is stuck at " .. tostring(ship:center()))
  end

  return voyager
end
