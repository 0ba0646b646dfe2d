#include "net/dialer.hpp"

namespace unmoor::net {
namespace {

constexpr std::chrono::milliseconds head_start(250);

}  // namespace

Dialer::Dialer(asio::io_context& io, asio::ssl::context& tls, std::vector<asio::ip::tcp::endpoint> places, Done done)
    : io_(io), tls_(tls), places_(std::move(places)), done_(std::move(done)), head_start_(io), faults_(places_.size()) {
    // IPv6 and IPv4 take turns, since a family is usually dead as a whole.
    for (auto next = places_.begin() + 1; next != places_.end(); ++next) {
        const auto other = std::find_if(next, places_.end(), [&](const asio::ip::tcp::endpoint& place) {
            return place.protocol() != next[-1].protocol();
        });
        if (other != places_.end()) std::rotate(next, other, other + 1);
    }
}

void Dialer::dial_next() {
    const size_t index = attempts_.size();
    if (!done_ || index == places_.size()) return;
    attempts_.push_back(std::make_shared<Connection>(asio::ip::tcp::socket(io_), tls_, false));
    attempts_.back()->dial(places_[index], [self = shared_from_this(), index](const std::string& fault) {
        self->finish_attempt(index, fault);
    });
    head_start_.expires_after(head_start);
    head_start_.async_wait([self = shared_from_this()](ErrorCode cancelled) {
        if (!cancelled) self->dial_next();
    });
}

void Dialer::finish_attempt(size_t index, const std::string& fault) {
    if (!done_) return;
    faults_[index] = fault;
    if (!fault.empty() && std::ranges::count(faults_, "") > 0) return dial_next();
    head_start_.cancel();
    for (const auto& attempt : attempts_) {
        if (attempt != attempts_[index]) attempt->end("another address has answered");
    }
    using Outcome = Result<std::shared_ptr<Connection>>;
    std::exchange(done_, nullptr)(fault.empty() ? Outcome(attempts_[index]) : Outcome(describe_failure()));
}

Error Dialer::describe_failure() const {
    if (std::ranges::count(faults_, faults_[0]) == std::ssize(faults_)) return {faults_[0]};
    std::string each;
    for (size_t index = 0; index < places_.size(); ++index) {
        each += text("{}at {}, {}", index == 0 ? "" : "; ", places_[index].address().to_string(), faults_[index]);
    }
    return {each};
}

}  // namespace unmoor::net
