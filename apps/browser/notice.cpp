#include "notice.hpp"

#include <wx/sizer.h>

#include "wx_glue.hpp"

namespace craterline::browse {

Notice::Notice(wxWindow* parent)
    : wxPanel(parent),
      first_(new wxStaticText(this, wxID_ANY, "", wxDefaultPosition, wxDefaultSize,
                              wxST_ELLIPSIZE_END | wxST_NO_AUTORESIZE)),
      all_(new wxTextCtrl(this, wxID_ANY, "", wxDefaultPosition, wxDefaultSize, wxTE_MULTILINE | wxTE_READONLY)),
      button_(new wxButton(this, wxID_ANY)) {
    first_->SetForegroundColour({40, 20, 10});
    button_->Bind(wxEVT_BUTTON, [this](wxCommandEvent&) { set_open(!is_open_); });
    SetSizer(new wxBoxSizer(wxHORIZONTAL));
    GetSizer()->Add(first_, wxSizerFlags(1).Border(wxALL, FromDIP(8)));
    GetSizer()->Add(all_, wxSizerFlags(1).Border(wxALL, FromDIP(8)));
    GetSizer()->Add(button_, wxSizerFlags().Border(wxTOP | wxRIGHT | wxBOTTOM, FromDIP(8)));
    Hide();
}

void Notice::update(const Content& content) {
    if (content == content_ && room_ == GetParent()->GetClientSize()) { return; }
    content_ = content;
    arrange();
}

void Notice::set_open(bool open) {
    if (std::exchange(is_open_, open) != open) { arrange(); }
}

void Notice::arrange() {
    constexpr int first_lines = 3;
    room_ = GetParent()->GetClientSize();
    const bool has_warnings = !content_.is_error && content_.warnings > 0;
    const bool shows_all = has_warnings && is_open_;
    const wxColour mild = has_warnings ? wxColour(255, 240, 195) : wxColour(220, 240, 215);
    SetBackgroundColour(content_.is_error ? wxColour(255, 205, 200) : mild);
    button_->SetLabel(shows_all ? wxString("Show less") : wxString::Format("Show all %zu", content_.warnings));
    button_->SetInitialSize();
    button_->Show(has_warnings);

    const wxString text = to_wx(content_.text);
    if (has_warnings) {
        wxArrayString lines = wxSplit(text, '\n', 0);
        lines.resize(std::min<std::size_t>(lines.size(), first_lines));
        first_->SetLabelText(wxJoin(lines, '\n', 0));
    } else {
        first_->SetLabelText(text);
        first_->Wrap(room_.x - FromDIP(24));
    }
    const int line_count =
        content_.keeps_room && !content_.is_error ? first_lines : first_->GetLabelText().Freq('\n') + 1;
    first_->SetMinSize({1, line_count * GetCharHeight()});
    first_->Show(!shows_all);
    if (shows_all && all_->GetValue() != text) { all_->ChangeValue(text); }
    all_->SetMinSize({1, room_.y * 2 / 5});
    all_->Show(shows_all);
    Show(!text.empty());
    GetParent()->Layout();
    Layout();
}

} // namespace craterline::browse
