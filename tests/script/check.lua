-- Assertions for the scenes in this folder.
local check = {}

local function label(what) return what and what .. ": " or "" end

function check.equal(value, expected, what)
  if value ~= expected then error(("%sgot %s, expected %s"):format(label(what), value, expected), 2) end
end

function check.near(value, expected, tolerance, what)
  if type(value) == "number" then value, expected = {value}, {expected} end
  for i, wanted in ipairs(expected) do
    if not (math.abs(value[i] - wanted) <= tolerance) then
      error(("%sgot %s, expected %s"):format(label(what), table.concat(value, " "), table.concat(expected, " ")), 2)
    end
  end
end

function check.fails(words, call, ...)
  local ran, message = pcall(call, ...)
  if ran or not message:find(words, 1, true) then
    error(("expected an error with '%s', got %s"):format(words, ran and "none" or message), 2)
  end
end

return check
