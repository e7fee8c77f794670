#pragma once

#include <wx/panel.h>
#include <wx/stattext.h>
#include <wx/textctrl.h>

#include "tools/browser/table.hpp"

namespace craterline::browse {

// A line under a table in which its selected row's value is typed, with the cause of a refusal beneath.
class CellEditor final : public wxPanel {
public:
    // `leave` is called after Enter or Esc.
    CellEditor(wxWindow* parent, std::function<Table*()> table, std::function<void()> leave);

    // Follows the table's selection. What has been typed stays for as long as its row does.
    void update();
    void start();
    // Gives the table what has been typed. False if that is refused.
    bool commit();

private:
    struct Cell {
        std::size_t row;
        Row cells;

        friend bool operator==(const Cell&, const Cell&) = default;
    };

    std::optional<Cell> selected_cell() const;
    void fill();
    void tell(const std::string& refusal);
    void on_key(wxKeyEvent& event);

    std::function<Table*()> table_;
    std::function<void()> leave_;
    wxTextCtrl* text_;
    wxStaticText* refusal_;
    std::optional<Cell> cell_;
};

} // namespace craterline::browse
