-- Reads the LuaLS definitions in data/lua, for the reference and for the test that holds them to the engine.

local definitions = {}

local scenes_only = "Scenes only."
local closers = {["("] = ")", ["["] = "]", ["{"] = "}", ["<"] = ">"}

local function trimmed(words) return words:match("^%s*(.-)%s*$") end

-- Splits off the type that a text begins with. A space ends it, unless that is within brackets or beside a `|`, or the
-- type is a function's and goes on after a `:` or, among its results, a `,`.
local function take_type(words)
  local open, quote, has_results = {}, nil, false
  for at = 1, #words do
    local letter, before = words:sub(at, at), words:sub(at - 1, at - 1)
    if quote then
      if letter == quote then quote = nil end
    elseif letter == '"' or letter == "'" then
      quote = letter
    elseif closers[letter] then
      open[#open + 1] = closers[letter]
    elseif letter == open[#open] then
      open[#open] = nil
    elseif #open == 0 and letter == ":" then
      has_results = true
    elseif #open == 0 and letter == " " then
      local goes_on = before == ":" or before == "|" or words:sub(at + 1, at + 1) == "|" or before == "," and has_results
      if not goes_on then return words:sub(1, at - 1), trimmed(words:sub(at)) end
    end
  end
  return words, ""
end

local function without_marker(words) return (words:gsub("^[#@]%s*", "")) end

local function append_text(entry, words)
  entry.text = entry.text == "" and words or entry.text .. "\n" .. words
end

-- What has been read so far, in the order of the files.
local Reader = {}
Reader.__index = Reader

function Reader:class(name)
  if not self.classes[name] then
    self.classes[name] = {name = name, text = "", parents = {}, fields = {}, functions = {}}
    self.classes[#self.classes + 1] = self.classes[name]
  end
  return self.classes[name]
end

-- Begins the comment of the next declaration. Plain lines go to `last`: the comment itself, or its latest tag.
function Reader:begin_comment()
  self.comment = {text = "", params = {}, returns = {}, overloads = {}}
  self.last = self.comment
end

function Reader:add(list, entry)
  list[#list + 1] = entry
  self.last = entry
end

function Reader:read_tag(tag, rest)
  local comment = self.comment
  if tag == "class" then
    local name, parents = rest:gsub("^%(%a+%)%s*", ""):match("^([%w_.]+)%s*:?(.*)$")
    comment.class = self:class(name)
    for parent in parents:gmatch("[%w_.]+") do table.insert(comment.class.parents, parent) end
    if comment.text ~= "" then append_text(comment.class, comment.text) end
    comment.text, self.last = "", comment.class
  elseif tag == "alias" then
    local name, after = rest:match("^(%S+)%s*(.*)$")
    local meaning, words = take_type(after)
    self:add(self.aliases, {name = name, type = meaning, text = trimmed(comment.text .. "\n" .. without_marker(words))})
    comment.text = ""
  elseif tag == "field" or tag == "param" then
    local name, after = take_type(rest)
    local kind, words = take_type(after)
    self:add(tag == "field" and assert(comment.class, "a field has no class").fields or comment.params,
      {name = name, type = kind, text = without_marker(words)})
  elseif tag == "return" then
    local kind, after = take_type(rest)
    local name, words = after:match("^([%l_.][%w_.]*)%s*(.*)$")
    self:add(comment.returns, {name = name or "", type = kind, text = without_marker(words or after)})
  elseif tag == "overload" then
    table.insert(comment.overloads, rest)
  elseif tag == "type" then
    comment.type = take_type(rest)
  end
end

-- One of the values of a type that lists them on lines of their own.
function Reader:read_choice(rest)
  local value, words = take_type(rest)
  local entry = self.last
  entry.type = entry.type == "" and value or entry.type .. "|" .. value
  if words ~= "" then append_text(entry, ("`%s`: %s"):format(value, without_marker(words))) end
end

function Reader:read_code(line)
  local comment = self.comment
  local owner, separator, name, arguments = line:match("^function ([%w_.]+)([.:])([%w_]+)%((.-)%)")
  local variable = line:match("^local ([%w_]+) = ") or line:match("^([%w_.]+) = ")
  if owner then
    comment.name, comment.is_method, comment.arguments = name, separator == ":", arguments
    local holder = self.variables[owner] or self:class(owner)
    if not comment.is_method then holder.path = holder.path or owner end
    table.insert(holder.functions, comment)
  elseif variable then
    local parent, field = variable:match("^(.+)%.([%w_]+)$")
    if comment.type and parent then
      table.insert((self.variables[parent] or self:class(parent)).fields, {name = field, type = comment.type, text = comment.text})
    else
      local class = comment.class or self:class(variable)
      if comment.text ~= "" then append_text(class, comment.text) end
      if not line:find("^local ") then class.path = variable end
      self.variables[variable] = class
    end
  elseif line ~= "" and not line:find("^%-%-") then
    error("this is no declaration that the reference can show", 0)
  end
  self:begin_comment()
end

function Reader:read_line(line)
  local words = line:match("^%-%-%- ?(.*)$")
  if not words then return self:read_code(trimmed(line)) end
  local tag, rest = words:match("^@(%a+)%s*(.-)%s*$")
  if tag then
    self:read_tag(tag, rest)
  elseif trimmed(words) == scenes_only then
    self.comment.scenes_only = true
  elseif words:find("^%s*|") and self.last.type then
    self:read_choice(words:match("^%s*|[>+]?%s*(.*)$"))
  else
    append_text(self.last, words)
  end
end

-- Returns the `classes`, in order and by name, and the `aliases`. A global table, such as `unmoor`, is a class that has
-- a `path`.
function definitions.read(files)
  local reader = setmetatable({classes = {}, aliases = {}, variables = {}}, Reader)
  -- The file that declares the main types goes first. The order of the rest must not depend on a shell's locale.
  local function rank(file) return (file:find("unmoor%.lua$") and "0" or "1") .. file:match("[^/]*$") end
  local sorted = table.move(files, 1, #files, 1, {})
  table.sort(sorted, function(a, b) return rank(a) < rank(b) end)
  for _, file in ipairs(sorted) do
    reader:begin_comment()
    local number = 0
    for line in io.lines(file) do
      number = number + 1
      local ran, fault = pcall(reader.read_line, reader, (line:gsub("\r$", "")))
      if not ran then error(("%s:%d: %s"):format(file, number, fault), 0) end
    end
  end
  return {classes = reader.classes, aliases = reader.aliases}
end

return definitions
