#pragma once

#include <deque>

#include "client/client.hpp"
#include "ui/gui.hpp"

namespace unmoor {

/// The chat log, and the line that is being typed, with the completions of a command.
class Chat {
public:
    explicit Chat(Client& client) : client_(client) {}

    void begin(std::string start);
    /// Shows the input line and handles the event. Returns false once the line has been sent.
    bool show_input(Gui& gui);
    /// Shows as much of the log as fits while `typing`, and otherwise only new lines. `seconds` is any steady clock.
    void show_log(Gui& gui, double seconds, bool typing);
    /// The lines that have been sent, the latest last.
    std::vector<std::string>& history() { return sent_; }

private:
    struct Line {
        std::string words;
        bool error = false;
        double since = 0.0;
    };

    void set_typed(std::string words);
    void complete();

    Client& client_;
    std::deque<Line> log_;
    std::string typed_;
    /// The lines that have been sent, and how far back among them the player has scrolled.
    std::vector<std::string> sent_;
    size_t recalled_ = 0;
    /// How many times Tab has been pressed since the last change.
    size_t tabs_ = 0;
};

}  // namespace unmoor
