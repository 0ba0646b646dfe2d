-- Gathers the handbook's pages into chapters, and searches them. It is loaded when the handbook is first opened.
local handbook = require "guide.handbook"
local illustrations = require "guide.illustrations"
local items = require "guide.items"
local part_pages = require "guide.part_pages"
local topics = require "guide.topics"

local book = {}

---@class game.Chapter
---@field title string
---@field pages game.Page[]

---@type game.Chapter[]
book.chapters = {}

---@type table<string, game.Chapter>
local chapters_by_title = {}
---@type table<string, game.Page>
local pages_by_id = {}
---In lower case and in English.
---@type table<game.Page, {title: string, all: string}>
local searched = {}

---@param page game.Page
---@return string[]
function book.paragraphs(page)
  local text = page.text
  return type(text) == "table" and text or {text}
end

---@param page game.Page
---@return game.Chapter?
function book.chapter_of(page)
  return chapters_by_title[unmoor.untranslated(page.chapter)]
end

---@param picture string?
---@return string? picture Nil for an item that a mod has removed.
local function existing(picture)
  return picture and (picture:find("%.png$") or items.title(picture)) and picture or nil
end

for _, pages in ipairs{topics, handbook.pages(), part_pages} do
  for _, page in ipairs(pages) do
    page.picture, page.icon = existing(page.picture), existing(page.icon)
    page.figures = page.figures or illustrations[page.id] and {{illustrations[page.id], ""}}
    local chapter = book.chapter_of(page)
    if not chapter then
      chapter = {title = page.chapter, pages = {}}
      chapters_by_title[unmoor.untranslated(page.chapter)] = chapter
      table.insert(book.chapters, chapter)
    end
    table.insert(chapter.pages, page)
    if page.id then pages_by_id[page.id] = pages_by_id[page.id] or page end
    local title = unmoor.untranslated(page.title):lower()
    local all = {title}
    for _, paragraph in ipairs(book.paragraphs(page)) do all[#all + 1] = unmoor.untranslated(paragraph):lower() end
    searched[page] = {title = title, all = table.concat(all, " ")}
  end
end

---@param id string Of a page, or the name of any item.
---@return game.Page?
function book.page(id)
  pages_by_id[id] = pages_by_id[id] or items.page(id, "")
  return pages_by_id[id]
end

---The pages that have every word, first those that have them in their titles.
---@param query string
---@return game.Page[]
function book.search(query)
  ---@param text string
  ---@return boolean
  local function matches(text)
    for word in query:lower():gmatch("%S+") do
      if not text:find(word, 1, true) then return false end
    end
    return true
  end
  local by_title, by_text = {}, {}
  for _, chapter in ipairs(book.chapters) do
    for _, page in ipairs(chapter.pages) do
      if matches(searched[page].all) then table.insert(matches(searched[page].title) and by_title or by_text, page) end
    end
  end
  return table.move(by_text, 1, #by_text, #by_title + 1, by_title)
end

return book
