#pragma once

#include "base/workers.hpp"
#include "draw/draw_list.hpp"
#include "draw/kernels.hpp"

namespace craterline {

// Draws a list in bands of rows across threads. The pixels depend on neither the threads nor the kernels.
class CpuBackend {
public:
    explicit CpuBackend(Workers& workers, const Kernels& kernels = fastest_kernels())
        : workers_(workers), kernels_(kernels) {}

    // A list with no ground is drawn over what `target` holds, which must be opaque if there are shadows or fog.
    void draw(const DrawList& list, ImageView target);

private:
    Workers& workers_;
    const Kernels& kernels_;
    std::vector<std::vector<const DrawItem*>> items_by_band_;
};

} // namespace craterline
