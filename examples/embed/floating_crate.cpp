// Defines a kind of group that floats half under whatever it is made of, and drops a stone one into the sea.

#include <cstdio>
#include <exception>
#include <unmoor/world.hpp>

namespace engine = unmoor::engine;

namespace {

engine::GroupKind crate_kind() {
    engine::GroupKind kind{.name = "example:crate", .extends = "build"};
    kind.density = [](const engine::Block& /*block*/, double /*usual*/) { return 200.0; };
    // Right under, a block displaces twice its own mass, so half of it is enough.
    kind.buoyancy = [](const engine::Block& /*block*/, double mass, double /*usual*/) { return 2.0 * mass; };
    kind.on_event = [](engine::World& world, const engine::GroupEvent& event) {
        if (event.what != engine::GroupEvent::What::settle) return;
        std::printf("it has settled after %.1f s\n", static_cast<double>(world.tick()) / 20.0);
    };
    return kind;
}

}  // namespace

int main() {
    try {
        engine::World world({.generator = "ocean", .kinds = {crate_kind()}});
        world.fill({0, 2, 0}, {3, 3, 3}, "stone");
        const engine::Group crate = world.assemble({0, 2, 0}, {3, 3, 3}, {.kind = "example:crate"});
        world.step(60 * 20);

        // The sea is at y = 0, less the ninth of a block by which water falls short of the top of its cell.
        const double depth = -1.0 / 9.0 - crate.to_world({2.0, 0.0, 2.0}).y;
        std::printf("the crate weighs %.0f kg, is 2 m high, and floats %.1f m deep\n", crate.mass(), depth);
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
