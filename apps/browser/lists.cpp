#include "lists.hpp"

#include <numeric>

#include <wx/clipbrd.h>
#include <wx/dc.h>
#include <wx/renderer.h>
#include <wx/settings.h>

#include "wx_glue.hpp"

namespace craterline::browse {

void copy_to_clipboard(const wxString& text) {
    if (const wxClipboardLocker open; !!open) { wxTheClipboard->SetData(new wxTextDataObject(text)); }
}

TreeList::TreeList(wxWindow* parent, Source source)
    : wxVListBox(parent, wxID_ANY, wxDefaultPosition, wxDefaultSize, wxBORDER_NONE),
      source_(std::move(source)),
      row_height_(GetCharHeight() + FromDIP(6)) {
    Bind(wxEVT_LISTBOX, [this](wxCommandEvent& event) { choose(source_.outline().rows()[event.GetInt()]); });
    Bind(wxEVT_LEFT_DOWN, &TreeList::on_click, this);
    Bind(wxEVT_LEFT_DCLICK, &TreeList::on_click, this);
    Bind(wxEVT_CHAR, &TreeList::on_key, this);
    Bind(wxEVT_KEY_DOWN, [this](wxKeyEvent& event) { // the base class would keep the space bar
        event.GetKeyCode() == WXK_SPACE ? on_key(event) : event.Skip();
    });
}

void TreeList::update(std::optional<std::size_t> selected, bool scrolls) {
    const Outline& outline = source_.outline();
    const std::size_t count = outline.rows().size();
    const std::size_t page = std::max(GetClientSize().y / row_height_, 1);
    std::size_t top = std::min(GetVisibleRowsBegin(), count - std::min(count, page));
    selected_ = selected;
    const std::optional<std::size_t> row = selected ? outline.row_of(*selected) : std::nullopt;
    if (scrolls && row && (*row < top || *row >= top + page)) { top = *row - std::min(*row, page / 2); }
    SetSelection(wxNOT_FOUND);
    SetItemCount(count);
    if (row) { SetSelection(static_cast<int>(*row)); }
    if (count > 0) { ScrollToRow(top); }
    Refresh();
}

int TreeList::indent_of(std::size_t node) const { return FromDIP(2 + 14 * source_.outline().depth(node)); }

void TreeList::OnDrawItem(wxDC& dc, const wxRect& area, std::size_t row) const {
    const Outline& outline = source_.outline();
    if (row >= outline.rows().size()) { return; }
    const std::size_t node = outline.rows()[row];
    const NodeLook look = source_.look(node);
    const wxColour faint = wxSystemSettings::GetColour(wxSYS_COLOUR_GRAYTEXT);
    const wxColour ink =
        wxSystemSettings::GetColour(IsSelected(row) ? wxSYS_COLOUR_HIGHLIGHTTEXT : wxSYS_COLOUR_LISTBOXTEXT);
    const int left = area.x + indent_of(node);
    const int middle = area.y + area.height / 2;
    if (outline.has_children(node)) {
        wxRendererNative::Get().DrawTreeItemButton(const_cast<TreeList*>(this), dc,
                                                   {left + FromDIP(2), middle - FromDIP(7), FromDIP(14), FromDIP(14)},
                                                   outline.is_open(node) ? wxCONTROL_EXPANDED : wxCONTROL_NONE);
    }
    dc.SetPen(IsSelected(row) ? ink : colour_of(look.color));
    // A blue mark on the blue of a selection would look hollow.
    const wxColour filling = IsSelected(row) && source_.toggle_mark ? ink : colour_of(look.color);
    dc.SetBrush(look.faint ? *wxTRANSPARENT_BRUSH : wxBrush(filling));
    dc.DrawRoundedRectangle(left + FromDIP(20), middle - FromDIP(5), FromDIP(10), FromDIP(10), FromDIP(2));

    dc.SetFont(GetFont());
    const int text_left = left + FromDIP(36);
    const int text_top = middle - GetCharHeight() / 2;
    const int right = area.GetRight() - FromDIP(8);
    const wxString name = on_one_line(look.name);
    dc.SetTextForeground(look.faint && !IsSelected(row) ? faint : ink);
    dc.DrawText(wxControl::Ellipsize(name, dc, wxELLIPSIZE_MIDDLE, std::max(right - text_left, 1), 0), text_left,
                text_top);
    const int detail_left = right - dc.GetTextExtent(to_wx(look.detail)).x;
    if (detail_left > text_left + dc.GetTextExtent(name).x + FromDIP(8)) {
        dc.SetTextForeground(IsSelected(row) ? ink : faint);
        dc.DrawText(to_wx(look.detail), detail_left, text_top);
    }
}

void TreeList::choose(std::size_t node) {
    selected_ = node;
    source_.choose(node);
}

void TreeList::toggle(std::size_t node) {
    source_.outline().set_open({node}, !source_.outline().is_open(node));
    update(selected_, false);
}

void TreeList::on_click(wxMouseEvent& event) {
    const int row = VirtualHitTest(event.GetY());
    if (row == wxNOT_FOUND) { return event.Skip(); }
    const std::size_t node = source_.outline().rows()[row];
    if (source_.toggle_mark && std::abs(event.GetX() - indent_of(node) - FromDIP(26)) <= FromDIP(7)) {
        return source_.toggle_mark(node);
    }
    const bool on_arrow = std::abs(event.GetX() - indent_of(node) - FromDIP(9)) <= FromDIP(10);
    if (!source_.outline().has_children(node) || on_arrow == event.LeftDClick()) { return event.Skip(); }
    SetFocus();
    toggle(node);
}

void TreeList::on_key(wxKeyEvent& event) {
    const InputEvent input = input_from(event);
    const Outline& outline = source_.outline();
    if (event.HasModifiers()) { return event.Skip(); }
    if (event.GetUnicodeKey() >= ' ') { return source_.spare_key(input); }
    if (GetSelection() == wxNOT_FOUND) { return event.Skip(); }
    const std::size_t node = outline.rows()[GetSelection()];
    const bool is_open = outline.has_children(node) && outline.is_open(node);
    if (input.key == Key::enter || input.key == (is_open ? Key::left : Key::right)) { return toggle(node); }
    std::optional<std::size_t> next;
    if (input.key == Key::left) { next = outline.parent(node); }
    if (input.key == Key::right) { next = outline.rows()[GetSelection() + 1]; }
    if (!next) { return event.Skip(); }
    update(next, true);
    choose(*next);
}

TableList::TableList(wxWindow* parent)
    : wxListCtrl(parent, wxID_ANY, wxDefaultPosition, wxDefaultSize,
                 wxLC_REPORT | wxLC_VIRTUAL | wxLC_SINGLE_SEL | wxBORDER_NONE) {
    Bind(wxEVT_KEY_DOWN, [this](wxKeyEvent& event) {
        event.GetModifiers() == wxMOD_CONTROL&& event.GetKeyCode() == 'C' ? copy_row() : event.Skip();
    });
    Bind(wxEVT_SIZE, [this](wxSizeEvent& event) {
        fit_columns();
        event.Skip();
    });
}

void TableList::show(const Table* table, const std::string& filter, bool starts_anew) {
    table_ = table;
    filter_ = filter;
    if (starts_anew || table == nullptr) {
        ClearAll();
        widths_.clear();
    }
    if (table == nullptr) { return; }
    if (starts_anew) {
        const wxFont usual = GetParent()->GetFont();
        SetFont(table->monospace ? wxFont(wxFontInfo(usual.GetPointSize()).Family(wxFONTFAMILY_TELETYPE)) : usual);
        EnableAlternateRowColours(!table->monospace);
        for (const Column& column : table->columns) {
            widths_.push_back(GetTextExtent(wxString('0', column.characters)).x + FromDIP(10));
            AppendColumn(to_wx(column.title), column.numeric ? wxLIST_FORMAT_RIGHT : wxLIST_FORMAT_LEFT,
                         widths_.back());
        }
        fit_columns();
    }
    list_rows();
    update();
}

// The widest takes up the slack, and gives up to a third of its width so that the others can show.
void TableList::fit_columns() {
    if (widths_.empty() || table_->monospace) { return; }
    const auto widest = std::ranges::max_element(widths_);
    const int slack = GetSize().x - FromDIP(16) - std::reduce(widths_.begin(), widths_.end());
    SetColumnWidth(static_cast<int>(widest - widths_.begin()), *widest + (slack < -*widest / 3 ? 0 : slack));
}

void TableList::list_rows() {
    updating_ = true;
    if (const long item = GetNextItem(-1, wxLIST_NEXT_ALL, wxLIST_STATE_SELECTED); item >= 0) {
        SetItemState(item, 0, wxLIST_STATE_SELECTED);
    }
    shown_ = filter_.empty() || !table_->filters ? std::nullopt : std::optional(table_->rows_with(filter_));
    revision_ = table_->revision;
    selected_.reset();
    SetItemCount(static_cast<long>(shown_ ? shown_->size() : table_->row_count));
    Refresh();
    updating_ = false;
}

void TableList::update() {
    if (table_ == nullptr) { return; }
    if (revision_ != table_->revision) { list_rows(); }
    if (std::exchange(selected_, table_->selected) == table_->selected || !selected_) { return; }
    const long item = shown_ ? std::ranges::find(*shown_, *selected_) - shown_->begin() : static_cast<long>(*selected_);
    if (item >= GetItemCount()) { return; }
    updating_ = true;
    SetItemState(item, wxLIST_STATE_SELECTED | wxLIST_STATE_FOCUSED, wxLIST_STATE_SELECTED | wxLIST_STATE_FOCUSED);
    updating_ = false;
    // Once it has been laid out, and knows how many rows it has room for.
    CallAfter([this, item] {
        if (item < GetItemCount()) { EnsureVisible(item); }
    });
}

wxString TableList::OnGetItemText(long item, long column) const {
    if (table_ == nullptr || row_at(item) >= table_->row_count) { return {}; }
    return on_one_line(table_->row(row_at(item))[column]);
}

void TableList::copy_row() {
    if (table_ == nullptr || !table_->selected) { return; }
    wxString line;
    for (const std::string& cell : table_->row(*table_->selected)) { line += '\t' + to_wx(cell); }
    copy_to_clipboard(line.Mid(1));
}

} // namespace craterline::browse
