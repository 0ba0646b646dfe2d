#include "ui/builds_screen.hpp"

#include "base/log.hpp"
#include "base/user_files.hpp"

namespace unmoor {
namespace {

constexpr int listed_builds = 7;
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
    if (!bytes) return client.notify("Cannot open " + printable(bytes.error().message));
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
        const std::string outcome = saved ? "Saved " + path.string() : "Cannot save it: " + saved.error().message;
        log::info("{}", outcome);
        client.notify(outcome);
    }
}

void BuildsScreen::begin() {
    *this = {};
    std::error_code error;
    // It is made so that the player can find it. If it cannot be, the list is empty.
    fs::create_directories(builds_folder(), error);
    for (const fs::path& path : entries_of(builds_folder())) {
        const uintmax_t size = fs::file_size(path, error);
        if (!error && !path.filename().string().starts_with('.')) files_.emplace_back(path, size);
    }
}

bool BuildsScreen::show(Gui& gui, Client& client) {
    const Rect panel{{-398.0F, -280.0F}, {796.0F, 560.0F}};
    gui.panel(panel);
    const glm::vec2 corner = panel.corner + style::margin;
    const float width = panel.size.x - 2.0F * style::margin;
    gui.label("Builds", corner + glm::vec2(0.0F, 20.0F), 0.0F, style::gold, 22.0F);
    gui.label(gui.end_that_fits(printable(builds_folder().string()), width - 130.0F, 13.0F),
              corner + glm::vec2(width, 18.0F), 1.0F, style::faint, 13.0F);
    const bool stays = show_list(gui, client, {corner + glm::vec2(0.0F, 36.0F), {width - 8.0F, 34.0F}});
    return show_saving(gui, client, {corner + glm::vec2(0.0F, 464.0F), {width, 36.0F}}) && stays;
}

bool BuildsScreen::show_list(Gui& gui, Client& client, const Rect& area) {
    if (gui.clicks(area)) naming_ = false;
    if (gui.text_field(search_, "Type to search", area, !naming_)) first_row_ = 0;
    std::vector<size_t> matches;
    for (size_t index = 0; index < files_.size(); ++index) {
        std::string name = files_[index].first.filename().string();
        for (char& letter : name) letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter + 32) : letter;
        if (matches_search(name, search_)) matches.push_back(index);
    }
    std::optional<size_t> chosen;
    if (gui.is(GuiEvent::Kind::enter) && !naming_ && !matches.empty()) chosen = matches.front();
    const int count = static_cast<int>(matches.size());
    first_row_ = std::clamp(first_row_ + gui.event().steps, 0, std::max(0, count - listed_builds));
    Rect row{area.corner + glm::vec2(0.0F, 46.0F), {area.size.x, 42.0F}};
    for (int index = first_row_; index < std::min(count, first_row_ + listed_builds); ++index, row.corner.y += 47.0F) {
        const auto& [path, size] = files_[matches[index]];
        if (gui.button("", row)) chosen = matches[index];
        gui.label(gui.end_that_fits(printable(path.filename().string()), row.size.x - 150.0F),
                  row.corner + glm::vec2(14.0F, 27.0F));
        gui.label(text("{} kB", (size + 999) / 1000), row.corner + glm::vec2(row.size.x - 14.0F, 27.0F), 1.0F,
                  style::faint);
    }
    gui.label(files_.empty()          ? "Put build files into that folder, or drop one on the window"
              : count > listed_builds ? text("{} files; the wheel scrolls. Click or Enter takes one.", count)
              : count == 0            ? "Nothing has that name"
                                      : "Click or Enter takes one. A file can also be dropped on the window.",
              area.corner + glm::vec2(0.0F, 394.0F), 0.0F, style::faint);
    if (chosen) pick_up_build(client, files_[*chosen].first);
    return !chosen;
}

bool BuildsScreen::show_saving(Gui& gui, Client& client, const Rect& area) {
    const Rect field{area.corner, {340.0F, area.size.y}};
    naming_ |= gui.clicks(field);
    std::string typed = name_;
    gui.text_field(typed, "A name to save as", field, naming_);
    if (typed.size() <= max_export_name_bytes) name_ = typed;

    const CellBox& selection = client.hand().selection();
    const VolumeId machine = client.aimed_group();
    std::optional<protocol::ExportBuild> order;
    Rect button{area.corner + glm::vec2(352.0F, 0.0F), {200.0F, area.size.y}};
    if (!selection.empty() && gui.button("Save the selection", button)) order = {selection};
    button.corner.x += 212.0F;
    if (machine != VolumeId::world && gui.button("Save the machine", button)) order = {{}, machine};
    gui.label("To save, select a box with the wand, or look at a group or stand on one.",
              area.corner + glm::vec2(0.0F, 60.0F), 0.0F, style::faint);
    if (order) client.placer().ask_for_export(*order, as_file_name(name_));
    return !order;
}

std::vector<std::string> ghost_hints(const BuildPlacer& placer, const KeyLabels& keys) {
    using enum Action;
    if (!placer.is_aiming()) return {};
    const Int3 size = placer.turning().size_for(placer.ghost()->size);
    return {text("{}, {} × {} × {}. {} turns, {} mirrors, the wheel lifts, {} puts it away", printable(placer.name()),
                 size.x, size.y, size.z, keys[turn_build], keys[mirror_build], keys[pause]),
            text("{} places it as blocks, {} as a group", keys[use], keys[attack])};
}

}  // namespace unmoor
