#include "ui/chat.hpp"

namespace unmoor {

namespace {

constexpr size_t max_typed_bytes = 200;
constexpr size_t shown_lines = 20;
constexpr size_t shown_completions = 8;
constexpr double fresh_seconds = 10.0;
constexpr float chat_line = 21.0F;
constexpr float chat_width = 640.0F;

/// The left end of the line that is typed in.
glm::vec2 input_corner(const Gui& gui) {
    return {gui.whole().corner.x + 12.0F, -gui.whole().corner.y - 186.0F};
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
    if (std::string words = typed_; gui.type_into(words) && words.size() <= max_typed_bytes) set_typed(words);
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
    const float width = gui.width_of(typed_);
    const Rect field{corner, {std::max(chat_width, width + 24.0F), 28.0F}};
    gui.fill(field, style::panel);
    gui.focus(field, corner.x + 6.0F + width);
    gui.label(typed_ + "|", corner + glm::vec2(6.0F, 19.0F));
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
        for (const std::string_view line : split(message.words, '\n')) {
            log_.push_back({"", message.error, seconds});
            for (const std::string_view word : split(line, ' ')) {
                const std::string longer = log_.back().words + std::string(word);
                if (gui.width_of(longer) > chat_width - 12.0F && !log_.back().words.empty()) {
                    log_.push_back({"", message.error, seconds});
                }
                log_.back().words += std::string(word) + " ";
            }
        }
    }
    while (log_.size() > shown_lines) log_.pop_front();
    glm::vec2 corner = input_corner(gui) - glm::vec2(0.0F, 4.0F + chat_line * static_cast<float>(log_.size()));
    for (const Line& line : log_) {
        const float opacity = typing ? 1.0F : static_cast<float>(std::min(1.0, line.since + fresh_seconds - seconds));
        if (opacity > 0.0F) {
            gui.fill({corner, {chat_width, chat_line}}, {0.03F, 0.04F, 0.06F, 0.62F * opacity});
            gui.label(line.words, corner + glm::vec2(6.0F, 16.0F), 0.0F,
                      line.error ? glm::vec4(1.0F, 0.62F, 0.55F, opacity) : glm::vec4(1.0F, 1.0F, 1.0F, opacity));
        }
        corner.y += chat_line;
    }
}

}  // namespace unmoor
