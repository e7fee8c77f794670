#include "draw/sprites/band.hpp"

namespace craterline {
namespace {

// Everything is measured from the stroke's start, so that it has the same pixels wherever the picture begins.
class Pen {
public:
    Pen(const Band& band, const Stroke& stroke)
        : band_(band),
          stroke_(stroke),
          across_(stroke.to.x - stroke.from.x),
          down_(stroke.to.y - stroke.from.y),
          reach_(stroke.width / 2 + 0.5) {}

    void draw() const {
        const int margin = floor_to_int(stroke_.radius + reach_) + 1;
        const int top = std::max(std::min(stroke_.from.y, stroke_.to.y) - margin, band_.top);
        const int bottom = std::min(std::max(stroke_.from.y, stroke_.to.y) + margin, band_.area().bottom);
        for (int y = top - stroke_.from.y; y < bottom - stroke_.from.y; ++y) {
            stroke_.radius > 0 ? draw_circle_row(y) : draw_line_row(y);
        }
    }

private:
    void draw_line_row(double y) const {
        const auto x_at = [&](double row, double when_level) {
            return across_ * (down_ == 0 ? when_level : std::clamp(row / down_, 0.0, 1.0));
        };
        const double one_end = x_at(y - reach_, 0);
        const double other_end = x_at(y + reach_, 1);
        const double length_squared = std::max(across_ * across_ + down_ * down_, 1.0);
        draw_span(y, std::min(one_end, other_end) - reach_, std::max(one_end, other_end) + reach_, [&](double x) {
            const double along = std::clamp((x * across_ + y * down_) / length_squared, 0.0, 1.0);
            return length(x - along * across_, y - along * down_);
        });
    }

    void draw_circle_row(double y) const {
        const auto half_chord = [&](double radius) {
            return radius > std::abs(y) ? std::sqrt(radius * radius - y * y) : 0;
        };
        const double outer = half_chord(stroke_.radius + reach_);
        const double inner = half_chord(stroke_.radius - reach_);
        const auto distance = [&](double x) { return std::abs(length(x, y) - stroke_.radius); };
        draw_span(y, -outer, -std::max(inner, 1.0), distance);
        draw_span(y, inner, outer, distance);
    }

    template <class Distance>
    void draw_span(double y, double left, double right, Distance distance) const {
        const ScreenPoint origin = stroke_.from;
        Pixel* const row = band_.pixels.row(origin.y + static_cast<int>(y) - band_.top);
        const int last = std::min(origin.x + floor_to_int(right), band_.pixels.width - 1);
        for (int x = std::max(origin.x - floor_to_int(-left), 0); x <= last; ++x) {
            const double coverage = std::clamp(reach_ - distance(x - origin.x), 0.0, 1.0);
            row[x] = over(scale(stroke_.color, round_to_int(coverage * 255)), row[x]);
        }
    }

    static double length(double x, double y) { return std::sqrt(x * x + y * y); }

    const Band& band_;
    const Stroke& stroke_;
    double across_, down_;
    double reach_; // of any ink from the path
};

} // namespace

void draw_stroke(const Band& band, const Stroke& stroke) { Pen(band, stroke).draw(); }

} // namespace craterline
