-- Makes docs/reference.md from data/lua. usage: reference.lua write|check PAGE DEFINITIONS...

package.path = (arg[0]:match("^(.*/)") or "") .. "?.lua;" .. package.path
local mode, page = arg[1], arg[2]
local api = require("definitions").read(table.move(arg, 3, #arg, 1, {}))

local lines = {}
local function put(pattern, ...) lines[#lines + 1] = pattern:format(...) end

local function short(name) return (name:gsub("unmoor%.(%u)", "%1")) end
local function title_of(class) return class.path or short(class.name) end
local function link_to(title) return ("[%s](#%s)"):format(title, title:lower():gsub("[^%w_ -]", ""):gsub(" ", "-")) end

-- The heading of each type.
local titles = {}
for _, class in ipairs(api.classes) do titles[class.name] = title_of(class) end
for _, alias in ipairs(api.aliases) do titles[alias.name] = short(alias.name) end

-- Outside code, Markdown would take "<block>" for a tag and drop it.
local function prose(words)
  local escaped = words:gsub("([^`]*)(`?[^`]*`?)", function(plain, code) return plain:gsub("<", "&lt;") .. code end)
  return (escaped:gsub("`docs/([%w-]+%.md)`", "[%1](%1)"))
end
local function cell(words) return (prose(words):gsub("\n", " "):gsub("|", "\\|")) end

-- It is not set as code, so that it can have links.
local function type_cell(written)
  local escaped = written:gsub("[%[%]*]", "\\%0")
  return cell((escaped:gsub("unmoor%.[%w_.]+", function(name) return titles[name] and link_to(titles[name]) end)))
end

local function put_table(heading, entries)
  if #entries == 0 then return end
  put("| %s | Type | |\n|---|---|---|", heading)
  for _, entry in ipairs(entries) do
    put("| %s | %s | %s |", entry.name == "" and "" or "`" .. cell(entry.name) .. "`", type_cell(entry.type), cell(entry.text))
  end
  put("")
end

local function name_of(class, declared)
  return declared.is_method and short(class.name) .. ":" .. declared.name or title_of(class) .. "." .. declared.name
end

local function put_function(class, declared)
  local results = {}
  for index, result in ipairs(declared.returns) do results[index] = short(result.type) end
  put("### %s\n", name_of(class, declared))
  put("```lua\n%s(%s)%s", name_of(class, declared), declared.arguments,
    #results > 0 and " --> " .. table.concat(results, ", ") or "")
  for _, overload in ipairs(declared.overloads) do put("%s", name_of(class, declared) .. short(overload:gsub("^fun", ""))) end
  put("```\n")
  local words = (declared.scenes_only and "**Scenes only.** " or "") .. prose(declared.text)
  if words ~= "" then put("%s\n", words:match("^(.-)%s*$")) end
  put_table("Argument", declared.params)
  -- The first line has said all that there is of a result that has no words and no type with a heading.
  for _, result in ipairs(declared.returns) do
    if result.name ~= "" or result.text ~= "" or result.type:find("unmoor%.") then return put_table("Result", declared.returns) end
  end
end

local function put_class(class, level)
  put("%s %s\n", level, title_of(class))
  if class.text ~= "" then put("%s\n", prose(class.text)) end
  for _, parent in ipairs(class.parents) do put("It also has all that %s has.\n", type_cell(parent)) end
  put_table("Field", class.fields)
  for _, declared in ipairs(class.functions) do put_function(class, declared) end
end

local with_calls, tables = {}, {}
for _, class in ipairs(api.classes) do
  table.insert(#class.functions > 0 and with_calls or tables, class)
  table.sort(class.functions, function(a, b) return a.name < b.name end)
end
table.sort(tables, function(a, b) return a.name < b.name end)
table.sort(api.aliases, function(a, b) return a.name < b.name end)

put([[
# Lua reference

<!-- `./check --reference` makes this page from data/lua. Change those files, and not this one. -->

```lua
unmoor.on("player_joined", function(world, event)
  event.player:tell(("%%d groups are loose here"):format(#world:groups()))
end)
```

These are all the calls of [mods](modding.md) and [scenes](scenes.md). A call that cannot be done raises an error. A `?`
marks what may be left out, or be nil. A call marked † is for **scenes only**: a mod, `/lua` and any callback get an
error from it.

| Of | Calls |
|---|---|]])
for _, class in ipairs(with_calls) do
  local links = {}
  for index, declared in ipairs(class.functions) do
    links[index] = link_to(name_of(class, declared)):gsub("^%b[]", "[" .. declared.name .. "]") .. (declared.scenes_only and "†" or "")
  end
  put("| %s | %s |", link_to(title_of(class)), table.concat(links, ", "))
end
put("\nThe options, events and definitions that they take and give are under [Tables](#tables) and [Other types](#other-types).\n")

for _, class in ipairs(with_calls) do put_class(class, "##") end
put("## Tables\n")
for _, class in ipairs(tables) do put_class(class, "###") end
put("## Other types\n")
for _, alias in ipairs(api.aliases) do
  put("### %s\n\n%s\n", short(alias.name), (type_cell(alias.type):gsub("\\|", " or ")))
  if alias.text ~= "" then put("%s\n", prose(alias.text)) end
end

local fresh = table.concat(lines, "\n")
if mode == "write" then
  local file = assert(io.open(page, "wb"))
  assert(file:write(fresh))
  assert(file:close())
elseif assert(io.open(page, "rb")):read("a") ~= fresh then
  error(page .. " is out of date; ./check --reference makes it again", 0)
end
