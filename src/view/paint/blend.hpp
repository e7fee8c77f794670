#pragma once

#include <vector>

#include "view/paint/landscape.hpp"
#include "view/paint/palette.hpp"
#include "view/paint/wander.hpp"

namespace craterline::paint {

// Everything that painting reads. It never changes.
struct Scenery {
    Landscape landscape;
    Palette palette;
    Wander broad{32}, fine{8};
};

// One tile being painted.
struct Job {
    const Scenery& scenery;
    TilePoint tile;
    Spline spline;

    int side() const { return spline.side; }
    // Pixels to each of the finest texels.
    float sharpness() const { return static_cast<float>(spline.side) / finest_side; }
    Lattice lattice(const Shares& shares) const { return lattice_of_shares(tile, shares); }
};

// A row of a tile on its way to being pixels.
struct Strip {
    Row red, green, blue; // 0 to 255
    Row relief;           // 0 to 1
};

Strip read_strip(MaterialRow texels, const Colors& colors, int count);
void cover(Strip& below, const Strip& above, const Row& opacity, int count);
void brighten(Strip& strip, const Row& factor, int count);

// Materials that compete for a tile. At each pixel the one with most weight wins, helped by its own relief, so
// that borders follow blades and stones.
class Blend {
public:
    enum class Border : std::uint8_t { ragged, jointed };
    struct Claim {
        Look look;
        Lattice weight;
    };

    Blend(const Job& job, std::span<const Claim> claims, Border border);
    // One look over the whole tile.
    Blend(const Job& job, Look look, Border border);

    bool empty() const { return layers_.empty(); }
    Strip row(int y) const;

private:
    struct Layer {
        Layer(const Job& job, Look look, TilePoint shift, const Lattice& lattice);
        Strip row(int y, int side) const { return read_strip(level.row(corner + TexelPoint{0, y}), *colors, side); }

        MaterialLevel level;
        TexelPoint corner;
        const Colors* colors;
        Spread weight;
    };

    void add_shuffled(const Job& job, Look look, const Lattice& weight);
    Row strength_of(const Layer& layer, const Row& relief, int y) const;

    int side_;
    Border border_;
    std::vector<Layer> layers_;
};

} // namespace craterline::paint
