#include "support/served.hpp"

namespace unmoor::test {

TEST(BoatMods, TheSteamEngineAndTheBoatRaceWork) {
    Process scene({server_program(), "sim", (share_folder() / "tests" / "script" / "boat_examples.lua").string(),
                   "--mod", "steam_engine", "--mod", "boat_race"});
    EXPECT_EQ(scene.wait(), 0) << scene.err();
    EXPECT_FALSE(mentions(scene.err(), "error:")) << scene.err();
}

}  // namespace unmoor::test
