#include "client/viewer/viewer.hpp"

#include <fmt/core.h>

#include "view/action_finder.hpp"

namespace craterline {
namespace {

constexpr double scroll_speed = 900; // points a second
constexpr double edge_width = 6;     // points

MapPosition first_centre(const Snapshot& seen, const ViewerStart& start) {
    return start.centre ? *start.centre : camera_on_action(seen, start.zoom, start.window).centre();
}

} // namespace

Viewer::Viewer(Playback& playback, Renderer& renderer, const ViewerStart& start)
    : playback_(playback),
      renderer_(renderer),
      clock_(playback, std::max<double>(start.time, playback.frame().tick), start.speed),
      eyes_(start.eyes),
      keeps_eyes_(start.keeps_eyes),
      seen_(seen_by(playback.frame(), eyes_, clock_.time())),
      look_(start.look),
      control_(seen_.terrain->tiles(), start.window, start.zoom, first_centre(seen_, start)),
      hud_(renderer, seen_.terrain->tiles(), start.has_timeline),
      followed_(start.follow) {
    renderer_.use_look(look_);
    if (auto opened = observer::Panels::open(renderer, observer::Panels::Use::window, start.topic)) {
        panels_ = std::move(*opened);
    } else {
        renderer.warn()(opened.error());
    }
    resize(start.window, 1);
    see();
    if (start.first_person) {
        control_.switch_view();
        control_.end_glide();
        awaited_ = followed_;
        see();
    }
    control_.set_fov(start.fov);
}

void Viewer::resize(Size window, double density) {
    density_ = density;
    control_.resize(window);
    hud_.lay_out(window, density);
    if (panels_) { panels_->resize(window); }
    changed_ = true;
}

void Viewer::mark_followed() {
    const SeenUnit* const unit = seen_.unit(*followed_);
    if (const SeenUnit* target = unit != nullptr && unit->target ? seen_.unit(*unit->target) : nullptr) {
        seen_.shapes.push_back({.at = unit->stance.at, .to = target->stance.at, .color = opaque(0xFF7860)});
    }
    if (playback_.recording() == nullptr) { return; }
    if (!trail_ || !trail_->is_of(*followed_, eyes_)) { trail_.emplace(*playback_.recording(), *followed_, eyes_); }
    trail_->show_in(seen_);
}

void Viewer::see() {
    seen_ = seen_by(playback_.frame(), eyes_, clock_.time());
    if (followed_ && !control_.rides() && shows_hud_) { mark_followed(); }
    // A unit that is out of sight or inside another may come back, so it stays followed.
    if (const SeenUnit* unit = followed_ ? seen_.unit_to_follow(*followed_) : nullptr) {
        control_.centre_on(unit->stance.at);
        if (std::exchange(awaited_, std::nullopt) == followed_ && control_.is_first_person()) { control_.enter(*unit); }
        if (control_.entered() == followed_) { control_.ride(*unit, 0); }
    } else if (control_.rides()) {
        awaited_ = followed_;
        control_.look_at(control_.focus());
    }
    changed_ = true;
}

void Viewer::enter_unit() {
    if (control_.rides()) { return stop_following(); }
    if (!followed_) { followed_ = unit_under_pointer(); }
    if (const SeenUnit* unit = followed_ ? seen_.unit(*followed_) : nullptr) { control_.enter(*unit); }
}

// From a ride, only as far as following from above.
void Viewer::stop_following() {
    if (!control_.rides()) { return followed_.reset(); }
    control_.step_out();
}

void Viewer::next_eyes() {
    const std::vector<Player>& players = playback_.setting().players;
    const auto next = eyes_ ? std::ranges::find(players, *eyes_, &Player::id) + 1 : players.begin();
    use_eyes(next < players.end() ? std::optional(next->id) : std::nullopt);
}

void Viewer::use_eyes(std::optional<PlayerId> eyes) {
    if (keeps_eyes_ || eyes == eyes_) { return; }
    eyes_ = eyes;
    survey_.reset();
    see();
}

const Timeline* Viewer::fights() const {
    static const Timeline none;
    if (!eyes_) { return playback_.timeline(); }
    return survey_ ? &survey_->timeline() : &none;
}

bool Viewer::has_more_to_survey() const {
    return shows_hud_ && playback_.recording() != nullptr &&
           (!survey_ || !survey_->has_reached(playback_.timeline()->last()));
}

void Viewer::survey(std::chrono::milliseconds at_most) {
    if (!has_more_to_survey()) { return; }
    if (!survey_) { survey_.emplace(*playback_.recording(), eyes_); }
    survey_->go_on(playback_.timeline()->last(), at_most);
    changed_ = true;
}

void Viewer::change_look(ViewerKey key) {
    if (key == ViewerKey::labels) { look_.names_units = !look_.names_units; }
    if (key == ViewerKey::symbols) { look_.style = look_.style == Style::art ? Style::symbols : Style::art; }
    renderer_.use_look(look_);
}

void Viewer::go_to_fight(bool later) {
    if (eyes_) { survey(std::chrono::minutes(1)); }
    if (const auto fight = fights()->fight_from(floor_to_int(destination_.value_or(clock_.time())), later)) {
        destination_ = *fight;
        seeks_action_ = true;
    }
}

void Viewer::move_in_time(ViewerKey key) {
    const Timeline* timeline = playback_.timeline();
    if (!timeline) { return; }
    const double now = destination_.value_or(shown_tick());
    const double leap = std::ceil(10'000 / playback_.setting().tick_ms);
    switch (key) {
        case ViewerKey::step_back:
        case ViewerKey::step_on:
            clock_.pause();
            destination_ = now + (key == ViewerKey::step_on ? 1 : -1);
            break;
        case ViewerKey::leap_back: destination_ = now - leap; break;
        case ViewerKey::leap_on: destination_ = now + leap; break;
        case ViewerKey::to_start: destination_ = timeline->first(); break;
        case ViewerKey::to_end: destination_ = timeline->last(); break;
        default: go_to_fight(key == ViewerKey::later_fight); break;
    }
}

void Viewer::key(ViewerKey key, bool down) {
    changed_ = true;
    if (const auto index = static_cast<std::size_t>(key); index < held_.size()) {
        held_[index] = std::max(held_[index] + (down ? 1 : -1), 0);
        return;
    }
    if (!down) { return; }

    switch (key) {
        case ViewerKey::pause: clock_.toggle_pause(); break;
        case ViewerKey::faster: clock_.change_speed(1); break;
        case ViewerKey::slower: clock_.change_speed(-1); break;
        case ViewerKey::next_eyes: next_eyes(); break;
        case ViewerKey::zoom_in: control_.zoom_by(1); break;
        case ViewerKey::zoom_out: control_.zoom_by(-1); break;
        case ViewerKey::stop_following:
            stop_following();
            break;
            // A ride goes on while the view is from above.
        case ViewerKey::switch_view: control_.switch_view(control_.entered() == followed_); break;
        case ViewerKey::enter_unit: enter_unit(); break;
        case ViewerKey::hud:
            shows_hud_ = !shows_hud_;
            see();
            break;
        case ViewerKey::help: shows_help_ = !shows_help_; break;
        case ViewerKey::review:
            if (panels_) { panels_->toggle_review(); }
            break;
        case ViewerKey::labels:
        case ViewerKey::symbols: change_look(key); break;
        default: move_in_time(key); break;
    }
}

void Viewer::look_through_minimap() {
    followed_.reset();
    control_.look_at(hud_.map_position_at(*pointer_));
}

void Viewer::pointer_moved(ScreenPoint to) {
    const std::optional<ScreenPoint> from = std::exchange(pointer_, to);
    if (control_.is_dragging() && from) {
        if (!control_.is_first_person()) { followed_.reset(); }
        control_.pointer_moved(*from, to);
    } else if (drag_ == Drag::minimap) {
        look_through_minimap();
    } else if (drag_ == Drag::timeline) {
        destination_ = hud_.timeline().tick_at(to.x, *playback_.timeline());
    }
    changed_ = true;
}

void Viewer::pointer_left() {
    pointer_.reset();
    changed_ = true;
}

void Viewer::button(MouseButton button, bool down) {
    drag_ = Drag::none;
    control_.set_dragging(false);
    if (!down || !pointer_ || control_.rides()) { return; }
    if (button != MouseButton::left) {
        control_.set_dragging(button == MouseButton::middle || control_.is_first_person());
    } else if (is_over_the_map(*pointer_)) {
        followed_ = unit_under_pointer();
        control_.set_dragging(!followed_);
        see();
    } else if (hud_.minimap_area().contains(*pointer_)) {
        drag_ = Drag::minimap;
        look_through_minimap();
    } else if (hud_.timeline().grabs(*pointer_)) {
        drag_ = Drag::timeline;
        pointer_moved(*pointer_);
    } else if (const std::optional<ViewerKey> pressed = hud_.timeline().button_at(*pointer_)) {
        key(*pressed, true);
    }
    changed_ = true;
}

void Viewer::wheel(int steps) {
    control_.zoom_by(steps, pointer_);
    see();
}

void Viewer::focus(bool gained) {
    focused_ = gained;
    if (gained) { return; }
    // The keys and buttons will be let go in some other window.
    held_ = {};
    drag_ = Drag::none;
    control_.set_dragging(false);
}

ScreenPoint Viewer::key_direction() const {
    const auto is_held = [&](ViewerKey key) { return held_[static_cast<std::size_t>(key)] > 0 ? 1 : 0; };
    return {is_held(ViewerKey::east) - is_held(ViewerKey::west), is_held(ViewerKey::south) - is_held(ViewerKey::north)};
}

ScreenPoint Viewer::edge_direction() const {
    const ScreenRect window = ScreenRect::of(camera().size);
    if (!focused_ || is_dragging() || !pointer_ || !window.contains(*pointer_) || control_.rides()) { return {}; }
    return control_.edges_at(*pointer_, round_to_int(edge_width * density_));
}

void Viewer::move_camera(double seconds) {
    const auto before = std::pair(camera(), eye());
    const bool scrolls = !control_.is_first_person() && key_direction() + edge_direction() != ScreenPoint{};
    if (scrolls) { followed_.reset(); }
    control_.move(key_direction(), edge_direction(), scroll_speed * density_, seconds);
    if (const SeenUnit* unit = control_.rides() ? seen_.unit(*control_.entered()) : nullptr) {
        control_.ride(*unit, seconds);
    }
    changed_ = changed_ || std::pair(camera(), eye()) != before;
}

void Viewer::reload_models() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_reload_) { return; }
    next_reload_ = now + std::chrono::milliseconds(250);
    const bool had_fault = model_fault_.has_value();
    changed_ = renderer_.reload_models() || changed_;
    model_fault_ = renderer_.model_fault();
    changed_ = changed_ || had_fault || model_fault_;
}

Result<void> Viewer::pass(double seconds) {
    reload_models();
    move_camera(seconds);
    control_.glide(seconds);
    if (playback_.can_read_ahead()) {
        playback_.read_ahead();
        changed_ = true;
    }
    survey(std::chrono::milliseconds(panels_ && panels_->shows_review() ? 40 : 10));
    if (stuck_ && !destination_) { return {}; }
    const auto state = [this] { return std::tuple(clock_.time(), playback_.changes(), clock_.waiting()); };
    const auto before = state();
    Result<void> passed = destination_ ? clock_.go_to(*std::exchange(destination_, std::nullopt))
                                       : clock_.pass(drag_ == Drag::timeline ? 0 : seconds);
    stuck_ = !passed;
    if (state() != before || stuck_) { see(); }
    if (std::exchange(seeks_action_, false) && !followed_) {
        control_.look_at(camera_on_action(seen_, camera().zoom, camera().size).centre());
    }
    if (passed || fault_) { return {}; }
    fault_ = passed.error();
    return passed;
}

bool Viewer::needs_drawing() const {
    return changed_ || renderer_.is_provisional() || control_.is_unsettled() ||
           (shows_hud_ && panels_ && panels_->is_provisional());
}

bool Viewer::is_over_the_map(ScreenPoint point) const {
    return !shows_hud_ || (!hud_.covers(point) && (!panels_ || !panels_->covers(point)));
}

bool Viewer::at_rest() const {
    return !needs_drawing() && key_direction() == ScreenPoint{} && edge_direction() == ScreenPoint{} &&
           !playback_.can_read_ahead() && !has_more_to_survey() && (clock_.paused() || clock_.finished() || stuck_);
}

std::optional<UnitId> Viewer::unit_under_pointer() {
    if (!pointer_ || is_dragging() || !is_over_the_map(*pointer_) || control_.rides()) { return std::nullopt; }
    return control_.unit_at(renderer_, seen_, *pointer_);
}

std::string Viewer::name_under_pointer() {
    const std::optional<UnitId> id = unit_under_pointer();
    if (!id) { return {}; }
    const SeenUnit& unit = *seen_.unit(*id);
    const Player* owner = playback_.setting().player(unit.owner);
    return printable(fmt::format("{} #{}{}", unit.type->label, unit.id, owner ? ", " + owner->name : ""));
}

Result<void> Viewer::draw(const RenderTarget& target) {
    changed_ = false;
    const std::span<const UnitId> selected = followed_ ? std::span(&*followed_, 1) : std::span<const UnitId>();
    if (!shows_hud_) { return control_.draw(renderer_, seen_, target, {}); }
    const observer::Moment moment{playback_.frame(), seen_, survey_ ? &survey_->chronicle() : nullptr,
                                  playback_.timeline(), control_.rides() ? std::nullopt : followed_};
    CRL_TRY(control_.draw(renderer_, seen_, target, selected,
                          panels_ ? panels_->items_for(moment) : std::span<const DrawItem>()));
    const std::optional<Error>& fault = fault_ ? fault_ : model_fault_;
    const Player* watcher = eyes_ ? playback_.setting().player(*eyes_) : nullptr;
    return hud_.draw(seen_, camera(),
                     {.eye = eye(),
                      .fault = fault ? fault->message() : "",
                      .tip = name_under_pointer(),
                      .tip_at = pointer_.value_or(ScreenPoint{}),
                      .shows_help = shows_help_,
                      .timeline = {playback_.timeline(), fights(), clock_.time(), playback_.setting().tick_ms,
                                   clock_.speed(), clock_.paused(), watcher ? printable(watcher->name) : "Everything",
                                   watcher ? watcher->color : neutral_color, pointer_}},
                     target);
}

Tick Viewer::shown_tick() const { return playback_.ended() ? playback_.frame().tick : floor_to_int(clock_.time()); }

std::string Viewer::status() const {
    std::string pace = fmt::format("speed {}", clock_.speed());
    if (playback_.ended()) { pace = "ended"; }
    if (clock_.paused()) { pace = "paused"; }
    return fmt::format("{} | tick {} | {} | {} | eyes: {}{}", clock_text(shown_tick(), playback_.setting().tick_ms),
                       shown_tick(), pace,
                       control_.is_first_person() ? "first person" : fmt::format("zoom {}", camera().zoom.factor()),
                       eyes_ ? printable(playback_.setting().player(*eyes_)->name) : "all",
                       followed_ ? fmt::format(" | {} {}", control_.rides() ? "inside" : "following", *followed_) : "");
}

std::string Viewer::state() const {
    const MapPoint centre = pixel_at(control_.is_first_person() ? eye()->at : camera().centre());
    return fmt::format("{} | at {},{}{}", status(), centre.x, centre.y,
                       control_.is_first_person() ? fmt::format(" facing {}", round_to_int(eye()->heading) % 360) : "");
}

} // namespace craterline
