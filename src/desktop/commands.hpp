#pragma once

#include "app/cli.hpp"

// The commands that need graphics.
namespace unmoor {

/// Shows the title, or with no display runs `tour`.
Result<> run(const DefaultCommand& command);
Result<> run(const PlayCommand& command);
Result<> run(const LaunchCommand& command);
Result<> run(const JoinCommand& command);
Result<> run(const TourCommand& command);
Result<> run(const SimCommand& command);
Result<> run(const TexturesCommand& command);
Result<> run(const BenchCommand& command);

}  // namespace unmoor
