#pragma once

#include <map>

#include "builds/build.hpp"
#include "builds/lookalikes.hpp"
#include "builds/numbers.hpp"
#include "builds/rewrites.hpp"
#include "content/content.hpp"

namespace unmoor {

/// A build's palette in our own blocks.
struct Translation {
    /// By palette index. None for an entry that leaves its cell alone.
    std::vector<std::optional<CellValue>> values;
    /// For each source name with no exact match that a cell uses, the block that takes its place.
    std::map<std::string, std::string> stand_ins;

    std::optional<CellValue> operator[](u16 entry) const {
        return entry == Build::unlisted ? std::nullopt : values[entry];
    }
};

/// The tables in `data/import`, which turn other programs' names into ours.
class ImportNames {
public:
    static Result<ImportNames> load();

    Translation translate(const Build& build, const Content& content) const;
    /// Translates an item of a build, capped at one stack. Returns nothing if we have no item of its name.
    std::optional<ItemStack> translate(const BuildItem& item, const Build& build, const Content& content) const;

private:
    struct Match {
        std::optional<CellValue> value;
        bool exact = true;
    };
    Match match(const BlockText& source, const Build& build, const Content& content) const;
    Match match_node(const BlockText& source, const Content& content) const;
    Match match_colour(const BlockText& source, const Content& content) const;
    /// Looks up one of our own names, and falls back on a stand-in if no block has it.
    Match match_named(const std::string& name, const BlockText& source, const Content& content) const;
    std::string stand_in(std::string_view name, const Content& content) const;
    /// Sets a property, or returns the state unchanged if the block has nothing like that property.
    StateId with_property(StateId state, std::string_view key, std::string_view value, const Content& content) const;

    Renames renamed_;
    Renames old_;
    Renames numbered_;
    Renames items_;
    std::vector<Rewrite> stand_ins_;
    std::vector<Rewrite> properties_;
    Vocabulary words_;
    std::string last_resort_;
    std::string colour_block_;
    std::vector<Rewrite> nodes_;
    Renames node_words_;
    OldNumbers numbers_;
};

/// A palette entry without its properties.
std::string_view source_name(std::string_view description);

/// Whether a source name stands for an empty cell.
bool is_air_name(std::string_view name);
/// Whether a name is that of the jigsaw marker, which joins the pieces of a generated structure and then becomes
/// another block.
bool is_jigsaw_name(std::string_view name);

}  // namespace unmoor
