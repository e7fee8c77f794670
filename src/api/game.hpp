#pragma once

#include "api/art.hpp"
#include "formats/text/json_reader.hpp"
#include "io/live_game.hpp"
#include "io/playback.hpp"
#include "io/recording/live_recorder.hpp"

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

    explicit crl_game(const crl_art& art) : renderer(art.data, art.settings, art.warn) {}

    // Played to `time`.
    const craterline::Frame& frame() const;
    const craterline::Setting& setting() const { return playback->setting(); }
    craterline::Snapshot seen_by(std::int32_t player) const;
    Live& as_live();

    std::unique_ptr<craterline::Playback> playback;
    std::optional<Live> live;
    double time = 0;
    craterline::Renderer renderer;
};
