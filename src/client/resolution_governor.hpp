#pragma once

#include "base/coordinates.hpp"

namespace craterline {

// Chooses how many pixels first person draws, so that a slow machine keeps its rate.
class ResolutionGovernor {
public:
    Size size_for(Size window) const;
    bool is_full() const { return step_ == 0; }
    // How long a picture of that size took.
    void note(double seconds);

private:
    int step_ = 0;
    int slow_ = 0, quick_ = 0; // pictures on end
};

} // namespace craterline
