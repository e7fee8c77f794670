#pragma once

#include "gui/widgets/widget.hpp"

namespace craterline::gui {

class PushButton : public Widget {
public:
    using Widget::Widget;

    void draw_own(Painter& painter, bool as_image) const override;
    bool handle(const InputEvent& event) override;
    bool takes_focus() const override { return !is_part(); }
    void interrupt() override;

private:
    void draw_with_overlays(Painter& painter) const;
    bool handle_pointer(const InputEvent& event);
    bool handle_key(const InputEvent& event);

    bool held_ = false;
};

// A check box or a radio button: a left click, Enter or Space chooses it.
class Choice : public Widget {
public:
    using Widget::Widget;

    bool handle(const InputEvent& event) override;
    bool takes_focus() const override { return true; }

private:
    virtual void choose() = 0;
};

class CheckBox final : public Choice {
public:
    using Choice::Choice;

    void draw_own(Painter& painter, bool as_image) const override;
    bool handle(const InputEvent& event) override;

private:
    void choose() override;
};

class RadioButton final : public Choice {
public:
    using Choice::Choice;

    void draw_own(Painter& painter, bool as_image) const override;
    // Selecting it clears the others of its group.
    void select(bool on) override;

private:
    void choose() override;
};

} // namespace craterline::gui
