#include "play/world_picture.hpp"

#include "base/log.hpp"
#include "base/user_files.hpp"
#include "play/texture_files.hpp"

namespace unmoor {

Result<> WorldPicture::follow(const Settings& settings, glm::ivec2 size, double seconds) {
    if (client_.view_distance() != settings.view_distance() || client_.far_view() != settings.lod_enabled) {
        client_.set_view_distance(settings.view_distance(), settings.lod_enabled);
    }
    // In a browser, the depths that water needs cannot be copied from the canvas.
    const auto samples = static_cast<int>(settings.msaa_samples);
    const bool is_indirect = samples > 1 || (in_browser && settings.water_quality > 0.0);
    if (std::tie(samples, size, is_indirect) != std::tie(samples_, size_, is_indirect_)) {
        std::tie(samples_, size_, is_indirect_) = std::tie(samples, size, is_indirect);
        if (const Result<> made = make_targets(); !made) {
            log::warning("there is no antialiasing: {}", made.error().message);
            hud_.notify("There is no antialiasing: " + made.error().message, seconds);
        }
        Offscreen::bind_window();
    }
    gamma_ = static_cast<float>(settings.brightness / 100.0);
    if (gamma_ == 1.0F) {
        brightness_.reset();
    } else if (!brightness_) {
        UNMOOR_LET(made, Brightness::create());
        brightness_ = std::move(made);
    }
    if (std::exchange(texture_pack_, settings.texture_pack) != settings.texture_pack) {
        const ReadPack read = texture_pack_.empty() ? ReadPack()
                                                    : read_texture_pack(texture_packs_folder() / texture_pack_,
                                                                        client_.replica()->content());
        renderer_.set_texture_pack(read.pack);
        for (const std::string& fault : read.faults) log::warning("{}", fault);
        if (!read.faults.empty()) {
            hud_.notify(read.faults.front() + (read.faults.size() > 1 ? "; the log has more" : ""), seconds);
        }
    }
    return renderer_.set_quality({static_cast<int>(settings.shadow_quality),
                                  static_cast<int>(settings.anisotropic_filtering), target_ ? samples_ : 1,
                                  static_cast<int>(settings.water_quality)});
}

Result<> WorldPicture::make_targets() {
    target_.reset();
    resolved_.reset();
    if (!is_indirect_) return {};
    // A browser's canvas may have a format that samples cannot be resolved into.
    if (in_browser && samples_ > 1) {
        UNMOOR_LET(resolved, Offscreen::create(size_));
        resolved_ = std::move(resolved);
    }
    UNMOOR_LET(target, Offscreen::create(size_, samples_));
    target_ = std::move(target);
    return {};
}

void WorldPicture::draw(const FrameOptions& frame) {
    if (target_) target_->bind();
    renderer_.draw(frame);
    hud_.draw_signs(renderer_);
    if (target_ && resolved_) target_->copy_to(*resolved_);
    if (target_) (resolved_ ? *resolved_ : *target_).show();
    if (brightness_) brightness_->draw(gamma_, frame.size);
}

}  // namespace unmoor
