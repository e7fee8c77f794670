#pragma once

#include "base/grid.hpp"
#include "base/image.hpp"
#include "shapes.hpp"

namespace craterline::gui_art {

constexpr int texels_per_pixel = 3; // the game magnifies its screens that much at 3840x2160

// From 0 to 255, as displayed.
using Color = vec3;

struct Paint {
    Color color{};
    float wear = 0;     // how stained, scratched and chipped; with 0 it can be tiled
    float fall = 0.25F; // how much lighter at the top of a shape, and darker at its bottom
};

constexpr Color amber{255, 170, 48};
constexpr Paint gunmetal{{62, 67, 73}, 1};
constexpr Paint dark_metal{{37, 41, 46}, 0.8F};
constexpr Paint steel{{176, 182, 188}, 0.6F};
constexpr Paint amber_paint{{232, 150, 40}, 0.7F};
constexpr Paint glass{{16, 19, 23}, 0, -0.3F};
constexpr Paint gap{{7, 8, 10}, 0, 0};

// Metalwork as a height field, built from the bottom up and lit from the top left.
class Relief {
public:
    explicit Relief(Size pixels);

    float width() const { return static_cast<float>(texels_.size().width) / texels_per_pixel; }
    float height() const { return static_cast<float>(texels_.size().height) / texels_per_pixel; }
    Shape whole(float cut = 0) const { return box(0, 0, width(), height(), cut); }

    // Paints a shape and raises it, or sinks it, over a sloping edge `bevel` wide.
    void plate(const Shape& shape, const Paint& paint, float rise = 0, float bevel = 1);
    // Light that fades out over `reach` beyond the shape. It shows where nothing was built, too.
    void glow(const Shape& shape, Color color, float strength, float reach);
    void lamp(const Shape& shape, Color color);
    void bolt(vec2 at);

    // Straight pixels.
    Image lit() const;

private:
    struct Texel {
        Color color{}; // premultiplied by `cover`, as is `light` by `haze`
        Color light{};
        float height = 0, wear = 0, cover = 0, haze = 0;
    };

    template <class Visit>
    void near(const Shape& shape, float reach, Visit visit);
    Grid<float, Texels> mean_heights() const;
    Color surface_at(TexelPoint at, float prominence) const;

    Grid<Texel, Texels> texels_;
};

} // namespace craterline::gui_art
