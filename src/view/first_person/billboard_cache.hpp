#pragma once

#include <unordered_map>

#include "art/art_image.hpp"
#include "art/symbols.hpp"
#include "draw/solid/billboard_image.hpp"

namespace craterline {

struct BillboardSlot final : Slot<BillboardImage> {};

// The cutouts that have been made, in the art cache. A slot is full once the cache has filled its orders.
class BillboardCache {
public:
    struct Key {
        ArtImage* image = nullptr; // null for the marker of missing art
        std::size_t frame = 0;
        int level = 0; // each two halve its size
        Pixel tint = 0, color = white, factor = unchanged;
        DrawMode mode = DrawMode::normal;
        friend bool operator==(const Key&, const Key&) = default;
    };
    static constexpr int marker_radius = 64; // texels

    static float scale_at(int level) { return (level % 2 == 0 ? 1 : 0.7071F) / static_cast<float>(1 << level / 2); }

    explicit BillboardCache(ArtCache& cache) : cache_(cache) {}
    BillboardCache(const BillboardCache&) = delete;
    BillboardCache& operator=(const BillboardCache&) = delete;
    ~BillboardCache() { cache_.release(held_bytes_); }

    const BillboardSlot& require(const Key& key);

private:
    struct Hash {
        std::size_t operator()(const Key& key) const;
    };

    ArtCache& cache_;
    std::size_t held_bytes_ = 0;
    std::unordered_map<Key, std::vector<BillboardSlot>, Hash> sheets_; // by the key of their frame 0
};

} // namespace craterline
