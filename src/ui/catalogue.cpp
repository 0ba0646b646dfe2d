#include "ui/catalogue.hpp"

namespace unmoor {
namespace {

constexpr int columns = 14;
constexpr int rows = 8;
constexpr size_t max_query_bytes = 48;

}  // namespace

Catalogue::Catalogue(const Content& content) : content_(content) {
    search();
}

void Catalogue::type(std::string_view utf8) {
    if (query_.size() + utf8.size() > max_query_bytes) return;
    for (const char c : utf8) query_ += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    search();
}

void Catalogue::erase_last() {
    // A character may be several bytes, of which all but the first are 10xxxxxx.
    while (!query_.empty() && (static_cast<u8>(query_.back()) & 0xc0U) == 0x80U) query_.pop_back();
    if (!query_.empty()) query_.pop_back();
    search();
}

void Catalogue::search() {
    const std::vector<std::string_view> words = split(query_, ' ');
    matches_.clear();
    first_row_ = 0;
    for (size_t id = 1; id < content_.item_count(); ++id) {
        const std::string& name = content_[static_cast<ItemId>(id)].name;
        if (std::ranges::all_of(words, [&](std::string_view word) { return name.find(word) != std::string::npos; })) {
            matches_.push_back(static_cast<ItemId>(id));
        }
    }
}

void Catalogue::scroll(int by) {
    const int all_rows = (static_cast<int>(matches_.size()) + columns - 1) / columns;
    first_row_ = std::clamp(first_row_ + by, 0, std::max(0, all_rows - rows));
}

std::optional<ItemId> Catalogue::hovered() const {
    const glm::ivec2 slot(glm::floor((pointer_ - grid_corner_) / slot_pitch_));
    const int index = (first_row_ + slot.y) * columns + slot.x;
    if (slot.x < 0 || slot.x >= columns || slot.y < 0 || slot.y >= rows || index >= std::ssize(matches_)) {
        return std::nullopt;
    }
    return matches_[index];
}

std::optional<ItemId> Catalogue::best_match() const {
    if (const auto exact = content_.find_item(replace_all(std::string(trimmed(query_)), " ", "_"))) return exact;
    return matches_.empty() ? std::nullopt : std::optional(matches_.front());
}

void Catalogue::draw(Canvas& canvas, ItemIcons& icons, glm::vec2 size, float scale) {
    const int letters = static_cast<int>(std::lround(15.0F * scale));
    const float margin = std::round(16.0F * scale);
    const float gap = std::round(4.0F * scale);
    slot_pitch_ = std::round(54.0F * scale);
    const glm::vec2 grid = glm::vec2(columns, rows) * slot_pitch_ - gap;
    grid_corner_ = glm::round((size - grid) / 2.0F - glm::vec2(0.0F, 2.0F * margin));

    canvas.rectangle(grid_corner_ - glm::vec2(margin, 3.75F * margin), grid + glm::vec2(2.0F, 6.25F) * margin,
                     {0.08F, 0.1F, 0.14F, 0.94F});
    canvas.rectangle(grid_corner_ - glm::vec2(0.0F, 2.75F * margin), {grid.x, 2.0F * margin},
                     {0.0F, 0.0F, 0.0F, 0.55F});
    canvas.write(query_.empty() ? "Type to search" : query_ + "|", grid_corner_ + glm::vec2(0.6F, -1.4F) * margin,
                 letters, 0.0F, {1.0F, 1.0F, 1.0F, query_.empty() ? 0.5F : 1.0F});

    const std::optional<ItemId> under_pointer = hovered();
    const int count = static_cast<int>(matches_.size());
    for (int slot = 0; slot < columns * rows && first_row_ * columns + slot < count; ++slot) {
        const ItemId item = matches_[first_row_ * columns + slot];
        const glm::ivec2 place(slot % columns, slot / columns);
        const glm::vec2 corner = grid_corner_ + glm::vec2(place) * slot_pitch_;
        canvas.rectangle(corner, glm::vec2(slot_pitch_ - gap),
                         {1.0F, 1.0F, 1.0F, item == under_pointer ? 0.45F : 0.16F});
        icons.draw(canvas, content_, item, corner, slot_pitch_ - gap);
    }
    if (const int all_rows = (count + columns - 1) / columns; all_rows > rows) {
        const float row_height = grid.y / static_cast<float>(all_rows);
        canvas.rectangle(grid_corner_ + glm::vec2(grid.x + 1.5F * gap, row_height * static_cast<float>(first_row_)),
                         {gap, row_height * rows}, {1.0F, 1.0F, 1.0F, 0.5F});
    }

    const glm::vec2 footer = grid_corner_ + glm::vec2(0.0F, grid.y + 1.6F * margin);
    canvas.write(under_pointer ? display_name(content_[*under_pointer])
                 : count == 0  ? "Nothing has that name"
                               : "",
                 footer, letters);
    canvas.write("Click or Enter takes one; Esc closes", footer + glm::vec2(grid.x, 0.0F), letters, 1.0F,
                 {1.0F, 1.0F, 1.0F, 0.5F});
}

}  // namespace unmoor
