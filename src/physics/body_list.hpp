#pragma once

#include "physics/body.hpp"

namespace unmoor::physics {

/// The bodies that are awake.
class BodyList {
public:
    /// Returns false if the body was in the list already.
    bool add(Body& body) {
        if (std::exchange(body.listed, true)) return false;
        sorted_ &= bodies_.empty() || bodies_.back()->id < body.id;
        bodies_.push_back(&body);
        return true;
    }

    void remove(Body& body) {
        if (!std::exchange(body.listed, false)) return;
        bodies_.erase(std::ranges::find(bodies_, &body));
    }

    void drop_sleepers() {
        std::erase_if(bodies_, [](Body* body) {
            body->listed = !body->def.asleep;
            return !body->listed;
        });
    }

    /// Returns the bodies in order of creation. Adding or removing a body invalidates the span.
    std::span<Body* const> all() {
        if (!std::exchange(sorted_, true)) std::ranges::sort(bodies_, {}, &Body::id);
        return bodies_;
    }

private:
    std::vector<Body*> bodies_;
    bool sorted_ = true;
};

}  // namespace unmoor::physics
