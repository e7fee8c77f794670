#pragma once

#include "gui/widgets/widget.hpp"

namespace craterline::gui {

class StaticText final : public Widget {
public:
    using Widget::Widget;

    void draw_own(Painter& painter, bool as_image) const override;
};

class ProgressBar final : public Widget {
public:
    using Widget::Widget;

    int percent() const { return percent_; }
    void set_percent(int percent) { change(percent_, std::clamp(percent, 0, 100)); }
    void draw_own(Painter& painter, bool as_image) const override;

private:
    int percent_ = 0;
};

// Its children are its panes.
class TabControl final : public Widget {
public:
    using Widget::Widget;

    // The first whose pane shows.
    int active() const;
    void activate(int tab);
    ScreenRect tab_area(int tab) const;

    void draw_own(Painter& painter, bool as_image) const override;
    bool handle(const InputEvent& event) override;
    bool takes_focus() const override { return true; }

private:
    int chosen_ = 0; // for a tab with no pane in the file
};

} // namespace craterline::gui
