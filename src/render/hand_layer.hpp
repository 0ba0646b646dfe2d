#pragma once

#include "client/client.hpp"
#include "render/figure_buffer.hpp"

namespace unmoor {

/// Draws what the player holds, in the lower right of the view.
class HandLayer {
public:
    explicit HandLayer(const Content& content) : figures_(content) {}

    /// With the figures' program in use. `from_view` turns the view's axes into the world's.
    void draw(const Client& client, const glm::mat4& from_view, WorldPos eye, double alpha);

private:
    Light light_at(const Client& client, WorldPos eye);

    Figures figures_;
    FigureBuffer buffer_;
    /// A group's light is dear to work out, so it is kept for a while.
    Light aboard_;
    double lit_at_ = -1e9;
};

}  // namespace unmoor
