#include "client/drag_input.hpp"

namespace unmoor {

bool DragInput::Button::take(bool& pressed, bool wanted) {
    const bool fresh = !std::exchange(down, pressed) && pressed && wanted;
    taken = pressed && (taken || wanted);
    pressed &= !taken;
    return fresh;
}

void DragInput::tick(DragMode mode, const std::optional<RayHit>& target, bool& attack, bool& use, ByteWriter& packet) {
    using enum protocol::Drag::Verb;
    const bool holding = mode == DragMode::holding;
    const RayHit hit = target.value_or(RayHit());
    const bool wanted = holding || (mode == DragMode::ready && hit.volume != VolumeId::world);
    if (use_.take(use, wanted)) protocol::write(packet, protocol::Drag{holding ? drop : grab, hit.volume, hit.point});
    if (attack_.take(attack, wanted)) {
        protocol::write(packet, protocol::Drag{holding ? hurl : shove, hit.volume, hit.point});
    }
}

}  // namespace unmoor
