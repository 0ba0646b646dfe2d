#pragma once

#include "protocol/messages.hpp"
#include "world/world.hpp"

namespace unmoor {

/// What one client has been told of its open screen and its HUD. Only what has changed is sent.
class ScreenReplication {
public:
    void update(const World& world, const Actor& player, ByteWriter& packet);
    /// The answer with that number has been taken or refused.
    void acknowledge(u32 number) { answered_ = number; }

private:
    void send_form(std::shared_ptr<const Form> form, ByteWriter& packet);
    void send_hud(const World& world, const Actor& player, ByteWriter& packet);

    MenuView menu_;
    std::shared_ptr<const Form> form_ = std::make_shared<const Form>();
    u32 answered_ = 0;
    u32 answered_sent_ = 0;
    HudElements hud_;
    /// Of the world's elements and the player's.
    std::pair<u64, u64> hud_revisions_{0, 0};
};

}  // namespace unmoor
