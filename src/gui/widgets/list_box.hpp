#pragma once

#include "gui/widgets/slider.hpp"

namespace craterline::gui {

struct ListCell {
    std::string text;
    std::optional<Pixel> color = {}; // by default the list's
    std::string image = {};          // in place of the text

    friend bool operator==(const ListCell&, const ListCell&) = default;
};
using ListRow = std::vector<ListCell>;

class ListBox final : public Widget {
public:
    ListBox(const Blueprint& blueprint, generals::ListData data);

    // False when it is full and does not purge.
    bool add_row(ListRow cells);
    void clear();
    int row_count() const { return static_cast<int>(rows_.size()); }
    const ListRow& row(int index) const { return rows_[index].cells; }

    // The first, or -1.
    int selected_row() const;
    bool is_selected(int row) const { return rows_[row].selected; }
    // That one alone, which it brings into view; -1 for none.
    void select_row(int row);
    // That would show all its rows, or else `most`.
    int height_needed(int most) const;
    int top_row() const { return top_; }
    void scroll_to(int row);
    void show_scroll_bar(bool shown);

    void draw_own(Painter& painter, bool as_image) const override;
    bool handle(const InputEvent& event) override;
    bool takes_focus() const override { return !is_part(); }

private:
    struct Row {
        ListRow cells;
        bool selected = false;
    };
    void arrange_parts() override;
    void hear_part(const Message& message) override;
    int title_height() const;
    ScreenRect rows_area() const;
    int column_width(std::size_t column) const;
    TextBlock cell_text(const ListCell& cell, std::size_t column) const;
    int height_of(int row) const;
    int top_that_shows(int last_row) const;
    int row_at(ScreenPoint point) const;
    void draw_row(Painter& painter, int row, ScreenRect area) const;
    void click(const InputEvent& event);
    bool handle_pointer(const InputEvent& event);
    bool handle_key(const InputEvent& event);

    generals::ListData data_;
    std::vector<Row> rows_;
    int top_ = 0;
    Widget& up_;
    Widget& down_;
    Slider& bar_;
};

} // namespace craterline::gui
