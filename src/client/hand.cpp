#include "client/hand.hpp"

#include "model/dig.hpp"

namespace unmoor {

void Hand::tick(const Situation& now, ByteWriter& packet) {
    has_broken_ = false;
    attack_wait_ = now.attack ? std::max(0, attack_wait_ - 1) : 0;
    use_wait_ = now.use ? std::max(0, use_wait_ - 1) : 0;
    if (!now.use || !now.hungry || now.held != meal_) chewed_ = 0;
    swing_left_ = std::max(0, swing_left_ - 1);
    const bool digs = now.target && !now.content[now.held].scripted_attack;
    const bool strikes = now.attack && attack_wait_ == 0 && (digs || !was_attacking_);
    if (swing_left_ == 0 && (strikes || (now.use && now.target && use_wait_ == 0))) swing_left_ = swing_ticks;
    if (now.content[now.held].use == ItemUse::wand) {
        digging_.reset();
        wave_wand(now, packet);
    } else {
        selection_ = {};
        now.content[now.held].scripted_attack ? swing_own(now, packet) : dig(now, packet);
        if (now.use) use(now, packet);
    }
    draw(now, packet);
    was_attacking_ = now.attack;
    was_using_ = now.use;
}

void Hand::use(const Situation& now, ByteWriter& packet) {
    using enum protocol::Act::Verb;
    if (use_wait_ == 0 && chewed_ == 0) {
        std::optional<protocol::Use> on_block;
        if (const std::optional<RayHit>& hit = now.target) {
            on_block = protocol::Use{hit->volume, {hit->cell, hit->face, hit->point, now.direction_in_grid}, now.sneak};
        }
        if (now.creature != ActorId::none && !now.sneak) {
            protocol::write(packet, protocol::UseCreature{now.creature, was_using_, on_block});
        } else if (on_block) {
            protocol::write(packet, *on_block);
        } else {
            protocol::write(packet, protocol::Act{use_held});
        }
        // Only placing repeats. A bucket would be filled and emptied by turns.
        use_wait_ = now.content[now.held].block != BlockId::air ? repeat_ticks : std::numeric_limits<int>::max();
    }
    if (!now.content[now.held].food || !now.hungry) return;
    meal_ = now.held;
    if (chewed_ == 0) protocol::write(packet, protocol::Act{begin_eating});
    chewed_ = (chewed_ + 1) % vital_rules.eating_ticks;
    if (chewed_ == 0) protocol::write(packet, protocol::Act{finish_eating});
}

void Hand::draw(const Situation& now, ByteWriter& packet) {
    using enum protocol::Act::Verb;
    if (std::exchange(weapon_, now.held) != now.held) drawn_ = 0;
    const ItemUse kind = now.content[now.held].use;
    if (now.use && (kind == ItemUse::bow || kind == ItemUse::hurl)) {
        if (drawn_ == 0) protocol::write(packet, protocol::Act{begin_drawing});
        drawn_ = std::min(drawn_ + 1, vital_rules.drawing_ticks);
    } else if (std::exchange(drawn_, 0) > 0) {
        protocol::write(packet, protocol::Act{let_fly});
    }
}

void Hand::dig(const Situation& now, ByteWriter& packet) {
    if (now.attack && now.creature != ActorId::none && attack_wait_ == 0) {
        protocol::write(packet, protocol::Attack{now.creature});
        attack_wait_ = vital_rules.immune_ticks + 1;
    }
    if (now.attack && now.target && now.flame && attack_wait_ == 0) {
        protocol::write(packet, protocol::Douse{now.target->volume, *now.flame});
        attack_wait_ = 2 * repeat_ticks;
    }
    if (!now.attack || !now.target || attack_wait_ > 0) {
        digging_.reset();
        return;
    }
    const RayHit& hit = *now.target;
    if (!digging_ || digging_->volume != hit.volume || digging_->cell != hit.cell || digging_->tool != now.held) {
        digging_ = {hit.volume, hit.cell, now.held};
        protocol::write(packet, protocol::Dig{hit.volume, hit.cell, false});
    }
    const std::optional<int> needed =
        now.mode == GameMode::creative ? 0 : dig_ticks(*now.content[now.target_state].type, now.content[now.held]);
    if (!needed) return;
    if (++digging_->ticks < *needed) {
        digging_->progress = static_cast<double>(digging_->ticks) / *needed;
        return;
    }
    protocol::write(packet, protocol::Dig{hit.volume, hit.cell, true});
    has_broken_ = true;
    digging_.reset();
    attack_wait_ = repeat_ticks;
}

void Hand::swing_own(const Situation& now, ByteWriter& packet) {
    digging_.reset();
    if (!now.attack || was_attacking_) return;
    protocol::Swing blow{now.creature};
    if (const std::optional<RayHit>& hit = now.target) {
        blow.volume = hit->volume;
        blow.click = {hit->cell, hit->face, hit->point, now.direction_in_grid};
    }
    protocol::write(packet, blow);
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
