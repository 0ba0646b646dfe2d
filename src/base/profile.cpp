#include "base/profile.hpp"

#include <bit>
#include <chrono>
#include <utility>

#include "base/zone_stack.hpp"

#ifdef TRACY_ENABLE
#include <tracy/TracyC.h>
#endif

namespace unmoor {
namespace {

thread_local ZoneTotals* totals = nullptr;
constinit thread_local ZoneStack open_zones;

}  // namespace

ZoneStack& ZoneStack::of_this_thread() {
    return open_zones;
}

bool zones_are_measured() {
#ifdef TRACY_ENABLE
    return true;
#else
    return totals != nullptr;
#endif
}

ZoneStack::Path ZoneStack::path() const {
    Path path{};
    size_t size = 0;
    const size_t depth = std::min<size_t>(depth_, names_.size());
    for (size_t level = 0; level < depth; ++level) {
        for (const std::string_view part : {level == 0 ? "" : " > ", names_[level].load()}) {
            size += part.copy(&path[size], path.size() - 1 - size);
        }
    }
    return path;
}

double steady_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

ZoneTotals::ZoneTotals() : outer_(std::exchange(totals, this)) {}

ZoneTotals::~ZoneTotals() {
    totals = outer_;
}

ProfileZone::ProfileZone(const ZoneSite& site) : site_(site), start_(totals ? steady_seconds() : 0.0) {
    open_zones.push(site.name);
#ifdef TRACY_ENABLE
    static_assert(sizeof(ZoneSite) == sizeof(___tracy_source_location_data));
    const auto* location = reinterpret_cast<const ___tracy_source_location_data*>(&site);
    tracy_context_ = std::bit_cast<u64>(___tracy_emit_zone_begin(location, 1));
#endif
}

ProfileZone::~ProfileZone() {
#ifdef TRACY_ENABLE
    ___tracy_emit_zone_end(std::bit_cast<TracyCZoneCtx>(tracy_context_));
#endif
    open_zones.pop();
    if (totals && start_ != 0.0) totals->seconds[site_.name] += steady_seconds() - start_;
}

void mark_frame() {
#ifdef TRACY_ENABLE
    ___tracy_emit_frame_mark(nullptr);
#endif
}

}  // namespace unmoor
