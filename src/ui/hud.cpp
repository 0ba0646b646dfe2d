#include "ui/hud.hpp"

#include <ranges>

#include "base/log.hpp"
#include "base/profile.hpp"
#include "base/translation.hpp"
#include "ui/backdrop.hpp"
#include "ui/debug_overlay.hpp"
#include "ui/gauges.hpp"
#include "ui/signs.hpp"
#include "ui/vitals.hpp"

namespace unmoor {

namespace {

constexpr double notice_seconds = 6.0;
constexpr size_t max_notices = 4;
constexpr float hotbar_side = 54.0F;
constexpr float hotbar_pitch = 58.0F;

std::vector<std::pair<std::string, const char*>> help_lines(const KeyLabels& keys, bool cheats) {
    using enum Action;
    const auto both = [&](Action first, Action second) { return keys[first] + " · " + keys[second]; };
    return {
        {text("{} {} {} {}", keys[forward], keys[left], keys[back], keys[right]), "Walk"},
        {keys[jump], "Jump or swim up; twice to fly"},
        {both(sneak, sprint), "Sneak or sink; sprint"},
        {keys[attack], "Break a block; strike"},
        {keys[use], "Place, open or use; hold to eat"},
        {keys[inventory], "Inventory, crafting and the catalogue"},
        {keys[drop], "Drop one; while sprinting, the stack"},
        {keys[pick], "Pick the block you look at"},
        {"Wheel", "Choose from the hotbar"},
        {"Wand, helm", "Turns a build into a moving group"},
        {keys[builds], "Place or save a build file"},
        {keys[sprint] + " + " + keys[undo], "Undo"},
        {both(chat, command), "Chat and commands; try /help"},
        {both(free_mouse, pause), "Free the mouse; pause and settings"},
        {both(map, perspective), "Map; third person"},
        {cheats ? both(mode, debug) : keys[debug], cheats ? "Survival or creative; debug overlay" : "Debug overlay"},
    };
}

/// What the held item is, or for the wand what to do next.
std::string hint_for(const Client& client, const KeyLabels& keys) {
    using enum Action;
    const ItemType& item = client.replica()->content()[client.inventory().held().item];
    if (client.drag_mode() == DragMode::holding) {
        return text("{} throws, {} drops, and {} reels it in", keys[attack], keys[use], keys[sneak]);
    }
    if (item.use == ItemUse::bow || item.use == ItemUse::hurl) {
        return title_of(item.name) + ": hold the right button to draw, and let go";
    }
    if (!client.replica()->content()[item.block].shot.empty()) {
        return title_of(item.name) + ": right-click to load iron blocks and gunpowder, and light it to fire";
    }
    if (item.use == ItemUse::link) return "Link tool: right-click two groups, or the air for another kind of joint";
    if (const std::string_view own = client.inventory().held().own_title(); !own.empty()) return tr(own);
    if (item.use != ItemUse::wand) return title_of(item.name);
    const CellBox& selection = client.hand().selection();
    if (selection.empty()) return "Wand: right-click blocks to stretch a box around a build";
    const Int3 size = selection.size();
    return text("{} × {} × {} selected. {} sets it loose; with {}, trimmed to float", size.x, size.y, size.z,
                keys[attack], keys[sneak]);
}

void show_caption(Gui& gui, std::string_view line, float baseline, float opacity = 1.0F) {
    if (line.empty()) return;
    const float width = gui.width_of(line) + 16.0F;
    gui.fill({{-width / 2.0F, baseline - 17.0F}, {width, 24.0F}}, style::veil * glm::vec4(1.0F, 1.0F, 1.0F, opacity));
    gui.label(line, {0.0F, baseline}, 0.5F, {1.0F, 1.0F, 1.0F, opacity});
}

/// The words of the sign that is looked at, which on its board may be too small to read.
void show_sign_words(Gui& gui, const Client& client) {
    const std::optional<RayHit> hit = client.target();
    const BlockData* data = hit ? client.replica()->find_volume(hit->volume)->data(hit->cell) : nullptr;
    if (!data) return;
    float baseline = -190.0F;
    for (const std::string_view line : split(data->text, '\n')) show_caption(gui, line, baseline += 24.0F);
}

void show_crosshair(Gui& gui, double meal) {
    for (const float rim : {1.0F, 0.0F}) {
        for (const glm::vec2 reach : {glm::vec2(8.0F, 1.0F), glm::vec2(1.0F, 8.0F)}) {
            gui.fill(Rect{-reach, reach * 2.0F}.grown(rim),
                     rim > 0.0F ? glm::vec4(0.0F, 0.0F, 0.0F, 0.35F) : glm::vec4(1.0F, 1.0F, 1.0F, 0.9F));
        }
    }
    if (meal <= 0.0) return;
    gui.fill({{-24.0F, 22.0F}, {48.0F, 5.0F}}, style::veil);
    gui.fill({{-24.0F, 22.0F}, {48.0F * static_cast<float>(meal), 5.0F}}, style::gold);
}

void show_progress(Gui& gui, const protocol::BuildProgress& progress) {
    if (progress.doing.empty()) return;
    show_caption(gui, progress.doing + "…", 70.0F);
    gui.fill({{-120.0F, 84.0F}, {240.0F, 8.0F}}, style::veil);
    gui.fill({{-120.0F, 84.0F}, {240.0F * progress.share, 8.0F}}, style::gold);
}

void show_help(Gui& gui, const KeyLabels& labels, bool cheats) {
    const auto lines = help_lines(labels, cheats);
    const Rect panel{{-280.0F, -280.0F}, {560.0F, 86.0F + 26.0F * static_cast<float>(lines.size())}};
    gui.panel(panel);
    gui.label("Click to play", {0.0F, panel.corner.y + 42.0F}, 0.5F, style::white, 24.0F);
    glm::vec2 pen = panel.corner + glm::vec2(200.0F, 82.0F);
    for (const auto& [keys, action] : lines) {
        gui.label(keys, pen, 1.0F, style::gold);
        gui.label(action, pen + glm::vec2(20.0F, 0.0F));
        pen.y += 26.0F;
    }
}

}  // namespace

Gui Hud::screen_gui(glm::ivec2 size, const GuiEvent& event) {
    return {canvas_, icons_, client_.replica()->content(),
            size,    event,  std::min(static_cast<float>(settings_.ui_scale), Gui::max_screen_zoom)};
}

void Hud::offer(const GuiEvent& event, glm::ivec2 size) {
    Gui gui = screen_gui(size, event);
    screens_.show(gui);
    canvas_.discard();
}

void Hud::draw_signs(const Renderer& renderer) {
    unmoor::draw_signs(canvas_, *client_.replica(), renderer);
    draw_names(canvas_, *client_.replica(), renderer);
}

void Hud::draw(const Renderer& renderer, const Options& options) {
    UNMOOR_ZONE("draw the interface");
    Gui gui(canvas_, icons_, client_.replica()->content(), options.size, {}, static_cast<float>(settings_.ui_scale));
    Gui screen = screen_gui(options.size, {.pointer = options.pointer});
    screens_.follow_server();
    show_condition(gui, client_);
    if (!options.hidden || screens_.is_open()) show_bars(gui, screen, options);
    if (options.loaded) show_loading(screen, "Loading the world", options.loaded, options.seconds);
    if (options.debug && !screens_.covers_game()) {
        show_debug_overlay(gui, client_, renderer, gui.whole().corner.y + 30.0F);
    }
    screens_.show(screen);
    text_area_ = screen.text_area();
    if (!options.status.empty()) {
        gui.fill({gui.whole().corner + glm::vec2(4.0F, 7.0F), {gui.width_of(options.status, 14.0F) + 12.0F, 20.0F}},
                 style::veil);
    }
    gui.label(options.status, gui.whole().corner + glm::vec2(10.0F, 22.0F), 0.0F, style::white, 14.0F);
    canvas_.flush(options.size, renderer.textures());
}

void Hud::show_bars(Gui& gui, Gui& screen, const Options& options) {
    const glm::vec2 bar_size(hotbar_pitch * Inventory::hotbar_size - 4.0F, hotbar_side);
    const Rect hotbar{{-bar_size.x / 2.0F, -gui.whole().corner.y - hotbar_side - 12.0F}, bar_size};
    const bool mortal = client_.mode() == GameMode::survival;
    show_hotbar(gui, hotbar);
    if (mortal) show_vitals(gui, client_, hotbar);
    if (screens_.covers_game()) return;

    screens_.show_chat_log(screen, options.seconds);
    if (!client_.can_move()) {
        show_caption(gui, "Loading the world…", 0.0F);
    } else if (options.crosshair) {
        show_crosshair(gui, std::max(client_.hand().meal_progress(), client_.hand().draw_progress()));
    }
    show_sign_words(gui, client_);
    show_progress(gui, client_.placer().progress());
    std::vector<std::string> hints = ghost_hints(client_.placer(), screens_.keys());
    if (hints.empty()) {
        hints = {client_.seating() ? seat_hint(client_, screens_.keys()) : hint_for(client_, screens_.keys())};
    }
    float baseline = hotbar.corner.y - (mortal ? 60.0F : 16.0F) + 26.0F;
    for (const std::string& hint : std::views::reverse(hints)) show_caption(gui, hint, baseline -= 26.0F);
    if (client_.seating()) show_gauges(gui, client_);
    if (client_.is_driving()) show_caption(gui, client_.gauges().trouble, gui.whole().corner.y + 60.0F);
    show_notices(gui, baseline - 8.0F, options.seconds);
    if (options.help && !screens_.is_open()) show_help(screen, screens_.keys(), client_.rights().cheats);
}

void Hud::show_hotbar(Gui& gui, const Rect& hotbar) const {
    const Inventory& inventory = client_.inventory();
    for (int slot = 0; slot < Inventory::hotbar_size; ++slot) {
        const Rect rect{hotbar.corner + glm::vec2(hotbar_pitch * static_cast<float>(slot), 0.0F),
                        glm::vec2(hotbar_side)};
        gui.fill(rect, style::veil);
        if (slot == inventory.selected) gui.frame(rect, 3.0F, {1.0F, 0.93F, 0.7F, 1.0F});
        gui.item(inventory.slots[slot], rect);
    }
}

void Hud::show_notices(Gui& gui, float bottom, double seconds) {
    for (std::string& notice : client_.take_notices()) {
        log::debug("notice: {}", notice);
        notices_.emplace_back(seconds, std::move(notice));
    }
    while (notices_.size() > max_notices || (!notices_.empty() && seconds - notices_.front().first > notice_seconds)) {
        notices_.pop_front();
    }
    float baseline = bottom - 28.0F * static_cast<float>(notices_.size());
    for (const auto& [since, notice] : notices_) {
        show_caption(gui, notice, baseline, static_cast<float>(std::min(1.0, since + notice_seconds - seconds)));
        baseline += 28.0F;
    }
}

}  // namespace unmoor
