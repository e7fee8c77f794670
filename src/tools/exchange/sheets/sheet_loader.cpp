#include "tools/exchange/sheets/sheet_loader.hpp"

#include <fmt/core.h>

#include "base/grid.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/image/png.hpp"

namespace craterline::sheets {
namespace {

bool is_json(const std::string& path) { return folded(path).ends_with(".json"); }

Result<std::shared_ptr<const Image>> picture_in(const Result<File>& file) {
    if (!file) { return fail(file.error()); }
    CRL_TRY(Image picture, decode_png(*file));
    return std::make_shared<const Image>(std::move(picture));
}

std::shared_ptr<const Image> stacked(std::span<const std::shared_ptr<const Image>> pages, Size all) {
    auto whole = std::make_shared<Image>(all);
    for (int top = 0; const auto& page : pages) {
        copy_pixels(page->view(), whole->view().part(TexelRect::at({0, top}, page->size())));
        top += page->height();
    }
    return whole;
}

Result<SpriteSheet> grid_of(const File& file, std::optional<Size> wanted) {
    CRL_TRY(const auto picture, picture_in(file));
    const Size size = picture->size();
    const Size cell = wanted.value_or(size);
    const Size cells{size.width / cell.width, size.height / cell.height};
    if (size.width % cell.width != 0 || size.height % cell.height != 0) {
        return fail(error_in(file.name, fmt::format("it is {}x{}, which is not a whole number of cells of {}x{}",
                                                    size.width, size.height, cell.width, cell.height)));
    }
    if (cells.area() > most_frames) {
        return fail(error_in(file.name, fmt::format("it has {} cells; the limit is {}", cells.area(), most_frames)));
    }
    SpriteSheet sheet{file.name, {}, picture, cells.width, {}, {}};
    for_each_point(TexelRect::of(cells), [&](TexelPoint at) {
        sheet.frames.push_back({TexelRect::at({at.x * cell.width, at.y * cell.height}, cell), cell});
    });
    return sheet;
}

std::string frame_name(const SpriteSheet& sheet, std::size_t frame) {
    if (sheet.columns > 0) { return fmt::format("cell [{}, {}]", frame % sheet.columns, frame / sheet.columns); }
    const auto run =
        std::ranges::find_if(sheet.runs, [&](const Run& r) { return std::ranges::count(r.frames, frame); });
    return fmt::format("frame {}{}", frame, run == sheet.runs.end() ? "" : " of \"" + excerpt(run->name) + '"');
}

} // namespace

Result<File> SheetLoader::file_at(const std::string& path) const {
    const std::optional<Located> found = folder_.find(path);
    return found ? found->read() : fail(error_in(path, "not found in the folder that is being packed"));
}

Result<SpriteSheet> SheetLoader::read(const std::string& path, std::optional<Size> cell) const {
    CRL_TRY(const File file, file_at(path));
    if (!is_json(path)) { return grid_of(file, cell); }
    CRL_TRY(SpriteSheet sheet, parse_sheet_json(file));

    // Aseprite may give the whole path that the PNG had on the artist's machine.
    const std::string beside = path.substr(0, path.find_last_of("/\\") + 1);
    std::vector<std::shared_ptr<const Image>> pages;
    Size all;
    for (std::string named : sheet.picture_paths) {
        if (!folder_.contains(beside + named)) { named.erase(0, named.find_last_of("/\\") + 1); }
        CRL_TRY(const auto picture, picture_in(file_at(beside + named)));
        const Size size = picture->size();
        for (std::size_t i = 0; i < sheet.frames.size(); ++i) {
            TexelRect& cut = sheet.frames[i].in_sheet;
            if (sheet.frames[i].page != pages.size()) { continue; }
            if (cut.clipped(TexelRect::of(size)) != cut) {
                return fail(error_in(file.name, fmt::format("frame {} reaches outside {}, which is {}x{}", i, named,
                                                            size.width, size.height)));
            }
            cut = cut.moved({0, all.height});
        }
        pages.push_back(picture);
        all = {std::max(all.width, size.width), all.height + size.height};
        if (all.area() > Size{limits::texture_side, limits::texture_side}.area()) {
            return fail(error_in(
                file.name, fmt::format("its pictures together are past the limit of {0}x{0}", limits::texture_side)));
        }
    }
    sheet.picture = pages.size() == 1 ? pages.front() : stacked(pages, all);
    return sheet;
}

const SpriteSheet* SheetLoader::keep(const TomlValue& path, const std::string& key,
                                     const std::function<Result<SpriteSheet>()>& make) {
    if (path.error()) { return nullptr; }
    if (const auto known = sheets_.find(key); known != sheets_.end()) { return &known->second; }
    Result<SpriteSheet> sheet = make();
    if (sheet) { return &(sheets_[key] = std::move(*sheet)); }
    path.refuse("cannot be used: " + sheet.error().message());
    return nullptr;
}

const SpriteSheet* SheetLoader::open(const TomlValue& path, const TomlValue& cell) {
    const std::string name = path.text();
    std::optional<Size> size;
    if (cell.present() && !is_json(name)) {
        cell.numbers(2, 1, limits::art_frame_side);
        if (cell.error()) { return nullptr; }
        const std::vector<TomlValue> sides = cell.items();
        size = {sides[0].integer(1, limits::art_frame_side), sides[1].integer(1, limits::art_frame_side)};
    }
    const Size in_key = size.value_or(Size());
    return keep(path, fmt::format("{}x{} {}", in_key.width, in_key.height, name), [&] { return read(name, size); });
}

const SpriteSheet* SheetLoader::open_beside(const TomlValue& path, const SpriteSheet& main) {
    const std::string name = path.text();
    return keep(path, fmt::format("{} {}", static_cast<const void*>(&main), name), [&]() -> Result<SpriteSheet> {
        CRL_TRY(SpriteSheet sheet, read(name, std::nullopt));
        if (is_json(name)) {
            if (std::ranges::equal(sheet.frames, main.frames, {}, &SheetFrame::canvas, &SheetFrame::canvas)) {
                return sheet;
            }
            return fail(error_in(sheet.file, "its frames differ in number or size from those of " + main.file));
        }
        if (const Size size = main.picture->size(); sheet.picture->size() != size) {
            return fail(
                error_in(sheet.file, fmt::format("it must be {}x{}, as the sheet is", size.width, size.height)));
        }
        sheet.frames = main.frames;
        return sheet;
    });
}

void SheetLoader::note_use(const SpriteSheet& sheet, std::size_t frame) {
    used_.try_emplace(&sheet, sheet.frames.size()).first->second[frame] = true;
}

void SheetLoader::warn_of_oversights(const Warn& warn) const {
    for (const auto& entry : sheets_) {
        const SpriteSheet& sheet = entry.second;
        for (const std::string& cause : sheet.warnings) { warn(error_in(sheet.file, cause)); }
        const auto used = used_.find(&sheet);
        if (used == used_.end()) { continue; }
        std::vector<std::size_t> unused;
        for (std::size_t i = 0; i < sheet.frames.size(); ++i) {
            if (!used->second[i] && !sheet.is_blank(i)) { unused.push_back(i); }
        }
        if (!unused.empty()) {
            const std::string others = unused.size() > 1 ? fmt::format(", nor {} more", unused.size() - 1) : "";
            warn(error_in(sheet.file, fmt::format("no clip uses {}{}", frame_name(sheet, unused[0]), others)));
        }
        if (std::ranges::all_of(sheet.picture->pixels(), [](Pixel p) { return alpha_of(p) == 255; })) {
            warn(error_in(sheet.file, "nothing in it is transparent, so its background will be drawn"));
        }
    }
}

} // namespace craterline::sheets
