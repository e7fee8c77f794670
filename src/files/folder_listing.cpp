#include "files/folder_listing.hpp"

#include <map>
#include <mutex>

#include "base/text.hpp"

namespace craterline {
namespace fs = std::filesystem;
namespace {

using namespace std::chrono_literals;

struct Listing {
    fs::file_time_type changed;
    bool is_settled = false; // so any later change gives the folder another time
    std::multimap<std::string, fs::path> names;
};

Listing listing_of(const fs::path& folder, fs::file_time_type changed) {
    const auto grain = changed.time_since_epoch() % 1s == 0s ? 2000ms : 20ms; // of the disk's clock
    Listing listing{changed, std::chrono::abs(fs::file_time_type::clock::now() - changed) > grain, {}};
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        listing.names.emplace(folded(entry->path().filename().string()), entry->path().filename());
    }
    return listing;
}

} // namespace

std::vector<fs::path> entries_named(const fs::path& folder, const std::string& folded_name) {
    constexpr std::size_t most_listings = 256;
    static std::mutex mutex;
    static std::map<fs::path, Listing> listings;

    std::error_code error;
    const fs::file_time_type changed = fs::last_write_time(folder, error);
    if (error) { return {}; }
    const std::scoped_lock lock(mutex);
    if (listings.size() > most_listings) { listings.clear(); }
    Listing& listing = listings[fs::absolute(folder, error)];
    if (!listing.is_settled || listing.changed != changed) { listing = listing_of(folder, changed); }

    std::vector<fs::path> entries;
    for (auto [name, end] = listing.names.equal_range(folded_name); name != end; ++name) {
        entries.push_back(folder / name->second);
    }
    std::ranges::sort(entries);
    return entries;
}

} // namespace craterline
