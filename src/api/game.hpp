#pragma once

#include "api/art.hpp"
#include "io/live_game.hpp"
#include "io/playback.hpp"

// It is either live or opened.
struct crl_game {
    explicit crl_game(const crl_art& art) : renderer(art.data, art.settings, art.warn) {}

    // Played to `time`.
    const craterline::Frame& frame();
    const craterline::Setting& setting() const { return live ? live->frame().setting : opened->setting(); }
    craterline::Snapshot seen_by(std::int32_t player);
    craterline::LiveGame& as_live();

    std::optional<craterline::LiveGame> live;
    std::unique_ptr<craterline::Playback> opened;
    double time = 0;
    craterline::Renderer renderer;
};
