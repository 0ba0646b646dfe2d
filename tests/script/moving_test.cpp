#include "support/served.hpp"

namespace unmoor::test {

TEST(MovingMods, TheSharkAndTheAutopilotWork) {
    Process scene({server_program(), "sim", (share_folder() / "tests" / "script" / "moving_examples.lua").string(),
                   "--mod", "shark", "--mod", "autopilot"});
    EXPECT_EQ(scene.wait(), 0) << scene.err();
    EXPECT_FALSE(mentions(scene.err(), "error:")) << scene.err();
}

}  // namespace unmoor::test
