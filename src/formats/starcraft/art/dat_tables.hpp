#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "base/coordinates.hpp"
#include "base/error.hpp"

// The tables that lead from a StarCraft unit to its images. Only the columns that drawing needs are read, and every id
// in them is one that exists.
namespace craterline::starcraft {

constexpr int unit_count = 228, flingy_count = 209, sprite_count = 517, image_count = 999;

// The game's numbers, which a feed's sprites use too.
enum DrawModeNumber : std::uint8_t { fire_mode = 9, shadow_mode = 10, health_bar_mode = 11 };

struct UnitRow {
    int flingy = 0;
    std::optional<int> turret;  // a unit
    int construction_image = 0; // 0 for none
    bool building = false, add_on = false, worker = false, invincible = false;
};

struct SpriteRow {
    int image = 0;
    int bar_width = 0;            // map pixels
    int circle = 0, circle_y = 0; // which of the selection circles, and how far south of the position
};

// In the order in which scripts number them.
enum class PointFile : std::uint8_t { attack, damage, special, landing, lift_off, shield };

// Names count from 1 in images.tbl, and are 0 for none.
struct ImageRow {
    std::uint32_t grp_name = 0;
    std::array<std::uint32_t, 6> point_names{}; // by PointFile
    std::uint32_t script = 0;
    std::uint8_t mode = 0, fire_color = 0;
    bool turns = false, clickable = false, plays_all = false, shows_when_cloaked = false;
};

Result<std::vector<UnitRow>> parse_units_dat(const File& file);
// The sprite of each flingy.
Result<std::vector<int>> parse_flingy_dat(const File& file);
Result<std::vector<SpriteRow>> parse_sprites_dat(const File& file);
Result<std::vector<ImageRow>> parse_images_dat(const File& file);
Result<std::vector<std::string>> parse_tbl(const File& file);
// For each image, the one whose art it takes: itself, unless it is a reference.
Result<std::vector<int>> parse_images_rel(const File& file);

// `.lo?`: where overlays and turrets attach to each frame of an image.
struct AttachPoints {
    std::size_t per_frame = 0;
    std::vector<Bytes> frames; // point into the file

    // From the image's position; that position itself for a frame or point that the file lacks.
    MapPoint at(std::size_t frame, std::size_t point) const;
};

Result<AttachPoints> parse_attach_points(const File& file);

} // namespace craterline::starcraft
