#pragma once

#include <array>
#include <memory>
#include <optional>

#include "base/bytes.hpp"
#include "base/error.hpp"
#include "base/image.hpp"

namespace craterline::sheets {

constexpr std::size_t most_frames = 65'535; // of a sheet
constexpr int most_steps = 256;             // of a clip
constexpr int longest_ms = 40'000;          // of a step
constexpr int usual_ms = 100;

// In a frame's canvas, from the top left corner of its first texel.
using Anchor = Point<Texels, double>;

enum class Play : std::uint8_t { forward, reverse, pingpong, pingpong_reverse };
constexpr std::array<std::string_view, 4> play_names{"forward", "reverse", "pingpong", "pingpong_reverse"};

struct SheetFrame {
    TexelRect in_sheet;
    Size canvas;          // before it was trimmed
    TexelPoint offset{};  // in the canvas, of what trimming left
    bool rotated = false; // it lies in the sheet a quarter turn clockwise
    std::optional<Anchor> pivot{};
    int ms = usual_ms;
    std::size_t page = 0; // which of the JSON's pictures it is in
    std::vector<std::array<Anchor, 3>> mesh =
        {}; // if it is packed as a polygon, the triangles of the canvas that are its own
};

// A tag, or frames whose names differ only in their numbers.
struct Run {
    std::string name;
    std::vector<std::size_t> frames;
    Play play = Play::forward;
    int passes = 0; // 0 for ever; each way of a ping-pong is one
};

struct SpriteSheet {
    std::string file;
    std::vector<std::string> picture_paths; // as the JSON gives them
    std::shared_ptr<const Image> picture;   // straight; several lie one below the other
    int columns = 0;                        // of a grid; 0 for JSON
    std::vector<SheetFrame> frames;
    std::vector<Run> runs;
    std::vector<std::string> warnings = {};

    Image canvas_of(std::size_t frame) const;
    bool is_blank(std::size_t frame) const;
};

// Aseprite's or TexturePacker's, in the array or the hash form. The sheet has no picture yet.
Result<SpriteSheet> parse_sheet_json(const File& file);

// In lower case, and parted by single spaces: `Walk-NE` and `walkNE` are both `walk ne`.
std::string words_of(std::string_view name);

} // namespace craterline::sheets
