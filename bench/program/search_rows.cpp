#include <fmt/core.h>

#include "base/os.hpp"
#include "browse/browser.hpp"
#include "rows.hpp"

namespace craterline::bench {
namespace {

ByteBuffer archive_of_empty_members(int count) {
    ByteBuffer archive{'B', 'I', 'G', 'F', 0, 0, 0, 0};
    for (const int shift : {24, 16, 8, 0}) { archive.push_back(static_cast<std::uint8_t>(count >> shift)); }
    archive.resize(archive.size() + 4);
    for (int i = 0; i < count; ++i) {
        const std::string name = fmt::format("Art\\{}\\Tank{}.dds", i % 100, i);
        archive.resize(archive.size() + 8);
        archive.insert(archive.end(), name.c_str(), name.c_str() + name.size() + 1);
    }
    return archive;
}

} // namespace

// A name is typed letter by letter, and the first letters match every entry.
void time_search(const Report& report) {
    constexpr int entries = 100'000;
    const std::filesystem::path path = os::executable_path().replace_filename("generated.big");
    must(os::write_file(path, archive_of_empty_members(entries)));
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
