-- The handbook's pages on fishing, livestock and the creatures of the sea.
local handbook = require "guide.handbook"

local T = unmoor.translate

handbook.add{
  id = "fishing", chapter = T("Life"), title = T("Fishing"), picture = "fishing_rod",
  items = {"herring", "cod", "snapper", "trout", "tuna", "chowder"},
  text = {
    T("Right-click with a rod to cast, from the shore or from a deck under way. The water must be 2 m deep."),
    T("Ripples show a fish coming. When the float goes under with a splash, right-click at once."),
    T("Fish bite sooner beside a shoal, in rain, and at dawn and dusk. Cook them on a campfire or in a furnace."),
    T("Trout live in fresh water, snapper on reefs and tuna in the deep sea. Not all that bites is a fish."),
  },
}

handbook.add{
  id = "passage", chapter = T("Life"), title = T("On passage"), picture = "barrel",
  items = {"fishing_rod", "chart", "campfire"},
  text = {
    T("Under way, press H, and the helm holds her course. Shift gets you up, to fish, to craft or to build. She stops \z
       short of land, and if you fall overboard."),
    T("Casks and bottles drift on the sea. Steer close, and you haul them in. Your first cask holds a rod, and every \z
       bottle a chart."),
    T("Gulls wheel over a shoal that feeds. Sail through it, and it follows you for a while and takes any hook."),
  },
}

handbook.add{
  id = "livestock", chapter = T("Life"), title = T("Keeping animals"), picture = "shears",
  items = {"wheat", "white_wool"},
  text = {
    T("Animals follow the food that they like. Right-click two of a kind with it, and they have a young one."),
    T("Sheep and goats like wheat, hens seeds, boars and deer carrots or apples, and penguins herring or cod."),
    T("The young grow up in ten minutes, and sooner if you feed them. Animals that you have fed or bred stay."),
    T("Right-click a sheep with shears for its wool, which grows back in three minutes."),
  },
}

handbook.add{
  id = "deep_sea", chapter = T("Life"), title = T("Sharks and the kraken"), picture = "kraken_cutlass",
  text = {
    T("Far from home, sharks hunt swimmers in deep water. One circles before it bites: climb out, or strike first."),
    T("Further out still, the kraken may take hold of a ship. The sea boils first, and it keeps out of the shallows."),
    T("Its arms heel the ship and tear off planks. Cut them, and step back when one rears. Or fire guns at its head."),
    T("Beat it, and its hoard floats up. Gulls wheel over wrecks, so watch where they gather."),
  },
}
