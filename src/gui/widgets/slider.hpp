#pragma once

#include "gui/widgets/widget.hpp"

namespace craterline::gui {

// An upright one has its greatest value at the top.
class Slider final : public Widget {
public:
    Slider(const Blueprint& blueprint, bool upright);

    int value() const { return value_; }
    void set_value(int value);
    void set_range(int least, int most);

    void draw_own(Painter& painter, bool as_image) const override;
    bool handle(const InputEvent& event) override;
    bool takes_focus() const override { return !is_part(); }
    void interrupt() override;

private:
    void arrange_parts() override;
    void draw_squares(Painter& painter) const;
    int travel() const;
    int value_at(ScreenPoint thumb_corner) const;
    void slide_to(int value);
    void press(ScreenPoint at);

    bool upright_;
    int least_, most_, value_;
    Widget& thumb_;
    std::optional<ScreenPoint> held_at_; // from the thumb's corner
};

} // namespace craterline::gui
