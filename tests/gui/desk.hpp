#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/text.hpp"
#include "formats/image/png.hpp"
#include "gui/screen.hpp"
#include "support/layout_text.hpp"
#include "support/pictures.hpp"
#include "support/places.hpp"
#include "support/results.hpp"

namespace craterline::test {

// Image n is 4 by 4 and all of this colour.
constexpr Pixel ink(int n) { return rgba(10 + 20 * n, 200, 90); }

// A 400x300 screen over a small game folder, and a user at it.
class Desk : public ::testing::Test {
protected:
    using Kind = InputEvent::Kind;

    Desk() {
        Image atlas({48, 4});
        std::string ini;
        for (int n = 0; n < 12; ++n) {
            fill_pixels(atlas.view().part(ScreenRect::at({4 * n, 0}, {4, 4})), ink(n));
            ini += mapped(fmt::format("I{}", n), "atlas.png", {48, 4}, {4 * n, 0, 4 * n + 4, 4});
        }
        folder.write("Art/Textures/atlas.png", encode_png(atlas.view(), PngChannels::rgba));
        folder.write("Data/INI/MappedImages/TextureSize_512/a.ini", ini);
        folder.write("Data/Generals.str", "T:H\n\"HH\"\nEND\nT:Key\n\"H&H H\"\nEND\n");
    }

    static std::string mapped(std::string_view name, std::string_view texture, Size declared, ScreenRect at,
                              std::string_view status = "NONE") {
        return fmt::format(
            "MappedImage {}\n Texture = {}\n TextureWidth = {}\n TextureHeight = {}\n Coords = Left:{} Top:{} Right:{} "
            "Bottom:{}\n Status = {}\nEnd\n",
            name, texture, declared.width, declared.height, at.left, at.top, at.right, at.bottom, status);
    }
    // Slot n has image n + `first`.
    static std::string all_images(std::string_view field, int first = 0) {
        std::map<int, SlotText> slots;
        for (int n = 0; n < 9; ++n) { slots[n] = {fmt::format("I{}", (n + first) % 12)}; }
        return draw_data(field, slots);
    }

    gui::Screen& screen() {
        if (!screen_) {
            FileTree files;
            must(files.add_folder(folder.path()));
            screen_.emplace(must(gui::Assets::open(files)), Size{400, 300},
                            [](const Error& warning) { ADD_FAILURE() << warning.message(); });
            screen_->callbacks.every_message = [this](const gui::Message& message) {
                using Said = gui::Message::Kind;
                if (message.kind < Said::mouse_entering || message.kind > Said::focus_change) {
                    heard_.push_back(fmt::format("{} {} {}", gui::Message::names[static_cast<int>(message.kind)],
                                                 message.gadget.name(), message.value));
                }
            };
        }
        return *screen_;
    }
    gui::Page& open(const std::string& windows) {
        const std::string text = layout_of(windows);
        return screen().open(
            std::make_shared<generals::Layout>(must(generals::parse_layout({"T.wnd", bytes_of(text)}))));
    }
    Image picture() {
        Image image(screen().size(), black);
        const std::span<const DrawItem> items = screen().items();
        Workers alone(1);
        CpuBackend(alone).draw({.items = {items.begin(), items.end()}}, image.view());
        return image;
    }

    bool move(ScreenPoint to) { return screen().handle({.kind = Kind::move, .at = to}); }
    bool press(ScreenPoint at, MouseButton button = MouseButton::left, int clicks = 1) {
        return screen().handle({Kind::press, at, {}, button, clicks});
    }
    bool release(ScreenPoint at, MouseButton button = MouseButton::left, int clicks = 1) {
        return screen().handle({Kind::release, at, {}, button, clicks});
    }
    void click(ScreenPoint at, MouseButton button = MouseButton::left, int clicks = 1) {
        press(at, button, clicks);
        release(at, button, clicks);
    }
    void drag(ScreenPoint from, ScreenPoint to) {
        press(from);
        move(to);
        release(to);
    }
    void key(InputEvent event) {
        for (const Kind kind : {Kind::key_down, Kind::key_up}) {
            event.kind = kind;
            screen().handle(event);
        }
    }
    void key(Key which) { key({.key = which}); }
    void type(const std::string& text) { screen().handle({.kind = Kind::text, .text = text}); }
    // Since the last call.
    std::string heard() { return fmt::format("{}", join_text(std::exchange(heard_, {}), ", ")); }

    ScratchFolder folder;

private:
    std::vector<std::string> heard_;
    std::optional<gui::Screen> screen_;
};

} // namespace craterline::test
