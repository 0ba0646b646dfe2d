#include "support/party.hpp"
#include "world/assemble.hpp"
#include "world/edit.hpp"

namespace unmoor::test {

TEST(CircuitReplication, AClientSeesDustAndLampsAshoreAndAboard) {
    Party party("flat");
    World& world = party.world;
    const Party::Guest& guest = party.join_at("ann", {0.5, 0.0, 8.5});
    // The line crosses the border of a section.
    fill(world, {{-6, 0, 0}, {6, 0, 0}}, "oak_planks");
    fill(world, {{-5, 1, 0}, {5, 1, 0}}, "redstone_wire");
    fill(world, CellBox::at({6, 1, 0}), "redstone_lamp");
    party.run(5);
    fill(world, CellBox::at({-6, 1, 0}), "redstone_block");
    party.run(5);
    party.settle();
    EXPECT_EQ(world.content->property(world.terrain.block({6, 1, 0}), "lit"), "true");
    expect_replica_matches(guest.client, world);

    const VolumeId id = ok(assemble(world, CellBox{{-6, 0, 0}, {6, 1, 0}}, {}));
    party.run(5);
    ok(apply_edits(world, id, {{{0, 1, 0}, {}}}, {}));
    party.run(5);
    party.settle();
    EXPECT_EQ(world.content->property(world.find_volume(id)->block({12, 1, 0}), "lit"), "false");
    expect_replica_matches(guest.client, world);
}

}  // namespace unmoor::test
