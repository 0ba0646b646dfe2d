#include "script/media_check.hpp"

#include "base/log.hpp"
#include "client/ogg.hpp"
#include "content/bbmodel.hpp"

namespace unmoor {

void check_media_file(ContentFile& file) {
    if (file.name.ends_with(".ogg")) {
        if (const Result<> sound = check_ogg(file.data); !sound) {
            log::warning("{} cannot be played: {}", file.name, sound.error().message);
            file.data.clear();
        }
    } else if (file.name.ends_with(".bbmodel")) {
        const Result<BoneModel> model = read_bbmodel(file.data);
        if (!model) return log::warning("{} cannot be a model: {}", file.name, model.error().message);
        for (const std::string& note : model->ignored) log::warning("{}: {}", file.name, note);
    }
}

}  // namespace unmoor
