#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "base/coordinates.hpp"

namespace craterline::bench {

enum class Cache : std::uint8_t { warm, cold };

struct Contender {
    std::string name;
    std::function<void(int frame)> run;
    std::function<void(int frame)> prepare = {}; // not timed
};

using Figures = std::vector<std::pair<std::string, double>>;

struct Row {
    std::string scene;
    Size size;
    double zoom = 1;
    Cache cache = Cache::warm;
    int threads = 1;
    Figures ms;
    Figures counts = {};
    std::string device = {}; // if a GPU drew
};

// The median milliseconds of each. They take turns, so that a noisy machine slows them alike.
Figures race(const std::vector<Contender>& contenders, int frames, Cache cache);

double median(std::vector<double> values);

template <class Work>
double milliseconds_of(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

} // namespace craterline::bench
