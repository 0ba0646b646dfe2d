#include "terrain/sites.hpp"

#include "base/random.hpp"
#include "support/basics.hpp"

namespace unmoor::test {

TEST(Sites, TheQuickBedIsTheWholeSurfacesGround) {
    for (const char* name : {"islands", "terrain", "ocean", "flat"}) {
        const auto generator = ok(Generator::create(name, 7, content()));
        Random random(1);
        for (int line = 0; line < 1500; ++line) {
            const int x = random.between(-1500, 1500);
            const int z = random.between(-1500, 1500);
            const Surface surface = generator->surface(x, z);
            ASSERT_EQ(generator->bed(x, z), surface.flooded ? std::optional(surface.ground) : std::nullopt)
                << name << " at " << x << ", " << z;
        }
    }
}

TEST(Sites, AnIslandsStartIsNoLedgeUnderACliff) {
    // The first of these began under a cliff of 30 m.
    for (const u64 seed : {58'213U, 1U, 2U}) {
        const auto generator = ok(Generator::create("islands", seed, content()));
        const Cell spawn = find_spawn(*generator);
        const auto leads_inland = [&](Face side) {
            int ground = spawn.y;
            for (int step = 1; step <= 48; ++step) {
                const Cell cell = spawn + offset_of(side) * step;
                const Surface next = generator->surface(cell.x, cell.z);
                if (next.flooded || next.ground > std::exchange(ground, next.ground) + 1) return false;
                if (next.zone == Zone::land) return true;
            }
            return false;
        };
        EXPECT_TRUE(std::ranges::any_of(horizontal_faces, leads_inland)) << seed;
    }
}

}  // namespace unmoor::test
