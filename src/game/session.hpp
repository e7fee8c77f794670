#pragma once

#include "client/eye_control.hpp"
#include "client/top_down_control.hpp"
#include "game/hud/command_bar.hpp"
#include "game/hud/direct_control.hpp"
#include "game/hud/link_panel.hpp"
#include "io/recording/file_recorder.hpp"

namespace craterline {

// A game that the user is playing.
class Session {
public:
    // A recording that cannot be written is told of, and the game goes on.
    Session(GameContext& context, LinkedGame game, std::filesystem::path recording);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session() { finish_recording(); }

    sim::Match& match() { return *match_; }
    PlayerId player() const { return player_; }
    // Null in a game against the computer.
    Link* link() const { return link_.get(); }
    // The one way that this player's commands go out.
    void submit(const sim::Command& command);
    // The ticks by which a command is obeyed later than it would be in a game against the computer.
    int input_delay() const { return link_ ? link_->delay() : 0; }

    const std::filesystem::path& recording() const { return recording_; }
    void finish_recording();
    void say(const std::string& message);
    std::string status() const;

    void resize();
    void pass(double seconds);
    // Under a menu, it is dimmed.
    Result<void> draw(const RenderTarget& target, bool under_menu);

    // False for Escape when there is nothing to cancel.
    bool handle(const InputEvent& event);
    // A button of the command bar, by its name.
    void click(std::string_view button);
    void let_go();
    // Only in first person.
    std::optional<Eye> eye() const;
    bool holds_pointer() const { return eye_.unit().has_value(); }

private:
    enum class Drag : std::uint8_t { none, box, map, look, minimap };
    struct Ping {
        MapPosition at;
        Pixel color = 0;
        double age = 9; // seconds
    };

    void see();
    bool play_tick();
    void hear(const sim::Event& event);
    ScreenPoint arrows_held() const;
    void scroll(double seconds);
    void add_marks(Snapshot& shown, std::vector<DrawItem>& overlays) const;
    void draw_minimap(const RenderTarget& target);
    bool is_held(Hotkey key) const { return held_.contains(context_.settings.keys[static_cast<std::size_t>(key)]); }
    CommandCard card() const { return card_for(selection_.own_units(), match_->rules(), match_->state()); }

    // In session_view.cpp.
    void look_at(MapPosition place);
    std::optional<UnitId> unit_at(ScreenPoint point) const;
    MapPosition ground_at(ScreenPoint point) const;
    void switch_view();
    void enter_unit();
    void step_out();
    void move_eye(ScreenPoint keys, ScreenPoint edges, double seconds);
    void follow_unit(double seconds);
    void handle_inside(const InputEvent& event);
    Result<void> draw_first_person(Snapshot& shown, std::vector<DrawItem>& overlays, const RenderTarget& target,
                                   bool under_menu);

    // In session_input.cpp.
    void select_in(ScreenRect box, bool adding, const UnitTraits* only_type = nullptr);
    MapPoint map_point_at(ScreenPoint point) const;
    void refuse(sim::Refusal why);
    void press(const CardButton& button);
    void aim(sim::Command command, ScreenPoint point);
    void look_at_selection();
    void press_pointer(const InputEvent& event);
    void release_pointer(const InputEvent& event);
    void press_digit(int digit, const InputEvent& event);
    void press_hotkey(Hotkey key);
    bool press_key(const InputEvent& event);

    GameContext& context_;
    std::unique_ptr<sim::Match> match_;
    std::unique_ptr<Link> link_;
    PlayerId player_;
    std::filesystem::path recording_;
    std::unique_ptr<FileRecorder> recorder_;
    Snapshot seen_;
    Selection selection_;
    CommandBar bar_;
    std::optional<LinkPanel> link_panel_;
    TopDownControl control_;
    EyeControl eye_;
    std::optional<DirectControl> direct_control_;
    bool first_person_ = false, fires_ = false;
    double between_ticks_ = 0;

    std::string message_;
    double message_seconds_ = 0;
    Ping order_ping_, alert_;
    std::set<int> held_; // places of keys
    std::optional<ScreenPoint> pointer_;
    ScreenPoint drag_start_;
    Drag drag_ = Drag::none;
    bool shift_ = false;
    int last_digit_ = -1;
    double digit_seconds_ = 0;
};

} // namespace craterline
