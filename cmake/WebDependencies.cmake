# The libraries for the web build, under the names that Dependencies.cmake finds them by. Those that are headers alone
# are the system's; the rest are compiled from Debian's sources, which tools/web/library_sources.sh unpacks.
enable_language(C)
set(CRATERLINE_LIBRARY_SOURCES ${PROJECT_BINARY_DIR}/sources CACHE PATH "Holds the source of each library")
set(from ${CRATERLINE_LIBRARY_SOURCES})

# Through links, since the system's folder also has the headers of another C library.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(name fast_float flatbuffers fmt glm hwy nlohmann stb tiny_gltf.h tl toml++ xxhash.h)
    file(CREATE_LINK /usr/include/${name} ${headers}/${name} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${headers} ${headers}/stb)
add_compile_definitions(FMT_HEADER_ONLY HWY_COMPILE_ONLY_STATIC XXH_INLINE_ALL)
foreach(name FastFloat::fast_float flatbuffers::flatbuffers fmt::fmt glm::glm hwy::hwy nlohmann_json::nlohmann_json
        PkgConfig::xxhash tl::expected tomlplusplus::tomlplusplus)
    add_library(${name} INTERFACE IMPORTED)
endforeach()

# Emscripten's C library has iconv. The code that calls the others has a twin for the web.
foreach(name Fontconfig::Fontconfig Iconv::Iconv PkgConfig::enet PkgConfig::sodium TBB::tbb)
    add_library(${name} INTERFACE IMPORTED)
endforeach()

find_program(flatc flatc REQUIRED NO_CMAKE_FIND_ROOT_PATH)
add_executable(flatbuffers::flatc IMPORTED)
set_target_properties(flatbuffers::flatc PROPERTIES IMPORTED_LOCATION ${flatc})

# SOURCES are patterns. What is SMALL runs seldom, so it is compiled for size.
function(craterline_web_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg SMALL "" "SOURCES;INCLUDE;DEFINE;LINK")
    string(MAKE_C_IDENTIFIER ${name} target)
    file(GLOB sources ${arg_SOURCES})
    add_library(${target} STATIC ${sources})
    add_library(${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR OFF)
    target_compile_options(${target} PRIVATE -w $<$<BOOL:${arg_SMALL}>:-Oz>)
    target_compile_definitions(${target} PRIVATE ${arg_DEFINE})
    target_include_directories(${target} SYSTEM PUBLIC ${arg_INCLUDE})
    target_link_libraries(${target} PRIVATE ${arg_LINK})
endfunction()

# A library that is one header, with a macro that asks for its code.
function(craterline_header_code variable name)
    list(TRANSFORM ARGN REPLACE .+ "#include <\\0>\n" OUTPUT_VARIABLE lines)
    list(JOIN lines "" code)
    set(${variable} ${PROJECT_BINARY_DIR}/${name}.cpp PARENT_SCOPE)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/${name}.cpp CONTENT "${code}")
endfunction()

set(zlib_parts adler32 compress crc32 deflate inffast inflate inftrees trees uncompr zutil)
list(TRANSFORM zlib_parts REPLACE .+ ${from}/zlib/\\0.c)
craterline_web_library(ZLIB::ZLIB SOURCES ${zlib_parts} INCLUDE ${from}/zlib)
set(zstd ${from}/libzstd/lib)
craterline_web_library(zstd::compress SMALL SOURCES ${zstd}/compress/*.c DEFINE ZSTD_NO_INLINE)
craterline_web_library(zstd::libzstd_shared SOURCES ${zstd}/common/*.c ${zstd}/decompress/*.c INCLUDE ${zstd}
    LINK zstd::compress)
craterline_web_library(PkgConfig::spng SOURCES ${from}/libspng/spng/spng.c INCLUDE ${from}/libspng/spng
    DEFINE SPNG_DISABLE_OPT LINK ZLIB::ZLIB)
craterline_web_library(pugixml::pugixml SMALL SOURCES ${from}/pugixml/src/pugixml.cpp INCLUDE ${from}/pugixml/src)
craterline_web_library(simdjson::simdjson SOURCES ${from}/simdjson/src/simdjson.cpp
    INCLUDE ${from}/simdjson/include ${from}/simdjson/src)
craterline_web_library(meshoptimizer::meshoptimizer SOURCES ${from}/meshoptimizer/src/*.cpp
    INCLUDE ${from}/meshoptimizer/src)
craterline_web_library(PkgConfig::uchardet SMALL INCLUDE ${from}/uchardet/src
    SOURCES ${from}/uchardet/src/*.cpp ${from}/uchardet/src/LangModels/*.cpp)
file(CONFIGURE OUTPUT ${headers}/harfbuzz_options.h CONTENT "#undef HB_NO_OPEN\n")
craterline_web_library(PkgConfig::harfbuzz SMALL SOURCES ${from}/harfbuzz/src/harfbuzz.cc INCLUDE ${from}/harfbuzz/src
    DEFINE HB_TINY "HB_CONFIG_OVERRIDE_H=<harfbuzz_options.h>")

# TrueType outlines and light hinting are all that the bundled font needs.
file(CONFIGURE OUTPUT ${headers}/freetype_modules.h CONTENT [[
FT_USE_MODULE(FT_Module_Class, autofit_module_class)
FT_USE_MODULE(FT_Driver_ClassRec, tt_driver_class)
FT_USE_MODULE(FT_Module_Class, psnames_module_class)
FT_USE_MODULE(FT_Module_Class, sfnt_module_class)
FT_USE_MODULE(FT_Renderer_Class, ft_smooth_renderer_class)
]])
set(freetype_parts autofit/autofit base/ftbase base/ftbitmap base/ftdebug base/ftinit base/ftmm base/ftsystem gzip/ftgzip
    psnames/psnames sfnt/sfnt smooth/smooth truetype/truetype)
list(TRANSFORM freetype_parts REPLACE .+ ${from}/freetype/src/\\0.c)
craterline_web_library(Freetype::Freetype SMALL SOURCES ${freetype_parts} INCLUDE ${from}/freetype/include
    DEFINE FT2_BUILD_LIBRARY FT_CONFIG_OPTION_SYSTEM_ZLIB "FT_CONFIG_MODULES_H=<freetype_modules.h>" LINK ZLIB::ZLIB)

craterline_header_code(stb_code stb string.h stb_dxt.h stb_image.h stb_image_write.h stb_rect_pack.h)
craterline_web_library(PkgConfig::stb SMALL SOURCES ${stb_code}
    DEFINE STB_DXT_IMPLEMENTATION STB_IMAGE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION STB_RECT_PACK_IMPLEMENTATION)
craterline_header_code(tinygltf_code tinygltf tiny_gltf.h)
craterline_web_library(PkgConfig::tinygltf SMALL SOURCES ${tinygltf_code}
    DEFINE TINYGLTF_IMPLEMENTATION LINK PkgConfig::stb)
