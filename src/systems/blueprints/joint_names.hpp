#pragma once

#include <array>
#include <string_view>
#include "base/types.hpp"

namespace unmoor {

/// As they are in exported files, by `physics::JointKind` and by `JointRole`. A fracture is written as a plain joint.
constexpr std::array<std::string_view, 7> exported_joint_kinds{"weld",   "ball",   "hinge", "rope",
                                                               "spring", "slider", "gear"};
constexpr std::array<std::string_view, 6> exported_joint_roles{"plain",  "bearing", "winch",
                                                               "anchor", "plain",   "device"};

}  // namespace unmoor
