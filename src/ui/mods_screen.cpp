#include "ui/mods_screen.hpp"

#include <set>

#include "base/translation.hpp"
#include "base/unicode.hpp"

namespace unmoor {
namespace {

constexpr Rect mods_panel{{-300.0F, -230.0F}, {600.0F, 420.0F}};
constexpr Rect first_mod_row{{-276.0F, -170.0F}, {552.0F, 62.0F}};
constexpr Rect mods_done_button{{110.0F, 204.0F}, {190.0F, 42.0F}};
constexpr float mod_row_pitch = 66.0F;
constexpr int mod_rows_in_view = 5;
constexpr float mod_small_letters = 13.0F;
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

/// Breaks words into lines for a tooltip.
std::vector<std::string> mod_tooltip_lines(Gui& gui, const std::string& words) {
    constexpr float width = 420.0F;
    std::vector<std::string> lines(1);
    for (const std::string_view word : split(words, ' ')) {
        if (!lines.back().empty() && gui.width_of(lines.back() + std::string(word)) > width) lines.emplace_back();
        lines.back() += std::string(word) + ' ';
    }
    return lines;
}

/// Draws as much of a line as fits, and all of it as a tooltip under the pointer. `anchor` is on the baseline.
void show_mod_text(Gui& gui, std::string_view words, glm::vec2 anchor, float width, glm::vec4 colour,
                   float letters = mod_small_letters) {
    const std::string whole = printable(utf8_prefix(words, longest_mod_text));
    const float needed = gui.width_of(whole, letters);
    if (needed <= width) return gui.label(whole, anchor, 0.0F, colour, letters);
    std::string_view start = utf8_prefix(whole, static_cast<size_t>(static_cast<float>(whole.size()) * width / needed));
    while (!start.empty() && gui.width_of(std::string(start) + "…", letters) > width) {
        start = utf8_prefix(start, start.size() - 1);
    }
    gui.label(std::string(start) + "…", anchor, 0.0F, colour, letters);
    if (gui.hovers({anchor - glm::vec2(0.0F, letters), {width, letters + 4.0F}})) {
        gui.tooltip(mod_tooltip_lines(gui, whole));
    }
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
    const auto newcomer = std::ranges::find_if(
        mods, [&](const OfferedMod& mod) { return std::ranges::count(offered_, mod.name, &OfferedMod::name) == 0; });
    if (newcomer != mods.end()) {
        const auto row = static_cast<int>(newcomer - mods.begin());
        first_row_ = std::clamp(first_row_, row - mod_rows_in_view + 1, row);
    }
    offered_ = std::move(mods);
}

bool ModsScreen::show(Gui& gui, std::vector<std::string>& chosen) {
    gui.panel(mods_panel);
    gui.label(tr("Mods"), mods_panel.corner + glm::vec2(24.0F, 40.0F), 0.0F, style::gold, 22.0F);
    std::vector<OfferedMod> rows = offered_;
    for (const std::string& name : chosen) {
        if (std::ranges::count(rows, name, &OfferedMod::name) > 0) continue;
        const bool is_path = name.find('/') != std::string::npos;
        rows.push_back(is_path ? OfferedMod{.name = name, .description = tr("In a folder of its own")}
                               : OfferedMod{.name = name, .fault = tr("Not installed")});
    }
    const auto count = static_cast<int>(rows.size());
    first_row_ = std::clamp(first_row_ + gui.event().steps, 0, std::max(0, count - mod_rows_in_view));
    const int end = std::min(count, first_row_ + mod_rows_in_view);
    if (count > mod_rows_in_view) {
        gui.label(tr("{} to {} of {}; scroll for more", first_row_ + 1, end, count), {276.0F, -192.0F}, 1.0F,
                  style::faint);
    }
    Rect row = first_mod_row;
    for (int index = first_row_; index < end; ++index, row.corner.y += mod_row_pitch) {
        show_row(gui, rows[index], row, chosen);
    }
    show_mod_text(gui, tr("Drop a zip on this window, or put mods in {}", folder), {row.corner.x, 178.0F}, row.size.x,
                  style::faint);
    const bool is_done = gui.button(tr("Done"), mods_done_button) || gui.is(GuiEvent::Kind::escape);
    gui.finish({});
    return !is_done;
}

void ModsScreen::show_row(Gui& gui, const OfferedMod& mod, const Rect& row, std::vector<std::string>& chosen) const {
    const Rect toggle{row.corner + glm::vec2(row.size.x - 98.0F, 8.0F), {90.0F, 46.0F}};
    const glm::vec2 left = row.corner + glm::vec2(8.0F, 0.0F);
    const float width = toggle.corner.x - left.x - 10.0F;
    gui.fill(row, style::well);
    show_mod_text(gui, text("{} {}", mod.name, mod.version), left + glm::vec2(0.0F, 20.0F), width, style::white, 17.0F);
    show_mod_text(gui, mod.fault.empty() ? tr(mod.description) : mod.fault, left + glm::vec2(0.0F, 38.0F), width,
                  mod.fault.empty() ? style::white : mod_fault_colour);

    const std::vector<std::string> needed = with_dependencies(offered_, mod.depends);
    std::vector<std::string> missing = needed;
    std::erase_if(missing, [&](const std::string& name) { return find_offered_mod(offered_, name) != nullptr; });
    const bool needs_itself = std::ranges::count(needed, mod.name) > 0;
    const std::string needs = !missing.empty() ? tr("Needs what is not installed: {}", list_of_mod_names(missing))
                              : needs_itself   ? tr("Needs itself, by way of {}", list_of_mod_names(mod.depends))
                              : needed.empty() ? std::string()
                                               : tr("Needs {}", list_of_mod_names(needed));
    show_mod_text(gui, needs, left + glm::vec2(0.0F, 55.0F), width,
                  missing.empty() && !needs_itself ? style::gold : mod_fault_colour);

    const bool is_on = std::ranges::count(with_dependencies(offered_, chosen), mod.name) > 0;
    if ((is_on || mod.fault.empty()) && gui.button(is_on ? tr("On") : tr("Off"), toggle, is_on)) {
        switch_mod(offered_, chosen, mod.name);
    }
}

void ModsScreen::show_news(Gui& gui) {
    if (gui.is(GuiEvent::Kind::click)) news.clear();
    if (news.empty()) return;
    const Rect line{gui.whole().corner, {gui.whole().size.x, 28.0F}};
    gui.fill(line, {0.1F, 0.3F, 0.14F, 0.92F});
    gui.label(gui.end_that_fits(news, line.size.x - 20.0F), line.middle() + glm::vec2(0.0F, 5.0F), 0.5F);
}

}  // namespace unmoor
