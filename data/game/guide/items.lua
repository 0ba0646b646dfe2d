-- What the handbook reads from the content about an item: its title, its description and its recipe.
local T = unmoor.translate

local items = {}

---@param name string
---@return string? title Nil if there is no such item.
function items.title(name)
  local definition = unmoor.definition("items", name)
  if not definition then return end
  return definition.title or (name:match("[^:]*$"):gsub("_", " "):gsub("^%l", string.upper))
end

---@param name string
---@param chapter string
---@param advice? string Follows its description.
---@return game.Page? page Nil if there is no such item.
function items.page(name, chapter, advice)
  local definition = unmoor.definition("items", name)
  if not definition then return end
  local text = {}
  text[#text + 1] = definition.description
  text[#text + 1] = advice
  return {id = name, chapter = chapter, title = items.title(name), picture = name, text = text}
end

---@param ingredient string|string[] An item, a tag, or a list of them.
---@return string? item The first that will do.
local function first_of(ingredient)
  local name = type(ingredient) == "table" and ingredient[1] or ingredient --[[@as string]]
  if name:sub(1, 1) ~= "#" then return name end
  local tagged = unmoor.definitions("items", name)
  return tagged[1] and tagged[1].name
end

---@class game.Recipe
---@field cells table<integer, string> Items, from 1 to 9, row by row.
---@field ingredients {item: string, title: string, count: integer}[]
---@field columns integer
---@field rows integer
---@field count integer
---@field where string

---@param name string
---@return game.Recipe? recipe The first that makes it.
function items.recipe(name)
  local crafted = unmoor.definitions("recipes", name)[1]
  local found = crafted or unmoor.definitions("smelting", name)[1]
  if not found then return end
  local recipe = {cells = {}, ingredients = {}, columns = 1, rows = 1, count = found.count or 1}
  local needed = {}
  ---@param row integer
  ---@param column integer
  ---@param ingredient string|string[]
  local function put(row, column, ingredient)
    local item = first_of(ingredient)
    local title = item and items.title(item)
    if not (item and title) then return end
    recipe.cells[3 * (row - 1) + column] = item
    if not needed[item] then
      needed[item] = {item = item, title = title, count = 0}
      table.insert(recipe.ingredients, needed[item])
    end
    needed[item].count = needed[item].count + 1
    recipe.rows, recipe.columns = math.max(recipe.rows, row), math.max(recipe.columns, column)
  end
  if not crafted then
    put(1, 1, found.from)
  elseif found.rows then
    for row, letters in ipairs(found.rows) do
      for column = 1, #letters do
        local ingredient = found.key[letters:sub(column, column)]
        if ingredient then put(row, column, ingredient) end
      end
    end
  else
    local side = #found.from > 4 and 3 or 2
    for index, ingredient in ipairs(found.from) do put((index - 1) // side + 1, (index - 1) % side + 1, ingredient) end
  end
  recipe.where = not crafted and T("In a furnace") or math.max(recipe.rows, recipe.columns) > 2 and
                 T("At a crafting table") or T("In your inventory")
  return recipe
end

return items
