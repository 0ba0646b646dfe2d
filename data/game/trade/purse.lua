-- A player's money: the purse, which death leaves alone, and the coins in their pockets.
local T = unmoor.translate
local purse = {}

local SHOWN_SECONDS = 6

---@param player unmoor.Player
---@return integer coins
function purse.count(player)
  return (player.data.purse or 0) + player:count("coin")
end

---@param player unmoor.Player
---@param change integer
local function show(player, change)
  if not player:online() or change == 0 then return end
  local text = change > 0 and T("{} (+{})", purse.count(player), change) or T("{} (−{})", purse.count(player), -change)
  player:set_hud("trade:purse", {type = "picture", picture = "coin", anchor = "right", width = 32, size = "large",
                                 text = text, colour = change > 0 and "#ffe070" or "#ffffff", lasts = SHOWN_SECONDS})
end

---@param coins number
---@return integer
local function checked(coins)
  local whole = math.tointeger(coins)
  if not whole or whole < 0 then
    error("a sum of coins must be a whole number from 0 up, not " .. tostring(coins), 3)
  end
  return whole
end

---All or none. The coins in their pockets go first.
---@param player unmoor.Player
---@param coins integer
---@return boolean paid
function purse.pay(player, coins)
  coins = checked(coins)
  if purse.count(player) < coins then return false end
  local loose = math.min(coins, player:count("coin"))
  if loose > 0 then player:take("coin", loose) end
  if coins > loose then player.data.purse = player.data.purse - (coins - loose) end
  show(player, -coins)
  return true
end

---The player may be away.
---@param player unmoor.Player
---@param coins integer
function purse.give(player, coins)
  coins = checked(coins)
  if coins == 0 then return end
  player.data.purse = (player.data.purse or 0) + coins
  show(player, coins)
end

unmoor.on("item_used", function(world, event)
  if event.item ~= "coin" or not event.player then return end
  local loose = event.player:count("coin")
  if loose == 0 then return end
  event.player:take("coin", loose)
  purse.give(event.player, loose)
  world:play_sound("placed_metal", {on = event.player, pitch = 2.5, gain = 0.5})
end)

unmoor.register_command("purse", {
  usage = "[<coins>]",
  help = "Says what is in your purse, or takes coins out of it to hand to someone",
  privileged = false,
  ---@param _ unmoor.World
  ---@param player unmoor.Player?
  ---@param words string[]
  ---@return string?, string?
  run = function(_, player, words)
    if not player then return nil, T("Only a player has a purse") end
    if words[1] then
      local coins = math.tointeger(tonumber(words[1]))
      if not coins or coins < 1 then return nil, T("Say how many coins to take out") end
      if coins > (player.data.purse or 0) then return nil, T("Your purse does not hold that many") end
      if coins > player:inventory():room_for("coin") then return nil, T("Your pockets have no room for that") end
      player:give("coin", coins)
      player.data.purse = player.data.purse - coins
    end
    return unmoor.translate_plural("Your purse holds {} coin", "Your purse holds {} coins", player.data.purse or 0)
  end,
})

return purse
