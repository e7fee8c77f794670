#pragma once

#include <map>

#include "files/file_tree.hpp"
#include "formats/text/toml_reader.hpp"
#include "tools/exchange/sheets/sprite_sheet.hpp"

namespace craterline::sheets {

// The sheets of a folder, each read once. Their faults are recorded against the value that names them, and give null.
class SheetLoader {
public:
    explicit SheetLoader(FileTree folder) : folder_(std::move(folder)) {}

    // A JSON file, or a PNG cut into cells of the size that `cell` gives, or else whole.
    const SpriteSheet* open(const TomlValue& path, const TomlValue& cell);
    // A mask, glow or shadow, whose frames go with those of `main`.
    const SpriteSheet* open_beside(const TomlValue& path, const SpriteSheet& main);

    void note_use(const SpriteSheet& sheet, std::size_t frame);
    // Of frames that no clip uses, and of sheets with a background.
    void warn_of_oversights(const Warn& warn) const;

private:
    Result<File> file_at(const std::string& path) const;
    Result<SpriteSheet> read(const std::string& path, std::optional<Size> cell) const;
    const SpriteSheet* keep(const TomlValue& path, const std::string& key,
                            const std::function<Result<SpriteSheet>()>& make);

    FileTree folder_;
    std::map<std::string, SpriteSheet> sheets_;
    std::map<const SpriteSheet*, std::vector<bool>> used_;
};

} // namespace craterline::sheets
