-- Makes the globals of a mod. It runs before any script, so what it takes from Lua's own globals is untouched.

---@class unmoor.Host
---@field log fun(line: string)
---@field describe fun(value: any): string
---@field random fun(): integer 64 bits that follow from the seed and the tick.
---@field make_random_functions fun(bits: fun(): integer): function, function
local host = ...

local error, getmetatable, load, next, pairs, pcall = error, getmetatable, load, next, pairs, pcall
local rawget, rawset, select, setmetatable, tostring, type = rawget, rawset, select, setmetatable, tostring, type
local concat, sort = table.concat, table.sort
local create, wrap = coroutine.create, coroutine.wrap

---@param from table
---@return table
local function copy(from)
  local to = {}
  for key, value in next, from do to[key] = value end
  return to
end

local shared = {
  _VERSION = _VERSION, assert = assert, error = error, ipairs = ipairs, next = next, pcall = pcall, rawequal = rawequal,
  rawget = rawget, rawlen = rawlen, rawset = rawset, select = select, tonumber = tonumber, tostring = tostring, type = type,
}
local libraries = {
  coroutine = copy(coroutine), math = copy(math), string = copy(string), table = copy(table), utf8 = copy(utf8),
  unmoor = copy(unmoor),
}
libraries.string.dump = nil

---Lua's own order differs from run to run.
---@param t table
---@return function iterator
---@return any ...
function shared.pairs(t)
  if type(t) ~= "table" then error("pairs needs a table, and got a " .. type(t), 2) end
  local meta = getmetatable(t)
  if type(meta) == "table" and rawget(meta, "__pairs") then return pairs(t) end
  local keys, words, others = {}, {}, {}
  for key in next, t do
    local list = type(key) == "number" and keys or type(key) == "string" and words or others
    list[#list + 1] = key
  end
  sort(keys)
  sort(words)
  for i = 1, #words do keys[#keys + 1] = words[i] end
  for i = 1, #others do keys[#keys + 1] = others[i] end
  local at = 0
  return function()
    repeat at = at + 1 until keys[at] == nil or rawget(t, keys[at]) ~= nil
    if keys[at] ~= nil then return keys[at], rawget(t, keys[at]) end
  end
end

---@param ... any
---@return string? line Nil if there are no values.
local function described(...)
  local words = {...}
  for i = 1, select("#", ...) do words[i] = host.describe(words[i]) end
  return words[1] and concat(words, " ")
end

---@param ... any
function shared.print(...)
  host.log(described(...) or "")
end

local vector_meta = getmetatable(unmoor.vec(0, 0, 0))

---Those of strings, vectors and handles are every script's.
---@param value any
---@return table?
function shared.getmetatable(value)
  return type(value) == "table" and not rawequal(getmetatable(value), vector_meta) and getmetatable(value) or nil
end

-- Lua counts no instructions in a finalizer, in a message handler, or while it closes a coroutine that has failed.
-- So a mod's code is kept from running at those times.

---@param t table
---@param meta? table
---@return table
function shared.setmetatable(t, meta)
  if type(meta) == "table" and rawget(meta, "__gc") ~= nil then error("a mod may not use __gc", 2) end
  return setmetatable(t, meta)
end

---@param handler function
---@param ran boolean
---@param ... any
---@return boolean ran
---@return any ...
local function handled(handler, ran, ...)
  if ran then return true, ... end
  return false, handler(...)
end

---@param body function
---@param handler function
---@param ... any
---@return any ...
function shared.xpcall(body, handler, ...)
  return handled(handler, pcall(body, ...))
end

---@param ran boolean
---@param ... any
---@return any ...
local function passed_on(ran, ...)
  if not ran then error(..., 0) end
  return ...
end

for name, start in next, {create = create, wrap = wrap} do
  libraries.coroutine[name] = function(body)
    return start(function(...) return passed_on(pcall(body, ...)) end)
  end
end

-- What the engine calls.
local sandbox = {}
-- By the name of the mod.
local globals_of, earlier_globals = {}, {}

---@param name string The mod's.
---@param sources table<string, string> Its Lua files, by their paths in its folder.
---@return any exported
function sandbox.run_mod(name, sources)
  local globals = copy(shared)
  globals_of[name] = globals
  for key, library in next, libraries do globals[key] = copy(library) end
  globals._G = globals
  globals.math.random, globals.math.randomseed = host.make_random_functions(host.random)

  local modules = {}
  ---@param module string
  ---@return any
  function globals.require(module)
    local path = tostring(module):gsub("%.", "/") .. ".lua"
    if not sources[path] then error(("%s has no file %s"):format(name, path), 2) end
    if modules[path] == modules then error(path .. " requires itself", 2) end
    if modules[path] == nil then
      local chunk, fault = load(sources[path], "@" .. name .. "/" .. path, "t", globals)
      if not chunk then error(fault, 0) end
      modules[path] = modules
      local value = chunk()
      modules[path] = value == nil or value
    end
    return modules[path]
  end
  return not sources["init.lua"] or globals.require("init")
end

-- The rest is for `/lua`.

---@param name string
function sandbox.start_afresh(name)
  sandbox.run_mod(name, {})
end

---Runs an expression, or else statements.
---@param name string
---@param code string
---@param world unmoor.World
---@param player? unmoor.Player
---@return string? results
function sandbox.run_line(name, code, world, player)
  local start = "local world, player = ...; "
  local chunk, fault = load(start .. "return " .. code, "=lua", "t", globals_of[name])
  if not chunk then chunk, fault = load(start .. code, "=lua", "t", globals_of[name]) end
  if not chunk then error(fault, 0) end
  return described(chunk(world, player))
end

---@param name string
function sandbox.note_globals(name)
  earlier_globals[name] = copy(globals_of[name])
end

---@param name string
function sandbox.forget_globals(name)
  earlier_globals[name] = nil
end

---Sets the globals back to what `note_globals` has seen, and forgets that.
---@param name string
function sandbox.undo_line(name)
  local globals = globals_of[name]
  for key in next, globals do rawset(globals, key, nil) end
  for key, value in next, earlier_globals[name] do rawset(globals, key, value) end
  earlier_globals[name] = nil
end

return copy(sandbox)
