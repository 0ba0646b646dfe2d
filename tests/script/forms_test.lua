-- Forms of scripts, through the clients of scripted players.
local check = require "check"
local craft = require "craft"
local right_click = require "right_click"

local engine = {pressure = 0, throttle = 0.25, closed = 0, stoked = 0}

unmoor.register_block("test:engine", {like = "stone", slots = 4})
unmoor.register_block_form("test:engine", {
  {type = "slots", id = "fuel", count = 1, accepts = "#fuel", on_change = function() engine.stoked = engine.stoked + 1 end},
  {type = "slots", id = "ash", first = 2, count = 1, output = true},
  {type = "slots", id = "wood", first = 3, count = 1, accepts = {"#planks", "dirt"}},
  {type = "bar", id = "pressure", max = 10},
  {type = "field", id = "name"},
  {type = "slider", id = "throttle", step = 0.05, on_change = function(_, event)
    engine.throttle, engine.volume = math.min(event.value, 0.8), event.volume
  end},
  {type = "inventory"},
  update = function() return {pressure = engine.pressure, throttle = engine.throttle} end,
  on_close = function() engine.closed = engine.closed + 1 end,
})

local function slot(player, id)
  local stack = player:widget(id).slots[1]
  return ("%d %s"):format(stack.count, stack.item or "nothing")
end

local function shift_click(player, item) player:click("carried", player:slot_of(item), {quick = true}) end

local function join(world, name, options)
  options = options or {}
  options.at = options.at or {0.5, 0, 3}
  local player = world:join(name, options)
  player:set_mode("survival")
  return player
end

craft.test("a block's filters hold for every way in", "flat", function(world)
  world:set({0, 0, 0}, "test:engine")
  local ann = join(world, "ann")
  right_click(world, ann, {0.5, 0.5, 0.5})
  check.equal(ann:menu(), "form")
  for _, item in ipairs{"coal", "dirt", "sand", "birch_planks"} do ann:give(item, 5) end
  for _, item in ipairs{"coal", "sand", "birch_planks", "dirt"} do shift_click(ann, item) end
  check.equal(slot(ann, "fuel") .. ", " .. slot(ann, "wood"), "5 coal, 5 birch_planks")
  check.equal(ann:count("sand") + ann:count("dirt"), 10)
  -- By hand: into the filtered slots, the output, and the slot that the form does not show.
  ann:click("carried", ann:slot_of("sand"))
  for index = 1, 4 do ann:click("block", index) end
  local inventory = world:inventory{0, 0, 0}
  check.equal(inventory:count("sand"), 0)
  world:step(1)
  check.equal(engine.stoked, 1)
  -- A script's `add` has only the unshown slot for it.
  inventory:add("sand", 64)
  check.fails("room for only 0", inventory.add, inventory, "sand", 1)
  -- Another form on the same block does not lift them.
  assert(ann:show_form({{type = "slots"}}, {cell = {0, 0, 0}}))
  shift_click(ann, "sand")
  check.equal(ann:count("sand"), 5)
  world:break_block{0, 0, 0}
  world:step(1)
  check.equal(ann:form(), nil)
  ann:teleport{0.5, 0, 0.5}
  world:step(40)
  check.equal(ann:count("sand") .. " " .. ann:count("coal"), "69 5")
end)

craft.test("a live form keeps what is entered, and follows its block", "flat", function(world)
  world:fill({-2, 0, -2}, {2, 0, 4}, "oak_planks")
  world:set({0, 1, 0}, "test:engine")
  local ann = join(world, "ann", {at = {0.5, 1, 3}, latency_ms = 100})
  right_click(world, ann, {0.5, 1.5, 0.5})
  world:step(4)
  check.equal(ann:widget("throttle").value, 0.25)
  ann:answer("name", "Puffing Billy")
  engine.pressure = 7
  world:step(6)
  check.equal(ann:widget("pressure").value, 7)
  check.equal(ann:widget("name").value, "Puffing Billy")
  ann:answer("throttle", 0.31)
  check.equal(engine.throttle, 0.3)
  -- The script has the last word, also when that word is the same as before.
  for _ = 1, 2 do
    ann:answer("throttle", 1)
    check.equal(ann:widget("throttle").value, 0.8)
  end

  local raft = world:assemble({-2, 0, -2}, {2, 1, 4})
  world:step(4)
  ann:answer("throttle", 0.5)
  assert(engine.volume == raft and engine.throttle == 0.5)
  local closed = engine.closed
  ann:teleport{30, 0, 0}
  world:step(2)
  assert(ann:form() == nil and engine.closed == closed + 1)
end)

craft.test("answers reach their callbacks", "flat", function(world)
  local ann, heard = join(world, "ann"), nil
  local function show(entries)
    return ann:show_form{
      title = "Crew", name = "crew",
      "Who sails?", false,
      {type = "list", id = "who", entries = entries},
      {type = "switch", id = "armed", text = "Armed"},
      {type = "field", id = "ship", value = "Nameless", max_length = 8, on_press = function(_, event) heard = event.value end},
      {type = "row", disabled = true, {type = "button", text = "Mutiny"}},
      {type = "button", text = "Secret", hidden = true},
      {type = "button", text = "Sail", closes = true, on_press = function(_, event) heard = event.values end},
    }
  end
  assert(show{"Bo", "Cy"})
  check.equal(ann:form().title .. ann:form()[1].text .. ann:form_name(), "CrewWho sails?crew")
  ann:answer("who", "Cy")
  ann:answer("Armed", true)
  ann:answer("ship", "Möwe")
  check.fails("8 characters", ann.answer, ann, "ship", "Much too long")
  check.fails("is disabled", ann.press, ann, "Mutiny")
  check.fails("sees no widget", ann.press, ann, "Secret")
  show{"Al", "Bo", "Cy"}
  ann:press("ship")
  check.equal(heard, "Möwe")
  ann:update_form{ship = "Nameless"}
  ann:press("Sail")
  check.equal(("%d %s %s"):format(heard.who, heard.armed, heard.ship), "3 true Nameless")
  assert(ann:form() == nil and not ann:update_form{})
end)

craft.test("a form's own slots lose nothing", "flat", function(world, reload)
  local ann = join(world, "ann")
  local function fill()
    ann:show_form{{type = "slots", id = "tray", of = "form", count = 2, accepts = "oak_log"}, {type = "inventory"}}
    shift_click(ann, "oak_log")
    check.equal(slot(ann, "tray"), "9 oak_log")
  end
  ann:give("oak_log", 9)
  fill()
  -- They are no crafting grid.
  ann:click("result", 1, {quick = true})
  check.equal(ann:count("oak_planks"), 0)
  assert(not ann:take_from_form(1, 10) and not ann:put_in_form(1, "coal") and ann:put_in_form(2, "coal", 3))
  ann:show_form{"Another"}
  check.equal(ann:count("oak_log") .. " " .. ann:count("coal"), "9 3")
  fill()
  world = reload()
  check.equal(world:join("ann"):count("oak_log"), 9)
end)

craft.test("the game's own screens are forms", "flat", function(world)
  world:set({0, 0, 0}, "furnace")
  world:set({2, 0, 1}, "oak_sign")
  world:set({-2, 0, 1}, "helm")
  local ann = join(world, "ann")
  right_click(world, ann, {0.5, 0.5, 0.5})
  for _, item in ipairs{"raw_iron", "coal"} do
    ann:give(item)
    shift_click(ann, item)
  end
  -- Smelting takes 200 ticks.
  world:step(100)
  check.near(ann:widget("progress").value, 0.5, 0.02)
  right_click(world, ann, {2.5, 0.7, 1.5})
  ann:answer("text", "Two\nlines")
  ann:press("Done")
  check.equal(world:sign_text{2, 0, 1}, "Two\nlines")
  right_click(world, ann, {-1.5, 0.5, 1.5})
  check.equal(ann:widget("Moor"), nil)
  ann:press("Assemble as built")
  check.equal(#world:groups(), 1)
end)

craft.test("a claim keeps strangers from a block's form", "flat", function(world)
  world:set({0, 0, 0}, "test:engine")
  local ann, bob = join(world, "ann"), join(world, "bob", {operator = false, at = {2, 0, 2}})
  assert(bob:show_form({"Hello"}, {cell = {0, 0, 0}}))
  ann:say("/claim")
  world:step(2)
  assert(bob:form() == nil and not bob:show_form({"Hello"}, {cell = {0, 0, 0}}))
  assert(bob:show_form{"Hello"})
  world:step(2)
  assert(bob:form())
end)

craft.test("a bad form is named", "flat", function(world)
  local ann = join(world, "ann")
  local loop, many = {type = "row"}, {}
  loop[1] = loop
  for i = 1, 513 do many[i] = "x" end
  for words, form in pairs{
    ['the slider "a": min must be less than max'] = {{type = "slider", id = "a", min = 2}},
    ['there is no field "txt"'] = {{type = "button", txt = "Go"}},
    ["type must be one of"] = {{type = "knob"}},
    ['two widgets have the id "a"'] = {{type = "label", id = "a"}, {type = "button", id = "a"}},
    ['"#fule" is neither an item'] = {{type = "slots", of = "form", accepts = "#fule"}},
    ['"test:x.png" is neither an item'] = {{type = "picture", picture = "test:x.png"}},
    ["needs a volume and a cell"] = {{type = "slots"}},
    ["there are only 9 such slots"] = {{type = "slots", of = "form", count = 10}},
    ["at most 12 deep"] = {loop},
    ["at most 512 widgets"] = many,
    ["at most 2000 bytes"] = {("x"):rep(2001)},
    ["has a gap"] = {[2] = "x"},
  } do
    check.fails(words, ann.show_form, ann, form)
  end
  ann:show_form{{type = "label", id = "a", text = "Before"}}
  check.fails('no widget with the id "b"', ann.update_form, ann, {a = "After", b = 1})
  check.equal(ann:widget("a").text, "Before")
end)

check.fails("more slots than", unmoor.register_block_form, "chest", {{type = "slots", count = 28}})
check.fails("which is no block", unmoor.register_block_form, "test:none", {})
