#pragma once

#include <wx/listctrl.h>
#include <wx/vlbox.h>

#include "tools/browser/previews/preview.hpp"

// Lists that ask only for the rows on screen. The toolkit's own trees take seconds over 100,000 nodes.
namespace craterline::browse {

class TreeList final : public wxVListBox {
public:
    struct Source {
        std::function<Outline&()> outline;
        std::function<NodeLook(std::size_t)> look;
        std::function<void(std::size_t)> choose;
        std::function<void(const InputEvent&)> spare_key; // one that a tree has no use for
        std::function<void(std::size_t)> toggle_mark = {};
    };

    TreeList(wxWindow* parent, Source source);
    // Lists the outline's rows again. With `scrolls`, the selected node comes into view.
    void update(std::optional<std::size_t> selected, bool scrolls);
    const std::optional<std::size_t>& selected() const { return selected_; }

private:
    // The base class says no while it is hidden, and is not asked again.
    bool AcceptsFocusFromKeyboard() const override { return true; }
    void OnDrawItem(wxDC& dc, const wxRect& area, std::size_t row) const override;
    wxCoord OnMeasureItem(std::size_t /*row*/) const override { return row_height_; }
    int indent_of(std::size_t node) const;
    void choose(std::size_t node);
    void toggle(std::size_t node);
    void on_click(wxMouseEvent& event);
    void on_key(wxKeyEvent& event);

    Source source_;
    int row_height_;
    std::optional<std::size_t> selected_;
};

class TableList final : public wxListCtrl {
public:
    explicit TableList(wxWindow* parent);

    // Null for none. It keeps its place and its columns' widths unless it `starts_anew`.
    void show(const Table* table, const std::string& filter, bool starts_anew);
    // Follows the table's rows and selection.
    void update();
    std::size_t row_at(long item) const { return shown_ ? (*shown_)[item] : item; }
    // Whether events now come from `update`, and not from the user.
    bool is_updating() const { return updating_; }

private:
    wxString OnGetItemText(long item, long column) const override;
    void list_rows();
    void fit_columns();
    void copy_row();

    const Table* table_ = nullptr;
    std::string filter_;
    std::vector<int> widths_; // that the columns ask for
    std::optional<std::vector<std::size_t>> shown_;
    std::optional<std::size_t> selected_;
    int revision_ = 0;
    bool updating_ = false;
};

void copy_to_clipboard(const wxString& text);

} // namespace craterline::browse
