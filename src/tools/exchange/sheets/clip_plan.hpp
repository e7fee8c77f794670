#pragma once

#include "art/sprite_set.hpp"
#include "tools/exchange/sheets/directions.hpp"
#include "tools/exchange/sheets/sheet_loader.hpp"

namespace craterline::sheets {

// Where the frames of one clip of a body or turret come from.
struct ClipPlan {
    const SpriteSheet* sheet = nullptr;
    const SpriteSheet* mask = nullptr;
    const SpriteSheet* glow = nullptr;
    const SpriteSheet* shadow = nullptr;
    std::optional<TexelPoint> drop_shadow; // the outline is its shadow, moved by so many texels
    int scale = 1;
    std::optional<Anchor> anchor;
    std::vector<Facing> facings;
    std::vector<std::vector<std::size_t>> steps; // the frame for each direction that is drawn
    double ms = usual_ms;                        // of every step; a longer frame takes several
    bool loops = true;
};

using ClipPlans = std::array<std::optional<ClipPlan>, clip_names.size()>;

// From the table of a body or turret. `owner` is the name in front of its frames in an atlas that many share.
// Unless an error is recorded, there is an idle clip.
ClipPlans plan_clips(const TomlValue& part, const std::string& owner, int scale, SheetLoader& loader);

// Texels to a map pixel.
int read_scale(const TomlValue& scale, int usual);

// Refuses any key that is neither one of those that clips inherit nor one of `others`.
void allow_sheet_keys(const TomlValue& table, std::initializer_list<std::string_view> others);

} // namespace craterline::sheets
