#include "terrain/places.hpp"

namespace unmoor::test {
namespace {

bool is_midstream(const Surface& surface) {
    return surface.zone == Zone::river && surface.ground <= -4 &&
           std::hypot(surface.current.x, surface.current.z) > 110;
}

}  // namespace

TEST(Rivers, EveryCurrentLeadsThroughDeepWaterToTheSea) {
    for (u64 seed = 0; seed < 3; ++seed) {
        const auto generator = landscape(seed);
        const std::vector<Cell> starts = find_places(*generator, 40, 8, is_midstream);
        ASSERT_EQ(starts.size(), 8U);
        for (const Cell start : starts) {
            WorldPos drift(center_of(start).xyz);
            for (int travelled = 0;; travelled += 2) {
                const Cell cell = cell_of(drift);
                const Surface here = generator->surface(cell.x, cell.z);
                const auto place = text("seed {} at {} {}", seed, cell.x, cell.z);
                ASSERT_LE(here.ground, -3) << place;
                if (here.current == Current()) {
                    ASSERT_EQ(here.zone, Zone::sea) << place;
                    break;
                }
                ASSERT_LT(travelled, 4000) << place;
                const Vec3 way = glm::normalize(Vec3(here.current.x, 0, here.current.z));
                // Past the end of its last reach, a river is done.
                if (here.zone == Zone::sea && here.ground < -10) break;
                drift = drift + way * 2.0;
            }
        }
    }
}

TEST(Rivers, ARaftTravelsDownOneAtTheSpeedOfTheCurrent) {
    const auto world = make_world("terrain");
    const Generator& generator = *world->generator;
    // A place with two hundred blocks of river below it.
    const auto is_far_inland = [&](Cell start) {
        WorldPos drift(center_of(start).xyz);
        for (int travelled = 0; travelled < 200; travelled += 2) {
            const Surface here = generator.surface(cell_of(drift).x, cell_of(drift).z);
            if (here.zone != Zone::river || here.current == Current()) return false;
            drift = drift + glm::normalize(Vec3(here.current.x, 0, here.current.z)) * 2.0;
        }
        return true;
    };
    const std::vector<Cell> starts = find_places(generator, 40, 20, is_midstream);
    const auto start = std::ranges::find_if(starts, is_far_inland);
    ASSERT_NE(start, starts.end());

    const Group& raft = build(*world, {{start->x - 2, 0, start->z - 2}, {start->x + 2, 0, start->z + 2}}, "oak_planks");
    const WorldPos launched = raft.center();
    EXPECT_NEAR(glm::length(world->terrain.river(cell_of(launched - Vec3(0, 1, 0)))), 1.0, 0.14);
    EXPECT_EQ(world->terrain.river(cell_of(launched + Vec3(0, 1, 0))), Vec3(0.0));
    step(*world, 200);
    for (int second = 0; second < 100; ++second) {
        step(*world, 20);
        ASSERT_NEAR(glm::length(raft.record.velocity.linear), 1.35, 0.2) << second;
        ASSERT_LT(tilt(raft), 2.0) << second;
    }
    EXPECT_GT(glm::length(raft.center() - launched), 100.0);
}

}  // namespace unmoor::test
