#pragma once

#include "content/json.hpp"
#include "terrain/nature.hpp"

namespace unmoor {

/// Reads one object of the terrain's data. It adds readers for blocks, fluids and ranges to `Members`.
class Definition : public Members {
public:
    Definition(const Json& json, const Content& content) : Members(json), content_(content) {}

    /// Reads a block. The member is required unless there is a fallback.
    StateId block(std::string_view key, std::optional<StateId> fallback = std::nullopt);
    /// Like `block`, but the block must fill its cell and shut out the light.
    StateId ground(std::string_view key, std::optional<StateId> fallback = std::nullopt);
    /// These two read a description that was found under `key`.
    StateId block_from(std::string_view key, std::string_view description);
    StateId ground_from(std::string_view key, std::string_view description);
    /// Reads a fluid's name, and returns a full cell of it, or no fluid if the member is absent.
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
