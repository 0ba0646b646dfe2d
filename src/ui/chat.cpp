#include "ui/chat.hpp"

#include "base/graphemes.hpp"
#include "base/translation.hpp"
#include "base/unicode.hpp"
#include "ui/text_box.hpp"

namespace unmoor {

namespace {

constexpr size_t max_typed_bytes = 256;
constexpr size_t shown_lines = 20;
constexpr size_t shown_completions = 8;
constexpr double fresh_seconds = 10.0;
constexpr float chat_line = 21.0F;
constexpr float chat_width = 640.0F;

/// The left end of the line that is typed in.
glm::vec2 input_corner(const Gui& gui) {
    return {gui.whole().corner.x + 12.0F, -gui.whole().corner.y - 186.0F};
}

/// Breaks a line after spaces, and between graphemes where a row has none, as in Chinese.
std::vector<std::string_view> chat_rows(Gui& gui, std::string_view line) {
    line = utf8_prefix(line, Shaper::max_line_bytes);
    const std::vector<size_t> bounds = grapheme_bounds(line);
    std::vector<std::string_view> rows;
    for (auto first = bounds.begin(); rows.empty() || first + 1 != bounds.end();) {
        const auto fits = [&](size_t end) {
            return gui.width_of(line.substr(*first, end - *first)) <= chat_width - 12.0F;
        };
        auto last = std::partition_point(std::min(first + 2, bounds.end()), bounds.end(), fits) - 1;
        for (auto spaced = last; last + 1 != bounds.end() && spaced != first; --spaced) {
            if (line[spaced[-1]] != ' ') continue;
            last = spaced;
            break;
        }
        rows.push_back(line.substr(*first, *last - *first));
        first = last;
    }
    return rows;
}

}  // namespace

void Chat::begin(std::string start) {
    recalled_ = 0;
    set_typed(std::move(start));
}

void Chat::set_typed(std::string words) {
    typed_ = std::move(words);
    tabs_ = 0;
    if (typed_.starts_with('/')) client_.send(protocol::Complete{typed_});
}

void Chat::complete() {
    const protocol::Completions& offered = client_.completions();
    if (offered.choices.empty() || (tabs_ == 0 && offered.words != typed_)) return;
    const size_t word = offered.words.find_last_of(" /") + 1;
    const std::string completed = offered.words.substr(0, word) + offered.choices[tabs_++ % offered.choices.size()];
    offered.choices.size() == 1 ? set_typed(completed + " ") : void(typed_ = completed);
}

bool Chat::show_input(Gui& gui) {
    if (gui.is(GuiEvent::Kind::tab)) complete();
    if (gui.is(GuiEvent::Kind::up) && recalled_ < sent_.size()) set_typed(sent_[sent_.size() - ++recalled_]);
    if (gui.is(GuiEvent::Kind::down) && recalled_ > 0) {
        set_typed(--recalled_ == 0 ? "" : sent_[sent_.size() - recalled_]);
    }
    if (gui.is(GuiEvent::Kind::enter)) {
        client_.send(protocol::Say{typed_});
        if (!typed_.empty()) sent_.push_back(typed_);
        return false;
    }

    const glm::vec2 corner = input_corner(gui);
    const Rect field{corner, {chat_width, 28.0F}};
    gui.fill(field, style::well);
    gui.frame(field, 1.0F, style::brass);
    if (gui.edit_text(typed_, {.rect = field, .limits = {max_typed_bytes}, .padding = 6.0F})) set_typed(typed_);
    const protocol::Completions& offered = client_.completions();
    if (!typed_.starts_with('/') || (tabs_ == 0 && offered.words != typed_) || offered.choices.empty()) return true;
    const size_t chosen = tabs_ == 0 ? 0 : (tabs_ - 1) % offered.choices.size();
    glm::vec2 pen = corner + glm::vec2(6.0F, 47.0F);
    gui.fill({corner + glm::vec2(0.0F, 30.0F), {chat_width, 24.0F}}, style::veil);
    for (size_t i = chosen / shown_completions * shown_completions; i < offered.choices.size(); ++i) {
        const float needed = gui.width_of(offered.choices[i], 14.0F);
        if (pen.x + needed > corner.x + chat_width) break;
        gui.label(offered.choices[i], pen, 0.0F, i == chosen ? style::gold : style::faint, 14.0F);
        pen.x += needed + 14.0F;
    }
    return true;
}

void Chat::show_log(Gui& gui, double seconds, bool typing) {
    for (const protocol::ChatLine& message : client_.take_chat()) {
        if (message.words.empty()) continue;
        const std::string words = tr_chat(message.words);
        const std::vector<std::string_view> lines = split(words, '\n');
        for (const std::string_view line : std::span(lines).last(std::min(lines.size(), shown_lines))) {
            for (const std::string_view row : chat_rows(gui, line)) {
                log_.push_back({std::string(row), message.error, seconds});
            }
        }
    }
    while (log_.size() > shown_lines) log_.pop_front();
    glm::vec2 corner = input_corner(gui) - glm::vec2(0.0F, 4.0F + chat_line * static_cast<float>(log_.size()));
    for (const Line& line : log_) {
        const float opacity = typing ? 1.0F : static_cast<float>(std::min(1.0, line.since + fresh_seconds - seconds));
        if (opacity > 0.0F) {
            gui.fill({corner, {chat_width, chat_line}}, style::veil * glm::vec4(1.0F, 1.0F, 1.0F, opacity));
            gui.label(line.words, corner + glm::vec2(6.0F, 16.0F), 0.0F,
                      line.error ? glm::vec4(1.0F, 0.62F, 0.55F, opacity) : glm::vec4(1.0F, 1.0F, 1.0F, opacity));
        }
        corner.y += chat_line;
    }
}

}  // namespace unmoor
