#include "support/process.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <sys/socket.h>
#include <csignal>

namespace unmoor::test {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers;
    pointers.reserve(words.size() + 1);
    for (std::string& word : words) pointers.push_back(word.data());
    pointers.push_back(nullptr);
    return pointers;
}

}  // namespace

Process::Process(const std::vector<std::string>& command, const std::vector<std::string>& environment,
                 const fs::path& folder) {
    std::vector<std::string> words = command;
    std::vector<std::string> variables = environment;
    variables.push_back("XDG_DATA_HOME=" + (scratch_ / "data").string());
    variables.push_back("XDG_CONFIG_HOME=" + (scratch_ / "config").string());
    // The file writer alone, with no file: the game finds no audio device, and tests make no noise.
    variables.emplace_back("ALSOFT_DRIVERS=wave");
    for (const char* name : {"PATH", "HOME", "TSAN_OPTIONS", "UBSAN_OPTIONS", "ASAN_SYMBOLIZER_PATH"}) {
        if (const char* value = std::getenv(name)) variables.push_back(text("{}={}", name, value));
    }
    const std::vector<char*> argv = pointers_to(words);
    const std::vector<char*> envp = pointers_to(variables);
    const int out = open((scratch_ / "out").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    const int err = open((scratch_ / "err").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) throw std::runtime_error("no pipe");
    input_ = ends[1];
    id_ = fork();
    if (id_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(ends[0], STDIN_FILENO);
        dup2(out, STDOUT_FILENO);
        dup2(err, STDERR_FILENO);
        if (chdir(folder.c_str()) == 0) execvpe(argv[0], argv.data(), envp.data());
        _exit(127);
    }
    close(ends[0]);
    close(out);
    close(err);
    if (id_ < 0) throw std::runtime_error("cannot start " + command[0]);
}

Process::~Process() {
    stop(SIGTERM);
    end_input();
}

void Process::type(const std::string& line) const {
    const std::string whole = line + "\n";
    if (send(input_, whole.data(), whole.size(), MSG_NOSIGNAL) < 0) throw std::runtime_error("it has ended: " + err());
}

void Process::end_input() {
    if (input_ >= 0) close(std::exchange(input_, -1));
}

void Process::reap(int options) {
    int status = 0;
    if (!status_ && waitpid(id_, &status, options) == id_) {
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
}

int Process::wait() {
    reap(0);
    return status_.value_or(-1);
}

int Process::stop(int signal) {
    if (running()) kill(id_, signal);
    return wait();
}

bool Process::running() {
    reap(WNOHANG);
    return !status_;
}

std::string game_program() {
    return (share_folder() / ".." / ".." / "bin" / "unmoor").string();
}

std::string server_program() {
    return game_program() + "-server";
}

bool is_installed(const std::string& program) {
    return Process({"sh", "-c", R"(command -v "$0")", program}).wait() == 0;
}

bool eventually(const std::function<bool()>& condition) {
    const auto limit = std::chrono::steady_clock::now() + std::chrono::seconds(90);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > limit) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return true;
}

}  // namespace unmoor::test
