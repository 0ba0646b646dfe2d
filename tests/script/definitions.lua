-- The definitions, which are this scene's arguments, declare just the calls that the engine has, and mark just those
-- that it keeps for scenes.

local api = dofile(arg[1]).read(table.move(arg, 2, #arg, 1, {}))
local faults = {}

-- By a name such as "unmoor.World:step" or "unmoor.open".
local bound, declared = {}, {}

local function note_table(path, holder)
  for key, value in pairs(holder) do
    if type(value) == "function" then bound[path .. "." .. key] = value end
    if type(value) == "table" and value ~= holder then note_table(path .. "." .. key, value) end
  end
end
note_table("unmoor", unmoor)

local handle_types = {}
for name, meta in pairs(debug.getregistry()) do
  if type(name) == "string" and name:find("^unmoor%.%u") and type(meta) == "table" and meta.__index then
    handle_types[name] = true
    -- A type that also has fields looks its methods up in a function, which holds them as its first upvalue.
    local methods = type(meta.__index) == "table" and meta.__index or select(2, debug.getupvalue(meta.__index, 1))
    for key, value in pairs(methods) do bound[name .. ":" .. key] = value end
  end
end

-- A site has no metatable, so its methods are seen only by the builder of a structure.
if unmoor.register_structure then
  unmoor.register_structure("test:probe", {build = function(site)
    handle_types["unmoor.Site"] = true
    for key, value in pairs(site) do
      if type(value) == "function" then bound["unmoor.Site:" .. key] = value end
    end
    site:set({0, 0, 0}, "stone")
  end})
end
local world = unmoor.open{generator = "flat"}
if unmoor.register_structure then world:place_structure("test:probe", {0, 0, 0}) end
world:close()

local is_inherited = {}
local function note_methods(owner, class)
  for _, each in ipairs(class.functions) do declared[owner .. ":" .. each.name] = each end
  for _, parent in ipairs(class.parents) do
    is_inherited[parent] = true
    note_methods(owner, assert(api.classes[parent], parent))
  end
end
for name in pairs(handle_types) do note_methods(name, api.classes[name] or {functions = {}, parents = {}}) end
for _, class in ipairs(api.classes) do
  if class.path then
    for _, each in ipairs(class.functions) do declared[class.path .. "." .. each.name] = each end
  elseif #class.functions > 0 and not handle_types[class.name] and not is_inherited[class.name] then
    faults[#faults + 1] = class.name .. " has methods, and the engine has no such type"
  end
end

-- Whether a call is allowed is settled before its arguments are looked at, so none are needed.
local is_refused = {}
unmoor.on("world_opened", function()
  for name, call in pairs(bound) do
    local ran, why = pcall(call)
    is_refused[name] = not ran and tostring(why):find("a callback may not call this") ~= nil
  end
end)
unmoor.open{generator = "void"}:step()
assert(is_refused["unmoor.World:step"] and is_refused["unmoor.Group:get"] == false, "the calls have not been tried")

for name in pairs(bound) do
  if not declared[name] then
    faults[#faults + 1] = name .. " is not in the definitions"
  elseif is_refused[name] ~= (declared[name].scenes_only or false) then
    faults[#faults + 1] = name .. (is_refused[name] and ' lacks the line "--- Scenes only."' or " is open to mods, and marked as not")
  end
end
for name in pairs(declared) do
  if not bound[name] then faults[#faults + 1] = name .. " is defined, and the engine has no such call" end
end
table.sort(faults)
if #faults > 0 then error("\n" .. table.concat(faults, "\n"), 0) end
