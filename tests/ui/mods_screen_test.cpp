#include "ui/mods_screen.hpp"

#include <gtest/gtest.h>

namespace unmoor::test {

TEST(ModsMenu, DependenciesAreSwitchedAlong) {
    using Names = std::vector<std::string>;
    const std::vector<OfferedMod> offered{{.name = "race", .depends = {"boats", "absent"}},
                                          {.name = "boats", .depends = {"ropes"}},
                                          {.name = "ropes"},
                                          {.name = "hen", .depends = {"egg"}},
                                          {.name = "egg", .depends = {"hen"}}};
    Names chosen{"../mine"};
    switch_mod(offered, chosen, "race");
    EXPECT_EQ(chosen, (Names{"../mine", "race", "boats", "ropes"}));
    switch_mod(offered, chosen, "boats");
    EXPECT_EQ(chosen, (Names{"../mine", "ropes"}));

    // `--mod` lists a mod without what it needs, which is on all the same.
    chosen = {"race"};
    switch_mod(offered, chosen, "ropes");
    EXPECT_EQ(chosen, Names());
    switch_mod(offered, chosen, "hen");
    EXPECT_EQ(chosen, (Names{"hen", "egg"}));
    switch_mod(offered, chosen, "egg");
    EXPECT_EQ(chosen, Names());
}

}  // namespace unmoor::test
