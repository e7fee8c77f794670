#include "preview_pane.hpp"

#include <fmt/core.h>
#include <wx/checkbox.h>
#include <wx/choice.h>
#include <wx/slider.h>
#include <wx/wrapsizer.h>

#include "base/text.hpp"
#include "canvas.hpp"
#include "cell_editor.hpp"
#include "lists.hpp"
#include "notice.hpp"
#include "wx_glue.hpp"

namespace craterline::browse {
namespace {

wxStaticText* make_label(wxWindow* parent, long style = 0) {
    return new wxStaticText(parent, wxID_ANY, "", wxDefaultPosition, wxDefaultSize, style);
}

wxSplitterWindow* make_splitter(wxWindow* parent, double gravity) {
    auto* splitter = new wxSplitterWindow(parent, wxID_ANY, wxDefaultPosition, wxDefaultSize, wxSP_LIVE_UPDATE);
    splitter->SetMinimumPaneSize(parent->FromDIP(80));
    splitter->SetSashGravity(gravity);
    return splitter;
}

// Gives the splitter those of its two panes that are wanted.
void split(wxSplitterWindow& splitter, wxWindow* first, wxWindow* second, wxSplitMode mode, int place) {
    if (splitter.GetWindow1() == (first ? first : second) && splitter.GetWindow2() == (first ? second : nullptr)) {
        return;
    }
    splitter.Unsplit();
    for (wxWindow* pane : splitter.GetChildren()) { pane->Show(pane == first || pane == second); }
    if (first == nullptr || second == nullptr) {
        splitter.Initialize(first ? first : second);
    } else if (mode == wxSPLIT_VERTICAL) {
        splitter.SplitVertically(first, second, place);
    } else {
        splitter.SplitHorizontally(first, second, place);
    }
    splitter.UpdateSize();
}

} // namespace

PreviewPane::PreviewPane(wxWindow* parent, Host host)
    : wxPanel(parent),
      host_(std::move(host)),
      heading_(make_label(this)),
      summary_(make_label(this, wxST_ELLIPSIZE_END | wxST_NO_AUTORESIZE)),
      notice_(new Notice(this)),
      bar_(new wxPanel(this)),
      body_(make_splitter(this, 1)),
      side_(make_splitter(body_, 0.4)),
      canvas_(new Canvas(
          body_, [this]() -> Preview& { return preview(); }, [this](const InputEvent& event) { handle(event); },
          [this](const Error& fault) { drawing_fault_ = fault; })),
      side_width_(FromDIP(360)) {
    heading_->SetFont(GetFont().Bold().Scaled(1.15F));
    summary_->SetMinSize({1, -1});
    bar_->SetSizer(new wxWrapSizer(wxHORIZONTAL, wxREMOVE_LEADING_SPACES));
    make_side();
    side_->MoveAfterInTabOrder(canvas_);

    auto* top = new wxBoxSizer(wxHORIZONTAL);
    top->Add(heading_, wxSizerFlags().CentreVertical().Border(wxRIGHT, FromDIP(12)));
    top->Add(summary_, wxSizerFlags(1).CentreVertical());
    SetSizer(new wxBoxSizer(wxVERTICAL));
    GetSizer()->Add(top, wxSizerFlags().Expand().Border(wxALL, FromDIP(10)));
    GetSizer()->Add(notice_, wxSizerFlags().Expand());
    GetSizer()->Add(bar_, wxSizerFlags().Expand().Border(wxLEFT, FromDIP(10)));
    GetSizer()->Add(body_, wxSizerFlags(1).Expand());
}

void PreviewPane::make_side() {
    tree_ =
        new TreeList(side_, {[this]() -> Outline& { return preview().tree ? preview().tree->outline : no_outline_; },
                             [this](std::size_t node) { return preview().tree->nodes[node]; },
                             [this](std::size_t node) { preview().select_node(node); },
                             [this](const InputEvent& event) { handle(event); },
                             [this](std::size_t node) { preview().toggle_node(node); }});
    tables_ = new wxPanel(side_);
    tabs_ = new wxNotebook(tables_, wxID_ANY); // only its tabs: one list serves them all
    filter_ = new wxSearchCtrl(tables_, wxID_ANY);
    filter_->SetDescriptiveText("Filter rows");
    list_ = new TableList(tables_);
    editor_ = new CellEditor(tables_, [this] { return table(); }, [this] { list_->SetFocus(); });
    tables_->SetSizer(new wxBoxSizer(wxVERTICAL));
    tables_->GetSizer()->Add(tabs_, wxSizerFlags().Expand());
    tables_->GetSizer()->Add(filter_, wxSizerFlags().Expand().Border(wxALL, FromDIP(4)));
    tables_->GetSizer()->Add(list_, wxSizerFlags(1).Expand());
    tables_->GetSizer()->Add(editor_, wxSizerFlags().Expand());

    tabs_->Bind(wxEVT_NOTEBOOK_PAGE_CHANGED, [this](wxBookCtrlEvent&) { show_table(true); });
    filter_->Bind(wxEVT_TEXT, [this](wxCommandEvent&) { show_table(false); });
    list_->Bind(wxEVT_LIST_ITEM_SELECTED, [this](wxListEvent& event) {
        if (!list_->is_updating() && table()) { preview().select(*table(), list_->row_at(event.GetIndex())); }
    });
    list_->Bind(wxEVT_LIST_ITEM_ACTIVATED, [this](wxListEvent& event) {
        if (table() && table()->edit) {
            CallAfter([this] { edit_field(); });
        }
        if (!table() || !table()->leads_to) { return; }
        CallAfter([this, path = table()->leads_to(list_->row_at(event.GetIndex()))] { host_.go_to(path); });
    });
}

Table* PreviewPane::table() const {
    const auto index = static_cast<std::size_t>(std::max(tabs_->GetSelection(), 0));
    return index < preview().tables.size() ? &preview().tables[index] : nullptr;
}

void PreviewPane::show_table(bool starts_anew) { list_->show(table(), filter_->GetValue().utf8_string(), starts_anew); }

void PreviewPane::focus_filter() {
    if (filter_->IsShownOnScreen()) { filter_->SetFocus(); }
}

void PreviewPane::edit_field() { editor_->start(); }

bool PreviewPane::finish_typing() { return editor_->commit(); }

void PreviewPane::toggle_warnings() { notice_->set_open(!notice_->is_open()); }

void PreviewPane::adopt(bool starts_anew) {
    std::string shape;
    for (const Table& each : preview().tables) { shape += each.title + '\n'; }
    if (std::exchange(table_shape_, shape) != shape) {
        starts_anew = true;
        list_->show(nullptr, "", true);
        const wxEventBlocker quiet(tabs_);
        tabs_->DeleteAllPages();
        for (const Table& each : preview().tables) {
            if (preview().tables.size() == 1) { break; }
            tabs_->AddPage(new wxPanel(tabs_, wxID_ANY, {}, {1, 1}), to_wx(each.title));
        }
    }
    if (starts_anew) {
        filter_->ChangeValue("");
        notice_->set_open(false);
    }
    show_table(starts_anew);
    tree_->update(preview().tree ? preview().tree->selected : std::nullopt, true);
    const std::string title = host_.browser().title();
    heading_->SetLabelText(on_one_line(host_.browser().chosen() ? title.substr(title.rfind('/') + 1) : title));
    drawing_fault_.reset();
    make_knobs();
    canvas_->start_anew();
    update();
    arrange();
}

void PreviewPane::arrange() {
    const Preview& shown = preview();
    tabs_->Show(shown.tables.size() > 1);
    filter_->Show(table() != nullptr && table()->filters && !shown.tree);
    editor_->Show(table() != nullptr && table()->edit != nullptr);
    bar_->Show(!shown.controls.empty());
    body_->Show(shown.has_picture || !shown.tables.empty());
    Layout();
    if (body_->IsSplit()) { side_width_ = side_->GetSize().x + body_->GetSashSize(); }
    const bool has_side = !shown.has_picture || !shown.tables.empty();
    split(*body_, shown.has_picture ? canvas_ : nullptr, has_side ? side_ : nullptr, wxSPLIT_VERTICAL, -side_width_);
    split(*side_, shown.tree ? tree_ : nullptr, tables_, wxSPLIT_HORIZONTAL, body_->GetSize().y * 2 / 5);
    tables_->Layout();
}

// Widgets that would be the same are kept, and so is the focus.
void PreviewPane::make_knobs() {
    std::string shape;
    for (const Control& control : preview().controls) {
        shape += fmt::format("{} {}\n", control.label, join_text(control.choices, "\t"));
    }
    if (std::exchange(knob_shape_, shape) == shape) { return; }
    knobs_.clear();
    bar_->GetSizer()->Clear(true);
    for (std::size_t index = 0; index < preview().controls.size(); ++index) {
        auto* group = new wxBoxSizer(wxHORIZONTAL);
        knobs_.push_back(make_knob(index, *group));
        group->AddSpacer(FromDIP(8));
        bar_->GetSizer()->Add(group, wxSizerFlags().CentreVertical().Border(wxRIGHT | wxBOTTOM, FromDIP(6)));
    }
}

PreviewPane::Knob PreviewPane::make_knob(std::size_t index, wxSizer& group) {
    const Control& control = preview().controls[index];
    const auto set = [this, index](wxCommandEvent& event) {
        preview().set(preview().controls[index], event.GetInt());
        update();
    };
    Knob knob{};
    if (control.kind != Control::Kind::toggle) {
        group.Add(new wxStaticText(bar_, wxID_ANY, to_wx(control.label)),
                  wxSizerFlags().CentreVertical().Border(wxRIGHT, FromDIP(5)));
    }
    if (control.kind == Control::Kind::toggle) {
        knob.widget = new wxCheckBox(bar_, wxID_ANY, to_wx(control.label));
        knob.widget->Bind(wxEVT_CHECKBOX, set);
    } else if (control.kind == Control::Kind::slider) {
        knob.widget = new wxSlider(bar_, wxID_ANY, 0, 0, 1, wxDefaultPosition, FromDIP(wxSize(120, -1)));
        knob.widget->Bind(wxEVT_SLIDER, set);
        knob.number = make_label(bar_, wxST_NO_AUTORESIZE);
        knob.number->SetMinSize(GetTextExtent("0000"));
    } else {
        auto* choice = new wxChoice(bar_, wxID_ANY);
        for (const std::string& name : control.choices) { choice->Append(on_one_line(name)); }
        choice->SetInitialSize();
        choice->Bind(wxEVT_CHOICE, set);
        knob.widget = choice;
    }
    if (control.key != 0) {
        knob.widget->SetToolTip("Key: " + (control.key == ' ' ? wxString("Space") : wxString(control.key).Upper()));
    }
    group.Add(knob.widget, wxSizerFlags().CentreVertical());
    if (knob.number) { group.Add(knob.number, wxSizerFlags().CentreVertical()); }
    return knob;
}

void PreviewPane::update_knobs() {
    for (std::size_t index = 0; Knob & knob : knobs_) {
        const Control& control = preview().controls[index++];
        if (knob.value == control.value && knob.most == control.most) { continue; }
        knob.value = control.value;
        knob.most = control.most;
        knob.widget->Enable(control.most > 0);
        if (auto* box = dynamic_cast<wxCheckBox*>(knob.widget)) { box->SetValue(control.is_on()); }
        if (auto* choice = dynamic_cast<wxChoice*>(knob.widget)) { choice->SetSelection(control.value); }
        if (auto* slider = dynamic_cast<wxSlider*>(knob.widget)) {
            slider->SetRange(0, std::max(control.most, 1));
            slider->SetValue(control.value);
            knob.number->SetLabel(std::to_string(control.value));
        }
    }
}

void PreviewPane::update_notice() {
    const std::optional<Error>& fault = drawing_fault_ ? drawing_fault_ : host_.browser().fault();
    notice_->update(
        {host_.browser().notice(fault), preview().warnings.size(), fault.has_value(), !preview().all_clear.empty()});
}

void PreviewPane::update() {
    const Preview& shown = preview();
    if (const wxString summary = on_one_line(shown.summary); summary != summary_->GetLabelText()) {
        summary_->SetLabelText(summary);
    }
    update_notice();
    update_knobs();
    list_->update();
    editor_->update();
    if (shown.tree && shown.tree->selected != tree_->selected()) { tree_->update(shown.tree->selected, true); }
    if (shown.tree && std::exchange(tree_revision_, shown.tree->revision) != shown.tree->revision) { tree_->Refresh(); }
    canvas_->use_cursor(shown.cursor());
    if (shown.needs_drawing && shown.has_picture) { canvas_->Refresh(false); }
    host_.tell(shown.status());
}

void PreviewPane::handle(const InputEvent& event) { preview().handle(event); }

void PreviewPane::pass(double seconds) {
    if (const std::optional<std::string> path = std::exchange(preview().wanted_entry, std::nullopt)) {
        host_.go_to(*path);
    }
    preview().pass(seconds);
    update();
}

} // namespace craterline::browse
