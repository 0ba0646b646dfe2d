#include "ui/item_screens.hpp"

#include "model/crafting.hpp"

namespace unmoor {

namespace {

constexpr std::array<std::string_view, 9> arrow{
    ".......#....", ".......##...", ".......###..", "###########.", "############",
    "###########.", ".......###..", ".......##...", ".......#....",
};
constexpr std::array<std::string_view, 9> flame{
    "....#....", "...##....", "...###.#.", "..######.", ".###+###.", ".##+++##.", ".##+++##.", "..#+++#..", "...###...",
};
constexpr glm::vec4 unlit(0.3F, 0.33F, 0.4F, 1.0F);
constexpr std::array<std::string_view, armour_slot_count> armour_names{"Head", "Chest", "Legs", "Feet"};

class SlotsPanel {
public:
    SlotsPanel(Gui& gui, Client& client, glm::vec2 corner)
        : gui_(gui), client_(client), menu_(client.menu()), inventory_(client.inventory()), corner_(corner) {}

    void show_inventory() {
        show_frame("Inventory", usual_rows);
        show_armour();
        show_grid();
        show_carried(usual_rows);
    }

    void show_plain() {
        const size_t stored_rows = (menu_.slots.size() + 8) / 9;
        const float used_rows = (menu_.grid_side > 0 ? usual_rows : 0.0F) + static_cast<float>(stored_rows);
        const float upper_rows = std::max(usual_rows, used_rows);
        show_frame(block_title(), upper_rows);
        show_grid();
        rows(SlotArea::block, menu_.slots, 0, (upper_rows + used_rows) / 2.0F - static_cast<float>(stored_rows));
        show_carried(upper_rows);
    }

    void show_furnace() {
        show_frame(block_title(), usual_rows);
        show_smelting();
        show_carried(usual_rows);
    }

private:
    /// The height of the panel's upper part, in slots.
    static constexpr float usual_rows = 4.0F;

    std::string block_title() const { return title_of(client_.replica()->content()[menu_.block].name); }

    /// An upper part that is larger than usual makes the panel grow both ways.
    void show_frame(const std::string& title, float upper_rows) {
        const float extra = (upper_rows - usual_rows) * style::slot_pitch;
        corner_.y -= extra / 2.0F;
        gui_.panel({corner_, slots_panel_size + glm::vec2(0.0F, extra)});
        gui_.label(title, corner_ + glm::vec2(style::margin, 32.0F), 0.0F, style::gold, 18.0F);
    }

    void show_carried(float upper_rows) {
        const std::span<const ItemStack> carried(inventory_.slots);
        rows(SlotArea::carried, carried.subspan(Inventory::hotbar_size), Inventory::hotbar_size, upper_rows + 0.6F);
        rows(SlotArea::carried, carried.first(Inventory::hotbar_size), 0, upper_rows + 3.85F);
    }

    /// In slots from the first.
    glm::vec2 at(float column, float row) const {
        return corner_ + glm::vec2(style::margin, 50.0F) + glm::vec2(column, row) * style::slot_pitch;
    }

    void slot(SlotArea area, int index, const ItemStack& stack, glm::vec2 corner) {
        if (gui_.slot(stack, corner)) {
            client_.send(SlotClick{area, static_cast<u8>(index), gui_.event().right, gui_.event().shift});
        }
    }

    void rows(SlotArea area, std::span<const ItemStack> stacks, int first_index, float first_row) {
        for (int i = 0; i < std::ssize(stacks); ++i) {
            const glm::vec2 place(glm::ivec2(i % 9, i / 9));
            slot(area, first_index + i, stacks[i], at(place.x, first_row + place.y));
        }
    }

    void show_armour() {
        for (int piece = 0; piece < armour_slot_count; ++piece) {
            const glm::vec2 corner = at(0.0F, static_cast<float>(piece));
            slot(SlotArea::armour, piece, inventory_.armour[piece], corner);
            gui_.label(armour_names[piece], corner + glm::vec2(54.0F, 27.0F), 0.0F, style::faint, 13.0F);
        }
    }

    void show_grid() {
        const int side = menu_.grid_side;
        if (side == 0) return;
        const glm::vec2 first = side == 2 ? glm::vec2(4.0F, 1.0F) : glm::vec2(1.5F, 0.5F);
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const glm::vec2 place = first + glm::vec2(x, y);
                slot(SlotArea::grid, y * Recipe::max_side + x, inventory_.grid[y * Recipe::max_side + x],
                     at(place.x, place.y));
            }
        }
        const Recipe* recipe = match_recipe(client_.replica()->content(), inventory_.grid);
        const float beyond = first.x + static_cast<float>(side);
        gui_.glyph(arrow, at(beyond + 0.35F, 1.68F), 3.0F, recipe ? style::gold : unlit);
        slot(SlotArea::result, 0, recipe ? recipe->makes : ItemStack(), at(beyond + 1.5F, 1.5F));
    }

    void show_smelting() {
        if (menu_.slots.size() < furnace_slot::count) return;
        slot(SlotArea::block, furnace_slot::input, menu_.slots[furnace_slot::input], at(2.75F, 0.5F));
        slot(SlotArea::block, furnace_slot::fuel, menu_.slots[furnace_slot::fuel], at(2.75F, 2.5F));
        slot(SlotArea::block, furnace_slot::output, menu_.slots[furnace_slot::output], at(5.25F, 1.5F));
        gui_.label("To smelt", at(2.55F, 1.06F), 1.0F, style::faint, 13.0F);
        gui_.label("Fuel", at(2.55F, 3.06F), 1.0F, style::faint, 13.0F);
        // The flame burns down from its tip.
        std::array<std::string_view, flame.size()> left = flame;
        const auto burnt = static_cast<size_t>((1.0F - std::clamp(menu_.fuel, 0.0F, 1.0F)) * flame.size());
        std::fill_n(left.begin(), burnt, "");
        gui_.glyph(flame, at(2.93F, 1.68F), 3.0F, unlit);
        gui_.glyph(left, at(2.93F, 1.68F), 3.0F, {1.0F, 0.5F, 0.1F, 1.0F});
        gui_.glyph(arrow, at(4.1F, 1.68F), 3.0F, unlit);
        gui_.glyph(arrow, at(4.1F, 1.68F), 3.0F, style::gold, 0.0F, menu_.progress);
    }

    Gui& gui_;
    Client& client_;
    const MenuView& menu_;
    const Inventory& inventory_;
    glm::vec2 corner_;
};

}  // namespace

void show_inventory_slots(Gui& gui, Client& client, glm::vec2 corner) {
    SlotsPanel(gui, client, corner).show_inventory();
}

void show_plain_slots(Gui& gui, Client& client, glm::vec2 corner) {
    SlotsPanel(gui, client, corner).show_plain();
}

void show_furnace_slots(Gui& gui, Client& client, glm::vec2 corner) {
    SlotsPanel(gui, client, corner).show_furnace();
}

}  // namespace unmoor
