#include "support/party.hpp"

#include "model/view.hpp"
#include "net/loopback.hpp"
#include "server/commands.hpp"
#include "support/basics.hpp"
#include "world/actors.hpp"
#include "world/players.hpp"

namespace unmoor::test {
namespace {

class Tapped final : public net::Link {
public:
    /// Only the server's end has a key.
    Tapped(std::unique_ptr<net::Link> link, std::shared_ptr<Party::Wire> wire, std::string key)
        : link_(std::move(link)), wire_(std::move(wire)), key_(std::move(key)) {}
    void send(Bytes packet) override { link_->send(std::move(packet)); }
    std::optional<Bytes> receive() override {
        if (!key_.empty()) return link_->receive();
        std::optional<Bytes> packet = wire_->deaf ? std::nullopt : link_->receive();
        wire_->bytes += packet ? packet->size() : 0;
        return packet;
    }
    bool closed() const override { return link_->closed(); }
    std::string peer_key() const override { return key_; }
    std::string peer_address() const override { return "the house of " + key_; }
    size_t backlog() const override { return wire_->backlog; }

private:
    std::unique_ptr<net::Link> link_;
    std::shared_ptr<Party::Wire> wire_;
    std::string key_;
};

}  // namespace

std::unique_ptr<net::Link> Party::connect(const std::string& key, u64 latency_ms, const std::shared_ptr<Wire>& wire) {
    auto [near_end, far_end] = net::make_loopback({clock_, latency_ms});
    server.accept(std::make_unique<Tapped>(std::move(far_end), wire, key));
    return std::make_unique<Tapped>(std::move(near_end), wire, "");
}

Party::Guest& Party::knock(const std::string& name, const Arrival& how) {
    const auto wire = std::make_shared<Wire>();
    Client client(connect(how.key.empty() ? "key of " + name : how.key, how.latency_ms, wire), name, 48, how.password);
    return guests.emplace_back(wire, std::move(client));
}

Party::Guest& Party::join(const std::string& name, const Arrival& how) {
    Guest& guest = knock(name, how);
    while (guest.fault.empty() && !guest.client.can_move()) run(1);
    return guest;
}

Party::Guest& Party::join_at(std::string_view name, WorldPos feet) {
    place_actor(world, *ok(enroll_player(world, std::string(name))), footing_at(world, feet));
    return join_after("rebind", std::string(name));
}

Party::Guest& Party::join_after(const std::string& command, const std::string& name, Arrival how) {
    const std::string reply = ok(console(text("{} {}", command, name)));
    how.password = reply.substr(reply.rfind(' ') + 1);
    return join(name, how);
}

void Party::leave(const Guest& guest) {
    guests.remove_if([&](const Guest& each) { return &each == &guest; });
    run(8);
}

void Party::run(int ticks) {
    for (; ticks > 0; --ticks) {
        for (Guest& guest : guests) {
            if (guest.frozen || !guest.fault.empty()) continue;
            const Result<> received = guest.client.receive();
            received ? guest.client.tick(guest.controls) : void(guest.fault = received.error().message);
        }
        *clock_ += 50;
        ok(server.tick());
    }
}

void Party::settle() {
    for (int round = 0; round < 20; ++round) {
        for (Guest& guest : guests) {
            ok(guest.client.receive());
            guest.client.replica()->advance_poses();
        }
        *clock_ += 50;
        ok(server.exchange());
    }
}

std::string Party::heard(Guest& guest) {
    std::string words;
    for (const protocol::ChatLine& line : guest.client.take_chat()) words += line.words + "\n";
    for (const std::string& line : guest.client.take_notices()) words += line + "\n";
    return words;
}

std::string Party::say(Guest& guest, const std::string& words) {
    guest.client.send(protocol::Say{words});
    run(10);
    return heard(guest);
}

Result<std::string> Party::console(const std::string& line) {
    return run_command({world, nullptr, true, &server}, line);
}

void Party::use(const std::string& name, Guest& guest, WorldPos point, const std::string& item) {
    player(name).record.inventory.held() = item.empty() ? ItemStack() : ItemStack{*content().find_item(item), 1};
    guest.client.set_look(Look::along(point - eye_above(guest.client.walker().feet)));
    run(2);
    guest.controls.use = true;
    run(1);
    guest.controls.use = false;
    run(5);
}

void expect_replica_matches(const Client& client, World& world) {
    const Replica& replica = *client.replica();
    for (const Int3 offset : streamed_offsets(client.view_distance())) {
        ASSERT_TRUE(replica.world().find(client.view_center() + offset));
    }
    for (const SectionPos pos : replica.world().positions()) {
        const CellBlock copy = replica.world().copy(cells_of(pos), CellBlock::Layers::all);
        const CellBlock truth = world.terrain.copy(cells_of(pos), CellBlock::Layers::all);
        ASSERT_TRUE(copy.states == truth.states && copy.fluids == truth.fluids && copy.lights == truth.lights)
            << pos.x << " " << pos.y << " " << pos.z;
    }
    for (const auto& [id, group] : replica.groups()) {
        const Grid& truth = world.groups.at(id).grid;
        ASSERT_EQ(group.grid.block_count(), truth.block_count());
        truth.for_each_block([&](Cell cell, StateId state) { ASSERT_EQ(group.grid.block(cell), state); });
    }
}

}  // namespace unmoor::test
