#pragma once

#include <optional>

#include "protocol/messages.hpp"
#include "voxel/raycast.hpp"

namespace unmoor {

/// What the two mouse buttons do in drag mode. It comes before the hand, and keeps from it the presses that it uses.
class Dragger {
public:
    void tick(DragMode mode, const std::optional<RayHit>& target, bool& attack, bool& use, ByteWriter& packet);

private:
    struct Button {
        bool down = false;
        /// This press is not the hand's.
        bool taken = false;

        /// Whether it has just been pressed, and is wanted.
        bool take(bool& pressed, bool wanted);
    };

    Button attack_;
    Button use_;
};

}  // namespace unmoor
