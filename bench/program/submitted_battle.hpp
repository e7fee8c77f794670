#pragma once

#include <craterline/craterline.hpp>

#include "scenes/battle.hpp"
#include "timing.hpp"

namespace craterline::bench {

// The battle as a user of the C interface has it: units to submit, whose sight and shots are left to the engine.
class SubmittedBattle {
public:
    explicit SubmittedBattle(const scenes::Battle& battle);

    // Submits a frame, and draws it as RGB through a player's fog.
    Contender contender();
    void record(const std::string& path);

private:
    crl::Art art_;
    crl::Game game_;
    std::vector<std::vector<crl_unit>> frames_;
    std::vector<crl_view> views_;
    std::vector<std::uint8_t> pixels_;
};

} // namespace craterline::bench
