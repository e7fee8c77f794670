// The files of C&C Generals.
#include "formats/generals/big.hpp"
#include "formats/generals/ini.hpp"
#include "formats/generals/string_table.hpp"
#include "fuzz/targets/target.hpp"
#include "gui/preview/layout_view.hpp"
#include "scenes/generated_archive.hpp"
#include "support/chk_builder.hpp"
#include "support/results.hpp"

namespace craterline::fuzz {
namespace {

using namespace test;

Seeds string_seeds() {
    Seeds seeds = fixtures({"data/gui/Data/Generals.str"});
    MapBytes csf;
    csf.text(" FSC").u32(3).u32(1).u32(1).u32(0).u32(0).text(" LBL").u32(1).u32(3).text("A:B");
    seeds.push_back(csf.text("WRTS").u32(2).u16(0xFFB7).u16(0x53FF).u32(1).text("s"));
    return seeds;
}

constexpr std::string_view ini = R"(MappedImage Go ; a comment
  Texture = a.tga
  TextureWidth = 64
  TextureHeight = 64
  Coords = Left:0 Top:1 Right:9 Bottom:8
  Status = ROTATED_90_CLOCKWISE
End
HeaderTemplate Title
  Font = "Arial"
  Point = 12
  Bold = Yes
End
Language
  DefaultWindowFont = "Arial" 10 No
  ResolutionFontAdjustment = 0.7
End
ControlBarScheme Ours
  ScreenCreationRes X:800 Y:600
  Side Ours
  MoneyUL X:1 Y:2
  MoneyLR X:30 Y:20
  ImagePart
    Position X:0 Y:408
    Size X:800 Y:191
    ImageName Go
    Layer 4
  End
End
)";

bool read_layout(const File& file) {
    static const auto assets = must(gui::Assets::open(built_in().inside("gui")));
    Result<generals::Layout> layout = generals::parse_layout(file);
    if (!taken(layout)) { return false; }
    Image picture({160, 90});
    LayoutView(assets, std::move(*layout), picture.size(), require_clear).draw(picture.view());
    return true;
}

} // namespace

std::vector<Target> gui_targets() {
    return {
        {"big", [] { return Seeds{scenes::big_of({{"a\\b.ini", "hi"}})}; },
         [](const File& file) { return taken(generals::parse_big(file)); }},
        {"strings", string_seeds,
         [](const File& file) {
             return taken(generals::is_csf(file.bytes) ? generals::parse_csf(file) : generals::parse_str(file));
         }},
        {"ini", [] { return Seeds{buffer_of(ini)}; },
         [](const File& file) { return taken(generals::parse_ini(file)); }},
        {"layout",
         [] {
             return fixtures({"data/gui/Window/Link.wnd", "data/gui/Window/Files.wnd", "data/gui/Window/Options.wnd"});
         },
         read_layout}};
}

} // namespace craterline::fuzz
