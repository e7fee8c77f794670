#pragma once

#include "sheet.hpp"

namespace craterline::ground {

// earth.cpp
MaterialImage dirt();
MaterialImage sand();
MaterialImage mud();
MaterialImage rocky();
MaterialImage shingle();
MaterialImage snow();
MaterialImage ice();
MaterialImage crag();

// plants.cpp
MaterialImage grass();
MaterialImage scrub();
MaterialImage tufts();
MaterialImage trees();

// litter.cpp
MaterialImage pebbles();
MaterialImage fittings();

// paving.cpp
MaterialImage ruins();
MaterialImage cement();
MaterialImage road();
MaterialImage sidewalk();
MaterialImage metal();
MaterialImage plating();
MaterialImage structure();
MaterialImage bridge();
MaterialImage wall();
MaterialImage roof();

// liquids.cpp
MaterialImage water();
MaterialImage lava();
MaterialImage space();

// flesh.cpp
MaterialImage flesh();

// props.cpp. A sheet of props is a row of square slots, each with its prop standing on the slot's centre.
MaterialImage stones();
MaterialImage boulders();
MaterialImage slabs();
MaterialImage pillars();
MaterialImage machines();

} // namespace craterline::ground
