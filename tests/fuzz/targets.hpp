#pragma once

#include <array>

#include <algorithm>
#include "base/bytes.hpp"

namespace unmoor::test {

/// A parser, with as much of what lies behind it as is cheap to run.
struct FuzzTarget {
    std::string_view name;
    /// Sound inputs, to start from.
    std::vector<Bytes> (*seeds)();
    /// Whether the input was accepted. No input may do more than be refused.
    bool (*run)(ByteSpan);
};

FuzzTarget build_files_target();
FuzzTarget mod_zips_target();
FuzzTarget records_target();
FuzzTarget settings_target();
FuzzTarget content_target();
FuzzTarget commands_target();
FuzzTarget stacks_target();
FuzzTarget catalogues_target();
FuzzTarget to_server_target();
FuzzTarget to_client_target();
FuzzTarget screens_target();
FuzzTarget models_target();
FuzzTarget sounds_target();
FuzzTarget downloads_target();
FuzzTarget programs_target();
FuzzTarget web_requests_target();

inline std::vector<FuzzTarget> fuzz_targets() {
    return {build_files_target(), mod_zips_target(),  records_target(),  settings_target(),
            content_target(),     commands_target(),  stacks_target(),   catalogues_target(),
            to_server_target(),   to_client_target(), screens_target(),  models_target(),
            sounds_target(),      downloads_target(), programs_target(), web_requests_target()};
}

inline Bytes bytes_of(std::string_view words) {
    return {words.begin(), words.end()};
}

/// An input whose first byte says where the rest goes.
inline Bytes tagged(size_t tag, ByteSpan rest) {
    Bytes input{static_cast<u8>(tag)};
    std::ranges::copy(rest, std::back_inserter(input));
    return input;
}

}  // namespace unmoor::test
