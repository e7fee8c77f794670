#pragma once

#include "view/renderer.hpp"

namespace craterline {

struct HudText {
    std::string status;
    std::string fault;
    std::string tip; // beside the pointer
    ScreenPoint tip_at;
    bool shows_help = false;
};

// What the viewer shows over the world: the minimap, a status line and the keys.
class ViewerHud {
public:
    ViewerHud(Renderer& renderer, Size map_tiles) : renderer_(renderer), map_tiles_(map_tiles) {}

    void lay_out(Size window, double density);
    ScreenRect minimap_area() const { return minimap_; }
    MapPosition map_position_at(ScreenPoint on_minimap) const;

    Result<void> draw(const Snapshot& seen, const Camera& camera, const HudText& text, ImageView target);

private:
    struct Label {
        Sprite sprite;
        bool in_use = true;
    };
    int scaled(double points) const { return round_to_int(points * scale_); }
    const Sprite& label(const std::string& text);
    void add_label(const std::string& text, ScreenPoint left_middle, Pixel color);
    void add_help(Size window);

    Renderer& renderer_;
    Size map_tiles_;
    double scale_ = 1;
    ScreenRect minimap_;
    std::map<std::string, Label> labels_; // those of the last picture
    DrawList list_;
};

} // namespace craterline
