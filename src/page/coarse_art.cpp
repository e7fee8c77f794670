#include "page/coarse_art.hpp"

#include "art/image_source.hpp"
#include "base/grid.hpp"
#include "files/disk_cache.hpp"
#include "formats/image/byte_planes.hpp"
#include "formats/zstd_stream.hpp"

namespace craterline::page {
namespace {

// Straight pixels, so colours count by their alpha. What is beyond an odd side is transparent.
Image halved(const Image& fine) {
    Image coarse({ceil_div(fine.width(), 2), ceil_div(fine.height(), 2)});
    for_each_point(TexelRect::of(coarse.size()), [&](TexelPoint at) {
        std::array<unsigned, 4> sums{};
        const auto square = TexelRect::at({2 * at.x, 2 * at.y}, {2, 2}).clipped(TexelRect::of(fine.size()));
        for_each_point(square, [&](TexelPoint from) {
            const Pixel texel = fine.at(from.x, from.y);
            const unsigned alpha = alpha_of(texel);
            sums = {sums[0] + red_of(texel) * alpha, sums[1] + green_of(texel) * alpha,
                    sums[2] + blue_of(texel) * alpha, sums[3] + alpha};
        });
        const auto mean = [&](unsigned sum) { return (sum + sums[3] / 2) / std::max(sums[3], 1U); };
        coarse.at(at.x, at.y) = rgba(mean(sums[0]), mean(sums[1]), mean(sums[2]), (sums[3] + 2) / 4);
    });
    return coarse;
}

Result<ByteBuffer> coarse_anim(const File& packed) {
    CRL_TRY(const ByteBuffer plain, unpack_zstd(packed));
    const File file{packed.name, plain};
    CRL_TRY(const Anim anim, parse_anim(file));
    CRL_TRY(const ImageSource source, source_of(file, anim));
    std::vector<NewAnimFrame> frames(anim.frames.size());
    for (std::size_t i = 0; i < frames.size(); ++i) {
        if (anim.frames[i].atlas.empty()) { continue; }
        using enum ImageSource::Plane;
        frames[i] = {anim.frames[i].in_box.corner(), halved(source.decode(i, diffuse)),
                     halved(source.decode(i, teamcolor)), halved(source.decode(i, emissive))};
    }
    CRL_TRY(const ByteBuffer coarse, write_anim(frames, anim.box, anim.scale / 2));
    return pack_zstd(coarse, ZstdEffort::smallest);
}

Result<ByteBuffer> coarse_scars(const File& packed) {
    constexpr int step = 4; // as they are baked
    CRL_TRY(BytePlanes planes, unpack_planes(packed));
    for (BytePlane& plane : planes) { plane = shrunk(plane, 2); }
    return pack_planes(planes, step);
}

bool is_scars(std::string_view path) { return path.ends_with(".sheets.planes"); }

} // namespace

Result<void> coarsen_art(Files& files, std::size_t saving) {
    std::vector<File*> soft;
    for (auto& [path, file] : files) {
        if (path.starts_with(folder_of_layer(0)) && (path.ends_with(".anim.zst") || is_scars(path))) {
            soft.push_back(&file);
        }
    }
    std::ranges::sort(soft, std::greater(), [](const File* file) { return std::pair(file->bytes.size(), file->name); });
    constexpr std::size_t least_worth_it = 16 << 10;
    for (std::size_t saved = 0; File* const file : soft) {
        if (saved >= saving || file->bytes.size() < least_worth_it) { break; }
        CRL_TRY(File coarse, disk_cache::read_or_make(Digest().with("halved").with(file->bytes), file->name, [&] {
                    return is_scars(file->name) ? coarse_scars(*file) : coarse_anim(*file);
                }));
        saved += file->bytes.size() - std::min(coarse.bytes.size(), file->bytes.size());
        *file = std::move(coarse);
    }
    return {};
}

} // namespace craterline::page
