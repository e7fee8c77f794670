#pragma once

#include "tools/exchange/sheets/clip_plan.hpp"

namespace craterline::sheets {

// HD .anim files with a frame for each facing of each step. Coarser texels are repeated, which keeps pixel art crisp
// and gives each of its texels a DXT block of its own.
Result<ByteBuffer> picture_anim(const ClipPlan& plan);
// The plan has a shadow.
Result<ByteBuffer> shadow_anim(const ClipPlan& plan);

} // namespace craterline::sheets
