#include "motion/fluid_sample.hpp"
#include "terrain/places.hpp"
#include "world/edit.hpp"
#include "world/group.hpp"

namespace unmoor::test {
namespace {

bool is_midstream(const Surface& surface) {
    return surface.zone == Zone::river && surface.ground <= -4 &&
           std::hypot(surface.current.x, surface.current.z) > 110;
}

/// Places in midstream with two hundred blocks of river below them.
std::vector<Cell> headwaters(const Generator& generator) {
    std::vector<Cell> starts = find_places(generator, 40, 20, is_midstream);
    std::erase_if(starts, [&](Cell start) {
        WorldPos drift(center_of(start).xyz);
        for (int travelled = 0; travelled < 200; travelled += 2) {
            const Surface here = generator.surface(cell_of(drift).x, cell_of(drift).z);
            if (here.zone != Zone::river || here.current == Current()) return true;
            drift = drift + glm::normalize(Vec3(here.current.x, 0, here.current.z)) * 2.0;
        }
        return false;
    });
    return starts;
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
    const std::vector<Cell> starts = headwaters(*world->generator);
    ASSERT_FALSE(starts.empty());
    const auto start = starts.begin();

    const Group& raft = build(*world, {{start->x - 2, 0, start->z - 2}, {start->x + 2, 0, start->z + 2}}, "oak_planks");
    const WorldPos launched = raft.center();
    EXPECT_NEAR(glm::length(world->terrain.river(cell_of(launched - Vec3(0, 1, 0)))), 1.0, 0.14);
    EXPECT_EQ(world->terrain.river(cell_of(launched + Vec3(0, 1, 0))), Vec3(0.0));
    // Drag falls with the square of the speed through the water, so it takes up the last of the current slowly.
    step(*world, 600);
    EXPECT_NEAR(glm::length(raft.record.velocity.linear), 1.35, 0.2);
    double travelled = 0.0;
    for (int second = 0; second < 80; ++second) {
        step(*world, 20);
        travelled += glm::length(raft.record.velocity.linear);
        ASSERT_LT(tilt(raft), 2.0) << second;
    }
    // It runs wide at bends, where it may lose speed for a while.
    EXPECT_NEAR(travelled / 80.0, 1.35, 0.2);
    EXPECT_GT(glm::length(raft.center() - launched), 100.0);
}

TEST(Rivers, ALongLogThatLiesAcrossOneTurnsAlongIt) {
    const auto world = make_world("terrain");
    const std::vector<Cell> starts = headwaters(*world->generator);
    ASSERT_GE(starts.size(), 3U);
    for (const Cell start : std::span(starts).first(3)) {
        const Current current = world->generator->surface(start.x, start.z).current;
        const Int3 across = std::abs(current.x) > std::abs(current.z) ? Int3(0, 0, 1) : Int3(1, 0, 0);
        const Cell middle{start.x, 0, start.z};
        const Group& log = build(*world, {middle - across * 4, middle + across * 4}, "oak_log");
        const auto degrees_off = [&] {
            const Cell under = cell_of(log.center());
            const Current here = world->generator->surface(under.x, under.z).current;
            const Vec3 way = glm::normalize(Vec3(here.x, 0, here.z));
            return glm::degrees(std::acos(std::abs(glm::dot(way, log.record.pose.rotation * Vec3(across)))));
        };
        ASSERT_GT(degrees_off(), 44.0);
        // One that lies square across may balance there for a minute.
        step(*world, 1600);
        double sum = 0.0;
        for (int second = 0; second < 40; ++second) {
            step(*world, 20);
            sum += degrees_off();
        }
        EXPECT_LT(sum / 40, 15.0) << start.x << " " << start.z;
    }
}

TEST(Rivers, CarryWhatSwimsInThem) {
    const auto world = make_world("terrain");
    const Cell start = headwaters(*world->generator).at(0);
    const WorldPos wet(start.x + 0.5, -1.5, start.z + 0.5);
    ok(readable(*world, VolumeId::world, CellBox::at(cell_of(wet)).grown(2)));
    const std::array volumes{NamedVolume{VolumeId::world, &world->terrain}};
    const Current current = world->generator->surface(start.x, start.z).current;
    EXPECT_TRUE(near(sample_fluid_at(volumes, wet).current, Vec3(current.x, 0, current.z) * (1.5 / 127), 1e-6));
}

}  // namespace unmoor::test
