#pragma once

#include <set>
#include <unordered_map>

#include "base/image.hpp"
#include "files/file_tree.hpp"
#include "formats/generals/ini.hpp"
#include "formats/generals/string_table.hpp"
#include "formats/image/dds.hpp"

namespace craterline::gui {

struct Texture {
    std::string name;
    Size size;
    File file;
    std::optional<Dds> packed; // decoded a part at a time
    Image pixels;              // straight; for the other formats

    // DDS and PNG by content, and anything else as TGA.
    static Result<Texture> open(File file);
    Image part(TexelRect area) const;
};

// The languages that the files have a folder or texts for.
std::vector<std::string> languages_in(const FileTree& files);

// What layouts refer to by name, in one language, with Generals' order of overriding.
class Assets {
public:
    // With no language: English, or else the first. Reads on past a bad file, and keeps its error.
    Assets(FileTree files, const std::string& language);
    // Fails with the first of those errors.
    static Result<std::shared_ptr<Assets>> open(FileTree files, const std::string& language = {});

    const std::vector<Error>& errors() const { return errors_; }
    // What is wrong with the files, and yet leaves the rest of them usable.
    const std::vector<Error>& faults() const { return faults_; }
    // The files on disk that it has read so far.
    const std::set<std::filesystem::path>& sources() const { return sources_; }
    const FileTree& files() const { return files_; }
    const std::string& language_name() const { return language_name_; }
    const generals::Language& language() const { return language_; }
    // In place of Language.ini's ResolutionFontAdjustment.
    void set_font_factor(float factor) { language_.font_adjustment = factor; }
    const std::vector<generals::ControlBarScheme>& schemes() const { return schemes_; }
    const std::string& schemes_file() const { return schemes_file_; }
    const std::map<std::string, generals::MappedImage>& images() const { return images_; }
    bool has_strings() const { return !labels_.empty(); }

    // Each is null for an unknown name. Only a template's depends on letter case.
    const generals::MappedImage* image(std::string_view name) const;
    const generals::FontChoice* header_template(const std::string& name) const;
    const std::string* label(std::string_view name) const;
    // What a TEXT field shows. One with no colon is a placeholder, and is shown as it is unless it is a label.
    std::string text_for(const std::string& name) const;

    // Read once. Fails where it is missing too.
    const Result<Texture>& texture(const std::string& name);
    // Premultiplied, upright, and at the texture's own resolution.
    Result<Image> picture(const generals::MappedImage& image);
    // Gives layouts a picture that the program has made. It is premultiplied.
    void define_picture(const std::string& name, Image picture);

private:
    Result<File> read(const Located& found);
    std::optional<generals::Ini> read_ini(const std::string& path);
    void choose_language(const std::string& wanted);
    void read_images();
    void read_strings();

    FileTree files_;
    std::vector<Error> errors_, faults_;
    std::set<std::filesystem::path> sources_;
    std::string language_name_, language_folder_;
    generals::Language language_;
    std::vector<generals::ControlBarScheme> schemes_;
    std::string schemes_file_;
    std::map<std::string, generals::MappedImage> images_;
    std::map<std::string, generals::FontChoice> templates_;
    std::unordered_map<std::string, std::string> labels_;
    std::map<std::string, Result<Texture>> textures_;
    std::map<std::string, Image> made_pictures_;
};

// The game or mod folder that a file lies in.
std::optional<std::filesystem::path> game_folder_of(const std::filesystem::path& file);

} // namespace craterline::gui
