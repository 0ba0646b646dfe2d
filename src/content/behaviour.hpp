#pragma once

#include <map>
#include <string>

#include "base/symbol.hpp"

namespace unmoor {

/// What a block does. The content declares the names, and what each needs of a block.
using Behaviour = Symbol<struct BehaviourTag>;

/// The numbers that the behaviours of a block or an item declare, such as its power. Its data may set each.
using BehaviourFigures = std::map<std::string, double, std::less<>>;

/// The behaviours that the layers below the simulation act on. A system declares the constants for its own.
namespace behaviour {
inline constexpr Behaviour connects{"connects"};
inline constexpr Behaviour corners{"corners"};
inline constexpr Behaviour opens{"opens"};
inline constexpr Behaviour hinged{"hinged"};
inline constexpr Behaviour tall{"tall"};
inline constexpr Behaviour bed{"bed"};
inline constexpr Behaviour rails{"rails"};
inline constexpr Behaviour doubles{"doubles"};
inline constexpr Behaviour layers{"layers"};
inline constexpr Behaviour falls{"falls"};
inline constexpr Behaviour leaves{"leaves"};
inline constexpr Behaviour fire{"fire"};
}  // namespace behaviour

}  // namespace unmoor
