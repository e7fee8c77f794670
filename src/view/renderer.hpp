#pragma once

#include "art/art_queue.hpp"
#include "base/limits.hpp"
#include "draw/render_target.hpp"
#include "view/first_person/eye.hpp"
#include "view/minimap/minimap.hpp"
#include "view/planes.hpp"
#include "view/top_down/flat_ground.hpp"
#include "view/top_down/ground_layer.hpp"
#include "view/top_down/shape_layer.hpp"
#include "view/top_down/sprite_layer.hpp"

namespace craterline {

class FirstPersonView;

struct RenderSettings {
    int threads = 0; // one for each core
    std::size_t art_budget = 256 * limits::mebibyte;
    const Kernels* kernels = &fastest_kernels();
    bool gore = true;
    // A window does not: art that is slow to make is made in the background, and another frame stands in meanwhile.
    bool waits_for_art = true;
};

// Snapshots to pixels. One thread at a time calls it. Only broken built-in ground art is an error: other art is warned
// of, and stood in for.
class Renderer {
public:
    Renderer(FileTree data, RenderSettings settings, const Warn& warn);
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer();

    static constexpr std::size_t most_fitted_pixels = 1 << 20;

    // Games on one map may take turns, and share all but what is kept under their seat. Each adds to the budget.
    void use_seat(std::size_t seat);

    // Of all that is drawn, picked or measured from above from now on.
    void use_look(Look look) { look_ = look; }

    // From above. `target` has the camera's size. `overlays`, such as a GUI, go over it in the same pass.
    Result<void> draw(const Snapshot& seen, const Camera& camera, const RenderTarget& target,
                      std::span<const UnitId> selected = {}, std::span<const DrawItem> overlays = {});
    // Only here may the zoom lie between levels, with the whole map in at most `most_fitted_pixels`.
    Result<void> draw(const Snapshot& seen, const Camera& camera, const Canvas& target,
                      std::span<const UnitId> selected);
    // In first person. `target` has the eye's size, or in memory may be larger.
    Result<void> draw(const Snapshot& seen, const Eye& eye, const RenderTarget& target,
                      std::span<const UnitId> selected = {}, std::span<const DrawItem> overlays = {});
    // From above and with no ground, over what `target` holds.
    void draw_units(const Snapshot& seen, const Camera& camera, const RenderTarget& target);
    Result<void> draw_minimap(const Snapshot& seen, const std::optional<Camera>& view, const RenderTarget& target);
    // A list of the caller's own, over what `target` holds.
    void draw(const DrawList& list, const RenderTarget& target) { target.draw(list, backend_); }
    std::optional<UnitId> pick(const Snapshot& seen, const Camera& camera, ScreenPoint point);
    // Nothing is sighted where nothing can be drawn.
    PickResult sight(const Snapshot& seen, const Eye& eye, ScreenPoint point);
    // Where the ground at a place would show; none when it is behind the eye.
    std::optional<ScreenPosition> project(const Snapshot& seen, const Eye& eye, MapPosition at);
    std::vector<UnitId> units_in(const Snapshot& seen, const Eye& eye, ScreenRect box);

    // The planes have `size`, to which the camera's picture is stretched.
    Result<void> write_planes(const Snapshot& seen, const Camera& camera, Size size, const Planes& planes);
    Result<void> write_planes(const Snapshot& seen, const Eye& eye, const Planes& planes);
    void write_minimap_planes(const Snapshot& seen, Size size, const Planes& planes);

    // The list that `draw` draws, with its art decoded and pinned until the next call of anything here.
    Result<const DrawList*> list(const Snapshot& seen, const Camera& camera, std::span<const UnitId> selected = {});
    // What each item of that list shows.
    std::span<const SpriteLayer::Origin> origins() const { return sprites_.origins(); }

    // Whether the last picture had a stand-in, and so is worth drawing again.
    bool is_provisional() const { return cache_.stand_ins() != stand_ins_before_; }
    // In the background, if it has one.
    void prepare(const std::string& type, Size size);
    // True if any model has changed on the disk, and will be drawn anew. One that now has a fault stays as it was.
    bool reload_models();
    std::optional<Error> model_fault();

    const FileTree& data() const { return data_; }
    const Warn& warn() const { return warn_; }
    bool shows_gore() const { return gore_; }
    bool waits_for_art() const { return queue_ == nullptr; }
    Symbols& symbols() { return symbols_; }
    const ArtCache& cache() const { return cache_; }

private:
    struct PreparedArt;
    struct Seat;

    template <class DrawStrip>
    Result<void> draw_in_strips(const Snapshot& seen, const Camera& camera, std::span<const UnitId> selected,
                                DrawStrip draw_strip);
    void arrange_sprites(const Snapshot& seen, const Camera& camera, std::span<const UnitId> selected);
    void list_units(const Snapshot& seen, const Camera& camera);
    Result<void> arrange_ground(const Snapshot& seen, const Camera& camera);
    void arrange_fitted_ground(const Snapshot& seen, const Camera& camera);
    void write_unit_planes(const Snapshot& seen, Size drawn, Size size, const Planes& planes);
    Result<void> use_terrain(const std::shared_ptr<const Terrain>& terrain);
    Result<FirstPersonView*> first_person(const std::shared_ptr<const Terrain>& terrain);

    FileTree data_;
    Warn warn_;
    Workers workers_;
    CpuBackend backend_;
    std::unique_ptr<ArtQueue> queue_;
    ArtCache cache_;
    std::size_t stand_ins_before_ = 0;
    std::shared_ptr<PreparedArt> prepared_;
    ArtSet art_;
    Symbols symbols_;
    Visuals visuals_;
    SpriteLayer sprites_;
    ShapeLayer shapes_;
    bool gore_;
    std::size_t budget_of_a_seat_;

    std::shared_ptr<const Terrain> terrain_;
    std::unordered_map<std::size_t, std::unique_ptr<Seat>> seats_;
    Seat* seat_ = nullptr;
    std::optional<GroundTiles> ground_; // after all else that has slots, so that it can empty the cache as it goes

    DrawList list_;
    GroundLayer ground_layer_;
    FlatGround flat_ground_;
    Look look_;
};

} // namespace craterline
