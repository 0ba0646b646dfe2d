#pragma once

#include <deque>

#include "client/client.hpp"
#include "ui/gui.hpp"

namespace unmoor {

/// What has been said and answered, and the line that is being typed, with the completions of a command.
class Chat {
public:
    explicit Chat(Client& client) : client_(client) {}

    void begin(std::string start);
    /// Acts on the event. False once the line has been sent.
    bool show_input(Gui& gui);
    /// All that fits while a line is being typed, and otherwise only what is new. `seconds` is any steady clock.
    void show_log(Gui& gui, double seconds, bool typing);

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
    /// What has been sent, and how far back among that the player has gone.
    std::vector<std::string> sent_;
    size_t recalled_ = 0;
    /// How many times Tab has been pressed since the last change.
    size_t tabs_ = 0;
};

}  // namespace unmoor
