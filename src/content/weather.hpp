#pragma once

#include <array>
#include <string_view>

#include "base/types.hpp"

namespace unmoor {

/// The weather of a whole world. The values are saved as numbers.
enum class Weather : u8 { clear, rain, storm };
constexpr std::array<std::string_view, 3> weather_names{"clear", "rain", "storm"};

/// What falls on a biome, unless the weather is clear.
enum class Precipitation : u8 { rain, snow, none };

/// What a biome means for weather and fire.
struct BiomeWeather {
    Precipitation precipitation = Precipitation::rain;
    bool humid = false;
};

}  // namespace unmoor
