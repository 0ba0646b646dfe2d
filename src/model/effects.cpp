#include "model/effects.hpp"

namespace unmoor {
namespace {

/// kg/m³.
constexpr float metal_density = 5000.0F;
constexpr float fluff_density = 300.0F;
constexpr float breaking_loudness = 0.4F;
constexpr float placing_loudness = 0.3F;
/// The dust particles from a full block, and from one with hardly any volume, such as a flower.
constexpr float most_shards = 48.0F;
constexpr float fewest_shards = 12.0F;
/// The drops of the weakest splash and of the strongest.
constexpr double fewest_drops = 8.0;
constexpr double most_drops = 160.0;

}  // namespace

Timbre timbre_of(const BlockType& type) {
    if (const auto named = std::ranges::find(timbre_names, type.material); named != timbre_names.end()) {
        return static_cast<Timbre>(named - timbre_names.begin());
    }
    if (type.density >= metal_density) return Timbre::metal;
    if (type.digging.tool == Tool::axe) return Timbre::wood;
    if (type.digging.tool == Tool::shovel) return Timbre::soil;
    return type.density <= fluff_density ? Timbre::wool : Timbre::stone;
}

Timbre timbre_of(const FluidType& type) {
    const auto named = std::ranges::find(timbre_names, type.sounds);
    return named == timbre_names.end() ? Timbre::water : static_cast<Timbre>(named - timbre_names.begin());
}

Effect block_effect(const Content& content, Sound::What what, StateId block, VolumeId frame, Cell cell) {
    const BlockState& state = content[block];
    const bool broken = what == Sound::What::broken;
    const float shards = std::lerp(fewest_shards, most_shards, std::min(state.geometry->volume, 1.0F));
    return {.sound = {what, timbre_of(*state.type), broken ? breaking_loudness : placing_loudness},
            .dust = static_cast<u8>(broken ? shards : 0.0F),
            .block = block,
            .frame = frame,
            .at = center_of(cell)};
}

Effect splash_effect(const Content& content, FluidId fluid, VolumeId frame, GridPos at, double force, double size) {
    return {
        .sound = {Sound::What::splash, timbre_of(content[fluid]), static_cast<float>(force), static_cast<float>(size)},
        .dust = static_cast<u8>(std::lerp(fewest_drops, most_drops, force * force)),
        .fluid = fluid,
        .frame = frame,
        .at = at};
}

}  // namespace unmoor
