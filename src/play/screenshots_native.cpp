#include "play/screenshots.hpp"

#include <SDL3/SDL.h>

#include "base/text.hpp"
#include "base/translation.hpp"
#include "render/offscreen.hpp"

namespace unmoor {
namespace {

/// The file is named for the local time, with a number if that name is taken.
Result<fs::path> save_screenshot(Bytes pixels, glm::ivec2 size) {
    const fs::path folder = worlds_folder().parent_path() / "screenshots";
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) return fail("{}: {}", folder.string(), error.message());
    SDL_Time now = 0;
    SDL_DateTime date{};
    SDL_GetCurrentTime(&now);
    SDL_TimeToDateTime(now, &date, true);
    const std::string stem =
        text("{}-{:02}-{:02}-{:02}{:02}{:02}", date.year, date.month, date.day, date.hour, date.minute, date.second);
    fs::path file = folder / (stem + ".png");
    for (int number = 2; fs::exists(file, error); ++number) file = folder / text("{}-{}.png", stem, number);
    UNMOOR_TRY(write_png(file, std::move(pixels), size));
    return file;
}

}  // namespace

Result<> write_png(const fs::path& file, Bytes pixels, glm::ivec2 size) {
    const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> picture(
        SDL_CreateSurfaceFrom(size.x, size.y, SDL_PIXELFORMAT_RGB24, pixels.data(), size.x * 3), SDL_DestroySurface);
    if (!picture || !SDL_SavePNG(picture.get(), file.c_str())) {
        return fail("{}: cannot be written: {}", file.string(), SDL_GetError());
    }
    return {};
}

void Screenshots::take(glm::ivec2 size) {
    if (!written_.valid()) written_ = std::async(std::launch::async, save_screenshot, read_bound_pixels(size), size);
}

std::optional<std::string> Screenshots::take_notice() {
    if (!written_.valid() || written_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
        return std::nullopt;
    }
    const Result<fs::path> file = written_.get();
    return file ? tr("The screenshot is {}", printable(file->string()))
                : tr("No screenshot was saved: {}", printable(file.error().message));
}

}  // namespace unmoor
