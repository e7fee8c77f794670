#pragma once

#include <optional>
#include <variant>

#include "base/pixel.hpp"
#include "view/terrain/layers/diamonds.hpp"
#include "view/terrain/layers/material_blend.hpp"
#include "view/terrain/layers/slabs.hpp"

// A tile is painted row by row in these coats, in this order. Each does nothing on a tile that has none of it.
namespace craterline::paint {

// Soils, and paving over them.
class FloorLayer {
public:
    explicit FloorLayer(const TileJob& job);
    Scanline row(int y) const;

private:
    using Texturing = std::variant<MaterialBlend, Slabs>;
    struct Paving {
        Texturing surface;
        std::variant<SplineField, Diamonds> outline; // finest texels inside its edge
    };
    void add_paving(const Neighbourhood& near, Material material);
    void lay(const Paving& paving, Scanline& strip, int y) const;

    const TileJob& job_;
    std::optional<Texturing> base_;
    std::vector<Paving> pavings_; // from the top down
};

// Treads across a ramp, one for each few pixels of height.
class RampLayer {
public:
    explicit RampLayer(const TileJob& job);
    void apply(Scanline& strip, int y) const;

private:
    const TileJob& job_;
    std::optional<SplineField> ramp_, treads_, pitch_; // `pitch_` is in treads to a cell
};

class LiquidLayer {
public:
    explicit LiquidLayer(const TileJob& job);
    bool hides_floor() const { return hides_floor_; }
    void apply(Scanline& strip, int y) const;

private:
    struct Pool {
        Material material;
        MaterialBlend surface;
        SplineField share; // among the liquids
    };
    void add_shallows(Scanline& water, const Scanline& bed, const Row& offshore, int y) const;

    const TileJob& job_;
    std::vector<Pool> pools_;
    bool hides_floor_ = false;
    CellRows reaches_{};
    std::optional<SplineField> offshore_, depth_; // cells from the waterline; 0 to 1
};

// The bare rock of cliffs and banks, under their props.
class CliffRockLayer {
public:
    explicit CliffRockLayer(const TileJob& job);
    void apply(Scanline& strip, int y) const;

private:
    const TileJob& job_;
    std::optional<Slabs> crag_; // too little of it shows to need shuffling
    CellRows reaches_{};
    std::optional<SplineField> rock_;
};

class WallLayer {
public:
    explicit WallLayer(const TileJob& job);
    void apply(Scanline& strip, int y) const;

private:
    // What hangs from a southern edge of a wall's top.
    struct Face {
        Crossing top{.y = -1000};
        float height = 0; // finest texels
    };
    struct Parts {
        Slabs face, roof;
        Diamonds top;
    };
    void paint_faces(Scanline& strip, int y) const;

    const TileJob& job_;
    std::array<std::array<Face, 3>, cells_per_tile> faces_; // for each row of cells, in each column of diamonds
    std::optional<Parts> parts_;
};

class PropLayer {
public:
    // A cliff's rocks stand under the brink of the high ground, and all else over it.
    enum class Tier : std::uint8_t { cliff, rest };

    explicit PropLayer(const TileJob& job);
    void apply(Tier tier, Scanline& strip, int y) const;

private:
    struct Prop {
        MaterialStrip texels;
        ScreenRect shown;  // in the tile's pixels
        TexelPoint corner; // of what is shown, in `texels`
        MaterialColors colors;
        Tier tier;
    };
    void add(const TileJob& job, Material material, CellPoint cell);

    std::vector<Prop> props_; // from north to south
};

// The floor of high ground, laid again over the top of its cliff, so that the rock hangs below it.
class CliffEdgeLayer {
public:
    explicit CliffEdgeLayer(const TileJob& job);
    bool shows(int y) const { return reaches_[job_.cell_row(y)]; }
    void apply(Scanline& strip, const Scanline& floor, int y) const;

private:
    const TileJob& job_;
    CellRows reaches_{};
    std::optional<SplineField> inside_; // cells
    std::optional<SplineField> rock_;
};

// Slopes, cast shadows and the slow tint that hides repetition.
class LightLayer {
public:
    explicit LightLayer(const TileJob& job);
    void finish(const Scanline& strip, int y, Pixel* out) const;

private:
    const TileJob& job_;
    SplineField light_, warmth_, shadow_;
};

} // namespace craterline::paint
