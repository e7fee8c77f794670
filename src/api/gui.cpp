#include <deque>

#include "api/art.hpp"
#include "api/image.hpp"
#include "gui/game_files.hpp"
#include "gui/screen.hpp"
#include "gui/widgets/combo_box.hpp"
#include "io/input.hpp"

using namespace craterline;
using namespace craterline::api;

struct crl_gui {
    struct Message {
        std::string name, window, text;
        int value = 0;
    };

    crl_gui(std::shared_ptr<gui::Assets> assets, generals::Layout layout, Size size, const Warn& warn)
        : screen(std::move(assets), size, warn),
          page(screen.open(std::make_shared<generals::Layout>(std::move(layout)))) {
        screen.callbacks.every_message = [this](const gui::Message& message) { hear(message); };
    }

    void hear(const gui::Message& message) {
        constexpr std::size_t most_unread = 1024;
        if (unread.size() == most_unread) { unread.pop_front(); }
        const auto* combo = dynamic_cast<const gui::ComboBox*>(&message.gadget);
        unread.push_back({std::string(gui::Message::names[static_cast<std::size_t>(message.kind)]),
                          std::string(message.gadget.name()), combo ? combo->entry() : message.gadget.text(),
                          message.value});
    }

    std::vector<gui::Widget*> windows_named(const char* name) const {
        std::vector<gui::Widget*> found = page.find_all(text_of(name, "window"));
        if (found.empty()) { refuse(fmt::format("no window is named \"{}\"", printable(name))); }
        return found;
    }

    gui::Screen screen;
    gui::Page& page;
    std::deque<Message> unread;
    Message polled;
    Workers alone{1};
    CpuBackend backend{alone};
};

namespace {

Size layout_size(int width, int height) {
    return {within(width, 1, limits::layout_side, "width"), within(height, 1, limits::layout_side, "height")};
}

Key key_numbered(int value) {
    static const std::map<int, Key> keys{{CRL_KEY_BACKSPACE, Key::backspace},
                                         {CRL_KEY_TAB, Key::tab},
                                         {CRL_KEY_ENTER, Key::enter},
                                         {CRL_KEY_ESCAPE, Key::escape},
                                         {CRL_KEY_DELETE, Key::erase},
                                         {CRL_KEY_LEFT, Key::left},
                                         {CRL_KEY_RIGHT, Key::right},
                                         {CRL_KEY_UP, Key::up},
                                         {CRL_KEY_DOWN, Key::down},
                                         {CRL_KEY_HOME, Key::home},
                                         {CRL_KEY_END, Key::end},
                                         {CRL_KEY_PAGE_UP, Key::page_up},
                                         {CRL_KEY_PAGE_DOWN, Key::page_down},
                                         {' ', Key::space}};
    return keys.contains(value) ? keys.at(value) : Key::other;
}

InputEvent input_of(const crl_event& event) {
    using Kind = InputEvent::Kind;
    constexpr std::array kinds{Kind::move,     Kind::press,  Kind::release, Kind::wheel,
                               Kind::key_down, Kind::key_up, Kind::text};
    const auto near = [](int value) {
        return std::clamp(value, -limits::window_coordinate, limits::window_coordinate);
    };
    const auto has = [&](std::uint32_t modifier) { return (event.modifiers & modifier) != 0; };
    InputEvent input{.kind = kinds[within(event.kind, CRL_MOUSE_MOVE, CRL_TEXT, "event.kind")],
                     .at = {near(event.x), near(event.y)},
                     .clicks = has(CRL_DOUBLE_CLICK) ? 2 : 1,
                     .shift = has(CRL_SHIFT),
                     .control = has(CRL_CONTROL),
                     .alt = has(CRL_ALT)};
    if (input.kind == Kind::press || input.kind == Kind::release) {
        input.button = static_cast<MouseButton>(within(event.value, CRL_LEFT_BUTTON, CRL_RIGHT_BUTTON, "the button"));
    } else if (input.kind == Kind::wheel) {
        input.steps = near(event.value);
    } else if (input.kind == Kind::text) {
        input.text = text_of(event.text, "event.text");
    } else if (input.kind != Kind::move) {
        input.key = key_numbered(event.value);
        input.symbol = input.key == Key::other ? std::max(event.value, 0) : 0;
    }
    return input;
}

} // namespace

crl_status crl_gui_open(crl_art* art, const char* path, const char* language, int32_t width, int32_t height,
                        crl_gui** gui) {
    return guarded([&] {
        given(gui, "gui") = nullptr;
        const Size size = layout_size(width, height);
        const FileTree& data = given(art, "art").data;
        const std::filesystem::path found = locate_input(&given(path, "path"), data);
        generals::Layout layout = must(generals::parse_layout(must(read_input(found, data))));
        auto assets = must(gui::Assets::open(must(game_files_for(found, art->folders)), language ? language : ""));
        std::ranges::for_each(assets->faults(), art->warn);
        *gui = new crl_gui(std::move(assets), std::move(layout), size, art->warn);
    });
}

void crl_gui_close(crl_gui* gui) { delete gui; }

crl_status crl_gui_input(crl_gui* gui, const crl_event* event, int32_t* taken) {
    return guarded([&] {
        const bool handled = given(gui, "gui").screen.handle(input_of(sized(event, "event")));
        if (taken) { *taken = handled ? 1 : 0; }
    });
}

crl_status crl_gui_poll(crl_gui* gui, crl_message* message) {
    return guarded([&] {
        *message = {sized(message, "message").size};
        if (given(gui, "gui").unread.empty()) { return; }
        const crl_gui::Message& next = gui->polled = std::move(gui->unread.front());
        gui->unread.pop_front();
        *message = {message->size, next.name.c_str(), next.window.c_str(), next.text.c_str(), next.value};
    });
}

crl_status crl_gui_set_text(crl_gui* gui, const char* window, const char* text) {
    return guarded([&] {
        const std::string shown(text_of(text, "text"));
        within(shown.size(), 0, limits::mebibyte, "the text's length");
        for (gui::Widget* widget : given(gui, "gui").windows_named(window)) { widget->set_text(shown); }
    });
}

crl_status crl_gui_show(crl_gui* gui, const char* window, int32_t shown) {
    return guarded([&] {
        for (gui::Widget* widget : given(gui, "gui").windows_named(window)) { widget->show(shown != 0); }
    });
}

crl_status crl_gui_draw(crl_gui* gui, const crl_image* image, double seconds) {
    return guarded([&] {
        const Canvas target = canvas_of(image);
        const Size size = layout_size(image->width, image->height);
        given(gui, "gui").screen.pass(within(seconds, 0, 1e9, "seconds"));
        if (size != gui->screen.size()) {
            gui->screen.resize(size);
            gui->page.place({ScreenRect::of(size)});
        }
        const std::span<const DrawItem> items = gui->screen.items();
        draw_with(
            target, [&](ImageView pixels) { gui->backend.draw({.overlays = {items.begin(), items.end()}}, pixels); },
            true);
    });
}
