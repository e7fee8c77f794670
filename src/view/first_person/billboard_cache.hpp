#pragma once

#include <unordered_map>

#include "art/art_image.hpp"
#include "art/symbols.hpp"
#include "draw/perspective/billboard_image.hpp"

namespace craterline {

struct CutoutSlot final : Slot<Cutout> {};

// The cutouts that have been made, in the art cache. A slot is full once the cache has filled its orders.
class CutoutShelf {
public:
    struct Key {
        const ArtImage* image = nullptr; // null for the marker of missing art
        std::size_t frame = 0;
        int level = 0; // each two halve its size
        Pixel tint = 0, color = white;
        DrawMode mode = DrawMode::normal;
        friend bool operator==(const Key&, const Key&) = default;
    };
    static constexpr int marker_radius = 64; // texels

    static float scale_at(int level) { return (level % 2 == 0 ? 1 : 0.7071F) / static_cast<float>(1 << level / 2); }

    explicit CutoutShelf(ArtCache& cache) : cache_(cache) {}
    CutoutShelf(const CutoutShelf&) = delete;
    CutoutShelf& operator=(const CutoutShelf&) = delete;
    ~CutoutShelf() { cache_.release(held_bytes_); }

    const CutoutSlot& require(const Key& key);

private:
    struct Hash {
        std::size_t operator()(const Key& key) const;
    };

    ArtCache& cache_;
    std::size_t held_bytes_ = 0;
    std::unordered_map<Key, std::vector<CutoutSlot>, Hash> sheets_; // by the key of their frame 0
};

} // namespace craterline
