#include "base/log.hpp"
#include "base/marked_text.hpp"
#include "server/commands.hpp"
#include "server/server.hpp"
#include "server/session.hpp"
#include "systems/drag/drag.hpp"
#include "systems/helm/helm.hpp"
#include "systems/vehicles/seat_signals.hpp"
#include "systems/vehicles/seats.hpp"
#include "world/before.hpp"
#include "world/players.hpp"

// What a session does with chat, commands, the helm, seats and drag mode.

namespace unmoor {

Result<> Session::handle(const protocol::Say& line) {
    if (line.words.size() > max_command_bytes) return fail("a line of chat has at most {} bytes", max_command_bytes);
    const std::string words = printable(trimmed(line.words));
    if (rate_limiter_ && !words.empty()) log::info("<{}> {}", player_->record.name, words);
    if (words.starts_with('/')) {
        const Result<std::string> reply = run_command({world_, player_, is_operator(), &server_}, words);
        protocol::write(outgoing_, protocol::ChatLine{reply ? *reply : reply.error().message, !reply});
    } else if (!words.empty()) {
        // Clients translate the marked messages of a line, which are for mods to add.
        const std::string plain = resolve_marks(words, [](const MarkedMessage&, bool) { return std::string(); });
        const BeforeChat asked = world_.emit(BeforeChat{*player_, {player_->record.name, plain}});
        if (asked.answer && !asked.line.words.empty()) world_.emit(asked.line);
    }
    return {};
}

Result<> Session::handle(const protocol::Complete& line) {
    if (line.words.size() > max_command_bytes) return fail("a command has at most {} bytes", max_command_bytes);
    protocol::write(
        outgoing_,
        protocol::Completions{line.words, complete_command({world_, player_, is_operator(), &server_}, line.words)});
    return {};
}

Result<> Session::handle(const protocol::AtHelm& asked) {
    if (asked.order > HelmOrder::launch) return fail("a helm has no order {}", raw(asked.order));
    const Result<std::string> reply = give_order(world_, *player_, asked.order);
    notify(reply ? *reply : refusal_of(reply.error()));
    return {};
}

Result<> Session::handle(const protocol::Steer& steer) {
    if (steer.placement != player_->placement || !player_->seating) return {};
    unmoor::steer(world_, *player_, steer.orders);
    player_->get<SeatKeys>().held = steer.keys;
    player_->record.look = steer.look;
    if (steer.gets_up) leave_seat(world_, *player_);
    return {};
}

Result<> Session::handle(const protocol::Drag& asked) {
    using Verb = protocol::Drag::Verb;
    if (asked.verb > Verb::shove || !is_in_range(asked.point.xyz)) return fail("that is no way to drag");
    if (asked.verb == Verb::drop || asked.verb == Verb::hurl) {
        release(world_, *player_, asked.verb == Verb::hurl);
        return {};
    }
    const Group* group = world_.find_group(asked.volume);
    if (!group || !is_operator()) return {};
    // The point lies on a block's face, and so perhaps just outside the grid's bounds.
    const GridBounds bounds = bounds_of(group->grid.bounds()).grown(-0.01);
    const GridPos grip(glm::clamp(asked.point.xyz, bounds.min.xyz, bounds.max.xyz));
    if (!player_->active() || !can_reach(world_, *player_, asked.volume, cell_of(grip))) return {};
    const Result<> done = asked.verb == Verb::grab ? grab(world_, *player_, asked.volume, grip)
                                                   : shove_group(world_, *player_, asked.volume);
    if (!done) notify("Cannot drag: " + done.error().message);
    return {};
}

}  // namespace unmoor
