#pragma once

#include <map>
#include <string_view>

#include "base/types.hpp"

namespace unmoor {

// Named stretches of work. A build with UNMOOR_TRACY shows them in Tracy, and in any build `ZoneTotals` adds them up.

/// The name and source location of a zone. It must live as long as the program, and is laid out as Tracy's source
/// locations are.
struct ZoneSite {
    const char* name;
    const char* function;
    const char* file;
    u32 line;
    u32 colour = 0;
};

/// Wall time from some fixed moment.
double steady_seconds();

/// While it lives, adds up the time of the zones on the thread that made it. A zone's time includes the zones within
/// it.
class ZoneTotals {
public:
    ZoneTotals();
    ~ZoneTotals();
    ZoneTotals(const ZoneTotals&) = delete;
    ZoneTotals& operator=(const ZoneTotals&) = delete;

    /// Wall time, by name.
    std::map<std::string_view, double> seconds;

private:
    ZoneTotals* outer_;
};

class ProfileZone {
public:
    explicit ProfileZone(const ZoneSite& site);
    ~ProfileZone();
    ProfileZone(const ProfileZone&) = delete;
    ProfileZone& operator=(const ProfileZone&) = delete;

private:
    const ZoneSite& site_;
    /// The start time, or 0 unless a `ZoneTotals` is active.
    double start_;
    [[maybe_unused]] u64 tracy_context_ = 0;
};

/// Tells Tracy that a frame has been shown.
void mark_frame();

}  // namespace unmoor

#define UNMOOR_ZONE_SITE(name)                                                  \
    []() -> const ::unmoor::ZoneSite& {                                         \
        static constexpr ::unmoor::ZoneSite site{name, "", __FILE__, __LINE__}; \
        return site;                                                            \
    }()

/// A zone from here to the end of the block.
#define UNMOOR_ZONE(name) const ::unmoor::ProfileZone profiled_zone(UNMOOR_ZONE_SITE(name))

/// Calls a function in a zone of its own name.
#define UNMOOR_IN_ZONE(function, ...) (::unmoor::ProfileZone(UNMOOR_ZONE_SITE(#function)), function(__VA_ARGS__))
