#include "client/file_cache.hpp"

#include <fstream>
#include <random>

#include "base/log.hpp"
#include "base/user_files.hpp"
#include "net/digest.hpp"

namespace unmoor {
namespace {

constexpr size_t digest_length = 64;
/// A file takes whole blocks of a disk, so many tiny ones cannot pass for little.
constexpr u64 disk_block_bytes = 4096;

}  // namespace

bool FileCache::is_digest(std::string_view digest) {
    return digest.size() == digest_length && digest.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

std::optional<std::string> FileCache::find(const std::string& digest, u64 size) const {
    const Result<Bytes> data = read_file(folder_ / digest, size);
    if (!data || data->size() != size || net::digest_of(as_text(*data)) != digest) return std::nullopt;
    std::error_code ignored;
    fs::last_write_time(folder_ / digest, fs::file_time_type::clock::now(), ignored);
    return std::string(as_text(*data));
}

void FileCache::keep(const std::string& digest, std::string_view data) const {
    std::error_code error;
    fs::create_directories(folder_, error);
    // Nothing waits for the disk, since a file that a crash has torn fails its check when it is read.
    const fs::path draft = folder_ / text("{}.{:x}", digest, std::random_device()());
    std::ofstream file(draft, std::ios::binary);
    file << data;
    file.close();
    if (file) fs::rename(draft, folder_ / digest, error);
    if (file && !error) return;
    log::debug("{} cannot be written, so it will be fetched again", (folder_ / digest).string());
    fs::remove(draft, error);
}

void FileCache::trim() const {
    std::vector<std::tuple<fs::file_time_type, u64, fs::path>> files;
    u64 total = 0;
    for (const fs::path& path : entries_of(folder_)) {
        std::error_code error;
        const u64 size = fs::file_size(path, error);
        if (error || !is_digest(path.filename().string().substr(0, digest_length))) continue;
        const u64 taken = (size / disk_block_bytes + 1) * disk_block_bytes;
        files.emplace_back(fs::last_write_time(path, error), taken, path);
        total += taken;
    }
    std::ranges::sort(files);
    for (const auto& [used, taken, path] : files) {
        if (total <= room_) break;
        std::error_code ignored;
        fs::remove(path, ignored);
        total -= taken;
    }
}

}  // namespace unmoor
