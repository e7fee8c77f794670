#pragma once

#include "gui/hud_painter.hpp"
#include "io/review/chronicle.hpp"
#include "view/renderer.hpp"

namespace craterline::observer {

// One stat of every player, over a whole game.
class Graph {
public:
    struct Subject {
        std::string stat;
        Tick first = 0, last = 0;
        ScreenRect area;
        std::optional<PlayerId> viewer;
        std::size_t changes = 0; // of its chronicle

        friend bool operator==(const Subject&, const Subject&) = default;
    };

    explicit Graph(Renderer& renderer) : renderer_(renderer), pen_(renderer.symbols()) {}

    // It is plotted anew only when the subject is another. A line marks `time`.
    void show(const Subject& subject, const Chronicle& chronicle, const Setting& setting, std::optional<double> time);
    std::span<const DrawItem> items() const { return pen_.list().items; }
    Tick tick_at(int x) const;

private:
    int x_of(double time) const;
    void plot(const Chronicle& chronicle, const Setting& setting);

    Renderer& renderer_;
    HudPainter pen_;
    Subject subject_;
    Sprite plotted_;
    double least_ = 0, most_ = 0;
};

} // namespace craterline::observer
