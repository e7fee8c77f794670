#pragma once

#include "sheet.hpp"

namespace craterline::ground {

// earth.cpp
Sheet dirt();
Sheet sand();
Sheet mud();
Sheet rocky();
Sheet shingle();
Sheet snow();
Sheet ice();
Sheet crag();

// plants.cpp
Sheet grass();
Sheet scrub();
Sheet tufts();
Sheet trees();

// litter.cpp
Sheet pebbles();
Sheet fittings();

// paving.cpp
Sheet ruins();
Sheet cement();
Sheet road();
Sheet sidewalk();
Sheet metal();
Sheet plating();
Sheet structure();
Sheet bridge();
Sheet wall();
Sheet roof();

// liquids.cpp
Sheet water();
Sheet lava();
Sheet space();

// flesh.cpp
Sheet flesh();

// props.cpp. A sheet of props is a row of square slots, each with its prop standing on the slot's centre.
Sheet stones();
Sheet boulders();
Sheet slabs();
Sheet pillars();
Sheet machines();

} // namespace craterline::ground
