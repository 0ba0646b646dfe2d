---@meta
-- The part of the Lua API that measures the engine. It is for scenes only, and its answers differ from run to run.

---Wall time from some fixed moment. `os.clock` gives the processor time of all threads.
---@return number seconds
--- Scenes only.
function unmoor.clock() end

---The processor time of the thread that runs the scene and its ticks, without that of the workers.
---@return number seconds
--- Scenes only.
function unmoor.thread_clock() end

---What the whole program has allocated and not freed.
---@return integer bytes
--- Scenes only.
function unmoor.heap() end

---The wall time that this thread has spent in each of the engine's zones since the last call; the first starts the count.
---A zone counts those within it too: "server tick" holds "tick_world", which holds each system, such as "move_groups".
---@return table<string, number> seconds
--- Scenes only.
function unmoor.zones() end

---Prints a figure, or hands it to `bench`.
---@param label string
---@param figure number
--- Scenes only.
function unmoor.report(label, figure) end
