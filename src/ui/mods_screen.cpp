#include "ui/mods_screen.hpp"

#include <set>

#include "base/translation.hpp"
#include "base/unicode.hpp"

namespace unmoor {
namespace {

constexpr const char* mod_list_key = "mods";
constexpr glm::vec4 mod_fault_colour{1.0F, 0.62F, 0.55F, 1.0F};
/// A manifest may hold megabytes of text. No more than this many bytes of it are laid out.
constexpr size_t longest_mod_text = 600;

const OfferedMod* find_offered_mod(std::span<const OfferedMod> offered, const std::string& name) {
    const auto found =
        std::ranges::find_if(offered, [&](const OfferedMod& mod) { return mod.name == name && mod.fault.empty(); });
    return found == offered.end() ? nullptr : &*found;
}

std::string list_of_mod_names(const std::vector<std::string>& names) {
    std::string list;
    for (const std::string& name : names) list += (list.empty() ? "" : ", ") + name;
    return list;
}

layout::Element mod_text(std::string_view words, glm::vec4 colour, float letters = layout::small_letters) {
    return layout::label(printable(utf8_prefix(words, longest_mod_text)), colour, letters);
}

}  // namespace

std::vector<std::string> with_dependencies(std::span<const OfferedMod> offered, std::vector<std::string> names) {
    std::set<std::string> reached(names.begin(), names.end());
    for (size_t next = 0; next < names.size(); ++next) {
        const OfferedMod* mod = find_offered_mod(offered, names[next]);
        if (!mod) continue;
        for (const std::string& needed : mod->depends) {
            if (reached.insert(needed).second) names.push_back(needed);
        }
    }
    return names;
}

void switch_mod(std::span<const OfferedMod> offered, std::vector<std::string>& chosen, const std::string& name) {
    const auto needs_it = [&](const std::string& other) {
        return std::ranges::count(with_dependencies(offered, {other}), name) > 0;
    };
    const bool is_on = std::ranges::any_of(chosen, needs_it);
    if (!is_on) chosen.push_back(name);
    // What is missing is not listed, so that turning its user off again leaves no trace of it.
    for (const std::string& needed : with_dependencies(offered, chosen)) {
        if (find_offered_mod(offered, needed) && std::ranges::count(chosen, needed) == 0) chosen.push_back(needed);
    }
    if (is_on) std::erase_if(chosen, needs_it);
}

void ModsScreen::offer(std::vector<OfferedMod> mods) {
    const auto place_of_mod = [&](const OfferedMod& mod) {
        const auto known = std::ranges::find(offered_, mod.name, &OfferedMod::name);
        return known == offered_.end() ? -1 : known - offered_.begin();
    };
    std::ranges::stable_sort(mods, {}, place_of_mod);
    if (!mods.empty() && place_of_mod(mods.front()) < 0) layout_.scroll_to_top(mod_list_key);
    offered_ = std::move(mods);
}

bool ModsScreen::show(Gui& gui, std::vector<std::string>& chosen) {
    std::vector<OfferedMod> rows = offered_;
    for (const std::string& name : chosen) {
        if (std::ranges::count(rows, name, &OfferedMod::name) > 0) continue;
        const bool is_path = name.find('/') != std::string::npos;
        rows.push_back(is_path ? OfferedMod{.name = name, .description = tr("In a folder of its own")}
                               : OfferedMod{.name = name, .fault = tr("Not installed")});
    }
    layout::Element list = layout::column().spaced(4.0F).sized(0.0F, 360.0F).scrolling().named(mod_list_key);
    for (const OfferedMod& mod : rows) list.add(row_of(mod, chosen));
    bool is_done = gui.is(GuiEvent::Kind::escape);
    layout::Element foot =
        layout::row(mod_text(tr("Drop a zip on this window, or put mods in {}", folder), style::faint).growing(),
                    layout::dialog_button(tr("Done"), [&] { is_done = true; }));
    // Long descriptions wrap, and do not widen the panel.
    const glm::vec2 room = glm::min(gui.whole().size, glm::vec2(720.0F)) - 2.0F * style::margin;
    layout_.show(gui, layout::dialog(tr("Mods"), std::move(list), std::move(foot)), {.area = Rect{-room / 2.0F, room}});
    return !is_done;
}

layout::Element ModsScreen::row_of(const OfferedMod& mod, std::vector<std::string>& chosen) const {
    layout::Element about = layout::column(mod_text(text("{} {}", mod.name, mod.version), style::white, 17.0F),
                                           mod.fault.empty() ? mod_text(tr(mod.description), style::white)
                                                             : mod_text(mod.fault, mod_fault_colour))
                                .spaced(2.0F)
                                .growing();
    const std::vector<std::string> needed = with_dependencies(offered_, mod.depends);
    std::vector<std::string> missing = needed;
    std::erase_if(missing, [&](const std::string& name) { return find_offered_mod(offered_, name) != nullptr; });
    const bool needs_itself = std::ranges::count(needed, mod.name) > 0;
    const std::string needs = !missing.empty() ? tr("Needs what is not installed: {}", list_of_mod_names(missing))
                              : needs_itself   ? tr("Needs itself, by way of {}", list_of_mod_names(mod.depends))
                              : needed.empty() ? std::string()
                                               : tr("Needs {}", list_of_mod_names(needed));
    if (!needs.empty()) about.add(mod_text(needs, missing.empty() && !needs_itself ? style::gold : mod_fault_colour));

    const bool is_on = std::ranges::count(with_dependencies(offered_, chosen), mod.name) > 0;
    const auto flip = [this, &chosen, name = mod.name] { switch_mod(offered_, chosen, name); };
    return layout::row(std::move(about), layout::button(is_on ? tr("On") : tr("Off"), flip, is_on)
                                             .named("switch " + mod.name)
                                             .sized(90.0F, 46.0F)
                                             .disabled(!is_on && !mod.fault.empty()))
        .padded(8.0F, 6.0F)
        .tinted(style::well);
}

void ModsScreen::show_news(Gui& gui) {
    if (gui.is(GuiEvent::Kind::click)) news.clear();
    if (news.empty()) return;
    const Rect line{gui.whole().corner, {gui.whole().size.x, 28.0F}};
    gui.fill(line, {0.1F, 0.3F, 0.14F, 0.92F});
    gui.label(gui.end_that_fits(news, line.size.x - 20.0F), line.middle() + glm::vec2(0.0F, 5.0F), 0.5F);
}

}  // namespace unmoor
