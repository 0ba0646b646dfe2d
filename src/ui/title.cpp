#include "ui/title.hpp"

#include "base/text.hpp"
#include "ui/backdrop.hpp"

namespace unmoor {
namespace {

constexpr Rect title_panel{{-300.0F, -230.0F}, {600.0F, 420.0F}};
constexpr Rect left_button{{-300.0F, 204.0F}, {190.0F, 42.0F}};
constexpr Rect right_button{{110.0F, 204.0F}, {190.0F, 42.0F}};
constexpr Rect middle_button{{-95.0F, 204.0F}, {190.0F, 42.0F}};
constexpr int worlds_in_view = 6;
constexpr size_t faults_in_view = 4;

void show_heading(Gui& gui, std::string_view heading) {
    gui.panel(title_panel);
    gui.label(heading, title_panel.corner + glm::vec2(24.0F, 40.0F), 0.0F, style::gold, 22.0F);
}

std::string describe_age(std::chrono::seconds age) {
    for (const auto& [unit, length] : {std::pair("day", 86'400), std::pair("hour", 3600), std::pair("minute", 60)}) {
        if (const auto count = age.count() / length; count > 0) {
            return text("{} {}{} ago", count, unit, count == 1 ? "" : "s");
        }
    }
    return "just now";
}

/// Draws a label, smaller if it would not fit in `room`.
void show_fitted(Gui& gui, std::string_view line, glm::vec2 anchor, float align, float room, float height) {
    gui.label(line, anchor, align, style::white,
              height * std::min(1.0F, room / std::max(1.0F, gui.width_of(line, height))));
}

}  // namespace

void Title::show(Gui& gui, Settings& settings, KeyLayout layout, double seconds) {
    if (gui.is(GuiEvent::Kind::click)) faults.clear();
    show_backdrop(gui, seconds);
    switch (page_) {
    case Page::home: show_home(gui, settings); break;
    case Page::join: show_join(gui); break;
    case Page::worlds: show_worlds(gui); break;
    case Page::create: show_create(gui); break;
    case Page::erase: show_erase(gui); break;
    case Page::reset: show_reset(gui); break;
    case Page::mods: show_mods(gui); break;
    case Page::settings:
        if (!settings_.show(gui, settings, layout)) page_ = Page::home;
        break;
    }
    const size_t shown = std::min(faults.size(), faults_in_view);
    Rect line{{gui.whole().corner.x, -gui.whole().corner.y - 24.0F * static_cast<float>(shown)},
              {gui.whole().size.x, 24.0F}};
    for (size_t index = 0; index < shown; ++index, line.corner.y += line.size.y) {
        gui.fill(line, {0.45F, 0.08F, 0.06F, 0.92F});
        const bool sums_up = index + 1 == shown && faults.size() > shown;
        show_fitted(gui, sums_up ? text("The log has {} more", faults.size() - index) : faults[index],
                    line.middle() + glm::vec2(0.0F, 5.0F), 0.5F, line.size.x - 20.0F, style::letters);
    }
}

void Title::show_home(Gui& gui, const Settings& settings) {
    gui.label("Unmoor", {0.0F, -170.0F}, 0.5F, style::white, 92.0F);
    gui.label("Any build can come loose", {0.0F, -128.0F}, 0.5F, style::gold, 19.0F);
    Rect button{{-150.0F, -80.0F}, {300.0F, 46.0F}};
    const auto next = [&](const char* title) {
        const bool clicked = gui.button(title, button);
        button.corner.y += 58.0F;
        return clicked;
    };
    if (has_showcase && gui.button("Reset", {{162.0F, button.corner.y}, {90.0F, button.size.y}})) page_ = Page::reset;
    if (next("Visit the harbour")) request_ = {TitleRequest::What::showcase};
    if (next("Worlds")) page_ = Page::worlds;
    if (next("Join a server")) {
        draft_ = {.what = TitleRequest::What::join, .name = settings.player_name, .address = settings.last_server};
        field_ = 0;
        page_ = Page::join;
    }
    if (next("Settings")) page_ = Page::settings;
    if (next("Quit")) request_ = {TitleRequest::What::quit};
}

void Title::show_worlds(Gui& gui) {
    show_heading(gui, "Worlds");
    const auto count = static_cast<int>(worlds.size());
    first_world_ = std::clamp(first_world_ + gui.event().steps, 0, std::max(0, count - worlds_in_view));
    const int end = std::min(count, first_world_ + worlds_in_view);
    if (count == 0) gui.label("You have none yet", {0.0F, -10.0F}, 0.5F, style::faint, 18.0F);
    if (count > worlds_in_view) {
        gui.label(text("{} to {} of {}; scroll for more", first_world_ + 1, end, count), {276.0F, -192.0F}, 1.0F,
                  style::faint);
    }
    for (int index = first_world_; index < end; ++index) {
        const ListedWorld& world = worlds[index];
        const Rect row{title_panel.corner + glm::vec2(24.0F, 64.0F + 57.0F * static_cast<float>(index - first_world_)),
                       {370.0F, 46.0F}};
        if (gui.button("", row)) request_ = {TitleRequest::What::open, world.folder};
        show_fitted(gui, printable(world.folder.filename().string()), row.corner + glm::vec2(14.0F, 29.0F), 0.0F,
                    230.0F, 17.0F);
        gui.label(describe_age(world.age), row.corner + glm::vec2(row.size.x - 12.0F, 29.0F), 1.0F, style::faint,
                  13.0F);
        if (gui.button("Mods", {row.corner + glm::vec2(row.size.x + 10.0F, 0.0F), {72.0F, row.size.y}},
                       !world.mods.empty())) {
            draft_ = {.what = TitleRequest::What::choose_mods, .folder = world.folder, .mods = world.mods};
            page_ = Page::mods;
        }
        if (!gui.button("Delete", {row.corner + glm::vec2(row.size.x + 92.0F, 0.0F), {90.0F, row.size.y}})) continue;
        draft_ = {TitleRequest::What::erase, world.folder};
        page_ = Page::erase;
    }
    if (gui.button("Back", left_button) || gui.is(GuiEvent::Kind::escape)) page_ = Page::home;
    if (!gui.button("New world", right_button)) return;
    draft_ = {TitleRequest::What::create};
    on_seed_ = false;
    page_ = Page::create;
}

void Title::show_create(Gui& gui) {
    show_heading(gui, "New world");
    Rect control{{-160.0F, -150.0F}, {436.0F, 40.0F}};
    const auto row = [&](const char* title) {
        gui.label(title, {-276.0F, control.middle().y + 5.0F});
        return std::exchange(control, {control.corner + glm::vec2(0.0F, 72.0F), control.size});
    };
    const Rect name = row("Name");
    const Rect seed = row("Seed");
    on_seed_ = gui.clicks(seed) || (!gui.clicks(name) && on_seed_ != gui.is(GuiEvent::Kind::tab));
    gui.text_field(draft_.name, "New world", name, !on_seed_);
    gui.text_field(draft_.seed, "A number or any words; blank for a random one", seed, on_seed_);

    const auto part = [](const Rect& whole, int index, int count) {
        const float pitch = (whole.size.x + 10.0F) / static_cast<float>(count);
        return Rect{whole.corner + glm::vec2(pitch * static_cast<float>(index), 0.0F), {pitch - 10.0F, whole.size.y}};
    };
    const Rect modes = row("Mode");
    if (gui.button("Survival", part(modes, 0, 2), draft_.mode == GameMode::survival)) draft_.mode = GameMode::survival;
    if (gui.button("Creative", part(modes, 1, 2), draft_.mode == GameMode::creative)) draft_.mode = GameMode::creative;
    const Rect generators = row("Land");
    int index = 0;
    for (const char* generator : {"terrain", "flat", "ocean", "void"}) {
        if (gui.button(title_of(generator), part(generators, index++, 4), draft_.generator == generator)) {
            draft_.generator = generator;
        }
    }
    const Rect switches = row("Cheats");
    const bool cheats = draft_.cheats.value_or(draft_.mode == GameMode::creative);
    if (gui.button("Off", part(switches, 0, 2), !cheats)) draft_.cheats = false;
    if (gui.button("On", part(switches, 1, 2), cheats)) draft_.cheats = true;
    if (gui.button("Back", left_button) || gui.is(GuiEvent::Kind::escape)) page_ = Page::worlds;
    if (gui.button(draft_.mods.empty() ? "Mods" : text("Mods ({})", draft_.mods.size()), middle_button)) {
        page_ = Page::mods;
    }
    if (!gui.button("Create", right_button) && !gui.is(GuiEvent::Kind::enter)) return;
    request_ = draft_;
    page_ = Page::home;
}

void Title::show_mods(Gui& gui) {
    if (mods.show(gui, draft_.mods)) return;
    const bool is_new = draft_.what == TitleRequest::What::create;
    if (!is_new) request_ = draft_;
    page_ = is_new ? Page::create : Page::worlds;
}

void Title::show_join(Gui& gui) {
    show_heading(gui, "Join a server");
    const std::array fields{std::tuple("Address", &draft_.address, "example.org, or 192.0.2.7:27460"),
                            std::tuple("Your name", &draft_.name, "What the others see"),
                            std::tuple("Password", &draft_.password, "If the server has one")};
    if (gui.is(GuiEvent::Kind::tab)) field_ = (field_ + 1) % static_cast<int>(fields.size());
    Rect control{{-160.0F, -150.0F}, {436.0F, 40.0F}};
    for (int index = 0; index < std::ssize(fields); ++index, control.corner.y += 72.0F) {
        const auto& [title, words, hint] = fields[index];
        if (gui.clicks(control)) field_ = index;
        gui.label(title, {-276.0F, control.middle().y + 5.0F});
        // A host's name can be this long.
        gui.text_field(*words, hint, control, field_ == index, 255);
    }
    gui.label("A server keeps your name for you from your first visit.", {-276.0F, 90.0F}, 0.0F, style::faint);
    if (gui.button("Back", left_button) || gui.is(GuiEvent::Kind::escape)) page_ = Page::home;
    // It stays on this page, so that what is wrong can be put right.
    if (gui.button("Join", right_button) || gui.is(GuiEvent::Kind::enter)) request_ = draft_;
}

void Title::show_reset(Gui& gui) {
    gui.panel({{-300.0F, -110.0F}, {600.0F, 220.0F}});
    gui.label("Build the harbour afresh?", {0.0F, -56.0F}, 0.5F, style::white, 22.0F);
    gui.label("The present one stays among your worlds, as “old harbour”.", {0.0F, -18.0F}, 0.5F, style::faint);
    if (gui.button("Back", {{-210.0F, 34.0F}, {190.0F, 42.0F}}) || gui.is(GuiEvent::Kind::escape)) page_ = Page::home;
    if (!gui.button("Reset", {{20.0F, 34.0F}, {190.0F, 42.0F}})) return;
    request_ = {TitleRequest::What::reset_showcase};
    page_ = Page::home;
}

void Title::show_erase(Gui& gui) {
    gui.panel({{-300.0F, -110.0F}, {600.0F, 220.0F}});
    show_fitted(gui, text("Delete “{}”?", printable(draft_.folder.filename().string())), {0.0F, -56.0F}, 0.5F, 560.0F,
                22.0F);
    gui.label("It cannot be brought back.", {0.0F, -18.0F}, 0.5F, style::faint);
    if (gui.button("Keep it", {{-210.0F, 34.0F}, {190.0F, 42.0F}}) || gui.is(GuiEvent::Kind::escape)) {
        page_ = Page::worlds;
    }
    if (!gui.button("Delete", {{20.0F, 34.0F}, {190.0F, 42.0F}})) return;
    request_ = draft_;
    page_ = Page::worlds;
}

}  // namespace unmoor
