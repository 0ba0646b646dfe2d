#include "systems/structure/creaking.hpp"

#include "world/site.hpp"

namespace unmoor {
namespace {

struct CreakingRules {
    /// From this strain on, a build goes at once.
    float gross_strain = 3.0F;
    /// The ticks of warning at a strain of 1, and just short of a gross one.
    float longest_warning = 80.0F;
    float shortest_warning = 40.0F;
    /// Each creak adds this much wear, which is just enough to see, up to a wear that costs a sixth of the strength.
    float wear = 0.11F;
    float most_wear = 0.33F;
    /// So many blocks are heard at a time.
    size_t voices = 3;
    u8 dust = 6;
};
constexpr CreakingRules creaking_rules;

}  // namespace

u64 warning_ticks(const Verdict& verdict) {
    const CreakingRules& rules = creaking_rules;
    const float strain = verdict.creaking.empty() ? 0.0F : verdict.creaking.front().strain;
    if (strain <= 1.0F || strain >= rules.gross_strain) return 0;
    const float share = (strain - 1.0F) / (rules.gross_strain - 1.0F);
    return static_cast<u64>(std::lerp(rules.longest_warning, rules.shortest_warning, share));
}

void creak(World& world, VolumeId volume, const Verdict& verdict, const Agent& by, Access access) {
    const CreakingRules& rules = creaking_rules;
    const size_t stride = verdict.creaking.size() / rules.voices + 1;
    for (size_t index = 0; index < verdict.creaking.size(); ++index) {
        const auto& [cell, strain] = verdict.creaking[index];
        Site block(world, volume, cell, by);
        if (block.state() == StateId::air || !block.allows(access)) continue;
        const bool cracks = strain > 1.0F;
        if (BlockData data = block.data(); cracks && data.wear < rules.most_wear) {
            data.wear = std::min(data.wear + rules.wear, rules.most_wear);
            block.store(std::move(data));
        }
        if (index % stride != 0) continue;
        const Sound sound{Sound::What::creak, timbre_of(block.type()), cracks ? 0.9F : 0.4F,
                          block.random().within(1.0F, 2.5F)};
        world.emit(EffectMade{{.sound = sound,
                               .dust = cracks ? rules.dust : u8{0},
                               .block = block.state(),
                               .frame = volume,
                               .at = center_of(cell)},
                              block.center()});
    }
}

}  // namespace unmoor
