#pragma once

#include "gui/widgets/entry_field.hpp"
#include "gui/widgets/list_box.hpp"

namespace craterline::gui {

class ComboBox final : public Widget {
public:
    explicit ComboBox(const Blueprint& blueprint);

    void add_choice(const std::string& text, std::optional<Pixel> color = {}) { list_.add_row({{text, color}}); }
    void clear();
    // -1 for none.
    int choice() const { return list_.selected_row(); }
    void choose(int index);
    // What the field shows, which the user may have typed.
    const std::string& entry() const { return entry_.text(); }
    void set_text(const std::string& text) override { entry_.set_text(text); }

    const ListBox& list() const { return list_; }
    bool is_open() const { return !list_.has(Status::hidden); }
    void open(bool opened);

    bool handle(const InputEvent& event) override;
    bool takes_focus() const override { return !definition().editable; } // or else its field does

private:
    void arrange_parts() override;
    void hear_part(const Message& message) override;

    Widget& button_;
    EntryField& entry_;
    ListBox& list_;
    bool stepping_ = false; // through the list by keys, which leaves it open
};

} // namespace craterline::gui
