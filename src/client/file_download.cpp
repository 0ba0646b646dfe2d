#include "client/file_download.hpp"

#include "net/digest.hpp"

namespace unmoor {

Result<FileDownload> FileDownload::begin(const std::vector<protocol::FileEntry>& listed,
                                         std::optional<FileCache> cache) {
    using protocol::FileEntry;
    if (listed.size() > FileEntry::max_count) return fail("the server has more than {} files", FileEntry::max_count);
    u64 total = 0;
    for (const FileEntry& entry : listed) {
        if (!FileCache::is_digest(entry.digest)) {
            return fail("the server's file {} has a malformed hash", printable(entry.name));
        }
        if (entry.size > FileEntry::max_bytes) {
            return fail("the server's file {} is over {} MB", printable(entry.name), FileEntry::max_bytes >> 20U);
        }
        total += entry.size;
    }
    if (total > FileEntry::max_total_bytes) {
        return fail("the server's files come to more than {} MB", FileEntry::max_total_bytes >> 20U);
    }

    FileDownload download;
    download.request_.wanted.resize((listed.size() + 7) / 8);
    download.files_.reserve(listed.size());
    for (size_t index = 0; index < listed.size(); ++index) {
        const FileEntry& entry = listed[index];
        std::optional<std::string> kept = cache ? cache->find(entry.digest, entry.size) : std::nullopt;
        if (!kept && entry.size > 0) {
            download.request_.wanted[index / 8] |= static_cast<u8>(1U << (index % 8));
            download.awaited_.push_back({index, entry.size, entry.digest});
            download.wanted_ += entry.size;
        }
        download.files_.push_back({entry.name, std::move(kept).value_or(""), entry.is_media});
    }
    download.cache_ = std::move(cache);
    return download;
}

Result<> FileDownload::take(const protocol::FilePiece& piece) {
    std::string_view rest = piece.bytes;
    if (rest.size() > wanted_ - received_) return fail("the server sent more of its files than was asked for");
    received_ += rest.size();
    while (!rest.empty()) {
        const Awaited& next = awaited_.front();
        ContentFile& file = files_[next.index];
        const std::string_view part = rest.substr(0, next.size - file.data.size());
        file.data += part;
        rest.remove_prefix(part.size());
        if (file.data.size() < next.size) break;
        if (net::digest_of(file.data) != next.digest) {
            return fail("the server's file {} does not match its hash", printable(file.name));
        }
        if (cache_) cache_->keep(next.digest, file.data);
        awaited_.pop_front();
    }
    if (cache_ && is_done()) cache_->trim();
    return {};
}

}  // namespace unmoor
