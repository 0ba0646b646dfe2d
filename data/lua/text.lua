---@meta
-- Text that each player reads in their own language. `docs/translating.md` says how a mod gets its catalogues.

---Makes a message that each client translates, by the mod's `locale/LANG.po`. Use it wherever text is shown to a player,
---except on a sign. It may be joined to other text, and be a value of another message, but it must not be cut.
---The values are not translated, so `unmoor.translate("{}", name)` keeps a player's own words as they are.
---@param pattern string In English. `{}` is the next value, `{0}` the first, and `{:.1f}` a number with one decimal.
---@param ... string|number At most 16.
---@return string
function unmoor.translate(pattern, ...) end

---Like `translate`, for words that have several meanings.
---@param context string Tells the translator which is meant.
---@param pattern string
---@param ... string|number
---@return string
function unmoor.translate_in(context, pattern, ...) end

---Like `translate`, in the form that the player's language has for that count.
---@param singular string
---@param plural string
---@param count number It is also the first value.
---@param ... string|number
---@return string
function unmoor.translate_plural(singular, plural, count, ...) end

---Text with its messages filled in as the mod wrote them, for a sign, the log or a test.
---@param text string At most 4,096 bytes.
---@return string
function unmoor.untranslated(text) end
