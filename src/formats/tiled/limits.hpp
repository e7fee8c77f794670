#pragma once

#include "base/limits.hpp"

// Of a Tiled map. docs/reference/limits.md lists them for users.
namespace craterline::limits {

constexpr std::size_t tiled_text_bytes = 64 * mebibyte; // of a map with its tilesets and templates
constexpr std::size_t tiled_elements = 2'000'000;       // in one file
constexpr std::size_t tiled_layers = 256;               // groups included
constexpr std::size_t tiled_tilesets = 1'024;
constexpr std::size_t tiled_frames = 1'024;               // of one tile's animation
constexpr int tiled_frame_ms = 1'000'000;                 // a longer frame is cut to this
constexpr std::size_t tiled_places = 8 * mebibyte;        // for a tile, in all the layers
constexpr std::size_t tiled_image_texels = 64 * mebibyte; // of all the images in use

} // namespace craterline::limits
