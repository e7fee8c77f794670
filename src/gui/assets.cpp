#include "gui/assets.hpp"

#include <fmt/core.h>

#include "base/grid.hpp"
#include "base/text.hpp"
#include "formats/image/png.hpp"
#include "formats/image/tga.hpp"

namespace craterline::gui {
namespace fs = std::filesystem;
namespace {

template <class Map>
const Map::mapped_type* found_in(const Map& map, const std::string& key) {
    const auto entry = map.find(key);
    return entry == map.end() ? nullptr : &entry->second;
}

Image turned_anticlockwise(const Image& image) {
    Image turned({image.height(), image.width()});
    for_each_point(TexelRect::of(turned.size()),
                   [&](TexelPoint at) { turned.at(at.x, at.y) = image.at(image.width() - 1 - at.y, at.x); });
    return turned;
}

std::map<std::string, std::string> language_folders_in(const FileTree& files) {
    std::map<std::string, std::string> languages; // by name in lower case
    for (const std::string_view file : {"/language.ini", "/headertemplate.ini", "/generals.csf"}) {
        for (const std::string& path : files.list("Data", file.substr(1))) {
            if (std::ranges::count(path, '/') != 2 || !folded(path).ends_with(file)) { continue; }
            const std::string name = fs::path(path).parent_path().filename().string();
            languages.emplace(folded(name), name);
        }
    }
    return languages;
}

} // namespace

Result<Texture> Texture::open(File file) {
    const std::string_view content = as_text(file.bytes);
    if (content.starts_with("DDS ") || folded(file.name).ends_with(".dds")) {
        CRL_TRY(const Dds packed, parse_dds(file));
        return Texture{file.name, packed.size, file, packed};
    }
    CRL_TRY(Image pixels, content.starts_with("\x89PNG") ? decode_png(file) : decode_tga(file));
    return Texture{.name = std::move(file.name), .size = pixels.size(), .pixels = std::move(pixels)};
}

Image Texture::part(TexelRect area) const {
    if (packed) { return decode_dds(*packed, area); }
    Image cut(area.size());
    copy_pixels(pixels.view().part(area), cut.view());
    return cut;
}

std::vector<std::string> languages_in(const FileTree& files) {
    std::map<std::string, std::string> languages = language_folders_in(files);
    const Result<File> source = files.read("Data/Generals.str");
    const Result<generals::StringTable> table = source.and_then(generals::parse_str);
    for (const generals::Label& label : table ? std::span(table->labels) : std::span<const generals::Label>()) {
        for (const auto& [name, text] : label.translations) { languages.emplace(folded(name), name); }
    }
    std::vector<std::string> names;
    names.reserve(languages.size());
    for (const auto& [key, name] : languages) { names.push_back(name); }
    return names;
}

Assets::Assets(FileTree files, const std::string& language) : files_(std::move(files)), faults_(files_.faults()) {
    choose_language(language);
    if (const auto ini = read_ini(language_folder_ + "/Language.ini"); ini && ini->language) {
        language_ = *ini->language;
    }
    const generals::Ini headers = read_ini(language_folder_ + "/HeaderTemplate.ini").value_or(generals::Ini());
    for (const generals::HeaderTemplate& header : headers.templates) { templates_[header.name] = header.font; }
    if (const std::string path = "Data/INI/ControlBarScheme.ini"; const auto ini = read_ini(path)) {
        schemes_ = ini->schemes;
        schemes_file_ = files_.find(path)->name();
    }
    read_images();
    read_strings();
}

Result<std::shared_ptr<Assets>> Assets::open(FileTree files, const std::string& language) {
    auto assets = std::make_shared<Assets>(std::move(files), language);
    if (!assets->errors_.empty()) { return fail(assets->errors_.front()); }
    return assets;
}

void Assets::choose_language(const std::string& wanted) {
    const std::vector<std::string> known = languages_in(files_);
    const auto chosen = std::ranges::find(known, wanted.empty() ? "english" : folded(wanted), folded);
    language_name_ = known.empty() ? "English" : *(chosen == known.end() ? known.begin() : chosen);
    // A language that only the string table has takes its fonts and templates from another's folder.
    const std::map<std::string, std::string> folders = language_folders_in(files_);
    const bool borrows = !folders.empty() && !folders.contains(folded(language_name_));
    const auto lender = folders.contains("english") ? folders.find("english") : folders.begin();
    language_folder_ = "Data/" + (borrows ? lender->second : language_name_);
    if (!wanted.empty() && folded(language_name_) != folded(wanted)) {
        errors_.push_back(error_in("Data/" + wanted,
                                   known.empty() ? "the game's files have no such language, nor any other"
                                                 : fmt::format("the game's files have no such language; they have {}",
                                                               join_text(known, ", "))));
    }
}

Result<File> Assets::read(const Located& found) {
    sources_.insert(found.on_disk);
    return found.read();
}

std::optional<generals::Ini> Assets::read_ini(const std::string& path) {
    const std::optional<Located> found = files_.find(path);
    if (!found) { return std::nullopt; }
    const Result<File> file = read(*found);
    Result<generals::Ini> ini = file.and_then(generals::parse_ini);
    if (ini) {
        faults_.insert(faults_.end(), ini->faults.begin(), ini->faults.end());
        return std::move(*ini);
    }
    errors_.push_back(ini.error());
    return std::nullopt;
}

void Assets::read_images() {
    for (const std::string folder :
         {"INI/MappedImages", "Data/INI/MappedImages/TextureSize_512", "Data/INI/MappedImages/HandCreated"}) {
        std::vector<std::string> paths = files_.list(folder, ".ini");
        std::ranges::sort(paths, {}, [&](const std::string& path) {
            return std::pair(path.find('/', folder.size() + 1) != std::string::npos, folded(path));
        });
        for (const std::string& path : paths) {
            const generals::Ini ini = read_ini(path).value_or(generals::Ini());
            for (const generals::MappedImage& image : ini.images) { images_[folded(image.name)].overwrite_with(image); }
        }
    }
}

void Assets::read_strings() {
    const auto add = [&](const std::string& path, auto parse) {
        const std::optional<Located> found = files_.find(path);
        if (!found) { return false; }
        const Result<File> file = read(*found);
        Result<generals::StringTable> table = file.and_then(parse);
        if (!table) { errors_.push_back(table.error()); }
        for (generals::Label& label : table ? std::span(table->labels) : std::span<generals::Label>()) {
            const auto own = std::ranges::find(label.translations, folded(language_name_),
                                               [](const auto& entry) { return folded(entry.first); });
            labels_.emplace(folded(label.name), std::move(own == label.translations.end() ? label.text : own->second));
        }
        return true;
    };
    if (!add("Data/Generals.str", generals::parse_str)) {
        add(language_folder_ + "/Generals.csf", generals::parse_csf);
    }
    add("Data/Patch.str", generals::parse_str); // the Steam release's own labels
}

const generals::MappedImage* Assets::image(std::string_view name) const {
    return name.empty() ? nullptr : found_in(images_, folded(name));
}
const generals::FontChoice* Assets::header_template(const std::string& name) const {
    return found_in(templates_, name);
}
const std::string* Assets::label(std::string_view name) const { return found_in(labels_, folded(name)); }

std::string Assets::text_for(const std::string& name) const {
    if (const std::string* text = label(name)) { return *text; }
    return name.find(':') == std::string::npos ? name : fmt::format("MISSING: '{}'", name);
}

const Result<Texture>& Assets::texture(const std::string& name) {
    const auto [entry, added] = textures_.try_emplace(folded(name), fail(error_in(name, "the texture is missing")));
    const std::string as_dds = name.substr(0, std::max<std::size_t>(name.size(), 3) - 3) + "dds";
    for (const std::string& file : {as_dds, name}) {
        for (const std::string& folder :
             {language_folder_ + "/Art/Textures/", std::string("Art/Textures/"), std::string("Textures/")}) {
            const std::optional<Located> found = added ? files_.find(folder + file) : std::nullopt;
            if (!found) { continue; }
            Result<File> bytes = read(*found);
            return entry->second = bytes ? Texture::open(std::move(*bytes)) : fail(bytes.error());
        }
    }
    return entry->second;
}

Result<Image> Assets::picture(const generals::MappedImage& image) {
    if (const Image* made = found_in(made_pictures_, folded(image.name))) { return *made; }
    const Result<Texture>& source = texture(image.texture.value_or(""));
    if (!source) { return fail(source.error()); }
    // Coords are shares of the declared size, and the real texture may have another.
    const auto scaled = [](int value, std::optional<int> declared, int real) {
        return round_to_int(
            std::clamp<double>(static_cast<double>(value) * real / std::max(declared.value_or(real), 1), 0, real));
    };
    const TexelRect coords = image.coords.value_or(TexelRect());
    const Size size = source->size;
    const int left = std::min(scaled(coords.left, image.texture_width, size.width), size.width - 1);
    const int top = std::min(scaled(coords.top, image.texture_height, size.height), size.height - 1);
    Image cut = source->part({left, top, std::max(scaled(coords.right, image.texture_width, size.width), left + 1),
                              std::max(scaled(coords.bottom, image.texture_height, size.height), top + 1)});
    for (Pixel& pixel : cut.pixels()) { pixel = alpha_of(pixel) == 255 ? pixel : premultiply(pixel); }
    return image.rotated.value_or(false) ? turned_anticlockwise(cut) : std::move(cut);
}

void Assets::define_picture(const std::string& name, Image picture) {
    images_[folded(name)] = {.name = name, .coords = TexelRect::of(picture.size())};
    made_pictures_[folded(name)] = std::move(picture);
}

std::optional<fs::path> game_folder_of(const fs::path& file) {
    std::error_code ignored;
    // Kept relative where it can be, for the sake of messages.
    fs::path written = file.parent_path();
    for (fs::path real = fs::absolute(file, ignored).lexically_normal().parent_path(); real.has_relative_path();
         real = real.parent_path()) {
        written = (written / "..").lexically_normal();
        const std::string name = folded(real.filename().string());
        if (name == "window" || (name == "data" && folded(file.extension().string()) != ".wnd")) { return written; }
    }
    // A layout that lies loose beside the game's own files.
    fs::path beside = file.has_parent_path() ? file.parent_path() : ".";
    for (const fs::directory_entry& entry : fs::directory_iterator(beside, ignored)) {
        if (entry.path().filename() == "Data" || folded(entry.path().extension().string()) == ".big") { return beside; }
    }
    return std::nullopt;
}

} // namespace craterline::gui
