#pragma once

#include <wx/dialog.h>
#include <wx/frame.h>
#include <wx/srchctrl.h>
#include <wx/timer.h>

#include "tools/browser/browser.hpp"

namespace craterline::browse {

class PreviewPane;
class TreeList;

// The menus, the search box and the tree, beside the preview.
class MainWindow final : public wxFrame {
public:
    MainWindow(std::unique_ptr<Browser> browser, std::vector<std::string> data_folders);
    ~MainWindow() override;

private:
    using Clock = std::chrono::steady_clock;

    void make_menus();
    wxMenuItem* add_item(wxMenu& menu, const wxString& label, const std::function<void()>& act);
    // It is enabled only for a layout.
    void add_editing_item(wxMenu& menu, const wxString& label, const std::function<void()>& act);
    int ask(wxDialog& dialog);
    // Each of these three says false if the user thinks better of it, or it fails.
    bool save();
    bool save_as();
    bool write_layout(const std::filesystem::path& path);
    // Asks what is to become of any unsaved edits.
    bool may_drop_edits();
    void revert();
    void name_window();
    void announce(const wxString& news);
    void open(const std::filesystem::path& root);
    void choose(std::optional<std::size_t> entry, ViewAs view = ViewAs::preview);
    void settle();
    void adopt(bool starts_anew);
    void list_entries(bool scrolls);
    void on_search_key(wxKeyEvent& event);
    void export_by(std::size_t index);
    void complain(const Error& error);
    void tick();

    std::unique_ptr<Browser> browser_;
    std::vector<std::string> data_folders_;
    wxSearchCtrl* search_;
    TreeList* tree_;
    PreviewPane* pane_;
    wxMenu* export_menu_ = nullptr;
    std::vector<wxMenuItem*> editing_items_;
    wxTimer timer_{this};
    Clock::time_point last_tick_ = Clock::now(), next_poll_, news_until_;
    std::optional<std::size_t> pending_; // opened at the next tick, so that a held arrow key never waits for files
    wxString export_folder_;
    int revision_ = -1;
    bool in_dialog_ = false;
};

} // namespace craterline::browse
