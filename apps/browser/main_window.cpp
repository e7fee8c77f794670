#include "main_window.hpp"

#include <wx/dirdlg.h>
#include <wx/display.h>
#include <wx/filedlg.h>
#include <wx/menu.h>
#include <wx/msgdlg.h>
#include <wx/sizer.h>
#include <wx/splitter.h>
#include <wx/statusbr.h>
#include <wx/weakref.h>

#include "files/data_folders.hpp"
#include "lists.hpp"
#include "preview_pane.hpp"
#include "wx_glue.hpp"

namespace craterline::browse {
namespace {

using namespace std::chrono_literals;

constexpr int first_export_id = wxID_HIGHEST + 1, most_exports = 16;

// The toolkit's own paints the whole window at each new text, before GTK has moved the sliders' thumbs.
class PatientStatusBar final : public wxStatusBar {
public:
    using wxStatusBar::wxStatusBar;
    void Update() override {}
};

} // namespace

MainWindow::MainWindow(std::unique_ptr<Browser> browser, std::vector<std::string> data_folders)
    : wxFrame(nullptr, wxID_ANY, ""), browser_(std::move(browser)), data_folders_(std::move(data_folders)) {
    wxSize size = FromDIP(wxSize(1280, 820));
    size.DecTo(wxDisplay().GetClientArea().GetSize());
    SetSize(size);
    SetMinSize(FromDIP(wxSize(640, 420)));
    make_menus();
    const std::array widths{FromDIP(280), -1};
    SetStatusBar(new PatientStatusBar(this));
    GetStatusBar()->SetFieldsCount(widths.size(), widths.data());

    auto* splitter = new wxSplitterWindow(this, wxID_ANY, wxDefaultPosition, GetClientSize(), wxSP_LIVE_UPDATE);
    auto* left = new wxPanel(splitter);
    search_ = new wxSearchCtrl(left, wxID_ANY);
    search_->SetDescriptiveText("Search (Ctrl+F)");
    tree_ = new TreeList(left, {[this]() -> Outline& { return browser_->outline(); },
                                [this](std::size_t entry) { return browser_->look_of(entry); },
                                [this](std::size_t entry) { pending_ = entry; },
                                [this](const InputEvent& event) {
                                    settle();
                                    pane_->handle(event);
                                }});
    left->SetSizer(new wxBoxSizer(wxVERTICAL));
    left->GetSizer()->Add(search_, wxSizerFlags().Expand().Border(wxALL, FromDIP(4)));
    left->GetSizer()->Add(tree_, wxSizerFlags(1).Expand());

    const auto go_to = [this](const std::string& path) {
        search_->SetValue("");
        choose(browser_->catalogue().find(path));
        tree_->SetFocus();
    };
    const auto tell = [this](const std::string& status) {
        if (Clock::now() >= news_until_) { SetStatusText(on_one_line(status), 1); }
    };
    pane_ = new PreviewPane(splitter, {[this]() -> Browser& { return *browser_; }, go_to, tell});
    splitter->SetMinimumPaneSize(FromDIP(140));
    splitter->SplitVertically(left, pane_, FromDIP(280));

    search_->Bind(wxEVT_TEXT, [this](wxCommandEvent&) {
        settle();
        browser_->search(search_->GetValue().utf8_string());
        list_entries(true);
    });
    search_->Bind(wxEVT_CHAR_HOOK, &MainWindow::on_search_key, this);
    Bind(wxEVT_TIMER, [this](wxTimerEvent&) { tick(); });
    Bind(wxEVT_CLOSE_WINDOW, [this](wxCloseEvent& event) {
        if (event.CanVeto() && (in_dialog_ || !may_drop_edits())) { return event.Veto(); }
        event.Skip();
    });
    adopt(true);
    timer_.StartOnce(1);
}

// The widgets read the browser until they have gone.
MainWindow::~MainWindow() { DestroyChildren(); }

wxMenuItem* MainWindow::add_item(wxMenu& menu, const wxString& label, const std::function<void()>& act) {
    const auto run = [this, act](wxCommandEvent&) {
        settle();
        act();
    };
    wxMenuItem* item = menu.Append(wxID_ANY, label);
    Bind(wxEVT_MENU, run, item->GetId());
    return item;
}

void MainWindow::add_editing_item(wxMenu& menu, const wxString& label, const std::function<void()>& act) {
    editing_items_.push_back(add_item(menu, label, [this, act] {
        if (browser_->document() == nullptr || !pane_->finish_typing()) { return; }
        act();
        if (revision_ != browser_->revision()) { adopt(false); }
    }));
}

void MainWindow::make_menus() {
    auto* file = new wxMenu;
    add_item(*file, "&Open Folder...\tCtrl+O", [this] { open(path_of(wxDirSelector("Open a folder or an install"))); });
    add_item(*file, "Open &Archive or File...\tCtrl+Shift+O",
             [this] { open(path_of(wxFileSelector("Open an archive or a file"))); });
    add_item(*file, "Open the &Built-in Data\tCtrl+B", [this] { open(built_in_folder()); });
    file->AppendSeparator();
    add_editing_item(*file, "&Save\tCtrl+S", [this] { save(); });
    add_editing_item(*file, "Sa&ve As...\tCtrl+Shift+S", [this] { save_as(); });
    add_editing_item(*file, "&Revert", [this] { revert(); });
    file->AppendSeparator();
    add_item(*file, "&Quit\tCtrl+Q", [this] { Close(); });

    auto* edit = new wxMenu;
    add_editing_item(*edit, "&Undo\tCtrl+Z", [this] { browser_->undo(); });
    add_editing_item(*edit, "&Redo\tCtrl+Shift+Z", [this] { browser_->redo(); });
    edit->AppendSeparator();
    add_editing_item(*edit, "&Field\tF2", [this] { pane_->edit_field(); });

    auto* view = new wxMenu;
    add_item(*view, "&Search Files\tCtrl+F", [this] {
        search_->SetFocus();
        search_->SelectAll();
    });
    add_item(*view, "&Filter Rows\tCtrl+Shift+F", [this] { pane_->focus_filter(); });
    add_item(*view, "All &Warnings\tCtrl+Shift+W", [this] { pane_->toggle_warnings(); });
    view->AppendSeparator();
    add_item(*view, "As &Preview\tCtrl+1", [this] { choose(browser_->chosen()); });
    add_item(*view, "As &Text\tCtrl+2", [this] { choose(browser_->chosen(), ViewAs::text); });
    add_item(*view, "As &Hex\tCtrl+3", [this] { choose(browser_->chosen(), ViewAs::hex); });
    view->AppendSeparator();
    add_item(*view, "&Copy Path\tCtrl+Shift+C", [this] { copy_to_clipboard(to_wx(browser_->title())); });
    add_item(*view, "&Reload\tF5", [this] {
        browser_->read_folder_now();
        browser_->reload();
        adopt(false);
        list_entries(false);
    });

    // The menus stay, since their keys would go with them.
    add_item(*view, "F&ull Screen\tF11",
             [this] { ShowFullScreen(!IsFullScreen(), wxFULLSCREEN_NOBORDER | wxFULLSCREEN_NOCAPTION); });

    export_menu_ = new wxMenu;
    Bind(
        wxEVT_MENU, [this](wxCommandEvent& event) { export_by(event.GetId() - first_export_id); }, first_export_id,
        first_export_id + most_exports);
    auto* bar = new wxMenuBar;
    bar->Append(file, "&File");
    bar->Append(edit, "E&dit");
    bar->Append(view, "&View");
    bar->Append(export_menu_, "&Export");
    SetMenuBar(bar);
}

int MainWindow::ask(wxDialog& dialog) {
    in_dialog_ = true;
    const int answer = dialog.ShowModal();
    in_dialog_ = false;
    return answer;
}

bool MainWindow::save() {
    const LayoutDocument& document = *browser_->document();
    if (!document.path()) { return save_as(); }
    const std::filesystem::path path = *document.path();
    if (document.has_changed_on_disk()) {
        wxMessageDialog dialog(this, to_wx(path.filename().string()) + " has changed on disk since it was read.",
                               "Changed on disk", wxYES_NO | wxCANCEL | wxCANCEL_DEFAULT | wxICON_WARNING);
        dialog.SetExtendedMessage("Overwriting it loses those changes. File > Revert shows them, and drops yours.");
        dialog.SetYesNoLabels("&Overwrite", "Save &As...");
        if (const int answer = ask(dialog); answer != wxID_YES) { return answer == wxID_NO && save_as(); }
    }
    return write_layout(path);
}

bool MainWindow::save_as() {
    const std::optional<std::filesystem::path>& own = browser_->document()->path();
    const std::string title = browser_->title();
    wxFileDialog dialog(this, "Save the layout as", own ? to_wx(own->parent_path().string()) : export_folder_,
                        to_wx(title.substr(title.rfind('/') + 1)), "Layouts (*.wnd)|*.wnd;*.WND",
                        wxFD_SAVE | wxFD_OVERWRITE_PROMPT);
    if (ask(dialog) != wxID_OK || !write_layout(path_of(dialog.GetPath()))) { return false; }
    export_folder_ = dialog.GetDirectory();
    adopt(false);
    return true;
}

bool MainWindow::write_layout(const std::filesystem::path& path) {
    const Result<void> saved = browser_->save_to(path);
    saved ? announce("Saved " + to_wx(path.string())) : complain(saved.error());
    return saved.has_value();
}

bool MainWindow::may_drop_edits() {
    pane_->finish_typing();
    if (!browser_->has_unsaved_edits()) { return true; }
    wxMessageDialog dialog(this, "Save the changes to " + on_one_line(browser_->title()) + "?", "Unsaved changes",
                           wxYES_NO | wxCANCEL | wxICON_QUESTION);
    dialog.SetYesNoLabels("&Save", "&Discard");
    const int answer = ask(dialog);
    return answer == wxID_NO || (answer == wxID_YES && save());
}

void MainWindow::revert() {
    wxMessageDialog dialog(this, "Discard your changes, and read the file again?", "Revert",
                           wxOK | wxCANCEL | wxCANCEL_DEFAULT | wxICON_QUESTION);
    dialog.SetOKLabel("&Discard");
    if (browser_->has_unsaved_edits() && ask(dialog) != wxID_OK) { return; }
    if (const Result<void> read = browser_->revert(); !read) { complain(read.error()); }
}

void MainWindow::name_window() {
    const wxString title = (browser_->has_unsaved_edits() ? "*" : "") + on_one_line(browser_->title()) +
                           (browser_->fault() ? " (error)" : "") + " - Craterline browser";
    if (title != GetTitle()) { SetTitle(title); }
}

void MainWindow::announce(const wxString& news) {
    SetStatusText(news, 1);
    news_until_ = Clock::now() + 4s;
}

void MainWindow::open(const std::filesystem::path& root) {
    if (root.empty()) { return; } // the dialog was cancelled
    auto opened = Browser::open(root, data_folders_);
    if (!opened) { return complain(opened.error()); }
    if (!may_drop_edits()) { return; }
    const std::unique_ptr<Browser> old = std::exchange(browser_, std::move(*opened));
    pending_.reset();
    search_->ChangeValue("");
    adopt(true);
    list_entries(false);
}

void MainWindow::choose(std::optional<std::size_t> entry, ViewAs view) {
    pending_.reset();
    if ((!entry || entry != browser_->chosen()) && !may_drop_edits()) { return list_entries(true); }
    browser_->choose(entry, view);
    adopt(true);
    if (tree_->selected() != entry) { list_entries(true); }
}

void MainWindow::settle() {
    if (pending_) { choose(pending_); }
}

// It comes before anything that may paint, since the widgets still point into the last preview.
void MainWindow::adopt(bool starts_anew) {
    revision_ = browser_->revision();
    const wxWeakRef<wxWindow> focused = FindFocus();
    pane_->adopt(starts_anew);
    // A new tab takes the focus, and a hidden widget that kept it would swallow every key.
    wxWindow* const wanted = focused && focused->IsShownOnScreen() ? focused.get() : tree_;
    if (FindFocus() != wanted) { wanted->SetFocus(); }
    while (export_menu_->GetMenuItemCount() > 0) { export_menu_->Destroy(export_menu_->FindItemByPosition(0)); }
    const std::vector<Export> exports = browser_->exports();
    // An item has only one key, and the file itself may be all that there is to export.
    wxAcceleratorEntry itself(wxACCEL_CTRL | wxACCEL_SHIFT, 'E', first_export_id);
    const bool is_first = !exports.empty() && exports.front().ending.empty();
    SetAcceleratorTable(is_first ? wxAcceleratorTable(1, &itself) : wxNullAcceleratorTable);
    for (int id = first_export_id; const Export& way : exports) {
        const char* const key = way.ending.empty() ? "\tCtrl+Shift+E" : "";
        export_menu_->Append(id, to_wx(way.label) + "..." + (id == first_export_id ? "\tCtrl+E" : key));
        ++id;
    }
    SetStatusText(to_wx(browser_->census()));
    for (wxMenuItem* item : editing_items_) { item->Enable(browser_->document() != nullptr); }
    name_window();
}

void MainWindow::list_entries(bool scrolls) {
    tree_->update(browser_->chosen(), scrolls);
    SetStatusText(to_wx(browser_->census()));
}

void MainWindow::on_search_key(wxKeyEvent& event) {
    const Key key = input_from(event).key;
    if (key != Key::enter && key != Key::down && key != Key::escape) { return event.Skip(); }
    if (key == Key::escape) { search_->SetValue(""); }
    tree_->SetFocus();
    if (browser_->first_match()) { choose(browser_->first_match()); }
}

void MainWindow::export_by(std::size_t index) {
    settle();
    const std::vector<Export> ways = browser_->exports();
    if (index >= ways.size()) { return; }
    const Export& way = ways[index];
    wxFileDialog dialog(this, "Export: " + to_wx(way.label), export_folder_, to_wx(browser_->name_for(way)),
                        wxFileSelectorDefaultWildcardStr, wxFD_SAVE | wxFD_OVERWRITE_PROMPT);
    if (ask(dialog) != wxID_OK) { return; }
    export_folder_ = dialog.GetDirectory();
    if (const Result<void> written = way.write(path_of(dialog.GetPath())); !written) {
        return complain(written.error());
    }
    announce("Wrote " + dialog.GetPath());
}

void MainWindow::complain(const Error& error) {
    wxMessageDialog dialog(this, to_wx(error.message()), "Error", wxOK | wxICON_ERROR);
    ask(dialog);
}

void MainWindow::tick() {
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<double> passed = now - std::exchange(last_tick_, now);
    if (!in_dialog_) { // whoever asks holds on to the preview, or to an entry's number
        settle();
        if (now >= next_poll_) {
            next_poll_ = now + (browser_->catalogue().entries().empty() ? 0ms : 250ms);
            const std::string before = browser_->title();
            const bool is_new = browser_->poll();
            if (revision_ != browser_->revision()) { adopt(browser_->title() != before); }
            if (is_new) { list_entries(false); }
        }
        pane_->pass(std::min(passed.count(), 0.25));
        name_window();
    }
    timer_.StartOnce(12); // and not a steady beat, which would starve painting when a tick is slow
}

} // namespace craterline::browse
