#pragma once

#include <wx/button.h>
#include <wx/panel.h>
#include <wx/stattext.h>
#include <wx/textctrl.h>

namespace craterline::browse {

// A band with an error, or with the first few warnings and a button that opens all of them.
class Notice final : public wxPanel {
public:
    struct Content {
        std::string text; // a line for each warning
        std::size_t warnings = 0;
        bool is_error = false;
        bool keeps_room = false; // so that nothing jumps as warnings come and go

        friend bool operator==(const Content&, const Content&) = default;
    };

    explicit Notice(wxWindow* parent);
    // It is hidden while there is no text.
    void update(const Content& content);
    void set_open(bool open);
    bool is_open() const { return is_open_; }

private:
    void arrange();

    wxStaticText* first_;
    wxTextCtrl* all_;
    wxButton* button_;
    Content content_;
    wxSize room_; // of its parent, when it was arranged
    bool is_open_ = false;
};

} // namespace craterline::browse
