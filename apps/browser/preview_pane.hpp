#pragma once

#include <wx/notebook.h>
#include <wx/panel.h>
#include <wx/splitter.h>
#include <wx/srchctrl.h>
#include <wx/stattext.h>

#include "tools/browser/browser.hpp"

namespace craterline::browse {

class Canvas;
class CellEditor;
class Notice;
class TableList;
class TreeList;

// Widgets for whatever the browser's preview has: a heading, a fault, controls, a picture, a tree and tables.
class PreviewPane final : public wxPanel {
public:
    struct Host {
        std::function<Browser&()> browser;
        std::function<void(const std::string& path)> go_to;
        std::function<void(const std::string&)> tell; // the status
    };

    PreviewPane(wxWindow* parent, Host host);

    // The preview is another object: of another file if it `starts_anew`, and otherwise of the same one.
    void adopt(bool starts_anew);
    void handle(const InputEvent& event);
    void pass(double seconds);
    void focus_filter();
    void edit_field();
    // Of a field that is being typed. False if it is refused.
    bool finish_typing();
    void toggle_warnings();

private:
    struct Knob {
        wxControl* widget;
        wxStaticText* number; // of a slider
        int value = -1, most = -1;
    };

    Preview& preview() const { return host_.browser().preview(); }
    Table* table() const;
    void make_side();
    void make_knobs();
    Knob make_knob(std::size_t index, wxSizer& group);
    void arrange();
    void show_table(bool starts_anew);
    void update_notice();
    void update_knobs();
    void update();

    Host host_;
    wxStaticText *heading_, *summary_;
    Notice* notice_;
    wxPanel *bar_, *tables_ = nullptr;
    wxSplitterWindow *body_, *side_;
    Canvas* canvas_;
    TreeList* tree_ = nullptr;
    wxNotebook* tabs_ = nullptr;
    wxSearchCtrl* filter_ = nullptr;
    TableList* list_ = nullptr;
    CellEditor* editor_ = nullptr;

    std::vector<Knob> knobs_;
    std::string knob_shape_, table_shape_;
    std::optional<Error> drawing_fault_;
    Outline no_outline_;
    int side_width_;
    int tree_revision_ = 0;
};

} // namespace craterline::browse
