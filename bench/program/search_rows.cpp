#include <fmt/core.h>

#include "base/platform/new_file.hpp"
#include "rows.hpp"
#include "scenes/generated_archive.hpp"
#include "tools/browser/browser.hpp"

namespace craterline::bench {

// A name is typed letter by letter, and the first letters match every entry.
void time_search(const Report& report) {
    constexpr int entries = 100'000;
    const std::filesystem::path path = os::executable_path().replace_filename("generated.big");
    std::vector<std::pair<std::string, std::string>> members(entries);
    for (int i = 0; i < entries; ++i) { members[i].first = fmt::format("Art\\{}\\Tank{}.dds", i % 100, i); }
    must(os::write_file(path, scenes::big_of(members)));
    const std::unique_ptr<browse::Browser> browser = must(browse::Browser::open(path, {}));
    const double listing = milliseconds_of([&] { browser->read_folder_now(); });
    std::filesystem::remove(path);
    std::vector<double> keys;
    for (std::string typed; const char letter : std::string_view("tank99999")) {
        typed += letter;
        keys.push_back(milliseconds_of([&] { browser->search(typed); }));
    }
    if (browser->catalogue().search("tank99999").size() != 1) { throw std::runtime_error("the search found nothing"); }
    report({.scene = "search",
            .ms = {{"slowest_key", std::ranges::max(keys)}, {"listing", listing}},
            .counts = {{"entries", entries}}});
}

} // namespace craterline::bench
