#include <fmt/core.h>

#include "base/grid.hpp"
#include "base/limits.hpp"
#include "draw/sprites/pixel_rules.hpp"
#include "formats/starcraft/player_colors.hpp"
#include "tools/browser/art_clips.hpp"
#include "tools/browser/contact_sheet.hpp"
#include "tools/browser/ground_sample.hpp"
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

void mirror(Image& picture) {
    for (int y = 0; y < picture.height(); ++y) {
        std::reverse(picture.view().row(y), picture.view().row(y) + picture.width());
    }
}

// Any art file: one frame at a time where it lies in its box, or all of them as a sheet.
class ArtPreview final : public PicturePreview {
public:
    ArtPreview(const File& file, ArtFile art, FileTree data)
        : PicturePreview(4),
          art_(std::move(art)),
          data_(std::move(data)),
          sheet_([this](std::size_t frame) { return on_ground(picture_of(frame)); }, warner()) {
        if (art_.format() == ArtFormat::anim) { model_clips_ = model_clips(file, model_file_, warner()); }
        if (is_effect()) { open_other_parts(); }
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
        // An effect's first frame is all but empty.
        if (is_effect()) { set(*step_, step_->most / 3); }
    }

    Result<Image> thumbnail(Size /*size*/) override { return is_effect() ? staged() : picture_of(choice().frame); }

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
    // Units have a player's colour.
    bool is_effect() const { return art_.format() == ArtFormat::anim && !entry().find_layer("teamcolor"); }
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
        ground_ = &add_choice("Ground", 'g', {"Backdrop"});
        for (const GroundChoice& ground : ground_choices) { ground_->choices.emplace_back(ground.name); }
        ground_->most = ground_choices.size();
        ground_->value = is_effect() ? 1 : 0;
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
        for (const auto& [file, art] : other_parts_) {
            const ArtEntry& other = art.entries().front();
            for (std::size_t frame = 0; frame < other.frames.size(); ++frame) {
                all = all.joined(place_of_other(other, frame));
            }
        }
        // As wide on each side of the anchor, so that a mirrored frame fits too.
        const int reach = std::max(anchor_.x - all.left, all.right - anchor_.x);
        stage_ = TexelRect{anchor_.x - reach, std::min(all.top, anchor_.y), anchor_.x + reach,
                           std::max(all.bottom, anchor_.y)}
                     .clipped(TexelRect::at(anchor_, {}).grown(limits::art_frame_side));
        if (!has_box(art_.format())) { stage_ = all; }
        if (is_effect()) { stage_ = stage_.grown(8 * art_.scale()); }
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

    // None where the backdrop is wanted.
    std::optional<Image> ground_of(Size size) {
        if (ground_ == nullptr || ground_->value == 0) { return std::nullopt; }
        if (ground_sample_.empty()) {
            const Result<Image> painted =
                paint_ground_sample(data_, ground_choices[ground_->value - 1].kind, art_.scale());
            if (!painted) {
                warner()(painted.error());
                return std::nullopt;
            }
            ground_sample_ = *painted;
        }
        return spread_ground(ground_sample_, size);
    }

    LayerMode own_mode() const {
        return layer_->value == 0 && !model_clips_.empty() ? model_clips_.front().frames.mode : LayerMode::normal;
    }

    Image on_ground(Image picture) {
        std::optional<Image> ground = ground_of(picture.size());
        if (!ground) { return picture; }
        lay_on_ground(*ground, picture, {}, own_mode());
        return std::move(*ground);
    }

    // An effect's smoke and its light lie in files of their own, and neither looks like anything alone.
    void open_other_parts() {
        for (const ArtClip& each : model_clips_) {
            for (const ClipPart& part : each.parts) {
                if (part.file.empty() || other_parts_.contains(part.file)) { continue; }
                Result<ArtFile> art =
                    read_image(part.file).and_then([&](const File& file) { return ArtFile::open(file, data_); });
                if (art && art->format() == art_.format() && art->scale() == art_.scale()) {
                    other_parts_.emplace(part.file, std::move(*art));
                }
            }
        }
    }

    // With its anchor on this file's.
    TexelRect place_of_other(const ArtEntry& other, std::size_t frame) const {
        return place_of(other.frames[frame])
            .moved(anchor_ - TexelPoint{in_texels(other.box.width) / 2, in_texels(other.box.height) / 2});
    }

    void lay_other_part(Image& ground, const ClipPart& part) const {
        const auto art = other_parts_.find(part.file);
        if (art == other_parts_.end()) { return; }
        const ArtEntry& other = art->second.entries().front();
        const FrameChoice chosen = part.frames.frame_for(step_->value, clip().degrees(heading_->value));
        if (chosen.frame >= other.frames.size()) { return; }
        Image picture = composed(art->second, 0, chosen.frame, white);
        if (chosen.mirrored) { mirror(picture); }
        lay_on_ground(ground, picture, on_stage(place_of_other(other, chosen.frame), chosen.mirrored).corner(),
                      part.frames.mode);
    }

    TexelRect on_stage(TexelRect at, bool mirrored) const {
        const TexelRect flipped{2 * anchor_.x - at.right, at.top, 2 * anchor_.x - at.left, at.bottom};
        return (mirrored ? flipped : at).moved(TexelPoint{} - stage_.corner());
    }

    // On the stage.
    TexelRect place_of(FrameChoice chosen) const {
        return on_stage(entry().frames.empty() ? TexelRect() : place_of(entry().frames[chosen.frame]), chosen.mirrored);
    }

    Image staged() {
        const FrameChoice chosen = choice();
        Image frame = picture_of(chosen.frame);
        if (chosen.mirrored) { mirror(frame); }
        const TexelPoint corner = place_of(chosen).corner();
        std::optional<Image> stage = ground_of(stage_.size());
        if (!stage) {
            stage.emplace(stage_.size());
            for_each_point(TexelRect::at(corner, frame.size()).clipped(TexelRect::of(stage_.size())),
                           [&](TexelPoint p) { stage->at(p.x, p.y) = frame.at(p.x - corner.x, p.y - corner.y); });
        } else if (layer_->value != 0 || clip().parts.empty()) {
            lay_on_ground(*stage, frame, corner, own_mode());
        } else {
            for (const ClipPart& part : clip().parts) {
                part.file.empty() ? lay_on_ground(*stage, frame, corner, part.frames.mode)
                                  : lay_other_part(*stage, part);
            }
        }
        return std::move(*stage);
    }

    void show_frame() {
        lay_out_sheet();
        if (!is_sheet()) { show(staged()); }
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
        if (&control == ground_) { ground_sample_ = {}; }
        if (&control == layer_ || &control == player_ || &control == ground_) { sheet_.forget(); }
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
    FileTree data_;
    std::map<std::filesystem::path, ArtFile> other_parts_;
    Image ground_sample_; // empty until it is needed
    ContactSheet sheet_;
    std::filesystem::path model_file_;
    std::vector<ArtClip> model_clips_, clips_;
    Control *view_ = nullptr, *step_ = nullptr;
    // Each of these is null in a format that has no use for it.
    Control *image_ = nullptr, *layer_ = nullptr, *player_ = nullptr, *offsets_ = nullptr, *play_ = nullptr,
            *clip_ = nullptr, *heading_ = nullptr, *ground_ = nullptr;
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
    return std::make_unique<ArtPreview>(file, std::move(art), data);
}

} // namespace craterline::browse
