#pragma once

#include "api/art.hpp"
#include "formats/text/json_reader.hpp"
#include "io/live_game.hpp"
#include "io/playback.hpp"
#include "io/recording/live_recorder.hpp"
#include "observer/picture_hud.hpp"

struct crl_game {
    // What only a game that is handed its frames has.
    struct Live {
        Live(craterline::LiveGame& its_game, const craterline::Warn& warn)
            : game(its_game), recorder(its_game, warn), json("frame", warn) {}

        craterline::LiveGame& game;
        craterline::LiveRecorder recorder;
        craterline::JsonReader json;
        std::size_t lines = 0;
    };

    explicit crl_game(std::shared_ptr<craterline::api::SharedMap> map) : seat(std::move(map)) {}

    // Played to `time`.
    const craterline::Frame& frame() const;
    const craterline::Setting& setting() const { return playback->setting(); }
    std::optional<craterline::PlayerId> viewer(std::int32_t player) const;
    craterline::Snapshot seen_by(std::int32_t player) const;
    Live& as_live();

    std::unique_ptr<craterline::Playback> playback;
    std::optional<Live> live;
    double time = 0;
    craterline::api::SharedMap::Seat seat;
    std::string json; // that was last asked for
    // Once a view has asked for one. It outlasts any loan of a renderer, and so has its own.
    std::unique_ptr<craterline::Renderer> hud_renderer;
    std::unique_ptr<craterline::observer::PictureHud> hud;
};

namespace craterline::api {

// Checked, for a game that takes frames. In a batch's row, CRL_NO_UNIT is padding.
TickReport report_of(crl_game& game, Tick tick, const Items<crl_unit>& units, const Items<UnitId>& deaths,
                     bool is_padded);
void submit(crl_game& game, TickReport report);

} // namespace craterline::api
