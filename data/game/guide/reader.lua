-- The handbook's form. It is loaded when the handbook is first opened.
local book = require "guide.book"
local goals = require "guide.goals"
local items = require "guide.items"

local T = unmoor.translate

local reader = {}

---Where a player is in the handbook. With no chapter and no query, the list is that of the chapters.
---@class game.Reading
---@field world unmoor.World
---@field player unmoor.Player
---@field page game.Page
---@field chapter? game.Chapter
---@field query string

local GOLD = "#f0c860"
-- In units of which the window is 720 high.
local LIST_WIDTH, PAGE_WIDTH, PAGE_HEIGHT, FIGURE, ICON, CELL = 270, 540, 500, 256, 96, 56
local GAP = 12
local LIST_ROWS, LINKS_IN_ROW = 12, 7

---@type fun(reading: game.Reading)
local show

---@param reading game.Reading
---@param page game.Page
local function turn_to(reading, page)
  reading.page = page
  if reading.query == "" then reading.chapter = book.chapter_of(page) or reading.chapter end
  show(reading)
end

---@param reading game.Reading
---@param item string
---@return unmoor.Widget|false
local function link(reading, item)
  local page = book.page(item)
  return page ~= nil and {type = "button", picture = item, tooltip = page.title, width = CELL,
                          on_press = function() turn_to(reading, page) end}
end

---@param reading game.Reading
---@param item string
---@return unmoor.Widget|false
local function recipe_of(reading, item)
  local recipe = items.recipe(item)
  if not recipe then return false end
  local grid = {type = "column"}
  for row = 1, recipe.rows do
    local cells = {type = "row"}
    for column = 1, recipe.columns do
      local cell = recipe.cells[3 * (row - 1) + column]
      cells[column] = cell and link(reading, cell) or {type = "button", text = " ", disabled = true, width = CELL}
    end
    grid[row] = cells
  end
  local needs = {type = "column"}
  for index, need in ipairs(recipe.ingredients) do
    needs[index] = {type = "row", {type = "label", text = need.count .. " ×", colour = GOLD}, need.title}
  end
  return {type = "column",
    {type = "label", text = recipe.where, size = "small"},
    {type = "row", grid, {type = "bar", style = "arrow", value = 1},
     {type = "picture", picture = item, count = recipe.count}, needs},
  }
end

---@param reading game.Reading
---@return unmoor.Widget
local function page_of(reading)
  local page = reading.page
  local is_item = page.picture ~= nil and items.title(page.picture) ~= nil
  local heading = {type = "label", id = "heading", text = page.title, size = "large", colour = GOLD}
  -- Each page has an id of its own, so that it opens at its top.
  local sheet = {type = "column", id = "page " .. unmoor.untranslated(page.title):gsub("%W", ""):sub(1, 40),
                 scroll = true, width = PAGE_WIDTH + 20, height = PAGE_HEIGHT}
  ---@param widget unmoor.Widget|false
  local function add(widget) sheet[#sheet + 1] = widget end
  local paragraphs, beside = book.paragraphs(page), 0
  local figures = page.figures or page.picture and not is_item and {{page.picture, ""}}
  if figures then
    add(heading)
    local row = {type = "row"}
    for index, figure in ipairs(figures) do
      row[index] = {type = "column", {type = "picture", picture = figure[1], width = FIGURE, height = FIGURE},
                    figure[2] ~= "" and {type = "label", text = figure[2], size = "small", width = FIGURE}}
    end
    if #figures == 1 and paragraphs[1] then
      row[2], beside = {type = "label", text = paragraphs[1], width = PAGE_WIDTH - FIGURE - GAP}, 1
    end
    add(row)
  else
    add{type = "row", is_item and {type = "picture", picture = page.picture, width = ICON, height = ICON}, heading}
  end
  for index = beside + 1, #paragraphs do
    add{type = "space", height = 1}
    add{type = "label", text = paragraphs[index], width = PAGE_WIDTH}
  end
  add{type = "space", height = 1}
  local linked = page.items or {}
  if is_item and page.id == page.picture then
    add(recipe_of(reading, page.picture))
  elseif is_item and not page.items and items.recipe(page.picture) then
    linked = {page.picture}
  end
  for first = 1, #linked, LINKS_IN_ROW do
    local row = {type = "row"}
    for index = first, math.min(#linked, first + LINKS_IN_ROW - 1) do row[#row + 1] = link(reading, linked[index]) end
    add(row)
  end
  return sheet
end

---@param reading game.Reading
---@return game.Page[]? pages Nil while the chapters are listed.
local function listed_pages(reading)
  return reading.query ~= "" and book.search(reading.query) or reading.chapter and reading.chapter.pages
end

---@param reading game.Reading
---@return {entries: table[], value: integer} list
---@return string heading
local function contents_of(reading)
  local pages, list = listed_pages(reading), {entries = {}, value = 0}
  for index, page in ipairs(pages or {}) do
    list.entries[index] = {text = page.title, picture = page.icon or page.picture}
    if page == reading.page then list.value = index end
  end
  for index, chapter in ipairs(pages and {} or book.chapters) do
    list.entries[index] = {text = chapter.title, picture = chapter.pages[1].icon or chapter.pages[1].picture}
  end
  if reading.query ~= "" then return list, #list.entries > 0 and T("Found") or T("Nothing found") end
  return list, reading.chapter and reading.chapter.title or T("Chapters")
end

---@param reading game.Reading
---@return unmoor.Widget
local function index_of(reading)
  local list, heading = contents_of(reading)
  return {type = "column", width = LIST_WIDTH,
    {type = "field", id = "search", hint = T("Search"), value = reading.query, max_length = 32,
     on_change = function(_, event)
       reading.query = event.value:find("%S") and event.value or ""
       local found, found_heading = contents_of(reading)
       reading.player:update_form{contents = found, listed = found_heading, chapters = {hidden = false}}
     end,
     on_press = function()
       local pages = listed_pages(reading)
       if pages and pages[1] then turn_to(reading, pages[1]) end
     end},
    {type = "row",
      {type = "label", id = "listed", text = heading, colour = GOLD, grow = true},
      {type = "button", id = "chapters", text = T("Chapters"), hidden = listed_pages(reading) == nil,
       on_press = function()
         reading.chapter, reading.query = nil, ""
         show(reading)
       end},
      height = 40,
    },
    {type = "list", id = "contents", entries = list.entries, value = list.value, rows = LIST_ROWS,
     on_change = function(_, event)
       local pages, chapter = listed_pages(reading), book.chapters[event.value]
       local page = pages and pages[event.value] or not pages and chapter and chapter.pages[1]
       if page then turn_to(reading, page) end
     end},
  }
end

---@param reading game.Reading
---@return unmoor.Widget|false
local function goal_bar(reading)
  local world, player = reading.world, reading.player
  local goal = goals.current(world, player)
  return goal ~= nil and {type = "row",
    {type = "picture", picture = goal.picture, width = 28, height = 28},
    {type = "label", id = "goal", text = T("Next: {}", goal.title), grow = true},
    {type = "button", id = "skip", text = T("Skip"), on_press = function()
      goals.skip(world, player)
      reader.open(world, player)
    end},
    {type = "switch", id = "show_goals", text = T("Show goals"), value = not goals.are_hidden(player),
     on_change = function(_, event) goals.set_hidden(world, player, not event.value) end},
  }
end

function show(reading)
  reading.player:show_form{
    name = "handbook",
    title = T("Handbook"),
    {type = "row", index_of(reading), {type = "space"}, page_of(reading)},
    goal_bar(reading),
  }
end

---Opens the page with that id, or what a search for the words finds, or else the page of the player's goal.
---@param world unmoor.World
---@param player unmoor.Player
---@param words? string
function reader.open(world, player, words)
  local goal = goals.current(world, player)
  local reading = {world = world, player = player, query = "", page = book.chapters[1].pages[1]}
  local page = book.page(words or goal and goal.page or "")
  if words and not page then reading.query, page = words, book.search(words)[1] end
  if page then turn_to(reading, page) else show(reading) end
end

return reader
