#include "support/basics.hpp"

#include <csignal>
#include <cstdlib>
#include <fstream>

namespace unmoor::test {

testing::AssertionResult mentions(std::string_view whole, std::string_view part) {
    if (whole.find(part) != std::string_view::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << text(R"("{}" does not mention "{}")", whole, part);
}

testing::AssertionResult near(Vec3 value, Vec3 expected, double tolerance) {
    if (glm::distance(value, expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << text("({}, {}, {}) is not within {} of ({}, {}, {})", value.x, value.y,
                                               value.z, tolerance, expected.x, expected.y, expected.z);
}

const std::shared_ptr<const Content>& shared_content() {
    static const std::shared_ptr<const Content> loaded = ok(load_base_content());
    return loaded;
}

const Content& content() {
    return *shared_content();
}

CellValue block(std::string_view description) {
    return ok(content().parse(description));
}

CellValue water() {
    return {StateId::air, content().full_fluid("water_source")};
}

Cell random_cell(Random& random, const CellBox& box) {
    return {random.between(box.min.x, box.max.x), random.between(box.min.y, box.max.y),
            random.between(box.min.z, box.max.z)};
}

Scratch::Scratch() {
    std::string pattern = (fs::temp_directory_path() / "unmoor-test-XXXXXX").string();
    if (!mkdtemp(pattern.data())) throw std::runtime_error("no scratch folder");
    path_ = pattern;
}

Scratch::~Scratch() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path Scratch::write(const fs::path& name, std::string_view bytes) const {
    fs::create_directories((path_ / name).parent_path());
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
}

std::string contents_of(const fs::path& file) {
    std::ifstream in(file, std::ios::binary);
    return {std::istreambuf_iterator<char>(in), {}};
}

fs::path shared(const fs::path& name) {
    const char* folder = std::getenv("UNMOOR_SHARED");
    return fs::path(folder ? folder : "../shared") / name;
}

FullDisk::FullDisk() {
    getrlimit(RLIMIT_FSIZE, &usual_);
    const rlimit full{16, usual_.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &full);
}

FullDisk::~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &usual_);
}

}  // namespace unmoor::test
