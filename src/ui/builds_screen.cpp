#include "ui/builds_screen.hpp"

#include "base/log.hpp"
#include "base/translation.hpp"
#include "base/user_files.hpp"

namespace unmoor {
namespace {

constexpr int listed_builds = 8;
constexpr size_t max_export_name_bytes = 60;

/// Makes a file name from typed text. The result cannot lead out of the folder, or be a hidden file.
std::string as_file_name(std::string_view typed) {
    std::string name = replace_all(printable(trimmed(typed)), "/", "_");
    if (name.starts_with('.')) name[0] = '_';
    return name.empty() ? "build" : name;
}

}  // namespace

fs::path builds_folder() {
    return worlds_folder().parent_path() / "builds";
}

void pick_up_build(Client& client, const fs::path& file) {
    Result<Bytes> bytes = read_file(file, protocol::build_traffic.most);
    if (!bytes) return client.notify(tr("Cannot open {}", printable(bytes.error().message)));
    client.placer().offer(file.filename().string(), *std::move(bytes));
}

void save_exports(Client& client) {
    for (const auto& [name, file] : client.placer().take_exports()) {
        fs::path path = builds_folder() / (name + ".schem");
        std::error_code error;
        for (int number = 2; fs::exists(path, error); ++number) {
            path = builds_folder() / text("{}-{}.schem", name, number);
        }
        const Result<> saved = replace_file(path, as_text(file));
        log::info("{}", saved ? "Saved " + path.string() : saved.error().message);
        client.notify(saved ? tr("Saved {}", hand_over_file(path)) : tr("Cannot save it: {}", saved.error().message));
    }
}

void BuildsScreen::begin() {
    *this = {};
    std::error_code error;
    // It is made so that the player can find it. If it cannot be, the list is empty.
    fs::create_directories(builds_folder(), error);
    for (const fs::path& folder : {builds_folder(), data_folder() / "blueprints"}) {
        for (const fs::path& path : entries_of(folder)) {
            const uintmax_t size = fs::file_size(path, error);
            if (!error && !path.filename().string().starts_with('.')) files_.emplace_back(path, size);
        }
    }
}

bool BuildsScreen::show(Gui& gui, Client& client) {
    layout::Element top = layout::row(
        layout::heading(tr("Builds")),
        layout::note(in_browser ? "" : printable(builds_folder().string())).one_line().aligned(1.0F).growing());
    layout_.show(gui, layout::panel(layout::column(std::move(top), file_list(client), saving(client)).sized(796.0F)));
    return !is_done_;
}

layout::Element BuildsScreen::file_list(Client& client) {
    std::vector<size_t> matches;
    for (size_t index = 0; index < files_.size(); ++index) {
        if (search_.empty() || matches_search(files_[index].first.filename().string(), search_)) {
            matches.push_back(index);
        }
    }
    // Enter takes the first, so "lift" must come before "forklift".
    std::ranges::stable_partition(matches, [this](size_t index) {
        return matches_search(files_[index].first.filename().string().substr(0, search_.size()), search_);
    });
    const auto take = [this, &client, matches](int index) {
        pick_up_build(client, files_[matches[index]].first);
        is_done_ = true;
    };
    const auto paint = [this, matches](Gui& gui, int index, const Rect& rect) {
        const auto& [path, size] = files_[matches[index]];
        const bool is_shipped = path.parent_path() != builds_folder();
        const std::string kilobytes = is_shipped ? tr("Blueprint") : tr("{} kB", (size + 999) / 1000);
        layout::write_in(gui, kilobytes, rect, 1.0F, style::faint);
        layout::write_in(gui, printable(path.filename().string()),
                         {rect.corner, rect.size - glm::vec2(gui.width_of(kilobytes) + style::margin, 0.0F)});
    };
    layout::Element search =
        layout::field(search_, tr("Type to search"), 48, [this] { layout_.scroll_to_top("files"); }).first_focus();
    if (!matches.empty()) search.press = [take] { take(0); };
    return layout::column(
        std::move(search),
        layout::list(static_cast<int>(matches.size()), listed_builds, -1, paint, take).named("files"),
        layout::label(files_.empty()    ? tr("Put build files into that folder, or drop one on the window")
                      : matches.empty() ? tr("Nothing has that name")
                                        : tr("Click or Enter takes one. A file can also be dropped on the window."),
                      style::faint));
}

layout::Element BuildsScreen::saving(Client& client) {
    const auto saver = [&](const protocol::ExportBuild& order) {
        return [this, &client, order] {
            client.placer().ask_for_export(order, as_file_name(name_));
            is_done_ = true;
        };
    };
    const CellBox& selection = client.hand().selection();
    const VolumeId machine = client.aimed_group();
    return layout::column(
        layout::row(layout::field(name_, tr("A name to save as"), max_export_name_bytes).growing(),
                    layout::button(tr("Save the selection"), saver({selection})).disabled(selection.empty()),
                    layout::button(tr("Save the machine"), saver({{}, machine})).disabled(machine == VolumeId::world)),
        layout::label(tr("To save, select a box with the wand, or look at a loose build or stand on one."),
                      style::faint));
}

std::vector<std::string> ghost_hints(const BuildPlacer& placer, const KeyLabels& keys) {
    using enum Action;
    if (!placer.is_aiming()) return {};
    const Int3 size = placer.turning().size_for(placer.ghost()->size);
    return {tr("{}, {} × {} × {}. {} turns, {} mirrors, the wheel lifts, {} puts it away", printable(placer.name()),
               size.x, size.y, size.z, keys[turn_build], keys[mirror_build], keys[pause]),
            tr("{} places it as blocks, {} as a loose build", keys[use], keys[attack])};
}

}  // namespace unmoor
