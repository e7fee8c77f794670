#pragma once

#include "gui/widgets/widget.hpp"

namespace craterline::gui {

// One line of text, with a caret, a selection and the clipboard, none of which Generals has.
class EntryField final : public Widget {
public:
    explicit EntryField(const Blueprint& blueprint, bool editable = true);

    void set_text(const std::string& text) override;
    void select_all();

    void draw_own(Painter& painter, bool as_image) const override;
    bool handle(const InputEvent& event) override;
    bool takes_focus() const override { return editable_; }
    bool takes_text() const override { return editable_; }

private:
    // Places are bytes of the text.
    std::string shown(std::size_t end) const;
    int offset_of(std::size_t place) const;
    int text_left() const;
    std::size_t place_at(int x) const;
    std::size_t word_from(std::size_t place, bool forwards) const;
    std::optional<std::size_t> place_for(const InputEvent& key) const;
    void move_caret(std::size_t to, bool selecting);
    void replace_selection(std::string_view typed);
    bool handle_pointer(const InputEvent& event);
    bool handle_chord(char32_t symbol);
    bool handle_key(const InputEvent& event);

    bool editable_;
    std::size_t caret_, anchor_; // the selection lies between them
    int scroll_ = 0;
};

} // namespace craterline::gui
