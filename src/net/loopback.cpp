#include "net/loopback.hpp"

#include <deque>
#include <mutex>

namespace unmoor::net {
namespace {

struct Pipe {
    std::mutex mutex;
    /// Each packet, with the time at which it is due.
    std::deque<std::pair<u64, Bytes>> packets;
    bool ended = false;
};

class LoopbackLink final : public Link {
public:
    LoopbackLink(std::shared_ptr<Pipe> in, std::shared_ptr<Pipe> out, Latency latency)
        : in_(std::move(in)), out_(std::move(out)), latency_(std::move(latency)) {}

    ~LoopbackLink() override {
        const std::scoped_lock lock(out_->mutex);
        out_->ended = true;
    }

    void send(Bytes packet) override {
        const std::scoped_lock lock(out_->mutex);
        out_->packets.emplace_back(latency_.clock ? now() + latency_.round_trip / 2 : 0, std::move(packet));
    }

    std::optional<Bytes> receive() override {
        const std::scoped_lock lock(in_->mutex);
        if (in_->packets.empty() || in_->packets.front().first > now()) return std::nullopt;
        Bytes packet = std::move(in_->packets.front().second);
        in_->packets.pop_front();
        return packet;
    }

    bool closed() const override {
        const std::scoped_lock lock(in_->mutex);
        return in_->ended && in_->packets.empty();
    }

private:
    u64 now() const { return latency_.clock ? latency_.clock->load() : 0; }

    std::shared_ptr<Pipe> in_;
    std::shared_ptr<Pipe> out_;
    Latency latency_;
};

}  // namespace

std::pair<std::unique_ptr<Link>, std::unique_ptr<Link>> make_loopback(const Latency& latency) {
    const auto there = std::make_shared<Pipe>();
    const auto back = std::make_shared<Pipe>();
    return {std::make_unique<LoopbackLink>(back, there, latency), std::make_unique<LoopbackLink>(there, back, latency)};
}

}  // namespace unmoor::net
