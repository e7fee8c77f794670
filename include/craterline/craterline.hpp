// Owns the handles of craterline.h, and throws its errors. It needs C++17.
#ifndef CRATERLINE_HPP
#define CRATERLINE_HPP

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <craterline/craterline.h>

namespace crl {

struct Error : std::runtime_error {
    explicit Error(crl_status code) : std::runtime_error(crl_error()), status(code) {}
    crl_status status;
};

inline void check(crl_status status) {
    if (status != CRL_OK) { throw Error(status); }
}

struct Point {
    float x = 0, y = 0;
};

// A struct of the C interface, with its size set and the rest zero.
template <class Struct>
Struct make() {
    Struct made{};
    made.size = sizeof made;
    return made;
}

template <class Item>
crl_array array_of(const std::vector<Item>& items) {
    return CRL_ARRAY(items.data(), items.size());
}

// Of `height` rows that are `stride` bytes apart.
inline crl_image image_of(void* pixels, int width, int height, std::size_t stride, int format = CRL_BGRA) {
    return {sizeof(crl_image), pixels, stride * static_cast<std::size_t>(height), stride, width, height, format};
}

template <class Object, void (*Close)(Object*)>
class Handle {
public:
    // For the C functions.
    Object* get() const { return object_.get(); }

protected:
    template <class Open>
    explicit Handle(Open open) {
        Object* opened = nullptr;
        check(open(&opened));
        object_.reset(opened);
    }

private:
    std::unique_ptr<Object, void (*)(Object*)> object_{nullptr, Close};
};

class Art : public Handle<crl_art, crl_art_close> {
public:
    Art() : Art(make<crl_art_options>()) {}
    explicit Art(const crl_art_options& options) : Handle([&](crl_art** art) { return crl_art_open(&options, art); }) {}
};

class Game : public Handle<crl_game, crl_game_close> {
public:
    Game(const Art& art, const crl_setup& setup)
        : Handle([&](crl_game** game) { return crl_game_new(art.get(), &setup, game); }) {}
    Game(const Art& art, const std::string& path)
        : Handle([&](crl_game** game) { return crl_game_open(art.get(), path.c_str(), game); }) {}

    crl_game_info info() const {
        auto found = make<crl_game_info>();
        check(crl_game_get_info(get(), &found));
        return found;
    }
    std::int32_t type(const std::string& name) {
        std::int32_t found = 0;
        check(crl_game_type(get(), name.c_str(), &found));
        return found;
    }
    std::string type_name(std::int32_t number) const {
        const char* name = nullptr;
        check(crl_game_type_name(get(), number, &name));
        return name;
    }

    void submit(int tick, const std::vector<crl_unit>& all, const std::vector<std::int64_t>& deaths = {}) {
        const crl_frame frame{sizeof frame, array_of(all), array_of(deaths), tick};
        check(crl_game_submit(get(), &frame));
    }
    void submit(const std::string& json) { check(crl_game_submit_json(get(), json.c_str())); }
    void seek(double time) { check(crl_game_seek(get(), time)); }
    void reset() { check(crl_game_reset(get())); }
    void record(const std::string& path) { check(crl_game_record(get(), path.c_str())); }
    void end_recording() { check(crl_game_record(get(), nullptr)); }

    std::vector<crl_unit> units(int player = CRL_EVERYTHING) {
        std::vector<crl_unit> all;
        for (std::size_t count = 0;; all.resize(count)) {
            const crl_array room = array_of(all);
            check(crl_game_get_units(get(), player, &room, &count));
            if (count == all.size()) { return all; }
        }
    }
    void add_scar(int kind, Point at, float radius, float heading = 0) {
        check(crl_game_add_scar(get(), kind, at.x, at.y, radius, heading));
    }
    int tile(int x, int y) {
        std::int32_t kind = 0;
        check(crl_game_get_tile(get(), x, y, &kind));
        return kind;
    }

    std::string fights(int player = CRL_EVERYTHING) {
        const char* json = nullptr;
        check(crl_game_get_fights(get(), player, &json));
        return json;
    }
    std::string stats(int player = CRL_EVERYTHING) {
        const char* json = nullptr;
        check(crl_game_get_stats(get(), player, &json));
        return json;
    }

    void draw(const crl_view& view, const crl_image& image) { check(crl_game_draw(get(), &view, &image)); }
    void planes(const crl_view& view, const crl_planes& into) { check(crl_game_get_planes(get(), &view, &into)); }
    void save_html(const crl_view& view, const std::string& path,
                   const crl_page_options& options = make<crl_page_options>()) {
        check(crl_game_save_html(get(), &view, path.c_str(), &options));
    }
    void save_video(const crl_view& view, const std::string& path,
                    const crl_video_options& options = make<crl_video_options>()) {
        check(crl_game_save_video(get(), &view, path.c_str(), &options));
    }
    std::optional<std::int64_t> pick(const crl_view& view, int x, int y) {
        std::int64_t unit = 0;
        check(crl_game_pick(get(), &view, x, y, &unit));
        return unit == CRL_NO_UNIT ? std::nullopt : std::optional(unit);
    }
    Point to_map(const crl_view& view, Point at) {
        check(crl_game_to_map(get(), &view, at.x, at.y, &at.x, &at.y));
        return at;
    }
    Point to_screen(const crl_view& view, Point at) {
        check(crl_game_to_screen(get(), &view, at.x, at.y, &at.x, &at.y));
        return at;
    }
};

// Its games outlive it.
class Batch : public Handle<crl_batch, crl_batch_close> {
public:
    explicit Batch(const std::vector<crl_game*>& games, int threads = 1)
        : Handle([&](crl_batch** batch) { return crl_batch_new(games.data(), games.size(), threads, batch); }) {}

    void submit(std::int32_t tick, const std::vector<crl_unit>& rows, const std::vector<std::int64_t>& deaths = {}) {
        const crl_frames frames{sizeof frames, CRL_ARRAY(&tick, 1), array_of(rows), array_of(deaths)};
        check(crl_batch_submit(get(), &frames));
    }
    void draw(const std::vector<crl_view>& views, const crl_image& image, std::size_t step = 0) {
        const crl_array all = array_of(views);
        check(crl_batch_draw(get(), &all, &image, step));
    }
    void planes(const std::vector<crl_view>& views, const crl_planes& into) {
        const crl_array all = array_of(views);
        check(crl_batch_get_planes(get(), &all, &into));
    }
};

class Video : public Handle<crl_video, crl_video_close> {
public:
    explicit Video(const std::string& path, double fps = 30)
        : Handle([&](crl_video** video) { return crl_video_open(path.c_str(), fps, video); }) {}

    void write(const crl_image& image) { check(crl_video_write(get(), &image)); }
    void finish() { check(crl_video_finish(get())); }
};

class Gui : public Handle<crl_gui, crl_gui_close> {
public:
    Gui(const Art& art, const std::string& path, int width, int height, const std::string& language = {})
        : Handle([&](crl_gui** gui) {
              return crl_gui_open(art.get(), path.c_str(), language.c_str(), width, height, gui);
          }) {}

    // False when the event is for the world beneath.
    bool input(const crl_event& event) {
        std::int32_t taken = 0;
        check(crl_gui_input(get(), &event, &taken));
        return taken != 0;
    }
    std::optional<crl_message> poll() {
        auto message = make<crl_message>();
        check(crl_gui_poll(get(), &message));
        return message.name ? std::optional(message) : std::nullopt;
    }
    void set_text(const std::string& window, const std::string& text) {
        check(crl_gui_set_text(get(), window.c_str(), text.c_str()));
    }
    void show(const std::string& window, bool shown = true) {
        check(crl_gui_show(get(), window.c_str(), shown ? 1 : 0));
    }
    void draw(const crl_image& image, double seconds = 0) { check(crl_gui_draw(get(), &image, seconds)); }
};

} // namespace crl

#endif
