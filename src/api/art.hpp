#pragma once

#include "api/boundary.hpp"
#include "view/renderer.hpp"

// It never changes once it is open, and what is made from it takes a copy.
struct crl_art {
    std::vector<std::string> folders;
    craterline::FileTree data;
    craterline::RenderSettings settings;
    craterline::Warn warn;
};
