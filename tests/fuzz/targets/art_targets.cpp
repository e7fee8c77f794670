#include "art/art_file.hpp"
#include "art/art_image.hpp"
#include "art/sources/models/loaded_model.hpp"
#include "art/sprite_set.hpp"
#include "formats/byte_writer.hpp"
#include "formats/image/ground_materials.hpp"
#include "formats/image/png.hpp"
#include "formats/image/tga.hpp"
#include "formats/starcraft/art/anim_writer.hpp"
#include "formats/starcraft/art/classic_tiles.hpp"
#include "formats/starcraft/art/dds_grp.hpp"
#include "formats/starcraft/art/grp.hpp"
#include "fuzz/targets/target.hpp"
#include "scenes/generated_install.hpp"
#include "support/places.hpp"
#include "support/results.hpp"
#include "tools/exchange/art_index.hpp"
#include "tools/exchange/sheets/pack_sheets.hpp"
#include "tools/exchange/sheets/sprite_sheet.hpp"

namespace craterline::fuzz {
namespace {

using test::must;

constexpr std::size_t frames_tried = 3;
constexpr std::size_t most_texels = 256 * 256; // larger frames only make a run slow

Image picture() {
    Image image({8, 4});
    for (int x = 1; x < 8; ++x) { image.at(x, x / 2) = rgba(x * 30, 90, 200, 255); }
    return image;
}

PaletteIndices indices(Size size) {
    PaletteIndices grid(size);
    for (int i = 0; std::uint8_t& index : grid.values()) { index = i++ / 5 % 3; }
    return grid;
}

bool decode_some(const Result<ArtFile>& art) {
    if (!taken(art)) { return false; }
    for (std::size_t entry = 0; entry < std::min(art->entries().size(), frames_tried); ++entry) {
        const ArtEntry& held = art->entries()[entry];
        for (std::size_t frame = 0; frame < std::min(held.frames.size(), frames_tried); ++frame) {
            if (held.frames[frame].size.area() > most_texels) { continue; }
            for (std::size_t layer = 0; layer < held.layers.size(); ++layer) { art->decode(entry, frame, layer); }
        }
    }
    return true;
}

bool read_as(const char* name, const File& file) { return decode_some(ArtFile::open({name, file.bytes}, {})); }

Seeds anim_seeds() {
    const std::array<std::string, 2> names{"diffuse", "teamcolor"};
    AnimWriter sd = must(AnimWriter::create(1, names, 2));
    must(sd.add({{16, 16}, {{names[0], DxtFormat::dxt1}, {names[1], {}}}, {{{0, 0, 8, 4}, {picture(), picture()}}}}));
    sd.add_reference(0);
    return {std::move(sd).finish(), scenes::generate_anim({.frames = 2, .teamcolor = 0xFFFF, .emissive = 31}),
            scenes::generate_anim({.frames = 2, .side = 8, .scale = 2})};
}

bool read_anim(const File& file) {
    const auto image = ArtImage::open(file);
    for (std::size_t frame = 0; image && frame < std::min((*image)->frame_count(), frames_tried); ++frame) {
        if ((*image)->frame_size(frame).area() > most_texels) { continue; }
        (*image)->sprite(frame, false, {.pixels_per_texel = 0.375F, .shadow = frame == 1});
    }
    return read_as("a.anim", file);
}

Seeds dds_grp_seeds() {
    const std::array frames{picture(), Image()};
    const std::array paletted{indices({4, 4}), indices({4, 4})};
    return {write_dds_grp(frames, DxtFormat::dxt5), write_paletted_dds_grp(paletted, {}, 1)};
}

Seeds texture_seeds() {
    const ByteBuffer run_length_tga{0, 0, 10, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, 24, 32, 0x82, 1, 2, 3, 0, 4, 5, 6};
    return {write_dds(picture().view(), DxtFormat::dxt1), write_dds(picture().view(), DxtFormat::dxt3),
            write_dds(picture().view(), DxtFormat::dxt5), write_tga(picture()), run_length_tga};
}

Seeds png_seeds() { return {encode_png(picture().view(), PngChannels::rgba), encode_indexed_png(indices({5, 3}), {})}; }

bool read_png(const File& file) {
    decode_png_indices(file);
    return taken(decode_png(file));
}

Seeds grp_seeds() {
    const std::array frames{NewGrpFrame{{1, 2}, indices({9, 4})}, NewGrpFrame{{0, 0}, indices({2, 2})}};
    return {must(write_grp(frames, {16, 16})), must(write_grp(frames, {16, 16}, false))};
}

NewClassicTiles classic_tiles(TileTable kind) { return must(write_classic_tiles(kind, {{indices({32, 32})}})); }

bool read_tile_table(const File& file) {
    static const File cells = File::holding("a.vr4", classic_tiles(TileTable::vx4).cells);
    static const File colors = File::holding("a.wpe", ByteBuffer(color_table_bytes));
    const bool is_plain = decode_some(ArtFile::of_classic_tiles({"a.vx4", file.bytes}, cells, colors));
    return decode_some(ArtFile::of_classic_tiles({"a.vx4ex", file.bytes}, cells, colors)) || is_plain;
}

Seeds material_seeds() {
    ByteBuffer bytes = buffer_of(material_signature);
    for (int field = 0; field < 3; ++field) { append_u16(bytes, 1); }
    for (const int side : material_sides) { bytes.resize(bytes.size() + Size{side, side}.area() * material_planes); }
    return {bytes};
}

bool read_material(const File& file) {
    const Result<GroundMaterial> material = GroundMaterial::parse(file);
    if (!taken(material)) { return false; }
    const Size texels{material->strip_tiles().width * 4, material->strip_tiles().height * 4};
    const MaterialStrip last = material->strip(material->strip_count() - 1, 4);
    if (last.row({texels.width - 1, texels.height - 1}).relief >= std::to_address(file.bytes.end())) {
        throw std::logic_error("a material reaches past its file");
    }
    return true;
}

Seeds art_index_seeds() {
    const ArtIndex::Entry entry{{8, 8}, {{"diffuse", Coding::dxt5}}, {{{1, 2}, {}, {"0.png"}}}};
    const ArtIndex::Entry paletted{{8, 8}, {{"diffuse", Coding::run_length}}, entry.frames};
    return {buffer_of(write_art_index({ArtFormat::anim, 4, {}, {entry}})),
            buffer_of(write_art_index({ArtFormat::grp, 1, {}, {paletted}}))};
}

Seeds sheet_json_seeds() {
    const std::string frame = R"("frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "rotated": false, "trimmed": true,
        "spriteSourceSize": {"x": 1, "y": 0, "w": 2, "h": 2}, "sourceSize": {"w": 4, "h": 4})";
    return {buffer_of(R"({"frames": {"walk_s_1.png": {"pivot": {"x": 0.5, "y": 1}, )" + frame +
                      R"(}}, "meta": {"image": "a.png"}})"),
            buffer_of(R"({"frames": [{"filename": "a 0", "duration": 50, )" + frame + R"(}], "meta": {"image": "a.png",
        "frameTags": [{"name": "idle", "from": 0, "to": 0, "direction": "pingpong", "repeat": "1"}]}})")};
}

bool read_sheets(const File& file) {
    static const auto picture = on_disk("a.png", fixtures({"tests/released/1/sheets/a.png"})[0]);
    return taken(sheets::pack_sheets(on_disk("sheets.toml", file.bytes), built_in(), require_clear));
}

bool read_sprite_set(const File& file) {
    static const auto image = must(ArtImage::open(File::holding("a.anim", scenes::generate_anim({}))));
    const Result<SpriteSet> model =
        parse_sprite_set(file, [](const std::string&) -> Result<ArtImage*> { return image.get(); });
    if (!taken(model)) { return false; }
    for (const std::optional<Clip>& clip : model->clips) {
        for (const ClipLayer& layer : clip.value_or(Clip()).layers) {
            for (const float heading : {0.0F, 180.0F, 359.0F}) {
                image->frame_size(layer.frame_for(clip->steps - 1, heading).frame);
            }
        }
    }
    return true;
}

Seeds gltf_seeds() {
    const std::string folder = "/usr/share/assimp/models/glTF2/";
    return fixtures({folder + "simple_skin/simple_skin.gltf", folder + "BoxTextured-glTF-Binary/BoxTextured.glb",
                     folder + "BoxTextured-glTF-Embedded/BoxTextured.gltf"});
}

bool draw_model(const File& file) {
    using namespace models;
    static const File materials = must(built_in().read("models/materials.toml"));
    const test::ScopedVariable no_cache("CRATERLINE_CACHE_MB", "0");
    const auto model = LoadedModel::of({file, {}, {materials}});
    const Result<SpritePlan> plan = model->plan({});
    if (!taken(plan)) { return false; }
    for (const PlannedLayer& layer : std::span(plan->layers).first(std::min<std::size_t>(plan->layers.size(), 6))) {
        model->draw({&layer, layer.steps / 2, 45}, {}, 0.25F, Quality::full);
    }
    return true;
}

} // namespace

std::vector<Target> art_targets() {
    return {
        {"anim", anim_seeds, read_anim},
        {"dds_grp", dds_grp_seeds, [](const File& file) { return read_as("a.dds.grp", file); }},
        {"texture", texture_seeds, [](const File& file) { return read_as("a.tga", file); }},
        {"png", png_seeds, read_png},
        {"grp", grp_seeds, [](const File& file) { return decode_some(ArtFile::of_grp(file, {}, "")); }},
        {"tile_table", [] { return Seeds{classic_tiles(TileTable::vx4).table, classic_tiles(TileTable::vx4ex).table}; },
         read_tile_table},
        {"material", material_seeds, read_material},
        {"art_index", art_index_seeds, [](const File& file) { return taken(parse_art_index(file, require_clear)); }},
        {"sheet_json", sheet_json_seeds, [](const File& file) { return taken(sheets::parse_sheet_json(file)); }},
        {"sheets", [] { return fixtures({"tests/released/1/sheets/sheets.toml"}); }, read_sheets},
        {"sprite_set", [] { return fixtures({"tests/released/1/art-set/art/a.toml"}); }, read_sprite_set},
        {"toml_model", [] { return fixtures({"data/models/mine.toml", "data/models/crate.toml"}); },
         [](const File& file) { return draw_model({"a.toml", file.bytes}); }},
        {"gltf", gltf_seeds, [](const File& file) { return draw_model({"a.gltf", file.bytes}); }}};
}

} // namespace craterline::fuzz
