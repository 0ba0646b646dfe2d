#pragma once

#include "content/content.hpp"
#include "model/codecs.hpp"
#include "store/database.hpp"

namespace unmoor {

// A world may hold blocks and items of a mod that is gone. Each is played as a stand-in, and saved under its own name
// again, so that nothing is lost when the mod comes back.

std::string stand_in_name(IdKind kind, std::string_view missing);

/// The content, with a stand-in for each block and item of the file that it lacks. Those are named in the log.
Result<std::shared_ptr<const Content>> with_stand_ins(std::shared_ptr<const Content> content, Database& database);

}  // namespace unmoor
