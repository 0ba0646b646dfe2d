#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "unmoor/world.hpp"

namespace unmoor::engine::test {

template <class Call>
testing::AssertionResult throws(Call call, std::string_view words) {
    try {
        call();
    } catch (const Error& error) {
        if (std::string_view(error.what()).find(words) != std::string_view::npos) return testing::AssertionSuccess();
        return testing::AssertionFailure() << "it says: " << error.what();
    }
    return testing::AssertionFailure() << "it succeeded";
}

/// With a folder that goes away with the test.
class EngineTest : public testing::Test {
protected:
    EngineTest() {
        std::string name = (std::filesystem::temp_directory_path() / "unmoor-XXXXXX").string();
        if (!mkdtemp(name.data())) throw std::runtime_error("there is no scratch folder");
        scratch = name;
    }
    ~EngineTest() override {
        std::error_code ignored;
        std::filesystem::remove_all(scratch, ignored);
    }

    std::filesystem::path scratch;
};

}  // namespace unmoor::engine::test
