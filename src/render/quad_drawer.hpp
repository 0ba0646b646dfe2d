#pragma once

#include <vector>

#include "render/gl.hpp"
#include "render/scene_view.hpp"

namespace unmoor {

/// Draws runs of quads from the bound vertex array, each as two triangles, and many runs in one call.
class QuadDrawer {
public:
    void add(int first, int count);
    bool is_empty() const { return lengths_.empty(); }
    /// Draws the runs that have been added.
    void flush();
    /// Draws quads in the order that a buffer of indices gives.
    void draw_indexed(const gl::Buffer& indices, int quads);
    /// Like `draw_indexed`, for indices that are used only once.
    void draw_listed(std::span<const u32> indices);

    static void append_indices(std::vector<u32>& indices, u32 quad) {
        for (const u32 corner : {0, 1, 2, 0, 2, 3}) indices.push_back(quad * 4 + corner);
    }

private:
    gl::Buffer indices_;
    gl::Buffer list_;
    /// The quads that `indices_` has, and the most that any run has reached to.
    int indexed_quads_ = 0;
    int wanted_quads_ = 0;
    /// The count and the place of each run's indices, and the quad after the last run.
    std::vector<int> lengths_;
    std::vector<const void*> offsets_;
    int end_ = 0;
};

}  // namespace unmoor
