#pragma once

#include <map>

#include "builds/build.hpp"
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

/// The tables of `data/import/names.json`, which turn other programs' block names into ours.
class ImportNames {
public:
    static Result<ImportNames> load();

    Translation translate(const Build& build, const Content& content) const;

private:
    struct Match {
        std::optional<CellValue> value;
        bool exact = true;
    };
    Match match(std::string_view description, bool old_names, const Content& content) const;
    std::string stand_in(std::string name, const Content& content) const;
    /// The same state if the block has nothing like that property.
    StateId with_property(StateId state, std::string_view key, std::string_view value, const Content& content) const;

    std::map<std::string, std::string> renamed_;
    std::map<std::string, std::string> old_;
    /// Pattern and replacement, each with at most one "*".
    std::vector<std::pair<std::string, std::string>> stand_ins_;
    std::vector<std::pair<std::string, std::string>> properties_;
    std::string last_resort_;
};

/// A palette entry without its properties.
std::string_view source_name(std::string_view description);

/// Whether a source name stands for an empty cell.
bool is_air_name(std::string_view name);

}  // namespace unmoor
