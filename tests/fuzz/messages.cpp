#include "client/client.hpp"
#include "fuzz/targets.hpp"
#include "fuzz/yard.hpp"
#include "net/loopback.hpp"
#include "systems/hulls/hull.hpp"

namespace unmoor::test {
namespace {

template <class Message>
Bytes packet_of(const Message& message) {
    ByteWriter packet;
    protocol::write(packet, message);
    return packet.take();
}

template <class Message, size_t... Tags>
void add_blanks(std::vector<Bytes>& seeds, std::index_sequence<Tags...> /*all*/) {
    (seeds.push_back(packet_of(Message(std::in_place_index<Tags>))), ...);
}

Client client_on(std::unique_ptr<net::Link> link) {
    Client client(std::move(link), "ann", 32);
    client.load_content = [](const auto& /*files*/) { return Result(shared_content()); };
    return client;
}

/// What a real client and server say to each other as the player joins, and then digs, builds and gives commands.
struct Conversation {
    Conversation() {
        Server& yard = shared_yard();
        auto [client_end, from_client] = net::make_loopback();
        auto [from_server, server_end] = net::make_loopback();
        Client client = client_on(std::move(client_end));
        yard.accept(std::move(server_end), true);
        const std::array lines{"/give chest", "/spawn oak_planks 2 4 1 4", "/blast fiery 2 4 0 4", "/rope 0 5 0 3 5 0"};
        for (size_t tick = 0; tick < 30; ++tick) {
            if (tick % 5 == 4 && tick / 5 < lines.size()) client.send(protocol::Say{lines[tick / 5]});
            client.set_look({std::numbers::pi + 0.1 * static_cast<double>(tick), -0.6});
            client.tick({.attack = tick % 10 == 8, .use = tick % 10 == 3});
            while (const auto packet = from_client->receive()) from_server->send(up.emplace_back(*packet));
            ok(yard.tick());
            while (const auto packet = from_server->receive()) {
                for (protocol::ToClient& message : ok(protocol::read_from_server(*packet))) {
                    if (auto* welcome = std::get_if<protocol::Welcome>(&message)) welcome->content.clear();
                    (client.can_move() ? down : greeting).push_back(packet_of(message));
                }
                from_client->send(*packet);
            }
            ok(client.receive());
        }
    }

    /// Packets, and single messages.
    std::vector<Bytes> up;
    std::vector<Bytes> greeting;
    std::vector<Bytes> down;
};

const Conversation& conversation() {
    static const Conversation only;
    return only;
}

std::vector<Bytes> to_server_seeds() {
    std::vector<Bytes> seeds = conversation().up;
    seeds.push_back(packet_of(protocol::ToServer(protocol::Swing{.click = Click{{0, -1, 0}}})));
    add_blanks<protocol::ToServer>(seeds, std::make_index_sequence<std::variant_size_v<protocol::ToServer>>());
    return seeds;
}

/// The packet comes from the world's owner, who may do the most. It comes twice, so that it meets its own effects.
bool tell_server(ByteSpan input) {
    if (!protocol::read_from_client(input)) return false;
    Server& yard = shared_yard();
    auto [link, far_end] = net::make_loopback();
    yard.accept(std::move(far_end), true);
    link->send(packet_of(protocol::ToServer(protocol::Hello{.name = "ann", .view_distance = 32})));
    ok(yard.exchange());
    for (int round = 0; round < 2; ++round) {
        link->send({input.begin(), input.end()});
        ok(yard.tick());
    }
    return yard.drop("ann", "the test is over");
}

std::vector<Bytes> to_client_seeds() {
    std::vector<Bytes> seeds = conversation().down;
    std::ranges::copy(conversation().greeting, std::back_inserter(seeds));
    protocol::Status status{.speeds = {2.0, 1.5, 0.5}};
    status.inventory.held() = {static_cast<ItemId>(1), 1};
    status.inventory.held().set_data({"Key", "Opens the vault"});
    seeds.push_back(packet_of(protocol::ToClient(status)));
    const Cue hum{.id = 1, .sound = SoundCue{"rain"}};
    const Cue smoke{.id = 2, .particles = ParticleCue{.texture = "stone", .rate = 40.0F, .is_carried = true}};
    const Cue wave{.id = 3, .animation = AnimationCue{"wave"}};
    const std::vector<protocol::Cues::Started> cues{
        {hum, {CuePlace::Kind::own_player}}, {smoke, {CuePlace::Kind::block}}, {wave, {CuePlace::Kind::actor}}};
    seeds.push_back(packet_of(protocol::ToClient(protocol::Cues{{4}, cues, cues})));
    const BlockData cued{.components = {{"cues", tagged_bytes(BlockCues{{hum, smoke}})}}};
    seeds.push_back(packet_of(protocol::ToClient(protocol::BlockShown{VolumeId::world, {0, -1, 0}, cued})));
    add_blanks<protocol::ToClient>(seeds, std::make_index_sequence<std::variant_size_v<protocol::ToClient>>());
    return seeds;
}

bool tell_client(ByteSpan input) {
    if (!protocol::read_from_server(input)) return false;
    auto [near_end, link] = net::make_loopback();
    Client client = client_on(std::move(near_end));
    for (const Bytes& packet : conversation().greeting) link->send(packet);
    ok(client.receive());
    link->send({input.begin(), input.end()});
    if (!client.receive()) return false;
    for (int tick = 0; tick < 3; ++tick) client.tick({.walk = {.forward = 1}, .attack = tick == 1, .use = tick == 2});
    client.viewpoint(0.5);
    return true;
}

}  // namespace

FuzzTarget to_server_target() {
    return {"to_server", to_server_seeds, tell_server};
}

FuzzTarget to_client_target() {
    return {"to_client", to_client_seeds, tell_client};
}

}  // namespace unmoor::test
