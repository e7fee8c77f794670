#include "cell_editor.hpp"

#include <wx/sizer.h>

#include "wx_glue.hpp"

namespace craterline::browse {

CellEditor::CellEditor(wxWindow* parent, std::function<Table*()> table, std::function<void()> leave)
    : wxPanel(parent),
      table_(std::move(table)),
      leave_(std::move(leave)),
      text_(new wxTextCtrl(this, wxID_ANY)),
      refusal_(new wxStaticText(this, wxID_ANY, "")) {
    refusal_->SetForegroundColour({215, 45, 30});
    SetSizer(new wxBoxSizer(wxVERTICAL));
    GetSizer()->Add(refusal_, wxSizerFlags().Border(wxLEFT | wxTOP, FromDIP(6)));
    GetSizer()->Add(text_, wxSizerFlags().Expand().Border(wxALL, FromDIP(4)));
    text_->Bind(wxEVT_CHAR_HOOK, &CellEditor::on_key, this);
    text_->Bind(wxEVT_KILL_FOCUS, [this](wxFocusEvent& event) {
        if (!IsBeingDeleted()) { commit(); }
        event.Skip();
    });
    fill();
}

std::optional<CellEditor::Cell> CellEditor::selected_cell() const {
    const Table* table = table_();
    if (table == nullptr || !table->edit || !table->selected) { return std::nullopt; }
    return Cell{*table->selected, table->row(*table->selected)};
}

void CellEditor::update() {
    const std::optional<Cell> now = selected_cell();
    if (std::exchange(cell_, now) != now) { fill(); }
}

void CellEditor::fill() {
    text_->SetEditable(cell_.has_value());
    text_->ChangeValue(cell_ ? to_wx(cell_->cells[1]) : "");
    text_->SetHint(cell_ ? "TEXT = \"GUI:Label\"" : "Choose a field to edit it here");
    tell("");
}

void CellEditor::start() {
    update();
    if (!cell_) { return; }
    text_->SetFocus();
    text_->SelectAll();
}

bool CellEditor::commit() {
    if (!cell_ || text_->GetValue() == to_wx(cell_->cells[1]) || cell_ != selected_cell()) { return true; }
    if (const Result<void> taken = table_()->edit(cell_->row, text_->GetValue().utf8_string()); !taken) {
        tell(taken.error().cause);
        return false;
    }
    cell_ = selected_cell();
    fill();
    return true;
}

void CellEditor::tell(const std::string& refusal) {
    if (refusal.empty() && !refusal_->IsShown()) { return; }
    refusal_->SetLabelText(to_wx(refusal));
    refusal_->Wrap(GetClientSize().x - FromDIP(12));
    refusal_->Show(!refusal.empty());
    GetParent()->Layout();
}

void CellEditor::on_key(wxKeyEvent& event) {
    const Key key = input_from(event).key;
    if (key != Key::enter && key != Key::escape) { return event.Skip(); }
    if (key == Key::escape) { fill(); }
    if (commit()) { leave_(); }
}

} // namespace craterline::browse
