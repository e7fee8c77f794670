#include <fmt/chrono.h>

#include "base/text.hpp"
#include "game/menus/menu.hpp"
#include "gui/widgets/entry_field.hpp"
#include "gui/widgets/list_box.hpp"

namespace craterline {
namespace fs = std::filesystem;
namespace {

using Said = gui::Message::Kind;

class FilesMenu final : public Menu {
public:
    FilesMenu(GameContext& context, FileChoice choice, std::function<void()> back)
        : Menu(context, "Files", {{"Back", std::move(back)}}),
          choice_(std::move(choice)),
          name_(needed<gui::EntryField>(page(), "Name")) {
        needed(page(), "Title").set_text(context.text(choice_.purpose + "Title"));
        needed(page(), "Accept").set_text(context.text(choice_.purpose));
        auto& list = needed<gui::ListBox>(page(), "Files");
        for (const auto& [time, name] : newest_first()) {
            const auto when = std::chrono::system_clock::to_time_t(
                std::chrono::time_point_cast<std::chrono::seconds>(std::chrono::file_clock::to_sys(time)));
            list.add_row({{name}, {fmt::format("{:%Y-%m-%d %H:%M}", fmt::localtime(when))}});
        }
        needed(page(), "Folder")
            .set_text(list.row_count() == 0 && !saves() ? context.text("NoFiles") : printable(choice_.folder.string()));
        if (!saves()) { list.select_row(0); }
        name_.set_text(saves() || list.row_count() == 0 ? choice_.suggestion : list.row(0).front().text);
        context.screen.focus(saves() ? static_cast<gui::Widget*>(&name_) : &list);
        name_.select_all();
    }

    void hear(const gui::Message& message) override {
        Menu::hear(message);
        if (message.kind == Said::row_selected && message.value >= 0) {
            name_.set_text(needed<gui::ListBox>(page(), "Files").row(message.value).front().text);
        }
        if (message.kind == Said::row_double_clicked || message.kind == Said::edit_done ||
            (message.kind == Said::selected && message.gadget.name() == "Accept")) {
            accept();
        }
    }

private:
    bool saves() const { return choice_.purpose == "Save"; }
    void warn(const std::string& warning) const {
        needed(page(), "Folder").show(false);
        notify(warning);
    }

    std::multimap<fs::file_time_type, std::string, std::greater<>> newest_first() const {
        std::multimap<fs::file_time_type, std::string, std::greater<>> files;
        std::error_code ignored;
        for (const fs::directory_entry& entry : fs::directory_iterator(choice_.folder, ignored)) {
            if (entry.path().extension() == choice_.extension) {
                files.emplace(entry.last_write_time(ignored), entry.path().stem().string());
            }
        }
        return files;
    }

    void accept() {
        const std::string name(trimmed(name_.text()));
        if (name.empty() || name.starts_with('.') || name.find_first_of("/\\:*?\"<>|") != std::string::npos) {
            return warn(context().text("BadName"));
        }
        const fs::path path = choice_.folder / (name + choice_.extension);
        if (std::error_code ignored;
            saves() && fs::exists(path, ignored) && std::exchange(may_replace_, name) != name) {
            return warn(context().text("Replace"));
        }
        if (Result<void> accepted = choice_.accept(path); !accepted) {
            accepted.error().file = path.filename().string();
            warn(accepted.error().message());
        }
    }

    FileChoice choice_;
    gui::EntryField& name_;
    std::string may_replace_;
};

} // namespace

std::unique_ptr<Menu> files_menu(GameContext& context, FileChoice choice, std::function<void()> back) {
    return std::make_unique<FilesMenu>(context, std::move(choice), std::move(back));
}

} // namespace craterline
