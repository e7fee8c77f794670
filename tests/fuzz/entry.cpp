// libFuzzer's side. The last argument is a folder that is named for a target, or an input in such a folder.
#include <fmt/core.h>

#include "base/platform/new_file.hpp"
#include "fuzz/targets/target.hpp"
#include "support/results.hpp"

namespace {

using namespace craterline;
namespace fs = std::filesystem;

fuzz::Target chosen;

} // namespace

// fontconfig holds some of its memory by offsets, so it looks lost for as long as the fonts are open.
extern "C" const char* __lsan_default_suppressions() { return "leak:libfontconfig"; } // NOLINT: the sanitizer's name

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer declares these
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    const fs::path last = (*arguments)[*count - 1];
    const fs::path folder = fs::is_regular_file(last) ? last.parent_path() : last;
    for (const fuzz::Target& target : fuzz::all_targets()) {
        if (*count == 1) { fmt::print("{}\n", target.name); }
        if (target.name == folder.filename()) { chosen = target; }
    }
    if (*count == 1) { std::exit(0); }
    if (!chosen.read) {
        fmt::print(stderr, "there is no fuzz target {}\n", folder.filename().string());
        std::exit(2);
    }
    for (int number = 0; const ByteBuffer& seed : folder == last ? chosen.seeds() : fuzz::Seeds()) {
        test::must(os::write_file(folder / fmt::format("seed-{}", ++number), seed));
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    chosen.read({"input", {bytes, size}});
    return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
