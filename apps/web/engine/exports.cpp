#include <set>

#include <nlohmann/json.hpp>

#include "engine/events.hpp"
#include "engine/show.hpp"
#include "io/clock_text.hpp"
#include "page/address.hpp"

// What the page's worker calls. Requests and replies are the JSON of page/protocol.ts. An instance opens one thing.
namespace craterline::web {
namespace {

using Json = nlohmann::json;

class Engine {
public:
    Json answer(const Json& request) {
        reply_ = Json::object();
        if (request.contains("close")) {
            show_.reset();
            return {{"closed", true}};
        }
        const Result<void> done = request.contains("opening") ? open(request) : step(request);
        if (!done) { reply_["error"] = done.error().message(); }
        return reply_;
    }

    // As a canvas has them: red first.
    const Pixel* pixels() {
        Canvas canvas = Canvas::of(picture_.view());
        canvas.format = PixelFormat::rgba;
        store_pixels(picture_.view(), canvas);
        return picture_.pixels().data();
    }

    const std::int16_t* sound(std::size_t frames) {
        samples_.resize(2 * frames);
        show_->mixer()->mix(samples_);
        return samples_.data();
    }

private:
    static Size size_in(const Json& request) { return {request.at("width"), request.at("height")}; }

    Result<void> open(const Json& request) {
        const auto copy = [this](const std::string& text) { reply_["copied"] = clipboard_ = text; };
        const auto warn = [this](const Error& warning) {
            if (warned_.insert(warning.message()).second) { reply_["warnings"].push_back(warning.message()); }
        };
        density_ = request.at("density");
        picture_ = Image(size_in(request));
        CRL_TRY(show_, Show::open(page::opening_from(request["opening"]), request.at("address"),
                                  {picture_.size(),
                                   density_,
                                   {[this] { return clipboard_; }, copy},
                                   [this](bool full) { ask_for_full_screen(full); },
                                   warn}));
        return {};
    }

    // The game says so with each change of any setting.
    void ask_for_full_screen(bool full) {
        if (std::exchange(is_full_screen_, full) != full) { reply_["fullScreen"] = full; }
    }

    void operate(Viewer& viewer, const std::string& control, const Json& value) {
        static const std::map<std::string, ViewerKey> keys{
            {"pause", ViewerKey::pause},    {"slower", ViewerKey::slower},    {"faster", ViewerKey::faster},
            {"zoomIn", ViewerKey::zoom_in}, {"zoomOut", ViewerKey::zoom_out}, {"view", ViewerKey::switch_view},
            {"review", ViewerKey::review},  {"help", ViewerKey::help}};
        if (control == "tick") {
            viewer.seek(value);
        } else if (control == "eyes") {
            viewer.use_eyes(value.is_null() ? std::nullopt : std::optional(value.get<PlayerId>()));
        } else if (control == "address") {
            viewer.pause();
            show_->go_to(value);
        } else {
            viewer.key(keys.at(control), true);
        }
    }

    void deliver(const Json& event) {
        if (!event.contains("operate")) {
            if (event.contains("pasted")) { clipboard_ = event["pasted"]; }
            show_->content().handle(event_from(event));
        } else if (Viewer* const viewer = show_->viewer()) {
            operate(*viewer, event["operate"], event.value("value", Json()));
        }
    }

    Json viewer_status(const Viewer& viewer) const {
        const Playback& game = *show_->input().playback;
        const Bookmark place = viewer.bookmark();
        Json status{{"address", page::address_of(place)},
                    {"tick", *place.tick},
                    {"clock", clock_text(*place.tick, game.setting().tick_ms)},
                    {"paused", viewer.clock().paused()},
                    {"speed", viewer.clock().speed()},
                    {"firstPerson", place.first_person},
                    {"showsHud", place.shows_hud},
                    {"showsReview", viewer.panels() != nullptr && viewer.panels()->shows_review()},
                    {"eyes", place.player ? Json(*place.player) : Json()},
                    {"players", Json::array()}};
        for (const Player& player : game.setting().players) {
            status["players"].push_back({{"id", player.id}, {"name", printable(player.name)}});
        }
        if (const Timeline* const timeline = show_->input().is_game() ? game.timeline() : nullptr) {
            status["ticks"] = {timeline->first(), timeline->last()};
        }
        return status;
    }

    Result<void> step(const Json& request) {
        WindowContent& content = show_->content();
        if (size_in(request) != picture_.size() || request.at("density") != density_) {
            density_ = request["density"];
            picture_ = Image(size_in(request));
            content.resize(picture_.size(), density_);
        }
        for (const Json& event : request.at("events")) { deliver(event); }
        Result<void> outcome = content.pass(request.at("seconds"));
        const bool draws = content.needs_drawing();
        if (const Result<void> drawn = draws ? content.draw(picture_.view()) : Result<void>(); !drawn) {
            outcome = drawn;
        }

        const Mixer* const mixer = show_->mixer();
        const bool sounds = mixer != nullptr && !mixer->is_silent();
        reply_.update({{"drew", draws},
                       {"sounds", sounds},
                       {"atRest", content.at_rest() && !sounds},
                       {"holdsPointer", content.holds_pointer()},
                       {"takesText", content.takes_text()},
                       {"finished", content.finished()},
                       {"isPlaying", show_->is_playing()},
                       {"state", content.state()}});
        if (const Viewer* const viewer = show_->viewer()) { reply_["viewer"] = viewer_status(*viewer); }
        return outcome;
    }

    Json reply_;
    std::set<std::string> warned_;
    std::string clipboard_;
    bool is_full_screen_ = false;
    double density_ = 1;
    Image picture_;
    std::vector<std::int16_t> samples_;
    std::unique_ptr<Show> show_;
};

Engine engine;

} // namespace
} // namespace craterline::web

// The text lasts until the next call.
extern "C" const char* engine_call(const char* request) {
    using craterline::web::Json;
    static std::string text;
    Json reply;
    try {
        reply = craterline::web::engine.answer(Json::parse(request));
    } catch (const std::bad_alloc&) {
        reply = {{"fatal", "it needs more memory than a web page can have"}};
    } catch (const std::exception& fault) { reply = {{"fatal", fault.what()}}; }
    text = reply.dump(-1, ' ', false, Json::error_handler_t::replace);
    return text.c_str();
}

// Once after each step that drew.
extern "C" const void* engine_pixels() { return craterline::web::engine.pixels(); }

// Left and right by turns, after a step that sounds.
extern "C" const void* engine_sound(std::size_t frames) { return craterline::web::engine.sound(frames); }
