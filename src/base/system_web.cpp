#include <emscripten/console.h>
#include <emscripten/heap.h>
#include <cstdlib>
#include <fstream>

#include "base/fatal.hpp"
#include "base/jobs.hpp"
#include "base/live_files.hpp"
#include "base/log.hpp"
#include "base/page.hpp"
#include "base/process.hpp"
#include "base/user_files.hpp"

// As much of an operating system as the browser's client needs.
namespace unmoor {
namespace {

/// `web/start.js` has the browser keep this folder.
constexpr const char* kept_folder = "/kept";

}  // namespace

fs::path share_folder() {
    return "/share";
}

fs::path settings_folder() {
    return kept_folder;
}

fs::path worlds_folder() {
    return settings_folder() / "worlds";
}

fs::path cache_folder() {
    return settings_folder() / "cache";
}

fs::path texture_packs_folder() {
    return settings_folder() / "texture-packs";
}

Result<> check_not_live(const fs::path& /*path*/) {
    return {};
}

/// The browser stores the folder between tasks, so it never sees half a file.
Result<> replace_file(const fs::path& path, std::string_view contents) {
    std::error_code ignored;
    fs::create_directories(path.parent_path(), ignored);
    std::ofstream file(path, std::ios::binary);
    file << contents;
    file.close();
    return file ? Result<>() : fail("{}: cannot be written", path.string());
}

std::string hand_over_file(const fs::path& file) {
    if (const Result<Bytes> bytes = read_file(file, std::numeric_limits<size_t>::max())) {
        page("files").call<void>("download", file.filename().string(), view_of(*bytes));
    }
    return file.filename().string();
}

double resident_megabytes() {
    return static_cast<double>(emscripten_get_heap_size()) / 1e6;
}

/// WebAssembly's memory never shrinks.
void return_large_blocks() {}
void trim_heap() {}

std::string environment_value(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

/// Threads must be there before they are needed, so the page decides how many there are.
int hardware_threads() {
    static const int count = PageValue::module_property("cores").as<int>();
    return count;
}

std::thread start_thread(std::function<void()> work) {
    return std::thread(std::move(work));
}

void allocation_failed() {
    emscripten_console_error("out of memory");
    std::abort();
}

bool log::enabled(Level level) {
    static const bool shows_all = environment_value("UNMOOR_LOG") == "debug";
    return shows_all || level != Level::debug;
}

void log::write(Level level, std::string_view line) {
    if (!enabled(level)) return;
    const auto write_line = level == Level::error     ? emscripten_console_error
                            : level == Level::warning ? emscripten_console_warn
                                                      : emscripten_console_log;
    write_line(printable(line).c_str());
}

}  // namespace unmoor
