#include "ui/hud.hpp"

namespace unmoor {
namespace {

constexpr double notice_seconds = 6.0;
constexpr size_t max_notices = 4;
constexpr glm::vec4 panel_colour(0.05F, 0.07F, 0.1F, 0.55F);

constexpr std::array<std::array<const char*, 2>, 11> help_lines{{
    {"W A S D", "Walk"},
    {"Space", "Jump or swim up; twice to fly"},
    {"Shift, Ctrl", "Sneak or sink; sprint"},
    {"Left click", "Break a block"},
    {"Right click", "Place a block; open a door"},
    {"E", "Every block, with a search"},
    {"Middle click", "Pick the block you look at"},
    {"1-9, wheel", "Choose from the hotbar"},
    {"The wand", "Turns a build into a moving group"},
    {"Tab, Esc", "Free the mouse"},
    {"F2", "Frame rate"},
}};

/// What the held item is, or for the wand what to do next.
std::string hint_for(const Client& client) {
    const ItemType& item = client.replica()->content()[client.inventory().held().item];
    if (item.use != ItemUse::wand) return display_name(item);
    const CellBox& selection = client.hand().selection();
    if (selection.empty()) return "Wand: right-click blocks to stretch a box around a build";
    const Int3 size = selection.size();
    return text("{} × {} × {} selected. Left-click sets it loose; with Shift, trimmed to float", size.x, size.y,
                size.z);
}

}  // namespace

void Hud::draw(Client& client, const gl::Texture& block_textures, const Options& options) {
    const glm::vec2 size(options.size);
    const glm::vec2 middle = glm::floor(size / 2.0F);
    scale_ = std::max(0.6F, std::min(size.y / 720.0F, size.x / 960.0F));

    if (client.can_move()) {
        const auto arm = static_cast<float>(pixels(8));
        const auto half = static_cast<float>(pixels(1));
        for (const float rim : {1.0F, 0.0F}) {
            const glm::vec4 colour =
                rim > 0.0F ? glm::vec4(0.0F, 0.0F, 0.0F, 0.35F) : glm::vec4(1.0F, 1.0F, 1.0F, 0.9F);
            for (const glm::vec2 reach : {glm::vec2(arm, half) + rim, glm::vec2(half, arm) + rim}) {
                canvas_.rectangle(middle - reach, reach * 2.0F, colour);
            }
        }
    } else {
        draw_label("Loading the world…", middle, 1.0F);
    }
    draw_hotbar(client, size);
    draw_label(hint_for(client), {middle.x, size.y - 82.0F * scale_}, 1.0F);

    for (std::string& notice : client.take_notices()) notices_.emplace_back(options.seconds, std::move(notice));
    while (notices_.size() > max_notices ||
           (!notices_.empty() && options.seconds - notices_.front().first > notice_seconds)) {
        notices_.pop_front();
    }
    float baseline = size.y - (90.0F + 28.0F * static_cast<float>(notices_.size())) * scale_;
    for (const auto& [since, notice] : notices_) {
        draw_label(notice, {middle.x, baseline},
                   static_cast<float>(std::min(1.0, since + notice_seconds - options.seconds)));
        baseline += 28.0F * scale_;
    }

    if (options.catalogue) {
        options.catalogue->draw(canvas_, icons_, size, scale_);
    } else if (options.help) {
        draw_help(size);
    }
    canvas_.write(options.status, glm::vec2(10.0F, 22.0F) * scale_, pixels(14));
    canvas_.flush(options.size, block_textures);
}

void Hud::draw_label(std::string_view line, glm::vec2 anchor, float opacity) {
    if (line.empty()) return;
    const glm::vec2 extent(canvas_.width_of(line, pixels(15)) + 16.0F * scale_, 24.0F * scale_);
    canvas_.rectangle(anchor - glm::vec2(extent.x / 2.0F, 17.0F * scale_), extent,
                      panel_colour * glm::vec4(1.0F, 1.0F, 1.0F, opacity));
    canvas_.write(line, anchor, pixels(15), 0.5F, {1.0F, 1.0F, 1.0F, opacity});
}

void Hud::draw_hotbar(const Client& client, glm::vec2 size) {
    const auto side = static_cast<float>(pixels(54));
    const auto gap = static_cast<float>(pixels(4));
    const Inventory& inventory = client.inventory();
    glm::vec2 corner = glm::round(
        glm::vec2((size.x + gap - (side + gap) * Inventory::hotbar_size) / 2.0F, size.y - side - 3.0F * gap));
    for (int slot = 0; slot < Inventory::hotbar_size; ++slot, corner.x += side + gap) {
        canvas_.rectangle(corner, glm::vec2(side), panel_colour);
        if (slot == inventory.selected) {
            const auto rim = static_cast<float>(pixels(3));
            for (const glm::vec2 along : {glm::vec2(1.0F, 0.0F), glm::vec2(0.0F, 1.0F)}) {
                for (const float far : {0.0F, side + rim}) {
                    canvas_.rectangle(corner - rim + (1.0F - along) * far, along * (side + rim) + rim,
                                      {1.0F, 0.93F, 0.7F, 1.0F});
                }
            }
        }
        const ItemStack& stack = inventory.slots[slot];
        if (stack.item == ItemId::none) continue;
        icons_.draw(canvas_, client.replica()->content(), stack.item, corner, side);
        if (stack.count > 1) canvas_.write(text("{}", stack.count), corner + side - gap, pixels(14), 1.0F);
    }
}

void Hud::draw_help(glm::vec2 size) {
    const glm::vec2 extent = glm::vec2(470.0F, 86.0F + 26.0F * help_lines.size()) * scale_;
    const glm::vec2 corner = (size - extent) / 2.0F - glm::vec2(0.0F, 40.0F * scale_);
    canvas_.rectangle(corner, extent, {0.05F, 0.07F, 0.1F, 0.85F});
    canvas_.write("Click to play", corner + glm::vec2(extent.x / 2.0F, 42.0F * scale_), pixels(24), 0.5F);
    glm::vec2 pen = corner + glm::vec2(150.0F, 82.0F) * scale_;
    for (const auto& [keys, action] : help_lines) {
        canvas_.write(keys, pen, pixels(15), 1.0F, {1.0F, 0.88F, 0.55F, 1.0F});
        canvas_.write(action, pen + glm::vec2(20.0F * scale_, 0.0F), pixels(15));
        pen.y += 26.0F * scale_;
    }
}

}  // namespace unmoor
