-- Names that players type.
local words = {}

---@param text string
---@param longest integer Characters.
---@return string? name With single spaces, and cut to that length. Nil if nothing is left.
function words.name(text, longest)
  local name = text:gsub("[%c%s]+", " "):match("^ ?(.-) ?$")
  if name == "" or not utf8.len(name) then return end
  return name:sub(1, (utf8.offset(name, longest + 1) or #name + 1) - 1)
end

return words
