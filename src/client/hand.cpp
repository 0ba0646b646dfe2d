#include "client/hand.hpp"

#include "model/dig.hpp"

namespace unmoor {

void Hand::tick(const Situation& now, ByteWriter& packet) {
    attack_wait_ = now.attack ? std::max(0, attack_wait_ - 1) : 0;
    use_wait_ = now.use ? std::max(0, use_wait_ - 1) : 0;
    const ItemUse use = now.content[now.held].use;
    if (use == ItemUse::wand) {
        digging_.reset();
        wave_wand(now, packet);
    } else {
        selection_ = {};
        dig(now, packet);
    }
    if (use != ItemUse::wand && now.use && use_wait_ == 0 && now.target) {
        const RayHit& hit = *now.target;
        protocol::write(packet,
                        protocol::Use{hit.volume, {hit.cell, hit.face, hit.point, now.direction_in_grid}, now.sneak});
        use_wait_ = repeat_ticks;
    }
    was_attacking_ = now.attack;
}

void Hand::dig(const Situation& now, ByteWriter& packet) {
    if (!now.attack || !now.target || attack_wait_ > 0) {
        digging_.reset();
        return;
    }
    const RayHit& hit = *now.target;
    if (!digging_ || digging_->volume != hit.volume || digging_->cell != hit.cell) {
        digging_ = {hit.volume, hit.cell};
        protocol::write(packet, protocol::Dig{hit.volume, hit.cell, false});
    }
    const std::optional<int> needed =
        now.mode == GameMode::creative ? 0 : dig_ticks(*now.content[now.target_state].type);
    if (!needed) return;
    if (++digging_->ticks < *needed) {
        digging_->progress = static_cast<double>(digging_->ticks) / *needed;
        return;
    }
    protocol::write(packet, protocol::Dig{hit.volume, hit.cell, true});
    digging_.reset();
    attack_wait_ = repeat_ticks;
}

void Hand::wave_wand(const Situation& now, ByteWriter& packet) {
    if (now.use && now.target && now.target->volume == VolumeId::world) {
        selection_ = selection_.joined(CellBox::at(now.target->cell));
    }
    if (now.attack && !was_attacking_ && !selection_.empty()) {
        protocol::write(packet, protocol::Assemble{std::exchange(selection_, {}), now.sneak});
    }
}

}  // namespace unmoor
