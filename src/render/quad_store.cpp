#include "render/quad_store.hpp"

#include <algorithm>

#include "render/gl_api.hpp"

namespace unmoor {
namespace {

/// A buffer is made with a sixteenth to spare, which bounds both the waste and the copying.
int with_spare_room(int quads) {
    return quads + quads / 16;
}

}  // namespace

QuadStore::Lease::Lease(std::shared_ptr<QuadStore> store, std::span<const std::byte> vertices)
    : store_(std::move(store)),
      quads_(static_cast<int>(vertices.size() / store_->quad_bytes_)),
      first_(store_->take_room(quads_)) {
    store_->leases_.emplace(first_, this);
    glBindBuffer(GL_ARRAY_BUFFER, store_->buffer_);
    glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(first_ * store_->quad_bytes_), std::ssize(vertices),
                    vertices.data());
}

QuadStore::Lease::~Lease() {
    store_->leases_.erase(first_);
    store_->give_room(first_, quads_);
}

void QuadStore::bind() const {
    glBindVertexArray(vertex_array_);
}

int QuadStore::take_room(int quads) {
    auto gap = std::ranges::find_if(gaps_, [&](const auto& each) { return each.second >= quads; });
    if (gap == gaps_.end()) {
        repack(used_ == 0 ? quads : with_spare_room(used_ + quads));
        gap = gaps_.begin();
    }
    const auto [first, length] = *gap;
    gaps_.erase(gap);
    if (length > quads) gaps_.emplace(first + quads, length - quads);
    used_ += quads;
    return first;
}

void QuadStore::give_room(int first, int quads) {
    used_ -= quads;
    auto gap = gaps_.emplace(first, quads).first;
    if (const auto next = gaps_.find(first + quads); next != gaps_.end()) {
        gap->second += next->second;
        gaps_.erase(next);
    }
    if (gap != gaps_.begin() && std::prev(gap)->first + std::prev(gap)->second == first) {
        std::prev(gap)->second += gap->second;
        gaps_.erase(gap);
    }
    if (used_ > 0 && used_ < capacity_ / 2) repack(with_spare_room(used_));
}

void QuadStore::repack(int capacity) {
    const auto bytes = [&](int quads) { return static_cast<GLsizeiptr>(quads * quad_bytes_); };
    gl::Buffer packed;
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, packed);
    glBufferData(GL_ARRAY_BUFFER, bytes(capacity), nullptr, GL_STATIC_DRAW);
    describe_();
    glBindBuffer(GL_COPY_READ_BUFFER, buffer_);
    const std::map<int, Lease*> moving = std::exchange(leases_, {});
    int end = 0;
    for (auto next = moving.begin(); next != moving.end();) {
        // Meshes that lie end to end go in one copy.
        const int from = next->first;
        const int to = end;
        for (; next != moving.end() && next->first - from == end - to; ++next) {
            next->second->first_ = end;
            leases_.emplace_hint(leases_.end(), end, next->second);
            end += next->second->quads_;
        }
        glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, bytes(from), bytes(to), bytes(end - to));
    }
    buffer_ = std::move(packed);
    capacity_ = capacity;
    gaps_.clear();
    if (end < capacity) gaps_.emplace(end, capacity - end);
}

}  // namespace unmoor
