#pragma once

#include <map>
#include <memory>

#include "render/gl.hpp"

namespace unmoor {

/// One vertex buffer that many meshes share, so that one call can draw them all. Only a new mesh is uploaded: when the
/// buffer grows or shrinks, the others are copied within the GPU.
class QuadStore {
public:
    /// A mesh's place in a store. It keeps the store alive, and frees the place when it ends.
    class Lease {
    public:
        /// `vertices` are whole quads in the store's layout, and at least one.
        Lease(std::shared_ptr<QuadStore> store, std::span<const std::byte> vertices);
        Lease(const Lease&) = delete;
        Lease& operator=(const Lease&) = delete;
        ~Lease();

        const QuadStore& store() const { return *store_; }
        /// The number of its first quad. That may change when another lease of the store begins or ends.
        int first() const { return first_; }
        int quads() const { return quads_; }

    private:
        friend QuadStore;

        std::shared_ptr<QuadStore> store_;
        int quads_;
        int first_ = 0;
    };

    /// `describe` points the attributes of the bound vertex array at the bound buffer.
    QuadStore(size_t vertex_bytes, void (*describe)()) : quad_bytes_(4 * vertex_bytes), describe_(describe) {}

    /// Binds its vertex array.
    void bind() const;

private:
    int take_room(int quads);
    void give_room(int first, int quads);
    /// Moves all meshes to the start of a new buffer, with room for `capacity` quads.
    void repack(int capacity);

    size_t quad_bytes_;
    void (*describe_)();
    gl::VertexArray vertex_array_;
    gl::Buffer buffer_;
    /// In quads.
    int capacity_ = 0;
    int used_ = 0;
    /// The leases and the lengths of the gaps, by their first quad.
    std::map<int, Lease*> leases_;
    std::map<int, int> gaps_;
};

/// The stores of the regions that have any mesh.
template <class Region>
class RegionStores {
public:
    RegionStores(size_t vertex_bytes, void (*describe)()) : vertex_bytes_(vertex_bytes), describe_(describe) {}

    std::shared_ptr<QuadStore> at(const Region& region) {
        if (std::shared_ptr<QuadStore> store = stores_[region].lock()) return store;
        std::erase_if(stores_, [](const auto& entry) { return entry.second.expired(); });
        auto store = std::make_shared<QuadStore>(vertex_bytes_, describe_);
        stores_[region] = store;
        return store;
    }

private:
    size_t vertex_bytes_;
    void (*describe_)();
    std::map<Region, std::weak_ptr<QuadStore>> stores_;
};

}  // namespace unmoor
