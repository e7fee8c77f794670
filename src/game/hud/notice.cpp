#include "game/hud/notice.hpp"

namespace craterline {

void Notice::show(std::vector<std::string> lines) {
    lines_ = std::move(lines);
    age_ = 0;
}

bool Notice::pass(double seconds) {
    constexpr double seconds_shown = 8;
    age_ += seconds;
    if (!is_shown() || age_ < seconds_shown) { return false; }
    lines_.clear();
    return true;
}

void Notice::draw(Renderer& renderer, const RenderTarget& target) const {
    if (!is_shown()) { return; }
    HudPainter pen(renderer.symbols());
    pen.set_scale(std::max(target.size().height / 720.0, 1.0));
    const int line_height = pen.scaled(22);
    int y = 0;
    pen.fill({0, 0, target.size().width, line_height * static_cast<int>(lines_.size() + 1)}, panel_color);
    for (const std::string& line : lines_) {
        y += line_height;
        pen.write_centred(line, {target.size().width / 2, y}, y == line_height ? accent_color : white);
    }
    renderer.draw(pen.list(), target);
}

} // namespace craterline
