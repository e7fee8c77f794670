#include <future>

#include "base/limits.hpp"
#include "draw/resample.hpp"
#include "tools/browser/contact_sheet.hpp"
#include "tools/browser/previews/previews.hpp"

namespace craterline::browse {
namespace {

PreviewResult pictured_preview_of(const File& file, bool is_member, const PreviewContext& around) {
    switch (kind_of(file)) {
        case FileKind::art: return preview_art(file, around);
        case FileKind::model: return is_member ? std::make_unique<Preview>() : preview_model(file, around);
        case FileKind::texture: return preview_texture(file);
        case FileKind::map:
        case FileKind::replay: return preview_map(file, around);
        case FileKind::layout: {
            CRL_TRY(generals::LayoutSource source, generals::LayoutSource::open(file));
            return preview_layout(std::make_shared<LayoutDocument>(std::move(source), std::nullopt), around);
        }
        default: return std::make_unique<Preview>();
    }
}

// Empty for a file that has no picture.
Result<Image> thumbnail_of(const Catalogue& catalogue, const Entry& entry, const PreviewContext& around, int side) {
    CRL_TRY(const File file, catalogue.read(entry));
    CRL_TRY(const auto preview, pictured_preview_of(file, entry.archive_part != 0, around));
    CRL_TRY(const Image picture, preview->thumbnail({side, side}));
    if (picture.empty()) { return Image(); }
    const double scale = std::min(1.0 * side / std::max(picture.width(), picture.height()), 4.0);
    Image fitted(
        {std::max(round_to_int(picture.width() * scale), 1), std::max(round_to_int(picture.height() * scale), 1)});
    resize(picture.view(), fitted.view());
    return fitted;
}

// A folder or a page, in the colour that the tree has for the kind.
Image icon_of(FileKind kind, int side) {
    Image icon({side, side}, opaque(0x2A2E35));
    const auto box = [&](ScreenRect of_32, Pixel color) {
        paint_box(icon.view(),
                  {of_32.left * side / 32, of_32.top * side / 32, of_32.right * side / 32, of_32.bottom * side / 32},
                  color);
    };
    if (kind == FileKind::folder || kind == FileKind::archive) {
        box({6, 8, 15, 10}, color_of(kind));
        box({6, 10, 26, 24}, color_of(kind));
        return icon;
    }
    box({9, 7, 23, 25}, color_of(kind));
    for (int line = 11; line < 22; line += 3) { box({12, line, 20, line + 1}, rgba(0, 0, 0, 110)); }
    return icon;
}

// What lies directly in a folder, as a list and as thumbnails. Those on screen are made one by one, on another thread.
class FolderPreview final : public Preview {
public:
    FolderPreview(std::shared_ptr<const Catalogue> catalogue, std::optional<std::size_t> folder, PreviewContext around)
        : catalogue_(std::move(catalogue)),
          around_(std::move(around)),
          sheet_([this](std::size_t row) { return picture_of(row); }, warner()) {
        has_picture = true;
        sheet_.label = [this](std::size_t row) {
            // A long name's ending tells least.
            const std::string_view name = entries_[row]->name();
            return printable(name.size() > 18 ? name.substr(0, name.find('.')) : name);
        };
        list_entries(folder);
        tables.push_back({.title = "Contents",
                          .columns = {{"Name", 22}, {"Kind", 8}, {"Bytes", 10, true}},
                          .row_count = entries_.size(),
                          .row = [this](std::size_t row) { return row_of(*entries_[row]); },
                          .leads_to = [this](std::size_t row) { return entries_[row]->path; }});
    }

    void resize(Size canvas, double density) override {
        side_ = round_to_int(112 * density);
        sheet_.lay_out(entries_.size(), {side_, side_}, 1, canvas, density);
        needs_drawing = true;
    }

    void pass(double seconds) override {
        constexpr double patience = 0.15; // a held arrow key passes over a folder without starting any work
        age_ += seconds;
        if (making_.valid() && making_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
            thumbnails_[made_row_] = making_.get().value_or(Image());
            sheet_.forget(made_row_);
            needs_drawing = true;
        }
        if (!making_.valid() && age_ >= patience && side_ > 0) { start_next(); }
    }

    Result<void> draw(ImageView canvas) override {
        sheet_.draw(canvas, tables[0].selected.value_or(SIZE_MAX), Backdrop::checks);
        return {};
    }

    std::string status() const override { return "Enter or a double click opens a file"; }

    void carry_on_from(const Preview& earlier) override {
        if (const auto* same = dynamic_cast<const FolderPreview*>(&earlier)) { sheet_.scroll_as(same->sheet_); }
        Preview::carry_on_from(earlier);
    }

private:
    static Row row_of(const Entry& entry) {
        return {std::string(entry.name()), std::string(name_of(entry.kind)),
                entry.bytes ? std::to_string(*entry.bytes) : ""};
    }

    void list_entries(std::optional<std::size_t> folder) {
        const std::vector<Entry>& all = catalogue_->entries();
        const int depth = folder ? all[*folder].depth + 1 : 0;
        std::size_t files = 0;
        std::uintmax_t bytes = 0;
        const bool is_packed = folder && (all[*folder].archive_part != 0 || all[*folder].kind != FileKind::folder);
        for (std::size_t i = folder ? *folder + 1 : 0; i < all.size() && all[i].depth >= depth; ++i) {
            if (all[i].kind != FileKind::folder && (is_packed || all[i].archive_part == 0)) {
                ++files;
                bytes += all[i].bytes.value_or(0);
            }
            if (all[i].depth == depth) { entries_.push_back(&all[i]); }
        }
        summary = counted(files, "file") + ", " + size_text(bytes);
    }

    Image picture_of(std::size_t row) const {
        const auto made = thumbnails_.find(row);
        return made == thumbnails_.end() || made->second.empty() ? icon_of(entries_[row]->kind, side_) : made->second;
    }

    bool wants_thumbnail(std::size_t row) const {
        const Entry& entry = *entries_[row];
        return entry.kind != FileKind::folder && entry.kind != FileKind::archive && !thumbnails_.contains(row) &&
               entry.bytes.value_or(0) <= 32 * limits::mebibyte;
    }

    void start_next() {
        constexpr std::size_t most_kept = 2000;
        const auto [first, end] = sheet_.shown();
        for (made_row_ = first; made_row_ < end && !wants_thumbnail(made_row_);) { ++made_row_; }
        if (made_row_ >= end) { return; }
        if (thumbnails_.size() > most_kept + end - first) { thumbnails_.clear(); }
        // The browser's own function is not for other threads.
        const PreviewContext apart{around_.data_folders, [data = around_.data()] { return data; }};
        making_ =
            std::async(std::launch::async, [catalogue = catalogue_, entry = entries_[made_row_], apart, side = side_] {
                return thumbnail_of(*catalogue, *entry, apart, side);
            });
    }

    void row_selected(const Table& table) override {
        if (side_ > 0) { sheet_.scroll_to(*table.selected); }
    }

    void take(const InputEvent& event) override {
        Table& table = tables[0];
        const std::optional<std::size_t> row = sheet_.handle(event, table.selected.value_or(0));
        if (row) { select(table, table.selected || event.is_pointer() ? *row : 0); }
        if (table.selected && (event.presses(Key::enter) || (row && event.clicks == 2))) {
            wanted_entry = entries_[*table.selected]->path;
        }
        needs_drawing = needs_drawing || sheet_.has_moved();
    }

    std::shared_ptr<const Catalogue> catalogue_;
    PreviewContext around_;
    std::vector<const Entry*> entries_;
    ContactSheet sheet_;
    std::map<std::size_t, Image> thumbnails_; // by row; empty where there can be none
    std::future<Result<Image>> making_;
    std::size_t made_row_ = 0;
    int side_ = 0; // until it has a canvas
    double age_ = 0;
};

} // namespace

std::unique_ptr<Preview> preview_folder(std::shared_ptr<const Catalogue> catalogue, std::optional<std::size_t> entry,
                                        const PreviewContext& around) {
    return std::make_unique<FolderPreview>(std::move(catalogue), entry, around);
}

} // namespace craterline::browse
