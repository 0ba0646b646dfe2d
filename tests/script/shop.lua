-- The example mod `shop`. `form_answers_test.cpp` runs this with it.
local check = require "check"
local right_click = require "right_click"

local world = unmoor.open{generator = "flat"}
world:set({0, 0, 0}, "shop:counter")
local ann = world:join("ann", {at = {0.5, 0, 3}, operator = false})
ann:set_mode("survival")
ann:give("raw_iron", 14)
ann:give("dirt")
right_click(world, ann, {0.5, 0.5, 0.5})
assert(ann:widget("buy").disabled and ann:widget("sell").disabled)

for _, item in ipairs{"dirt", "raw_iron"} do ann:click("carried", ann:slot_of(item), {quick = true}) end
world:step(1)
ann:press("Sell")
ann:click("form", 3, {quick = true})
check.equal(ann:count("gold_ingot"), 3)

ann:answer("offer", "16 torches")
ann:answer("amount", 2)
ann:press("Buy for 2")
assert(ann:widget("buy").disabled)
-- The torches are still on the counter, so bread does not fit, and is not paid for.
ann:answer("offer", 1)
ann:answer("amount", 1)
ann:press("buy")
ann:close_menu()
for item, count in pairs{gold_ingot = 1, torch = 32, bread = 0, raw_iron = 2, dirt = 1} do
  check.equal(ann:count(item), count, item)
end
