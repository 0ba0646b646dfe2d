#pragma once

#include "content/definition_book.hpp"

namespace unmoor {

/// A tree, a biome or an ore without what files have removed: the plants, patches, rocks, vines and veins of a removed
/// block, and the stands of a removed tree. None if it is itself removed, or if nothing is left of it. `trees` names
/// those that remain.
std::optional<Json::Object> without_removed_nature(const DefinitionBook::Entry& entry, const DefinitionBook& book,
                                                   const Content& content, const std::set<std::string>& trees);

}  // namespace unmoor
