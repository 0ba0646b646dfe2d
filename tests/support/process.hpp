#pragma once

#include "support/basics.hpp"

namespace unmoor::test {

#ifdef __SANITIZE_THREAD__
constexpr bool under_tsan = true;
#else
constexpr bool under_tsan = false;
#endif

/// A child process with its output in files. It has no display unless `environment` gives one, and it is ended, by
/// its id, with the object.
class Process {
public:
    /// `environment` holds "NAME=value".
    explicit Process(const std::vector<std::string>& command, const std::vector<std::string>& environment = {},
                     const fs::path& folder = ".");
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// The exit status, or 128 plus the signal that ended it.
    int wait();
    int stop(int signal);
    bool running();
    /// Writes a line to its standard input, or ends that.
    void type(const std::string& line) const;
    void end_input();

    std::string out() const { return contents_of(scratch_ / "out"); }
    std::string err() const { return contents_of(scratch_ / "err"); }

private:
    void reap(int options);

    Scratch scratch_;
    int id_ = 0;
    int input_ = -1;
    std::optional<int> status_;
};

std::string game_program();
std::string server_program();
bool is_installed(const std::string& program);

/// Polls until `condition` holds. The limit only keeps a broken test from hanging.
bool eventually(const std::function<bool()>& condition);

}  // namespace unmoor::test
