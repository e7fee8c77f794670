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
class FloorCoat {
public:
    explicit FloorCoat(const Job& job);
    Strip row(int y) const;

private:
    using Surface = std::variant<Blend, Slabs>;
    struct Paving {
        Surface surface;
        std::variant<Spread, Diamonds> outline; // finest texels inside its edge
    };
    void add_paving(const Neighbourhood& near, Look look);
    void lay(const Paving& paving, Strip& strip, int y) const;

    const Job& job_;
    std::optional<Surface> base_;
    std::vector<Paving> pavings_; // from the top down
};

// Treads across a ramp, one for each few pixels of height.
class RampCoat {
public:
    explicit RampCoat(const Job& job);
    void apply(Strip& strip, int y) const;

private:
    const Job& job_;
    std::optional<Spread> ramp_, treads_, pitch_; // `pitch_` is in treads to a cell
};

class LiquidCoat {
public:
    explicit LiquidCoat(const Job& job);
    bool hides_floor() const { return hides_floor_; }
    void apply(Strip& strip, int y) const;

private:
    struct Pool {
        Look look;
        Blend surface;
        Spread share; // among the liquids
    };
    void add_shallows(Strip& water, const Strip& bed, const Row& offshore, int y) const;

    const Job& job_;
    std::vector<Pool> pools_;
    bool hides_floor_ = false;
    CellRows reaches_{};
    std::optional<Spread> offshore_, depth_; // cells from the waterline; 0 to 1
};

// The bare rock of cliffs and banks, under their props.
class RockCoat {
public:
    explicit RockCoat(const Job& job);
    void apply(Strip& strip, int y) const;

private:
    const Job& job_;
    std::optional<Slabs> crag_; // too little of it shows to need shuffling
    CellRows reaches_{};
    std::optional<Spread> rock_;
};

class WallCoat {
public:
    explicit WallCoat(const Job& job);
    void apply(Strip& strip, int y) const;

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
    void paint_faces(Strip& strip, int y) const;

    const Job& job_;
    std::array<std::array<Face, 3>, cells_per_tile> faces_; // for each row of cells, in each column of diamonds
    std::optional<Parts> parts_;
};

class PropCoat {
public:
    // A cliff's rocks stand under the brink of the high ground, and all else over it.
    enum class Tier : std::uint8_t { cliff, rest };

    explicit PropCoat(const Job& job);
    void apply(Tier tier, Strip& strip, int y) const;

private:
    struct Prop {
        MaterialStrip texels;
        ScreenRect shown;  // in the tile's pixels
        TexelPoint corner; // of what is shown, in `texels`
        Inks inks;
        Tier tier;
    };
    void add(const Job& job, Look look, CellPoint cell);

    std::vector<Prop> props_; // from north to south
};

// The floor of high ground, laid again over the top of its cliff, so that the rock hangs below it.
class BrinkCoat {
public:
    explicit BrinkCoat(const Job& job);
    bool shows(int y) const { return reaches_[job_.cell_row(y)]; }
    void apply(Strip& strip, const Strip& floor, int y) const;

private:
    const Job& job_;
    CellRows reaches_{};
    std::optional<Spread> inside_; // cells
    std::optional<Spread> rock_;
};

// Slopes, cast shadows and the slow tint that hides repetition.
class LightCoat {
public:
    explicit LightCoat(const Job& job);
    void finish(const Strip& strip, int y, Pixel* out) const;

private:
    const Job& job_;
    Spread light_, warmth_, shadow_;
};

} // namespace craterline::paint
