#include "client/animator.hpp"
#include "client/file_download.hpp"
#include "client/ogg.hpp"
#include "content/bbmodel.hpp"
#include "fuzz/targets.hpp"
#include "net/identity.hpp"
#include "support/basics.hpp"

namespace unmoor::test {
namespace {

std::vector<Bytes> model_seeds() {
    return {bytes_of(contents_of(data_folder() / "mods/shark/models/shark.bbmodel")),
            bytes_of(contents_of(data_folder() / "mods/steam_engine/models/engine.bbmodel")),
            bytes_of(R"({"meta": {"format_version": "4.5", "model_format": "bedrock", "box_uv": true},
                "elements": [{"uuid": "c", "from": [0, 0, 0], "to": [4, 6, 2], "inflate": 1, "mirror_uv": true}],
                "outliner": [{"uuid": "g", "name": "head", "children": ["c"]}],
                "animations": [{"name": "a", "loop": "loop", "animators": {"g": {"keyframes": [
                  {"channel": "scale", "time": 0, "interpolation": "bezier", "data_points": [{"x": "1"}, {"x": "q.x"}]},
                  {"channel": "scale", "time": 1, "interpolation": "step", "data_points": [{"y": 2}]}]}}}]})")};
}

bool animate_model(ByteSpan input) {
    Result<BoneModel> model = read_bbmodel(as_text(input));
    if (!model) return false;
    const CreatureMedia media{std::make_shared<const BoneModel>(*std::move(model))};
    Animator animator(media);
    for (const ModelAnimation& animation : media.model->animations) {
        animator.play_once({animation.name});
        animator.sustain({animation.name, 3.0F, true});
        animator.tick(Activity::swim, 1.0F);
        animator.transforms(0.5F, 0.3F, 1.0F);
    }
    return true;
}

std::vector<Bytes> sound_seeds() {
    return {bytes_of(contents_of(share_folder() / "tests/client/tones.ogg")),
            bytes_of(contents_of(data_folder() / "mods/steam_engine/sounds/chuff.ogg"))};
}

bool decode_sound_file(ByteSpan input) {
    return static_cast<bool>(decode_ogg(as_text(input), input.size() % 2 == 0));
}

/// What a server says before a client has its content.
struct FileOffer {
    std::vector<protocol::FileEntry> listed;
    std::vector<protocol::FilePiece> pieces;

    UNMOOR_FIELDS(listed, pieces)
};

std::vector<Bytes> download_seeds() {
    return {encoded(FileOffer{{{"a.json", net::digest_of("{}"), 2},
                               {"m/locale/de.po", net::digest_of(""), 0, true},
                               {"m/sounds/a.ogg", net::digest_of("OggS"), 4, true}},
                              {{"{"}, {"}Og"}, {"gS"}}})};
}

bool download_files(ByteSpan input) {
    const std::optional<FileOffer> offer = decoded<FileOffer>(input);
    if (!offer) return false;
    Result<FileDownload> download = FileDownload::begin(offer->listed, std::nullopt);
    const auto is_taken = [&](const protocol::FilePiece& piece) { return static_cast<bool>(download->take(piece)); };
    return download && std::ranges::all_of(offer->pieces, is_taken) && download->is_done();
}

}  // namespace

FuzzTarget models_target() {
    return {"models", model_seeds, animate_model};
}

FuzzTarget sounds_target() {
    return {"sounds", sound_seeds, decode_sound_file};
}

FuzzTarget downloads_target() {
    return {"downloads", download_seeds, download_files};
}

}  // namespace unmoor::test
