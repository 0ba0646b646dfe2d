#pragma once

#include "client/client.hpp"
#include "render/figure_buffer.hpp"
#include "render/person_figures.hpp"

namespace unmoor {

/// Draws the player's arm and what it holds, in the lower right of the view.
class HandLayer {
public:
    explicit HandLayer(const Content& content) : figures_(content), wardrobe_(content) {}

    /// The figure program must be in use. `from_view` turns the view's axes into the world's.
    void draw(const Client& client, const glm::mat4& from_view, Light light, double alpha);

private:
    Figures figures_;
    Wardrobe wardrobe_;
    FigureBuffer buffer_;
};

}  // namespace unmoor
