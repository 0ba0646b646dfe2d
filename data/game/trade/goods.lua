-- What a crate may hold. `content/trade.json` has the block of each.
local T = unmoor.translate
local goods = {}

---@class game.Goods
---@field name string
---@field block string
---@field title string
---@field kg integer
---@field worth integer The coins that any port pays for a crate which is under no contract.

---The kg that one person heaves with a cargo hook, and those that dockers swing.
goods.HOOK_KG, goods.DOCKERS_KG = 400, 1000

---@type table<string, game.Goods>
goods.named = {}
---@type table<string, game.Goods>
goods.of_block = {}

for _, row in ipairs{
  {"tea", T("Tea"), 200, 20}, {"spices", T("Spices"), 250, 35}, {"cloth", T("Cloth"), 300, 25},
  {"wine", T("Wine"), 600, 40}, {"grain", T("Grain"), 800, 20}, {"tools", T("Tools"), 2500, 70},
  {"copper", T("Copper"), 4500, 110}, {"machinery", T("Machinery"), 5500, 160}, {"treasure", T("Treasure"), 4000, 400},
} do
  local entry = {name = row[1], block = row[1] .. "_crate", title = row[2], kg = row[3], worth = row[4]}
  goods.named[entry.name], goods.of_block[entry.block] = entry, entry
end

---@type string[]
goods.blocks = {}
for block in pairs(goods.of_block) do goods.blocks[#goods.blocks + 1] = block end

---@param kg number
---@return string
function goods.weight_text(kg)
  return kg < 1000 and T("{} kg", math.floor(kg)) or T("{:.1f} t", kg / 1000)
end

return goods
