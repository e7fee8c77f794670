#include "files/packed_files.hpp"

#include "base/text.hpp"
#include "files/disk_cache.hpp"
#include "formats/image/ground_materials.hpp"
#include "formats/image/scar_sheets.hpp"
#include "formats/zstd_stream.hpp"

namespace craterline {
namespace {

struct Packing {
    std::string_view plain, added;
    Result<ByteBuffer> (*unpack)(const File&);
};
constexpr std::array packings{Packing{".anim", ".zst", unpack_zstd}, Packing{".wasm", ".zst", unpack_zstd},
                              Packing{".material", ".planes", material_from_planes},
                              Packing{".sheets", ".planes", scar_sheets::from_planes}};

} // namespace

std::string packed_path(std::string_view path) {
    for (const Packing& packing : packings) {
        if (folded(path).ends_with(packing.plain)) { return std::string(path).append(packing.added); }
    }
    return {};
}

Result<File> unpacked(File file) {
    for (const Packing& packing : packings) {
        if (!folded(file.name).ends_with(std::string(packing.plain).append(packing.added))) { continue; }
        return disk_cache::read_or_make(Digest().with(packing.plain).with(file.bytes),
                                        file.name.substr(0, file.name.size() - packing.added.size()),
                                        [&] { return packing.unpack(file); });
    }
    return file;
}

} // namespace craterline
