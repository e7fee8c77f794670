#include <gtest/gtest.h>

#include "base/platform/os.hpp"
#include "fuzz/targets/target.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {
namespace fs = std::filesystem;

// Otherwise a fuzzer would spend its time on the first check.
TEST(FuzzTargets, TakeEachOfTheirSeeds) {
    for (const fuzz::Target& target : fuzz::all_targets()) {
        for (int number = 0; const ByteBuffer& seed : target.seeds()) {
            EXPECT_TRUE(target.read({"seed", seed})) << target.name << ", seed " << number;
            ++number;
        }
    }
}

// Each is of a kind that once crashed or hung its reader. Its name says what should come of it.
TEST(FuzzTargets, TakeOrRefuseTheKeptInputsAsTheirNamesSay) {
    const std::vector<fuzz::Target> targets = fuzz::all_targets();
    for (const fs::path& path : fs::recursive_directory_iterator(source_folder() / "tests/fuzz/kept")) {
        if (fs::is_directory(path)) { continue; }
        const auto target = std::ranges::find(targets, path.parent_path().filename().string(), &fuzz::Target::name);
        ASSERT_NE(target, targets.end()) << path;
        EXPECT_EQ(target->read(must(os::read_file(path))), path.filename().string().starts_with("taken-")) << path;
    }
}

} // namespace craterline::test
