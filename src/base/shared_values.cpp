#include "base/shared_values.hpp"

#include <mutex>
#include <unordered_map>

namespace craterline {
namespace {

struct SharedTable {
    struct Hash {
        std::size_t operator()(Digest key) const { return key.low; }
    };

    std::mutex mutex;
    std::unordered_map<Digest, std::weak_ptr<const void>, Hash> values;
    std::size_t sweep_at = 0;
};

// Never destroyed, since a host's threads may still be drawing as it exits.
SharedTable& shared_table() {
    static auto* const table = new SharedTable;
    return *table;
}

} // namespace

std::shared_ptr<const void> find_shared_value(Digest key) {
    SharedTable& table = shared_table();
    const std::scoped_lock lock(table.mutex);
    const auto found = table.values.find(key);
    return found == table.values.end() ? nullptr : found->second.lock();
}

std::shared_ptr<const void> add_shared_value(Digest key, std::shared_ptr<const void> value) {
    constexpr std::size_t fewest_swept = 1024;
    SharedTable& table = shared_table();
    const std::scoped_lock lock(table.mutex);
    if (table.values.size() >= table.sweep_at) {
        std::erase_if(table.values, [](const auto& entry) { return entry.second.expired(); });
        table.sweep_at = 2 * table.values.size() + fewest_swept;
    }
    std::weak_ptr<const void>& entry = table.values[key];
    if (std::shared_ptr<const void> earlier = entry.lock()) { return earlier; }
    entry = value;
    return value;
}

} // namespace craterline
