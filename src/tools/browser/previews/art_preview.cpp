#include <fmt/core.h>

#include "base/grid.hpp"
#include "base/limits.hpp"
#include "draw/sprites/pixel_rules.hpp"
#include "formats/starcraft/player_colors.hpp"
#include "tools/browser/art_clips.hpp"
#include "tools/browser/contact_sheet.hpp"
#include "tools/browser/previews/picture_preview.hpp"
#include "tools/browser/previews/previews.hpp"
#include "tools/exchange/export.hpp"

namespace craterline::browse {
namespace {

// In the order of `starcraft_color`.
constexpr std::array<std::string_view, 9> color_names{"Red",   "Blue",  "Teal",   "Purple", "Orange",
                                                      "Brown", "White", "Yellow", "None"};
constexpr std::string_view all_layers = "As drawn";

// As the engine puts the layers together; premultiplied.
Image composed(const ArtFile& art, std::size_t entry, std::size_t frame, Pixel player) {
    const auto layer = [&](std::string_view name) {
        const std::optional<std::size_t> found = art.entries()[entry].find_layer(name);
        return found ? art.decode(entry, frame, *found) : Image(art.entries()[entry].frames[frame].size);
    };
    Image picture = premultiplied(layer("diffuse"));
    if (!is_anim(art.format())) { return picture; }
    const Image mask = layer("teamcolor");
    const Image glow = layer("emissive");
    for (std::size_t i = 0; Pixel & pixel : picture.pixels()) {
        pixel = add_saturated(tint(pixel, red_of(mask.pixels()[i]), player), glow.pixels()[i] & 0xFFFFFF);
        ++i;
    }
    return picture;
}

// Any art file: one frame at a time where it lies in its box, or all of them as a sheet.
class ArtPreview final : public PicturePreview {
public:
    ArtPreview(const File& file, ArtFile art)
        : PicturePreview(4),
          art_(std::move(art)),
          sheet_([this](std::size_t frame) { return picture_of(frame); }, warner()) {
        if (art_.format() == ArtFormat::anim) { model_clips_ = model_clips(file, model_file_, warner()); }
        add_controls();
        offer_picture("Frame", ".png", [this] { return straightened(picture_of(choice().frame)); });
        offer_picture("Picture", ".png", [this]() -> Result<Image> {
            Image shown(canvas_size());
            CRL_TRY(draw(shown.view()));
            return shown;
        });
        exports.push_back(
            {"Folder of every frame", "-frames",
             [this, name = std::filesystem::path(file.name).filename()](const std::filesystem::path& folder) {
                 return export_art(art_, name.string(), folder);
             }});
        start_entry();
    }

    void resize(Size canvas, double density) override {
        PicturePreview::resize(canvas, density);
        lay_out_sheet();
    }

    void pass(double seconds) override {
        if (play_ == nullptr || !play_->is_on() || is_sheet()) { return; }
        unplayed_ += seconds;
        const int steps = floor_to_int(unplayed_ / clip().step_seconds);
        unplayed_ -= steps * clip().step_seconds;
        set(*step_, (step_->value + steps) % (step_->most + 1));
    }

    Result<void> draw(ImageView canvas) override {
        if (is_sheet()) {
            sheet_.draw(canvas, choice().frame, backdrop());
            return {};
        }
        Result<void> drawn = PicturePreview::draw(canvas);
        if (offsets_ != nullptr && offsets_->is_on()) { draw_offsets(canvas); }
        return drawn;
    }

    std::string status() const override {
        if (entry().frames.empty()) { return "No frames"; }
        const ArtFrame& frame = entry().frames[choice().frame];
        return fmt::format("Frame {}{}: {} × {}{}.   {}", choice().frame, choice().mirrored ? ", mirrored" : "",
                           frame.size.width, frame.size.height,
                           has_box(art_.format()) ? fmt::format(" at {}, {}", frame.in_box.left, frame.in_box.top) : "",
                           is_sheet() ? "Enter or a double click opens it, and Ctrl with the wheel zooms"
                                      : "Comma and full stop step, D turns, and V switches to the sheet");
    }

    std::vector<std::filesystem::path> sources() const override {
        return {model_file_, art_.palette_source(), art_.tile_sources()[0], art_.tile_sources()[1]};
    }

    void carry_on_from(const Preview& earlier) override {
        PicturePreview::carry_on_from(earlier);
        if (const auto* same = dynamic_cast<const ArtPreview*>(&earlier)) { sheet_.scroll_as(same->sheet_); }
    }

private:
    std::size_t entry_index() const { return image_ ? image_->value : 0; }
    const ArtEntry& entry() const { return art_.entries()[entry_index()]; }
    bool is_sheet() const { return view_->value == 1; }
    const ArtClip& clip() const { return clips_[clip_ ? clip_->value : 0]; }
    FrameChoice choice() const { return clip().frame_for(step_->value, heading_ ? heading_->value : 0); }

    void list_clips() {
        clips_ = model_clips_;
        std::ranges::move(plain_clips(entry().frames.size()), std::back_inserter(clips_));
    }

    void add_controls() {
        view_ = &add_choice("View", 'v', {"Frame", "Sheet"});
        view_->value = is_anim(art_.format()) ? 0 : 1;
        add_backdrop_choice();
        if (art_.entries().size() > 1) { image_ = &add_slider("Image", static_cast<int>(art_.entries().size()) - 1); }
        if (is_anim(art_.format())) { add_layer_controls(); }
        if (!has_box(art_.format())) {
            step_ = &add_slider("Frame", 0);
            return;
        }
        offsets_ = &add_toggle("Offsets", 'o', true);
        play_ = &add_toggle("Play", ' ', true);
        list_clips();
        std::vector<std::string> names(clips_.size());
        std::ranges::transform(clips_, names.begin(), &ArtClip::name);
        clip_ = &add_choice("Clip", 'c', names);
        if (model_clips_.empty() && entry().frames.size() % 17 == 0) { clip_->value = 1; }
        step_ = &add_slider("Step", 0);
        heading_ = &add_slider("Direction", 0);
        heading_->key = 'd';
    }

    void add_layer_controls() {
        std::vector<std::string> names{std::string(all_layers)};
        for (const ArtEntry& each : art_.entries()) {
            for (const ArtLayer& layer : each.layers) {
                if (std::ranges::count(names, layer.name) == 0) { names.push_back(layer.name); }
            }
        }
        layer_ = &add_choice("Layer", 'l', names);
        player_ = &add_choice("Player", 'p', {color_names.begin(), color_names.end()}, true);
    }

    // In texels, from the corner of the box.
    TexelRect place_of(const ArtFrame& frame) const {
        return TexelRect::at({in_texels(frame.in_box.left), in_texels(frame.in_box.top)}, frame.size);
    }
    int in_texels(int in_box) const { return floor_div(in_box * art_.scale(), art_.box_scale()); }

    void start_entry() {
        largest_ = {1, 1};
        TexelRect all = entry().frames.empty() ? TexelRect{0, 0, 1, 1} : place_of(entry().frames.front());
        for (const ArtFrame& frame : entry().frames) {
            largest_ = {std::max(largest_.width, frame.size.width), std::max(largest_.height, frame.size.height)};
            all = all.joined(place_of(frame));
        }
        box_ = entry().box.area() == 0 ? all
                                       : TexelRect::of({in_texels(entry().box.width), in_texels(entry().box.height)});
        anchor_ = box_.corner() + TexelPoint{box_.width() / 2, box_.height() / 2};
        // As wide on each side of the anchor, so that a mirrored frame fits too.
        const int reach = std::max(anchor_.x - all.left, all.right - anchor_.x);
        stage_ = TexelRect{anchor_.x - reach, std::min(all.top, anchor_.y), anchor_.x + reach,
                           std::max(all.bottom, anchor_.y)}
                     .clipped(TexelRect::at(anchor_, {}).grown(limits::art_frame_side));
        if (!has_box(art_.format())) { stage_ = all; }
        summary = fmt::format("{}, {}, scale {}", counted(entry().frames.size(), "frame"), name_of(art_.format()),
                              art_.scale());
        if (entry().box.area() != 0) { summary += fmt::format(", box {} × {}", entry().box.width, entry().box.height); }
        if (entry().same_as) { summary += fmt::format(", the same as image {}", *entry().same_as); }
        if (art_.format() == ArtFormat::grp && art_.palette_source().empty()) { summary += ", in a stand-in palette"; }
        list_clips();
        start_clip();
        sheet_.forget();
    }

    void start_clip() {
        step_->most = clip().frames.steps - 1;
        step_->value = std::min(step_->value, step_->most);
        if (heading_) {
            // The same way round; at first south-east, which shows a thing's front and side.
            heading_->value = heading_->most > 0 ? heading_->value * clip().headings() / (heading_->most + 1)
                                                 : clip().headings() * 3 / 8;
            heading_->most = clip().headings() - 1;
        }
        show_frame();
    }

    Image picture_of(std::size_t frame) const {
        if (frame >= entry().frames.size()) { return {}; }
        if (layer_ == nullptr || layer_->value == 0) {
            const bool is_colored = player_ != nullptr && player_->value < player_->most;
            return composed(art_, entry_index(), frame, is_colored ? *starcraft_color(player_->value) : white);
        }
        const std::optional<std::size_t> layer = entry().find_layer(layer_->chosen());
        return layer ? premultiplied(art_.decode(entry_index(), frame, *layer)) : Image();
    }

    // On the stage.
    TexelRect place_of(FrameChoice chosen) const {
        const TexelRect at = entry().frames.empty() ? TexelRect() : place_of(entry().frames[chosen.frame]);
        const TexelRect flipped{2 * anchor_.x - at.right, at.top, 2 * anchor_.x - at.left, at.bottom};
        return (chosen.mirrored ? flipped : at).moved(TexelPoint{} - stage_.corner());
    }

    void show_frame() {
        lay_out_sheet();
        if (is_sheet()) { return; }
        const FrameChoice chosen = choice();
        const Image frame = picture_of(chosen.frame);
        const TexelRect at = place_of(chosen);
        Image stage(stage_.size());
        for_each_point(
            TexelRect::at(at.corner(), frame.size()).clipped(TexelRect::of(stage.size())), [&](TexelPoint p) {
                stage.at(p.x, p.y) = frame.at(chosen.mirrored ? at.right - 1 - p.x : p.x - at.left, p.y - at.top);
            });
        show(std::move(stage));
    }

    void draw_offsets(ImageView canvas) const {
        const TexelPoint origin = TexelPoint{} - stage_.corner();
        paint_outline(canvas, on_canvas(box_.moved(origin)), guide_color);
        paint_outline(canvas, on_canvas(place_of(choice())), selection_color);
        const ScreenPoint at = on_canvas(TexelRect::at(anchor_ + origin, {})).corner();
        paint_box(canvas, {at.x - 12, at.y, at.x + 13, at.y + 1}, white);
        paint_box(canvas, {at.x, at.y - 12, at.x + 1, at.y + 13}, white);
    }

    double sheet_scale() const {
        const double fitting = 112 * density() / std::max(largest_.width, largest_.height);
        return chosen_scale().value_or(fitting < 1 ? fitting : std::floor(std::min(fitting, 2 * density())));
    }
    void lay_out_sheet() { sheet_.lay_out(entry().frames.size(), largest_, sheet_scale(), canvas_size(), density()); }

    // Within the clip, if it has the frame.
    void go_to_frame(std::size_t frame) {
        const auto offset_in_clip = [&] { return static_cast<int>(frame) - clip().frames.first; };
        if (offset_in_clip() < 0 || offset_in_clip() >= clip().frames.steps * clip().frames.directions) {
            set(*clip_, static_cast<int>(model_clips_.size()));
        }
        set(*step_, offset_in_clip() / clip().frames.directions);
        if (heading_) { set(*heading_, offset_in_clip() % clip().frames.directions); }
    }

    void changed(const Control& control) override {
        if (&control == layer_ || &control == player_) { sheet_.forget(); }
        if (&control == image_) { start_entry(); }
        &control == clip_ ? start_clip() : show_frame();
        if (is_sheet() && canvas_size().area() > 1) { sheet_.scroll_to(choice().frame); }
    }

    void take(const InputEvent& event) override {
        if (event.kind == InputEvent::Kind::key_down && (event.symbol == ',' || event.symbol == '.')) {
            if (play_) { set(*play_, 0); }
            return set(*step_, (step_->value + (event.symbol == '.' ? 1 : step_->most)) % (step_->most + 1));
        }
        if (event.presses(Key::escape)) { set(*view_, 1); }
        if (!is_sheet() || asks_to_fit(event)) { return PicturePreview::take(event); }
        if (const int steps = zoom_steps(event); steps != 0 && (event.control || !event.is_pointer())) {
            return step_zoom(steps, sheet_scale());
        }
        const std::optional<std::size_t> frame = sheet_.handle(event, choice().frame);
        if (frame) { go_to_frame(*frame); }
        if (event.presses(Key::enter) || (frame && event.clicks == 2)) { set(*view_, 0); }
        needs_drawing = needs_drawing || sheet_.has_moved();
    }

    ArtFile art_;
    ContactSheet sheet_;
    std::filesystem::path model_file_;
    std::vector<ArtClip> model_clips_, clips_;
    Control *view_ = nullptr, *step_ = nullptr;
    // Each of these is null in a format that has no use for it.
    Control *image_ = nullptr, *layer_ = nullptr, *player_ = nullptr, *offsets_ = nullptr, *play_ = nullptr,
            *clip_ = nullptr, *heading_ = nullptr;
    Size largest_;
    TexelRect box_, stage_; // the second holds every frame
    TexelPoint anchor_;
    double unplayed_ = 0; // seconds
};

} // namespace

PreviewResult preview_art(const File& file, const PreviewContext& around) {
    CRL_TRY(const FileTree data, around.data());
    CRL_TRY(ArtFile art, ArtFile::open(file, data));
    if (art.entries().empty()) { return fail(error_in(file.name, "it holds no images")); }
    return std::make_unique<ArtPreview>(file, std::move(art));
}

} // namespace craterline::browse
