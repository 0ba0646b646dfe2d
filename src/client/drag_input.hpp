#pragma once

#include <optional>

#include "protocol/messages.hpp"
#include "voxel/raycast.hpp"

namespace unmoor {

/// Handles the two mouse buttons in drag mode. It runs before `Hand`, and clears the presses that it uses.
class DragInput {
public:
    void tick(DragMode mode, const std::optional<RayHit>& target, bool& attack, bool& use, ByteWriter& packet);

private:
    struct Button {
        bool down = false;
        /// True while the current press belongs to drag mode, and not to the hand.
        bool taken = false;

        /// Returns whether the button has just gone down and is `wanted`. Clears `pressed` while the press is taken.
        bool take(bool& pressed, bool wanted);
    };

    Button attack_;
    Button use_;
};

}  // namespace unmoor
