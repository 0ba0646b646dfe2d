#pragma once

#include "base/jobs.hpp"
#include "client/replica.hpp"
#include "mesh/shade.hpp"

namespace unmoor {

/// Keeps a `Shade` for each group that has lain still for a second, is not held, and is of a kind that casts one.
/// Swaying does not end a group's rest; see `GroupCopy::still_ticks`.
class RestingShades {
public:
    /// Returns boxes of the world in and under which the shade has changed. Groups further from the eye than `range`
    /// cast none. With `finish`, it waits for the workers.
    std::vector<CellBox> update(const Replica& replica, WorldPos eye, double range, JobPool& workers, bool finish);
    /// Returns the shades that may darken a box, or none at all if no shade covers the box itself.
    std::vector<std::shared_ptr<const Shade>> over(const CellBox& box) const;

private:
    struct Kept {
        /// The group's pose and revision when the shade was made.
        Pose pose;
        std::optional<u64> revision;
        std::shared_ptr<const Shade> shade = std::make_shared<const Shade>();
        std::optional<Job<Shade>> job;
    };

    std::map<VolumeId, Kept> kept_;
};

}  // namespace unmoor
