#pragma once

#include "content/content.hpp"
#include "model/codecs.hpp"
#include "store/database.hpp"
#include "world/storage.hpp"

namespace unmoor {

// A world may hold blocks and items of a mod that is gone. Each is played as a stand-in, and saved under its own name
// again, so that nothing is lost when the mod comes back.

/// What a name of the file is played as; none if the content has neither it nor a stand-in for it.
std::optional<u16> find_id_or_stand_in(const Content& content, IdKind kind, std::string_view name);

/// The content, with a stand-in for each block and item of the file that it lacks. Those are named in the log.
Result<std::shared_ptr<const Content>> with_stand_ins(std::shared_ptr<const Content> content, Database& database);

/// The ids of the fluids that are stand-ins, from `first` up to and not including `end`.
struct StandInFluids {
    size_t first = 0;
    size_t end = 0;
};

/// A stand-in fluid lies still, so the flow forgets where the real one was moving. This marks all of it and the cells
/// beside it as having to move, for when its mod is back.
Snapshot with_flow_resumed(Snapshot snapshot, StandInFluids fluids);

}  // namespace unmoor
