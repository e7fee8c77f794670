craterline_layer(base PUBLIC fmt::fmt tl::expected PRIVATE TBB::tbb)
craterline_layer(formats ABOVE base
    PUBLIC tomlplusplus::tomlplusplus PRIVATE Iconv::Iconv PkgConfig::spng PkgConfig::stb ZLIB::ZLIB
    zstd::libzstd_shared)
craterline_layer(files ABOVE formats)
craterline_layer(scene ABOVE base)
craterline_layer(io ABOVE scene files PRIVATE simdjson::simdjson ZLIB::ZLIB)
craterline_schema(io io/recording/recording.fbs)
craterline_layer(draw ABOVE base PRIVATE hwy::hwy Fontconfig::Fontconfig Freetype::Freetype PkgConfig::harfbuzz)
craterline_layer(art ABOVE files draw)
craterline_layer(view ABOVE scene art)
craterline_layer(gui ABOVE art)
craterline_layer(sim ABOVE scene)
craterline_layer(play ABOVE io view gui sim)
