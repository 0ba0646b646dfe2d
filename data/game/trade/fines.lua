-- What a player owes for harm to merchants, in `player.data.fine`. Until it is paid, no port deals with them.
local purse = require "trade.purse"
local T = unmoor.translate
local fines = {}

local MOST = 2000
-- A fine falls by a coin for each so many seconds in the game, so that nobody is shut out for ever.
local SECONDS_A_COIN = 6

---@param player unmoor.Player
---@return integer coins
function fines.of(player) return player.data.fine or 0 end

---The player may be away.
---@param player unmoor.Player
---@param coins integer
function fines.impose(player, coins)
  if coins == 0 then return end
  local was_honest = fines.of(player) == 0
  player.data.fine = math.min(MOST, fines.of(player) + coins)
  if not player:online() then return end
  player:set_hud("trade:fine", {type = "picture", picture = "pirate_flag", anchor = "right", width = 32, size = "large",
                                text = T("Fine: {}", player.data.fine), colour = "#ff9c80", lasts = 8})
  if was_honest then
    player:tell(T("That is piracy. No port will deal with you until you have paid your fine to a harbour master."))
  end
end

---Called once a second for each player.
---@param world unmoor.World
---@param player unmoor.Player
function fines.attend(world, player)
  if fines.of(player) == 0 or world:tick() // 20 % SECONDS_A_COIN ~= 0 then return end
  player.data.fine = player.data.fine > 1 and player.data.fine - 1 or nil
  if not player.data.fine then player:tell(T("The ports have forgotten your piracy")) end
end

---Opens the form in which a harbour master asks for the fine.
---@param player unmoor.Player
---@param port game.Port
---@param paid fun()
function fines.demand(player, port, paid)
  local coins = fines.of(player)
  player:show_form{
    name = "fine", title = T("Harbour master of {}", port.name),
    {type = "label", width = 420,
     text = T("We know what you did to that merchant. Pay your fine, or stay away for {} min, until it is forgotten.",
              math.ceil(coins * SECONDS_A_COIN / 60))},
    {type = "button", id = "pay", picture = "coin", text = T("Pay {}", coins), disabled = purse.count(player) < coins,
     on_press = function()
       if not purse.pay(player, fines.of(player)) then return end
       player.data.fine = nil
       paid()
     end},
  }
end

return fines
