#pragma once

#include "art/art_cache.hpp"
#include "draw/solid/solid_scene.hpp"
#include "view/first_person/land/height_field.hpp"
#include "view/terrain/ground_art.hpp"

namespace craterline {

// Keeps the scene's ground map painted, by the very art and scars that are seen from above.
class GroundClipmap {
public:
    // `landscape` outlives it.
    GroundClipmap(GroundArt art, const paint::Landscape& landscape, ArtCache& cache)
        : art_(std::move(art)), landscape_(landscape), cache_(cache) {}
    GroundClipmap(const GroundClipmap&) = delete;
    GroundClipmap& operator=(const GroundClipmap&) = delete;
    ~GroundClipmap() { cache_.release(held_bytes_); }

    // `shown` holds every tile that the lens may see. The result lasts until the next call.
    solid::GroundMap update(const Snapshot& seen, const solid::Lens& lens, std::span<const TileRect> shown,
                            Workers& workers);

private:
    // All that a tile's pixels depend on.
    struct Look {
        static constexpr int never_painted = -2, dark = -1;

        TilePoint tile;
        int creep = never_painted;
        int frame = 0;
        ScarMap::Entry scars;

        friend bool operator==(const Look&, const Look&) = default;
    };
    struct Job {
        int level;
        const Look* look;
    };

    void fit(float focal_length);
    Look look_of(const Snapshot& seen, TilePoint tile) const;
    void require(const Look& look, float distance);
    void paint(const Snapshot& seen, const Job& job) const;
    void wet(const Snapshot& seen, const Look& look, ImageView pixels) const;
    TexelPoint corner_in(int level, TilePoint tile) const;

    GroundArt art_;
    const paint::Landscape& landscape_;
    ArtCache& cache_;
    std::size_t held_bytes_ = 0;
    solid::GroundMap map_;
    std::unique_ptr<Pixel[]> texels_; // NOLINT(modernize-avoid-c-arrays): only what is painted takes memory
    std::array<TileGrid<Look>, solid::GroundMap::levels> looks_;
    std::vector<Serial> bands_;
    std::vector<Job> jobs_;
};

} // namespace craterline
