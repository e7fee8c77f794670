#pragma once

#include "api/game.hpp"

namespace craterline::api {

// A crl_view that has been checked, with what it sees and a renderer to draw that.
struct View {
    View(crl_game& its_game, const crl_view& view);

    void draw(const Canvas& target) const;
    void write(const Planes& planes) const;

    // The camera's pixels to one of the picture's, which differ where the map is stretched to it.
    double across() const { return 1.0 * camera.size.width / size.width; }
    double down() const { return 1.0 * camera.size.height / size.height; }

    crl_game& game;
    crl_view asked;
    Snapshot seen;
    SharedMap::Loan renderer;
    Size size;
    Camera camera;
    std::optional<Eye> eye;

private:
    void draw_game(ImageView pixels, std::span<const UnitId> selected) const;
    void draw_hud(ImageView pixels) const;
};

// With what an earlier release's lacks at its default.
crl_view whole_view(const crl_view* view);
// Checked to have room for that many pixels.
Planes planes_of(const crl_planes* planes, std::size_t pixels);

} // namespace craterline::api
