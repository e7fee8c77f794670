#include <fmt/core.h>

#include "base/text.hpp"
#include "client/model_stage.hpp"
#include "client/viewer/viewer.hpp"
#include "io/rewindable.hpp"
#include "model/model_files.hpp"
#include "tools/browser/previews/previews.hpp"

namespace craterline::browse {
namespace {

// What `watch` shows.
class GamePreview final : public Preview {
public:
    explicit GamePreview(const FileTree& data) : renderer_(data, {.waits_for_art = false}, warner()), data_(data) {
        has_picture = takes_tab = true;
    }

    Result<void> open(const File& file) {
        CRL_TRY(Input input, open_input(InputFile::of(file), data_, warner()));
        return show(std::move(input));
    }

    Result<void> open(ModelStage stage, std::vector<std::filesystem::path> files) {
        CRL_TRY(show(std::move(stage.input)));
        summary = "Clips: " + join_text(stage.clips, ", ");
        outlasts_faults = true;
        stage_ = std::move(stage);
        sources_ = std::move(files);
        return {};
    }

    std::vector<std::filesystem::path> sources() const override { return sources_; }

    Result<void> show(Input input) {
        input_ = std::move(input);
        CRL_TRY(make_rewindable(input_, true));
        const Setting& setting = input_.playback->setting();
        summary = fmt::format("{} × {} tiles", setting.terrain->tiles().width, setting.terrain->tiles().height);
        for (const Player& player : setting.players) { summary += ", " + player.name; }
        offer_picture("Picture", ".png", [this]() -> Result<Image> {
            Image picture(viewer_ ? viewer_->camera().size : Size());
            CRL_TRY(draw(picture.view()));
            while (renderer_.is_provisional()) { CRL_TRY(draw(picture.view())); }
            return picture;
        });
        return input_.playback->play_to(0);
    }

    void resize(Size canvas, double density) override {
        if (!viewer_) {
            start_.window = canvas;
            if (stage_ && !start_.centre) {
                start_.zoom = stage_->zoom_to_fit(canvas);
                start_.centre = stage_->centre();
            }
            start_.has_timeline = input_.playback->timeline() != nullptr;
            note(input_.playback->play_to(start_.time));
            viewer_.emplace(*input_.playback, renderer_, start_);
        }
        viewer_->resize(canvas, density);
        needs_drawing = true;
    }

    void pass(double seconds) override {
        if (!viewer_) { return; }
        note(viewer_->pass(seconds));
        needs_drawing = needs_drawing || viewer_->needs_drawing();
    }

    Result<void> draw(ImageView canvas) override { return viewer_ ? viewer_->draw(canvas) : Result<void>(); }

    // Of a model alone, in its first clip: a game would have to be played first.
    Result<Image> thumbnail(Size size) override {
        if (!stage_) { return Image(); }
        Snapshot seen = seen_by(input_.playback->frame(), std::nullopt, 0);
        if (seen.units.empty()) { return Image(); }
        const SeenUnit unit =
            seen.units[seen.units.size() - std::clamp<std::size_t>(stage_->clips.size(), 1, seen.units.size())];
        seen.units = {unit};
        seen.shapes.clear();
        const int side = std::max(unit.type->size.width, unit.type->size.height) * 3 / 2 + 16;
        const Zoom zoom = Zoom::at_least(1.0 * size.width / side);
        const int pixels = round_to_int(side * zoom.factor());
        const MapPosition middle = unit.stance.at - MapPosition{0, static_cast<float>(side) / 8};
        Image picture({pixels, pixels});
        CRL_TRY(Renderer(data_, {.threads = 1}, warner())
                    .draw(seen, Camera::centred_on(middle, zoom, picture.size()), picture.view()));
        return picture;
    }

    std::string status() const override { return "Space pauses, the middle button pans, and F1 lists the other keys"; }

    void carry_on_from(const Preview& earlier) override {
        if (const auto* same = dynamic_cast<const GamePreview*>(&earlier); same != nullptr && same->viewer_) {
            start_.zoom = same->viewer_->camera().zoom;
            start_.centre = same->viewer_->camera().centre();
            start_.time = same->input_.playback->frame().tick;
        }
    }

private:
    void note(const Result<void>& outcome) {
        if (!outcome) { warner()(outcome.error()); }
    }

    void take(const InputEvent& event) override {
        if (viewer_) { viewer_->handle(event); }
    }

    Input input_;
    Renderer renderer_;
    FileTree data_;
    std::optional<ModelStage> stage_;
    std::vector<std::filesystem::path> sources_;
    ViewerStart start_;
    std::optional<Viewer> viewer_; // made once the canvas has a size, so that it starts where most is happening
};

} // namespace

PreviewResult preview_game(const File& file, const PreviewContext& around) {
    CRL_TRY(const FileTree data, around.data());
    auto preview = std::make_unique<GamePreview>(data);
    CRL_TRY(preview->open(file));
    return preview;
}

PreviewResult preview_model(const File& file, const PreviewContext& around) {
    CRL_TRY(const FileTree data, around.data());
    CRL_TRY(ModelStage stage, stage_model(file, data));
    CRL_TRY(const models::ModelFiles files,
            models::gather_model(stage.data, std::filesystem::path(file.name).stem().string()));
    std::vector<std::filesystem::path> sources{files.main.name,
                                               std::filesystem::path(file.name).replace_extension(".toml")};
    for (const auto& [uri, named] : files.uris) { sources.emplace_back(named.name); }
    auto preview = std::make_unique<GamePreview>(stage.data);
    CRL_TRY(preview->open(std::move(stage), std::move(sources)));
    return preview;
}

} // namespace craterline::browse
