-- A* over whatever graph a scene describes.

-- `graph` has `key(node)`, `is_goal(node)`, `estimate(node)` and `expand(node, visit)`, which calls `visit(next, cost)`
-- for each neighbour. Gives the nodes after the start, or nil if `limit` nodes have been looked at in vain.
return function(start, graph, limit)
  local heap, best = {}, {}
  local function push(entry)
    local i = #heap + 1
    while i > 1 and heap[i // 2].rank > entry.rank do heap[i], i = heap[i // 2], i // 2 end
    heap[i] = entry
  end
  local function pop()
    local top, last, i = heap[1], table.remove(heap), 1
    while heap[1] do
      local child = heap[2 * i + 1] and heap[2 * i + 1].rank < heap[2 * i].rank and 2 * i + 1 or 2 * i
      if not heap[child] or heap[child].rank >= last.rank then
        heap[i] = last
        break
      end
      heap[i], i = heap[child], child
    end
    return top
  end

  local closed = {}
  push{node = start, cost = 0, rank = 0}
  while heap[1] and limit > 0 do
    local entry = pop()
    local key = graph.key(entry.node)
    if graph.is_goal(entry.node) then
      local path = {}
      while entry.before do
        table.insert(path, 1, entry.node)
        entry = entry.before
      end
      return path
    elseif not closed[key] then
      closed[key], limit = true, limit - 1
      graph.expand(entry.node, function(node, step)
        local next_key, cost = graph.key(node), entry.cost + step
        if closed[next_key] or cost >= (best[next_key] or math.huge) then return end
        best[next_key] = cost
        push{node = node, cost = cost, rank = cost + graph.estimate(node), before = entry}
      end)
    end
  end
end
