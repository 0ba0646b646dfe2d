-- The harbour invites a visitor to blow up its lighthouse, and must survive that whichever way the tower falls.
local check = require "check"

package.path = arg[0]:gsub("[^/]*$", "") .. "../../data/showcase/?.lua;" .. package.path
local guide = require "guide"
local harbour = require "harbour"

---The blocks of the quay, the pier and the skiff, but for leaves, which wither by themselves.
---@param site Site
---@return string[]
local function blocks_of(site)
  local blocks = {}
  for x = -18, harbour.pier_length do
    for z = x <= 4 and -17 or -8, 13 do
      for y = 0, 9 do
        local block = site.volume:get(site:at(x, y, z))
        blocks[#blocks + 1] = ("%s at %d %d %d"):format(block:find("leaves") and "air" or block, x, y, z)
      end
    end
  end
  return blocks
end

for visit = 1, 6 do
  local world = unmoor.open{seed = harbour.seed, mode = "creative"}
  local site, vessel, tower = harbour.build(world)
  world:join("visitor", {at = site:at(8.5, harbour.quay, -0.5)})
  world:step(7 * visit)
  local before, ship_blocks, tower_blocks = blocks_of(site), vessel:block_count(), tower:block_count()

  local x, y, z = table.unpack(guide.charge)
  tower:ignite(tower:to_local(site:at(x + 0.5, harbour.quay + y + 0.5, z + visit % 3 - 0.5)))
  world:step(500)
  assert(not tower:alive() or tower:block_count() < tower_blocks - 30, "the charges did not go off")
  for index, block in ipairs(blocks_of(site)) do check.equal(block, before[index]) end
  check.equal(vessel:block_count(), ship_blocks)
  x, y, z = table.unpack(guide.barrel)
  check.equal(world:inventory(site:at(x, harbour.quay + y, z)):count("tnt"), 16)
  world:close()
end
