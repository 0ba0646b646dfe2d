#pragma once

#include <gtest/gtest.h>
#include <sys/resource.h>

#include "base/random.hpp"
#include "content/content.hpp"

namespace unmoor::test {

/// As a yaw.
constexpr double east = -1.5707963267948966;

/// The value of a result. An error ends the test.
template <class T>
T ok(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return *std::move(result);
}

inline void ok(const Result<>& result) {
    if (!result) throw std::runtime_error(result.error().message);
}

testing::AssertionResult mentions(std::string_view whole, std::string_view part);

template <class T>
testing::AssertionResult fails_with(const Result<T>& result, std::string_view words) {
    if (result) return testing::AssertionFailure() << "it succeeded";
    return mentions(result.error().message, words);
}

testing::AssertionResult near(Vec3 value, Vec3 expected, double tolerance);

const std::shared_ptr<const Content>& shared_content();
const Content& content();
/// As in `block("oak_slab[type=top]")`.
CellValue block(std::string_view description);
CellValue water();

Cell random_cell(Random& random, const CellBox& box);

/// A new, empty folder that goes away with the object.
class Scratch {
public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    const fs::path& path() const { return path_; }
    fs::path operator/(const fs::path& name) const { return path_ / name; }
    fs::path write(const fs::path& name, std::string_view bytes) const;

private:
    fs::path path_;
};

std::string contents_of(const fs::path& file);

/// A path among the outside test material.
fs::path shared(const fs::path& name);

/// For as long as it lives, no file of this process can be written past its first 16 bytes.
class FullDisk {
public:
    FullDisk();
    ~FullDisk();
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;

private:
    rlimit usual_{};
};

}  // namespace unmoor::test

#define SKIP_WITHOUT_SHARED() \
    if (!::unmoor::fs::exists(::unmoor::test::shared("builds"))) GTEST_SKIP() << "the outside test files are absent"
