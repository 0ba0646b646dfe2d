-- Makes one line of text of any value, for `print` and `/lua`. It runs within the budget of whoever prints.

local getmetatable, next, rawget, tostring, type = getmetatable, next, rawget, tostring, type
local find, format, gsub, sub = string.find, string.format, string.gsub, string.sub
local concat, sort, math_type = table.concat, table.sort, math.type

-- Past these, "..." stands for the rest. Together they keep a line about as long as the log takes.
local most_entries, most_depth, longest_string = 200, 8, 200
-- Of a larger table, only the first keys that `next` gives are sorted, so that it costs no more.
local most_keys = 2000

local keywords = {}
for word in string.gmatch("and break do else elseif end false for function goto if in local nil not or repeat " ..
  "return then true until while", "%a+") do keywords[word] = true end

---@param words string
---@return string
local function quoted(words)
  local shown = gsub(format("%q", sub(words, 1, longest_string)), "\\\n", "\\n")
  return #words > longest_string and shown .. "..." or shown
end

---Numbers, then strings, then the rest.
---@param t table
---@param listed integer The keys from 1 to this are left out.
---@return any[]
local function keys_of(t, listed)
  local keys, words, others, count = {}, {}, {}, 0
  for key in next, t do
    count = count + 1
    if count > most_keys then break end
    if math_type(key) ~= "integer" or key < 1 or key > listed then
      local list = type(key) == "number" and keys or type(key) == "string" and words or others
      list[#list + 1] = key
    end
  end
  sort(keys)
  sort(words)
  for i = 1, #words do keys[#keys + 1] = words[i] end
  for i = 1, #others do keys[#keys + 1] = others[i] end
  return keys
end

---@param value any
---@param depth integer
---@param state {left: integer, open: table<table, true?>} How many more entries may be shown, and the tables around.
---@return string
local function show(value, depth, state)
  if type(value) == "string" then return quoted(value) end
  if type(value) == "function" then return "function" end
  local meta = getmetatable(value)
  if type(value) ~= "table" or type(meta) == "table" and rawget(meta, "__tostring") then return tostring(value) end
  if state.open[value] then return "<cycle>" end
  if depth > most_depth then return "{...}" end

  state.open[value] = true
  local entries, listed = {}, 0
  while state.left > 0 and rawget(value, listed + 1) ~= nil do
    listed, state.left = listed + 1, state.left - 1
    entries[listed] = show(rawget(value, listed), depth + 1, state)
  end
  local keys = keys_of(value, listed)
  for i = 1, #keys do
    if state.left <= 0 then
      entries[#entries + 1] = "..."
      break
    end
    state.left = state.left - 1
    local key = keys[i]
    local is_name = type(key) == "string" and #key <= longest_string and not keywords[key] and find(key, "^[%a_][%w_]*$")
    local name = is_name and key or "[" .. show(key, depth + 1, state) .. "]"
    entries[#entries + 1] = name .. " = " .. show(rawget(value, key), depth + 1, state)
  end
  state.open[value] = nil
  return "{" .. concat(entries, ", ") .. "}"
end

---@param value any
---@return string
return function(value)
  return type(value) == "table" and show(value, 1, {left = most_entries, open = {}}) or tostring(value)
end
