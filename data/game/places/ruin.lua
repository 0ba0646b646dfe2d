-- Where ruins lie, and the relics in them, which ports buy as they buy any crate.
local crates = require "trade.crates"
local goods = require "trade.goods"
local news = require "common.news"
local styles = require "places.inland_styles"
local T = unmoor.translate

-- Each is the block of the same name in `content/inland.json`, whose density gives that weight.
local RELICS = {
  {name = "golden_idol", title = T("Golden idol"), kg = 4000, worth = 350},
  {name = "bronze_bell", title = T("Bronze bell"), kg = 3000, worth = 220},
  {name = "marble_statue", title = T("Marble statue"), kg = 2500, worth = 180},
  {name = "sun_disc", title = T("Sun disc"), kg = 3500, worth = 400},
}
for _, relic in ipairs(RELICS) do
  local entry = {name = relic.name, block = relic.name, title = relic.title, kg = relic.kg, worth = relic.worth}
  goods.named[entry.name], goods.of_block[entry.block] = entry, entry
  table.insert(goods.blocks, entry.block)
end

unmoor.register_structure("ruin", {
  where = {on = "shore", biomes = styles.biomes, depth = {4, 40}, height = {1, 14}, slope = 9, spacing = 352,
           chance = 0.25, from_spawn = 350, apart = 350, open_sea = 200},
  radius = 34,
  clear_ground = false,
  layouts = require "places.ruin_layouts",
  on_generated = function(world, event)
    -- A relic faces the sea, which is the north of the site.
    local angle = -event.turn * math.pi / 2
    local rotation = {0, math.sin(angle / 2), 0, math.cos(angle / 2)}
    local middle = unmoor.vec(0.5, 0, 0.5)
    for _, relic in ipairs(RELICS) do
      for _, cell in ipairs(event.marks[relic.name] or {}) do
        local corner = middle + cell - middle:rotated({0, 1, 0}, angle)
        local group = crates.spawn(world, corner, relic.name, {rotation = rotation})
        news.tell(world, "ruin_generated",
                  {origin = event.origin, layout = event.layout, marks = event.marks, relic = group})
      end
    end
  end,
})
