#include "base/profile.hpp"

#include <bit>
#include <chrono>
#include <utility>

#ifdef TRACY_ENABLE
#include <tracy/TracyC.h>
#endif

namespace unmoor {
namespace {

thread_local ZoneTotals* totals = nullptr;

}  // namespace

double steady_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

ZoneTotals::ZoneTotals() : outer_(std::exchange(totals, this)) {}

ZoneTotals::~ZoneTotals() {
    totals = outer_;
}

ProfileZone::ProfileZone(const ZoneSite& site) : site_(site), start_(totals ? steady_seconds() : 0.0) {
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
    if (totals && start_ != 0.0) totals->seconds[site_.name] += steady_seconds() - start_;
}

void mark_frame() {
#ifdef TRACY_ENABLE
    ___tracy_emit_frame_mark(nullptr);
#endif
}

}  // namespace unmoor
