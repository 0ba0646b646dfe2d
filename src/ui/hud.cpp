#include "ui/hud.hpp"

#include "base/log.hpp"
#include "base/profile.hpp"
#include "base/translation.hpp"
#include "ui/backdrop.hpp"
#include "ui/debug_overlay.hpp"
#include "ui/gauges.hpp"
#include "ui/gun_hints.hpp"
#include "ui/mod_hud.hpp"
#include "ui/navigation.hpp"
#include "ui/pad_buttons.hpp"
#include "ui/signs.hpp"
#include "ui/theme.hpp"
#include "ui/vitals.hpp"

namespace unmoor {

namespace {

constexpr double notice_seconds = 6.0;
constexpr size_t max_notices = 4;
constexpr float hotbar_side = 54.0F;
constexpr float hotbar_pitch = 58.0F;
/// The x from which a crafting screen leaves room, and the least width that notes need there.
constexpr float beside_crafting = 406.0F;
constexpr float least_note_width = 120.0F;

std::vector<std::pair<std::string, std::string>> help_lines(const KeyLabels& keys, bool cheats) {
    using enum Action;
    const auto both = [&](Action first, Action second) { return keys[first] + " · " + keys[second]; };
    std::vector<std::pair<std::string, std::string>> lines{
        {text("{} {} {} {}", keys[forward], keys[left], keys[back], keys[right]), tr("Walk")},
        {keys[jump], cheats ? tr("Jump or swim up; twice to fly") : tr("Jump or swim up")},
        {both(sneak, sprint), tr("Sneak or sink; sprint")},
        {keys[attack], tr("Break a block; strike")},
        {keys[use], tr("Place, open or use; hold to eat")},
        {keys[inventory], cheats ? tr("Inventory, crafting and the catalogue") : tr("Inventory and crafting")},
        {keys[drop], tr("Drop one; while sprinting, the stack")},
        {tr("Wheel"), tr("Choose from the hotbar")},
        {both(chat, command), tr("Chat and commands; try /help")},
        {both(free_mouse, pause), tr("Free the mouse and show hints; pause")},
        {both(map, handbook), tr("Map; handbook")},
        {keys[perspective], tr("Third person")},
        {both(screenshot, free_camera), tr("Screenshot; free camera")},
    };
    if (!cheats) return lines;
    lines.insert(lines.end(), {{keys[pick], tr("Pick the block you look at")},
                               {tr("Wand, helm"), tr("Sets a build loose, to sail or drive")},
                               {keys[builds], tr("Place or save a build file")},
                               {keys[sprint] + " + " + keys[undo], tr("Undo")},
                               {both(mode, debug), tr("Survival or creative; debug overlay")}});
    return lines;
}

/// What the held item is, or for the wand what to do next.
std::string hint_for(const Client& client, const KeyLabels& keys) {
    using enum Action;
    const ItemType& item = client.replica()->content()[client.inventory().held().item];
    if (client.drag_mode() == DragMode::holding) {
        return tr("{} throws, {} drops, and {} reels it in", keys[attack], keys[use], keys[sneak]);
    }
    if (item.use == ItemUse::bow || item.use == ItemUse::hurl) {
        return tr("{}: hold the right button to draw, and let go", shown_title(item));
    }
    if (!client.replica()->content()[item.block].shot.empty()) {
        return tr("{}: right-click it to load it and to man it, or put a seat beside it", shown_title(item));
    }
    if (item.use == ItemUse::link) {
        return tr("Link tool: right-click two blocks. Sneak and right-click the air to choose a joint or a wire.");
    }
    if (const std::string_view own = client.inventory().held().own_title(); !own.empty()) return tr(own);
    if (item.use != ItemUse::wand) return shown_title(item);
    const CellBox& selection = client.hand().selection();
    if (selection.empty()) return tr("Wand: right-click blocks to stretch a box around a build");
    const Int3 size = selection.size();
    return tr("{} × {} × {} selected. {} sets it loose; with {}, trimmed to float", size.x, size.y, size.z,
              keys[attack], keys[sneak]);
}

/// Draws an element in the middle of the window's width, from `top` down.
void show_from(Gui& gui, layout::Element element, float top) {
    const Rect whole = gui.whole().grown(-12.0F);
    draw_elements(gui, std::move(element),
                  {{0.5F, 0.0F}, Rect{{whole.corner.x, top}, {whole.size.x, -whole.corner.y - top}}});
}

/// The words of the sign that is looked at, which on its board may be too small to read.
void show_sign_words(Gui& gui, const Client& client) {
    const std::optional<RayHit> hit = client.target();
    const BlockData* data = hit ? client.replica()->find_volume(hit->volume)->data(hit->cell) : nullptr;
    if (data && !data->text.empty()) show_from(gui, layout::caption(data->text), -183.0F);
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
    show_from(gui,
              layout::column(layout::caption(tr(progress.doing) + "…"), layout::bar(progress.share).sized(240.0F, 8.0F))
                  .centred(),
              53.0F);
}

void show_help(Gui& gui, const KeyLabels& labels, bool cheats) {
    layout::Element lines = layout::table(2).spaced(3.0F);
    for (const auto& [keys, action] : help_lines(labels, cheats)) {
        lines.add(layout::label(keys, style::gold).aligned(1.0F).padded(8.0F, 0.0F));
        lines.add(layout::label(action).padded(8.0F, 0.0F));
    }
    layout::Element title = layout::label(tr("Click to play"), style::gold, 24.0F).centred();
    draw_elements(gui, layout::panel(layout::column(std::move(title), std::move(lines))), {{0.5F, 0.12F}});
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
    if (!options.free_camera && lens_zoom(client_.hud()) > 1.0) show_lens(gui);
    show_condition(gui, client_);
    if (!options.hidden || screens_.is_open()) show_bars(gui, screen, renderer.view(), options);
    if (options.loaded) show_loading(screen, "Loading the world", options.loaded, options.seconds);
    if (options.debug && !screens_.covers_game()) {
        show_debug_overlay(gui, client_, renderer, gui.whole().corner.y + 30.0F);
    }
    screens_.show(screen);
    if (const float room = screen.whole().size.x / 2.0F - beside_crafting - 8.0F;
        screens_.shows_crafting() && room >= least_note_width) {
        show_hud_notes(screen, client_, screens_.keys(), {{beside_crafting, -273.0F}, {room, 546.0F}});
    }
    if (screens_.keys().of_pad && screens_.is_open() && !screens_.map()) show_pad_help(screen, options.pad_points);
    text_area_ = screen.text_area();
    if (!options.status.empty()) {
        draw_elements(gui, layout::label(options.status, style::white, 14.0F).padded(6.0F, 0.0F).tinted(style::veil),
                      {{0.0F, 0.0F}, gui.whole().grown(-5.0F)});
    }
    canvas_.flush(options.size, renderer.textures());
}

void Hud::show_bars(Gui& gui, Gui& screen, const SceneView& view, const Options& options) {
    const glm::vec2 bar_size(hotbar_pitch * Inventory::hotbar_size - 4.0F, hotbar_side);
    const Rect hotbar{{-bar_size.x / 2.0F, -gui.whole().corner.y - hotbar_side - 12.0F}, bar_size};
    const bool mortal = client_.mode() == GameMode::survival;
    show_hotbar(gui, hotbar);
    if (mortal) show_vitals(gui, client_, hotbar.grown(5.0F));
    if (screens_.covers_game()) {
        // The hint shows again once the screen has closed.
        hint_ = {};
        return;
    }

    // The HUD of mods keeps clear of the status line, and of the hotbar with its hint.
    const Rect free{gui.whole().corner + glm::vec2(12.0F, 32.0F), gui.whole().size - glm::vec2(24.0F, 190.0F)};
    show_mod_hud(gui, client_, view, screens_.pictures, screens_.keys(), free);
    screens_.show_chat_log(screen, options.seconds);
    if (!client_.can_move()) {
        show_from(gui, layout::caption(tr("Loading the world…")), -17.0F);
    } else if (options.crosshair) {
        show_crosshair(gui, std::max(client_.hand().meal_progress(), client_.hand().draw_progress()));
    }
    show_sign_words(gui, client_);
    show_progress(gui, client_.placer().progress());
    std::vector<std::string> hints = ghost_hints(client_.placer(), screens_.keys());
    std::string passing;
    if (options.free_camera) {
        // It stays, since it says why nothing else works.
        hints = {tr("Free camera; {} ends it", screens_.keys()[Action::free_camera])};
    } else if (hints.empty()) {
        hints = gun_hints(client_, screens_.keys());
        passing = client_.seating() ? seat_hint(client_, screens_.keys()) : hint_for(client_, screens_.keys());
    }
    layout::Element captions = layout::column().spaced(3.0F).centred();
    add_notices(captions, options.seconds);
    for (std::string& hint : hints) {
        if (!hint.empty()) captions.add(layout::caption(std::move(hint)));
    }
    if (const float opacity = hint_.opacity(passing, options.seconds, options.help);
        opacity > 0.0F && !passing.empty()) {
        captions.add(layout::caption(std::move(passing), opacity));
    }
    Rect above = gui.whole().grown(-12.0F);
    above.size.y = hotbar.corner.y - (mortal ? 59.0F : 15.0F) - above.corner.y;
    draw_elements(gui, std::move(captions), {{0.5F, 1.0F}, above});
    if (client_.seating()) show_gauges(gui, client_);
    if (const std::string& trouble = client_.gauges().trouble; client_.is_driving() && !trouble.empty()) {
        show_from(gui, layout::caption(tr(trouble)), gui.whole().corner.y + 90.0F);
    }
    if (options.help && !screens_.is_open()) show_help(screen, screens_.keys(), client_.rights().cheats);
}

void Hud::show_hotbar(Gui& gui, const Rect& hotbar) const {
    const Inventory& inventory = client_.inventory();
    // Only what shows between the slots is drawn, since each pixel costs a software renderer in every frame.
    gui.frame(hotbar, 4.0F, style::panel);
    theme::brass_rim(gui, hotbar.grown(4.0F), 2.0F);
    for (int slot = 0; slot < Inventory::hotbar_size; ++slot) {
        const Rect rect{hotbar.corner + glm::vec2(hotbar_pitch * static_cast<float>(slot), 0.0F),
                        glm::vec2(hotbar_side)};
        if (slot > 0) gui.fill({rect.corner - glm::vec2(4.0F, 0.0F), {4.0F, hotbar_side}}, style::panel);
        theme::hollow(gui, rect, slot == inventory.selected ? style::sea : style::shoal);
        if (slot == inventory.selected) gui.frame(rect, 3.0F, style::gold);
        gui.item(inventory.slots[slot], rect);
    }
}

void Hud::add_notices(layout::Element& captions, double seconds) {
    for (std::string& notice : client_.take_notices()) {
        log::debug("notice: {}", notice);
        std::erase_if(notices_, [&](const auto& shown) { return shown.second == notice; });
        notices_.emplace_back(seconds, std::move(notice));
    }
    while (notices_.size() > max_notices || (!notices_.empty() && seconds - notices_.front().first > notice_seconds)) {
        notices_.pop_front();
    }
    for (const auto& [since, notice] : notices_) {
        captions.add(layout::caption(tr(notice), static_cast<float>(std::min(1.0, since + notice_seconds - seconds))));
    }
}

}  // namespace unmoor
