#include <wx/app.h>
#include <wx/log.h>

#include "base/platform/os.hpp"
#include "base/platform/program.hpp"
#include "files/data_folders.hpp"
#include "main_window.hpp"

namespace craterline::browse {
namespace {

class App final : public wxApp {
public:
    App(std::unique_ptr<Browser> browser, std::vector<std::string> data_folders)
        : browser_(std::move(browser)), data_folders_(std::move(data_folders)) {}

    bool OnInit() override { return (new MainWindow(std::move(browser_), data_folders_))->Show(); }

private:
    std::unique_ptr<Browser> browser_;
    std::vector<std::string> data_folders_;
};

// `craterline browse` has read the command line, and gives the root, which may be empty, and then each --data folder.
int run(int argc, char** argv) {
    const std::string root = argc > 1 ? argv[1] : "";
    const std::vector<std::string> data_folders(argv + std::min(argc, 2), argv + argc);
    auto browser = Browser::open(root.empty() ? built_in_folder() : std::filesystem::path(root), data_folders);
    if (!browser) {
        std::fprintf(stderr, "%s\n", browser.error().message().c_str());
        return 1;
    }
    wxApp::SetInstance(new App(std::move(*browser), data_folders));
    int program_alone = 1;
    return wxEntry(program_alone, argv) == 0 ? 0 : 1;
}

} // namespace
} // namespace craterline::browse

int main(int argc, char** argv) {
    craterline::os::survive_failed_writes();
    wxDISABLE_DEBUG_SUPPORT();
    wxLog::SetActiveTarget(new wxLogStderr); // its own would report the lack of a display in a window
    wxLog::DisableTimestamp();
    return craterline::browse::run(argc, argv);
}
