#pragma once

#include "content/json.hpp"
#include "terrain/nature.hpp"

namespace unmoor {

/// The members of one object in the terrain's data, with the kinds of value that such objects hold.
class Definition : public Members {
public:
    Definition(const Json& json, const Content& content) : Members(json), content_(content) {}

    /// Required unless there is a fallback.
    StateId block(std::string_view key, std::optional<StateId> fallback = std::nullopt);
    /// The same, for a block that fills its cell and shuts out the light.
    StateId ground(std::string_view key, std::optional<StateId> fallback = std::nullopt);
    /// These two read a description that was found under `key`.
    StateId block_from(std::string_view key, std::string_view description);
    StateId ground_from(std::string_view key, std::string_view description);
    /// A full cell of it; none if absent.
    Fluid fluid(std::string_view key);
    /// One whole number, or `[low, high]`.
    Range range(std::string_view key, Range fallback, Range limits);

    /// Calls `read(definition)` for each object in the list under `key`, and takes on its faults.
    template <class Read>
    void each(std::string_view key, Read read) {
        for (const Json& item : array(key)) {
            Definition inner(item, content_);
            read(inner);
            adopt(key, inner.finish());
        }
    }

private:
    const Content& content_;
};

}  // namespace unmoor
