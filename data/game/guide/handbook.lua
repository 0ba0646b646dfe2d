-- The pages that the parts of the game, and mods, add to the handbook.
local handbook = {}

---@class game.Page
---@field chapter string Its title. Pages with the same one stand together.
---@field title string
---@field picture? string An item or a texture. If the page's id is that item too, it shows its recipe.
---@field text string|string[] Paragraphs, each of up to 2,000 bytes.
---@field id? string For `/handbook ID`, and for goals.
---@field icon? string An item that stands for it in the list. Default: its picture.
---@field figures? [string, string][] Up to two textures with their captions, in place of the picture.
---@field items? string[] Those whose pages it links to.

---@type (game.Page|fun(): game.Page[])[]
local sources = {}

---@param page game.Page|fun(): game.Page[] A function is called when the handbook is first opened.
function handbook.add(page)
  sources[#sources + 1] = page
end

---In the order in which they were added.
---@return game.Page[]
function handbook.pages()
  local pages = {}
  for _, source in ipairs(sources) do
    for _, page in ipairs(type(source) == "function" and source() or {source}) do pages[#pages + 1] = page end
  end
  return pages
end

return handbook
