#pragma once

#include <gmock/gmock.h>

#include "base/platform/os.hpp"
#include "formats/image/png.hpp"
#include "scenes/generated_archive.hpp"
#include "support/chk_builder.hpp"
#include "support/places.hpp"
#include "support/results.hpp"
#include "tools/browser/browser.hpp"

namespace craterline::test {

using scenes::big_of;

// A browser on a scratch folder, and a user's hands.
class Desk : public testing::Test {
protected:
    browse::Browser& browser() {
        // A test program does not lie beside the built-in data.
        if (!browser_) {
            browser_.emplace(root.value_or(folder.path()), build_folder() / "share/craterline",
                             std::vector<std::string>());
        }
        return *browser_;
    }
    browse::Preview& preview() { return browser().preview(); }

    browse::Preview& open(const std::string& path, browse::ViewAs view = browse::ViewAs::preview) {
        browser().read_folder_now();
        const std::size_t entry = browser().catalogue().find(path).value();
        browser().choose(entry, view);
        preview().resize(canvas, 1);
        return preview();
    }

    void choose(std::string_view label, const std::string& choice) {
        preview().adopt({.label = std::string(label), .choices = {choice}});
        ASSERT_EQ(preview().control(label)->chosen(), choice);
    }
    void press(char32_t symbol, Key key = Key::other) {
        preview().handle({.kind = InputEvent::Kind::key_down, .key = key, .symbol = symbol});
    }
    void click(ScreenPoint at) {
        preview().handle({.kind = InputEvent::Kind::press, .at = at});
        preview().handle({.kind = InputEvent::Kind::release, .at = at});
    }

    Image drawn() {
        Image picture(canvas);
        must(preview().draw(picture.view()));
        return picture;
    }
    std::vector<browse::Row> rows(std::size_t table = 0) {
        std::vector<browse::Row> all(preview().tables.at(table).row_count);
        for (std::size_t i = 0; i < all.size(); ++i) { all[i] = preview().tables[table].row(i); }
        return all;
    }

    Result<void> export_to(const std::string& label, const std::filesystem::path& path) {
        const std::vector<browse::Export> ways = browser().exports();
        return ways.at(std::ranges::find(ways, label, &browse::Export::label) - ways.begin()).write(path);
    }
    File exported(const std::string& label) {
        must(export_to(label, elsewhere.path() / "out"));
        return must(os::read_file(elsewhere.path() / "out"));
    }
    Image exported_picture(const std::string& label) { return must(decode_png(exported(label))); }

    ScratchFolder folder, elsewhere;
    std::optional<std::filesystem::path> root;
    Size canvas{424, 324};

private:
    std::optional<browse::Browser> browser_;
};

} // namespace craterline::test
