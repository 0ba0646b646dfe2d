#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <memory>

#include "base/live_files.hpp"
#include "base/system.hpp"
#include "base/user_files.hpp"

namespace unmoor {

Result<Bytes> read_file(const fs::path& path, size_t max_size) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) return fail("{}: no such file", path.string());
    if (error) return fail("{}: {}", path.string(), error.message());
    if (fs::is_directory(status)) return fail("{}: is a folder, not a file", path.string());
    if (!fs::is_regular_file(status)) return fail("{}: is not a regular file", path.string());
    UNMOOR_TRY(check_not_live(path));
    const size_t size = fs::file_size(path, error);
    if (error) return fail("{}: {}", path.string(), error.message());
    if (size > max_size) return fail("{}: is larger than the limit of {} MB", path.string(), max_size >> 20U);

    const auto close_file = [](std::FILE* file) { std::fclose(file); };
    const std::unique_ptr<std::FILE, decltype(close_file)> file(std::fopen(path.c_str(), "rbe"));
    if (!file) return fail("{}: {}", path.string(), std::generic_category().message(errno));
    Bytes bytes(size);
    if (size > 0 && std::fread(bytes.data(), 1, size, file.get()) != size) {
        return fail("{}: could not be read to its end", path.string());
    }
    return bytes;
}

Result<std::string> read_text_file(const fs::path& path) {
    UNMOOR_LET(bytes, read_file(path, size_t{16} << 20U));
    std::string_view content = as_text(bytes);
    if (content.starts_with("\xef\xbb\xbf")) content.remove_prefix(3);
    return std::string(content);
}

fs::path data_folder() {
    return share_folder() / "data";
}

std::vector<fs::path> entries_of(const fs::path& folder) {
    std::vector<fs::path> paths;
    std::error_code error;
    for (fs::directory_iterator each(folder, error); !error && each != fs::directory_iterator();
         each.increment(error)) {
        paths.push_back(each->path());
    }
    std::ranges::sort(paths);
    return paths;
}

}  // namespace unmoor
