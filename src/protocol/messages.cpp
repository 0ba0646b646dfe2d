#include "protocol/messages.hpp"

namespace unmoor::protocol {
namespace {

template <class Message>
void write_message(ByteWriter& packet, const Message& message) {
    packet.is_for_peer = true;
    packet.put(static_cast<u8>(message.index()));
    std::visit([&](const auto& body) { encode(packet, body); }, message);
}

template <class Message, size_t... Tags>
Result<std::vector<Message>> read_messages(ByteSpan packet, std::index_sequence<Tags...> /*all*/) {
    std::vector<Message> messages;
    for (ByteReader in(packet); in.remaining() > 0;) {
        const u8 tag = in.get<u8>();
        if (tag >= sizeof...(Tags)) return fail("a message has the unknown tag {}", tag);
        Message& message = messages.emplace_back();
        ((tag == Tags ? decode(in, message.template emplace<Tags>()) : void()), ...);
        if (!in.ok()) return fail("a message with the tag {} is malformed", tag);
    }
    return messages;
}

}  // namespace

void write(ByteWriter& packet, const ToServer& message) {
    write_message(packet, message);
}

void write(ByteWriter& packet, const ToClient& message) {
    write_message(packet, message);
}

std::optional<u32> version_of(ByteSpan packet) {
    ByteReader in(packet);
    const bool greets = in.get<u8>() == 0;
    const auto spoken = in.get<u32>();
    return greets && in.ok() ? std::optional(spoken) : std::nullopt;
}

Result<std::vector<ToServer>> read_from_client(ByteSpan packet) {
    return read_messages<ToServer>(packet, std::make_index_sequence<std::variant_size_v<ToServer>>());
}

Result<std::vector<ToClient>> read_from_server(ByteSpan packet) {
    return read_messages<ToClient>(packet, std::make_index_sequence<std::variant_size_v<ToClient>>());
}

}  // namespace unmoor::protocol
