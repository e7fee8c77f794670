#include "io/png_file.hpp"

#include "base/platform/new_file.hpp"

namespace craterline {

Result<void> write_png(const std::filesystem::path& path, Size size,
                       const std::function<Result<void>(PngWriter&)>& write_rows) {
    if (Result<void> named = check_picture_name(path); !named) { return named; }
    Result<os::NewFile> file = os::NewFile::create(path);
    if (!file) { return fail(file.error()); }
    PngWriter png(size, PngChannels::rgb, [&](Bytes bytes) { return file->write(bytes); });
    if (Result<void> written = write_rows(png); !written) { return written; }
    return file->commit();
}

Result<void> write_picture(const std::filesystem::path& path, ConstImageView picture) {
    return write_png(path, picture.size(), [&](PngWriter& png) { return png.write_rows(picture); });
}

} // namespace craterline
