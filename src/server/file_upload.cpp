#include "server/file_upload.hpp"

#include "net/identity.hpp"

namespace unmoor {
namespace {

/// Bytes. The most is 5 MB a second, and takes the network's thread a few milliseconds to compress.
constexpr size_t least_file_piece = 4096;
constexpr size_t most_file_piece = size_t{256} << 10U;

/// A component of a world that has guests, so that its files are hashed only once.
struct ListedContentFiles {
    std::vector<protocol::FileEntry> entries;
    std::vector<std::string_view> data;
};

const ListedContentFiles& listed_files_of(World& world) {
    auto& listed = world.get<ListedContentFiles>();
    if (!listed.entries.empty()) return listed;
    for (const std::vector<ContentFile>* files : {&world.content->files(), &world.content->media()}) {
        for (const ContentFile& file : *files) {
            listed.entries.push_back({file.name, net::digest_of(file.data), file.data.size(), file.is_media});
            listed.data.emplace_back(file.data);
        }
    }
    return listed;
}

}  // namespace

protocol::Welcome FileUpload::welcome() const {
    return {.listed = listed_files_of(world_).entries};
}

Result<> FileUpload::take(const protocol::AskFiles& asked) {
    const std::vector<std::string_view>& files = listed_files_of(world_).data;
    if (std::exchange(has_asked_, true)) return fail("a client asks for files once");
    if (asked.wanted.size() != (files.size() + 7) / 8) return fail("it asked for files that are not listed");
    for (size_t index = 0; index < files.size(); ++index) {
        if (asked.wants(index) && !files[index].empty()) unsent_.push_back(files[index]);
    }
    return {};
}

void FileUpload::send(size_t backlog, size_t share, ByteWriter& packet) {
    if (unsent_.empty()) return;
    // Nothing is added to what has not left yet, so a slow line holds one piece at most, and the pieces shrink to fit.
    if (backlog > least_file_piece) {
        piece_bytes_ /= 2;
        return;
    }
    const size_t most = std::clamp(share, least_file_piece, most_file_piece);
    piece_bytes_ = std::min(most, piece_bytes_ + most / 4);
    protocol::FilePiece piece;
    while (!unsent_.empty() && piece.bytes.size() < piece_bytes_) {
        const std::string_view part = unsent_.front().substr(0, piece_bytes_ - piece.bytes.size());
        piece.bytes += part;
        unsent_.front().remove_prefix(part.size());
        if (unsent_.front().empty()) unsent_.pop_front();
    }
    protocol::write(packet, std::move(piece));
}

}  // namespace unmoor
