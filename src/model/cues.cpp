#include "model/cues.hpp"

#include "content/media_index.hpp"

namespace unmoor {
namespace {

bool lies_within(float value, float low, float high) {
    return value >= low && value <= high;
}

bool lies_within(glm::vec3 value, float low, float high) {
    return lies_within(value.x, low, high) && lies_within(value.y, low, high) && lies_within(value.z, low, high);
}

bool lies_within(std::array<float, 2> range, float low, float high) {
    return lies_within(range[0], low, high) && lies_within(range[1], range[0], high);
}

bool is_plausible_cue(const SoundCue& cue) {
    return cue.sound.size() <= Cue::max_name_bytes && lies_within(cue.gain, 0.0F, SoundCue::max_gain) &&
           lies_within(cue.pitch, SoundCue::min_pitch, SoundCue::max_pitch) &&
           lies_within(cue.range, 1.0F, SoundCue::max_range);
}

bool is_plausible_cue(const ParticleCue& cue) {
    constexpr float most = ParticleCue::max_amount;
    return cue.texture.size() <= Cue::max_name_bytes && cue.count <= ParticleCue::max_count &&
           lies_within(cue.rate, 0.0F, ParticleCue::max_rate) && lies_within(cue.colour, 0.0F, 1.0F) &&
           lies_within(cue.end_colour.value_or(cue.colour), 0.0F, 1.0F) &&
           lies_within(cue.size, ParticleCue::min_size, ParticleCue::max_size) &&
           lies_within(cue.life, 0.0F, ParticleCue::max_life) && lies_within(cue.growth, 0.0F, ParticleCue::max_size) &&
           lies_within(cue.velocity, -most, most) && lies_within(cue.spread, 0.0F, most) &&
           lies_within(cue.area, 0.0F, most) && lies_within(cue.gravity, -most, most) &&
           lies_within(cue.drag, 0.0F, most) && lies_within(cue.wind, 0.0F, 1.0F) &&
           lies_within(cue.opacity, 0.0F, 1.0F);
}

bool is_plausible_cue(const AnimationCue& cue) {
    return cue.animation.size() <= Cue::max_name_bytes &&
           lies_within(cue.speed, AnimationCue::min_speed, AnimationCue::max_speed);
}

}  // namespace

bool Cue::is_plausible() const {
    return int{sound.has_value()} + int{particles.has_value()} + int{animation.has_value()} == 1 &&
           name.size() <= max_name_bytes && lies_within(offset, -max_offset, max_offset) &&
           (!sound || is_plausible_cue(*sound)) && (!particles || is_plausible_cue(*particles)) &&
           (!animation || is_plausible_cue(*animation));
}

std::string game_sound_name(const Sound& sound) {
    const std::string_view kind = sound_kind_names[raw(sound.what)];
    return raw(sound.what) < Sound::material_count ? text("{}_{}", kind, timbre_names[raw(sound.timbre)])
                                                   : std::string(kind);
}

std::optional<Sound> game_sound_named(std::string_view name) {
    const size_t gap = name.find('_');
    const bool has_timbre = gap != std::string_view::npos;
    const auto what =
        static_cast<size_t>(std::ranges::find(sound_kind_names, name.substr(0, gap)) - sound_kind_names.begin());
    const auto timbre = static_cast<size_t>(
        has_timbre ? std::ranges::find(timbre_names, name.substr(gap + 1)) - timbre_names.begin() : 0);
    if (what == Sound::what_count || timbre == timbre_names.size() || has_timbre != (what < Sound::material_count)) {
        return std::nullopt;
    }
    return Sound{static_cast<Sound::What>(what), static_cast<Timbre>(timbre), 1.0F};
}

std::optional<ParticleTexture> particle_texture_named(const Content& content, std::string_view name) {
    const auto& pictures = content.media_index().pictures;
    if (const auto picture = pictures.find(name); picture != pictures.end()) return ParticleTexture{picture->second};
    if (const std::optional<ItemId> item = content.find_item(name)) {
        if (const std::optional<TextureId> icon = content[*item].icon) return ParticleTexture{*icon};
    }
    const BlockId block = content.find_block(name).value_or(BlockId::air);
    if (block == BlockId::air) return std::nullopt;
    return ParticleTexture{content[content[block].first_state].textures[0], true};
}

}  // namespace unmoor
