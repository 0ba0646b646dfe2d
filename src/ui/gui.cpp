#include "ui/gui.hpp"

#include "base/translation.hpp"
#include "base/unicode.hpp"
#include "ui/theme.hpp"

#include <algorithm>
#include <cctype>

namespace unmoor {

namespace {

std::vector<std::string> describe(const ItemType& item, const ItemStack& stack) {
    std::vector<std::string> lines{shown_title(item)};
    if (!item.description.empty()) lines.push_back(tr(item.description));
    if (!stack.own_title().empty()) lines[0] = tr(stack.own_title());
    if (const std::string about = tr(stack.own_description()); !about.empty()) {
        for (const std::string_view line : split(about, '\n')) lines.emplace_back(line);
    }
    if (item.food) lines.push_back(tr("Restores {} hunger", item.food->hunger));
    if (item.armour) lines.push_back(tr("{} armour", item.armour->points));
    if (item.damage > 1.0) lines.push_back(tr("{:g} damage", item.damage));
    if (item.durability > 0) lines.push_back(tr("{} of {} uses left", item.durability - stack.wear, item.durability));
    return lines;
}

std::u32string folded_for_search(std::string_view words) {
    std::u32string folded;
    for (const char32_t code : decode_utf8(decomposed(words))) {
        if (class_of(code) != CharacterClass::mark) folded += to_lower_case(code);
    }
    return folded;
}

}  // namespace

Gui::Gui(Canvas& canvas, ItemIcons& icons, const Content& content, glm::vec2 pixels, GuiEvent event, float zoom)
    : canvas_(canvas),
      icons_(icons),
      content_(content),
      middle_(glm::floor(pixels / 2.0F)),
      scale_(std::max(0.4F, zoom * std::min(pixels.y / 720.0F, pixels.x / 960.0F))),
      event_(std::move(event)) {}

bool Gui::hovers(const Rect& rect) const {
    const auto holds_pointer = [&](const Rect& area) {
        const glm::vec2 at = pointer() - area.corner;
        return at.x >= 0.0F && at.y >= 0.0F && at.x < area.size.x && at.y < area.size.y;
    };
    return event_.pointer.x >= 0.0F && holds_pointer(rect) && (!window_ || holds_pointer(*window_));
}

void Gui::fill(const Rect& rect, glm::vec4 colour) {
    const glm::vec2 corner = to_pixels(rect.corner);
    canvas_.rectangle(corner, glm::max(to_pixels(rect.corner + rect.size) - corner, 1.0F), colour);
}

void Gui::fade(const Rect& rect, glm::vec4 top, glm::vec4 bottom) {
    constexpr int bands = 48;
    const glm::vec2 band(rect.size.x, rect.size.y / bands);
    for (int index = 0; index < bands; ++index) {
        const auto place = static_cast<float>(index);
        fill({rect.corner + glm::vec2(0.0F, band.y * place), band}, glm::mix(top, bottom, place / (bands - 1)));
    }
}

void Gui::frame(const Rect& rect, float width, glm::vec4 colour) {
    for (const float far : {0.0F, 1.0F}) {
        fill(
            {rect.corner + glm::vec2(-width, far * (rect.size.y + width) - width), {rect.size.x + 2.0F * width, width}},
            colour);
        fill({rect.corner + glm::vec2(far * (rect.size.x + width) - width, 0.0F), {width, rect.size.y}}, colour);
    }
}

void Gui::panel(const Rect& rect) {
    over_panel_ |= hovers(rect);
    theme::plaque(*this, rect);
}

void Gui::polygon(std::span<const glm::vec2> corners, glm::vec4 colour) {
    const auto at = [&](size_t index) { return middle_ + corners[index] * scale_; };
    for (size_t index = 2; index < corners.size(); ++index) canvas_.triangle(at(0), at(index - 1), at(index), colour);
}

void Gui::smooth_polygon(std::span<const glm::vec2> corners, glm::vec4 colour) {
    polygon(corners, colour);
    const glm::vec4 clear(glm::vec3(colour), 0.0F);
    glm::vec2 from = middle_ + corners.back() * scale_;
    for (const glm::vec2 corner : corners) {
        const glm::vec2 to = middle_ + corner * scale_;
        const glm::vec2 out = glm::normalize(glm::vec2(to.y - from.y, from.x - to.x));
        canvas_.shaded_quad({from, to, to + out, from + out}, {colour, colour, clear, clear});
        from = to;
    }
}

void Gui::label(std::string_view line, glm::vec2 anchor, float align, glm::vec4 colour, float letters) {
    canvas_.write(line, to_pixels(anchor), pixels(letters), align, colour);
}

float Gui::width_of(std::string_view line, float letters) {
    return canvas_.width_of(line, pixels(letters)) / scale_;
}

void Gui::glyph(std::span<const std::string_view> rows, glm::vec2 corner, float dot, glm::vec4 colour, float from,
                float to) {
    // Whole pixels, so that its dots are all alike.
    const float side = std::max(1.0F, std::round(dot * scale_));
    const glm::vec2 start = to_pixels(corner);
    for (size_t y = 0; y < rows.size(); ++y) {
        for (size_t x = 0; x < rows[y].size(); ++x) {
            const float share = (static_cast<float>(x) + 0.5F) / static_cast<float>(rows[y].size());
            if (rows[y][x] == '.' || share < from || share > to) continue;
            const glm::vec3 own(colour);
            const glm::vec3 shade = rows[y][x] == 'o'   ? own * 0.18F
                                    : rows[y][x] == '+' ? glm::min(own * 1.3F + own.r * 0.4F, 1.0F)
                                                        : own;
            canvas_.rectangle(start + glm::vec2(x, y) * side, glm::vec2(side), {shade, colour.a});
        }
    }
}

void Gui::item(const ItemStack& stack, const Rect& rect) {
    if (!stack) return;
    icons_.draw(canvas_, content_, stack.item, to_pixels(rect.corner), std::round(rect.size.x * scale_));
    if (stack.count > 1) label(text("{}", stack.count), rect.corner + rect.size - 3.0F, 1.0F, style::white, 14.0F);
    const int durability = content_[stack.item].durability;
    if (stack.wear == 0 || durability == 0) return;
    const float left = std::max(0.0F, 1.0F - static_cast<float>(stack.wear) / static_cast<float>(durability));
    const Rect bar{rect.corner + glm::vec2(5.0F, rect.size.y - 7.0F), {rect.size.x - 10.0F, 3.0F}};
    fill(bar, {0.0F, 0.0F, 0.0F, 0.9F});
    fill({bar.corner, bar.size * glm::vec2(left, 1.0F)},
         {std::min(1.0F, 2.2F - 2.0F * left), std::min(0.85F, 1.7F * left), 0.2F, 1.0F});
}

bool Gui::button(std::string_view title, const Rect& rect, bool chosen) {
    over_panel_ |= hovers(rect);
    const glm::vec4 colour = chosen ? style::sea : style::oak;
    theme::board(*this, rect, hovers(rect) ? glm::vec4(glm::vec3(colour) * 1.22F, 1.0F) : colour);
    if (chosen || hovers(rect)) frame(rect.grown(-1.0F), 2.0F, style::brass);
    label(title, rect.middle() + glm::vec2(0.0F, 5.0F), 0.5F, chosen ? style::gold : style::white);
    return clicks(rect);
}

bool Gui::slot(const ItemStack& stack, glm::vec2 corner) {
    const Rect rect{corner, glm::vec2(style::slot_side)};
    const Rect reach = rect.grown((style::slot_pitch - style::slot_side) / 2.0F);
    theme::hollow(*this, rect, hovers(reach) ? glm::mix(style::shoal, style::white, 0.28F) : style::shoal);
    item(stack, rect);
    if (stack && hovers(reach)) tooltip(describe(content_[stack.item], stack));
    return clicks(reach);
}

void Gui::focus(const Rect& rect, float caret) {
    text_area_ = {to_pixels(rect.corner), rect.size * scale_, (caret - rect.corner.x) * scale_};
}

std::string Gui::end_that_fits(std::string_view words, float width, float letters) {
    std::string_view rest = words;
    while (!rest.empty() && width_of(std::string(rest), letters) > width) take_character(rest);
    return (rest.size() < words.size() ? "…" : "") + std::string(rest);
}

void Gui::tooltip(std::vector<std::string> lines, std::vector<ItemStack> items) {
    tip_lines_ = std::move(lines);
    tip_items_ = std::move(items);
}

void Gui::finish(const ItemStack& cursor) {
    item(cursor, {pointer() - style::slot_side / 2.0F, glm::vec2(style::slot_side)});
    if (cursor || tip_lines_.empty()) return;
    constexpr float line_height = 21.0F;
    constexpr float cell = 36.0F;
    constexpr float widest = 380.0F;
    std::vector<std::pair<std::string, glm::vec4>> lines;
    for (const std::string& paragraph : tip_lines_) {
        const glm::vec4 colour = lines.empty() ? style::red_ink : style::ink;
        for (std::string& line : wrap(paragraph, widest)) lines.emplace_back(std::move(line), colour);
    }
    const float text_height = line_height * static_cast<float>(lines.size());
    const size_t item_rows = (tip_items_.size() + 2) / 3;
    glm::vec2 size(tip_items_.empty() ? 0.0F : 3.0F * cell, text_height + cell * static_cast<float>(item_rows));
    for (const auto& [line, colour] : lines) size.x = std::max(size.x, width_of(line));
    const glm::vec2 corner = glm::min(pointer() + glm::vec2(24.0F, 14.0F), -whole().corner - size - 12.0F);
    fill(Rect{corner, size}.grown(8.0F), style::parchment);
    theme::brass_rim(*this, Rect{corner, size}.grown(8.0F), 2.0F);
    for (size_t i = 0; i < lines.size(); ++i) {
        label(lines[i].first, corner + glm::vec2(0.0F, 15.0F + line_height * static_cast<float>(i)), 0.0F,
              lines[i].second);
    }
    for (int i = 0; i < std::ssize(tip_items_); ++i) {
        const Rect rect{corner + glm::vec2(0.0F, text_height + 2.0F) + glm::vec2(glm::ivec2(i % 3, i / 3)) * cell,
                        glm::vec2(cell - 2.0F)};
        theme::hollow(*this, rect, style::shoal);
        item(tip_items_[i], rect);
    }
}

std::string title_of(std::string_view name) {
    // A mod's prefix is left off.
    std::string title = replace_all(std::string(name.substr(name.rfind(':') + 1)), "_", " ");
    if (!title.empty()) title[0] = static_cast<char>(std::toupper(static_cast<u8>(title[0])));
    return title;
}

bool matches_search(std::string_view name, std::string_view search) {
    const std::u32string folded = folded_for_search(name);
    return std::ranges::all_of(split(search, ' '), [&](std::string_view word) {
        return folded.find(folded_for_search(word)) != std::u32string::npos;
    });
}

bool matches_search(const ItemType& item, std::string_view search) {
    return search.empty() || matches_search(item.name + " " + shown_title(item), search);
}

std::string shown_title(const ItemType& item) {
    return tr(item.title.empty() ? title_of(item.name) : item.title);
}

std::string shown_title(Difficulty difficulty) {
    const std::array titles{tr("Peaceful"), tr("Easy"), tr("Normal"), tr("Hard")};
    return titles[std::min<size_t>(raw(difficulty), titles.size() - 1)];
}

std::string shown_title(const BlockType& block) {
    return tr(block.title.empty() ? title_of(block.name) : block.title);
}

}  // namespace unmoor
