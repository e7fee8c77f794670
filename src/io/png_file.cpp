#include "io/png_file.hpp"

#include "base/platform/new_file.hpp"

namespace craterline {

Result<void> write_png(const std::filesystem::path& path, Size size,
                       const std::function<Result<void>(PngWriter&)>& write_rows) {
    CRL_TRY(check_picture_name(path));
    CRL_TRY(os::NewFile file, os::NewFile::create(path));
    PngWriter png(size, PngChannels::rgb, [&](Bytes bytes) { return file.write(bytes); });
    CRL_TRY(write_rows(png));
    return file.commit();
}

Result<void> write_picture(const std::filesystem::path& path, ConstImageView picture) {
    return write_png(path, picture.size(), [&](PngWriter& png) { return png.write_rows(picture); });
}

} // namespace craterline
