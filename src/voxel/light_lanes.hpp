#pragma once

#include "content/content.hpp"

namespace unmoor {

/// The four channels of a `Light`, a byte each, so that integer arithmetic works on all of them at once.
class LightLanes {
public:
    constexpr LightLanes() = default;
    constexpr explicit LightLanes(Light light) : lanes_((light.bits | u32{light.bits} << 12U) & 0x0f0f0f0fU) {}
    static constexpr LightLanes of_sky(int level) { return from(static_cast<u32>(level) << 24U); }

    constexpr Light light() const { return {static_cast<u16>(lanes_ | lanes_ >> 12U)}; }
    /// Returns the light that is left after entering a cell of that opacity.
    constexpr LightLanes entering(int opacity) const {
        const LightLanes loss = from(static_cast<u32>(std::max(opacity, 1)) * ones);
        return from(((lanes_ | highs) - loss.lanes_) & ~highs & at_least(loss));
    }
    /// The brighter of the two in each channel.
    constexpr LightLanes brightest(LightLanes other) const {
        return from((lanes_ & at_least(other)) | (other.lanes_ & ~at_least(other)));
    }
    constexpr LightLanes dimmest(LightLanes other) const {
        return from((lanes_ & ~at_least(other)) | (other.lanes_ & at_least(other)));
    }
    /// The channels that are brighter than those of `other`, with the rest at 0.
    constexpr LightLanes where_brighter_than(LightLanes other) const { return from(lanes_ & ~other.at_least(*this)); }
    /// The channels that are dimmer than those of `other`, with the rest at 0.
    constexpr LightLanes dimmer_than(LightLanes other) const { return from(lanes_ & ~at_least(other)); }
    /// This without the channels that `dimmer_than` picked out of it.
    constexpr LightLanes without(LightLanes picked) const { return from(lanes_ - picked.lanes_); }
    /// Whether no channel is dimmer than that of `other`.
    constexpr bool covers(LightLanes other) const { return (((lanes_ | highs) - other.lanes_) & highs) == highs; }
    constexpr bool dark() const { return lanes_ == 0; }
    constexpr bool operator==(const LightLanes&) const = default;

private:
    static constexpr u32 ones = 0x01010101U;
    static constexpr u32 highs = 0x80808080U;

    static constexpr LightLanes from(u32 lanes) {
        LightLanes made;
        made.lanes_ = lanes;
        return made;
    }
    /// 0xff in each lane where this is at least as bright as `other`.
    constexpr u32 at_least(LightLanes other) const {
        return ((((lanes_ | highs) - other.lanes_) & highs) >> 7U) * 0xffU;
    }

    u32 lanes_ = 0;
};

}  // namespace unmoor
