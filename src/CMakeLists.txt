craterline_layer(base HEADERS base PUBLIC fmt::fmt glm::glm tl::expected PRIVATE TBB::tbb PkgConfig::xxhash
    ${CMAKE_DL_LIBS})
craterline_layer(formats HEADERS base ABOVE base
    PUBLIC simdjson::simdjson tomlplusplus::tomlplusplus PRIVATE Iconv::Iconv PkgConfig::spng PkgConfig::stb ZLIB::ZLIB
    PkgConfig::uchardet zstd::libzstd_shared nlohmann_json::nlohmann_json pugixml::pugixml FastFloat::fast_float)
target_compile_definitions(craterline_formats PRIVATE ZLIB_CONST)
craterline_layer(files HEADERS base ABOVE formats)
craterline_layer(scene HEADERS base ABOVE base)
craterline_layer(io HEADERS engine ABOVE scene files PRIVATE ZLIB::ZLIB nlohmann_json::nlohmann_json)
craterline_schema(io io/recording/recording.fbs)
craterline_layer(draw HEADERS base EXCEPT draw/vulkan ABOVE base
    PRIVATE hwy::hwy Fontconfig::Fontconfig Freetype::Freetype PkgConfig::harfbuzz)
craterline_layer(model HEADERS base ABOVE files draw PRIVATE PkgConfig::tinygltf meshoptimizer::meshoptimizer)
craterline_layer(art HEADERS engine ABOVE scene model)
craterline_layer(view HEADERS engine ABOVE art PRIVATE hwy::hwy)
craterline_layer(gui HEADERS engine ABOVE art)
craterline_layer(film HEADERS engine ABOVE io view)
craterline_layer(observer HEADERS engine ABOVE io view gui)
craterline_layer(page HEADERS engine ABOVE observer PUBLIC nlohmann_json::nlohmann_json)
if(EMSCRIPTEN)
    set(without_sockets cipher.cpp)
endif()
if(CRATERLINE_PROGRAMS)
    craterline_layer(client HEADERS programs ABOVE film observer)
    craterline_layer(sim HEADERS base IN game/sim game/ai game/maps/generator ABOVE scene)
    craterline_layer(transport HEADERS base IN game/net/transport EXCEPT ${without_sockets} ABOVE base
        PRIVATE PkgConfig::enet PkgConfig::sodium)
    craterline_layer(game HEADERS programs EXCEPT game/sim game/ai game/maps/generator game/net/transport
        ABOVE client sim transport)
endif()

# What the disk cache holds is keyed by the code that made it.
set(makers art base/math draw/mesh draw/resample draw/solid/solid_scene draw/solid/solid_texture draw/sprites/sprite
    files/disk_cache formats/image model page/coarse_art)
list(TRANSFORM makers REPLACE .+ "${CMAKE_CURRENT_SOURCE_DIR}/\\0/*.?pp;${CMAKE_CURRENT_SOURCE_DIR}/\\0.?pp")
file(GLOB_RECURSE makers CONFIGURE_DEPENDS ${makers})
add_custom_command(OUTPUT fingerprint.cpp DEPENDS ${makers} COMMENT "Taking the art's fingerprint" VERBATIM
    COMMAND ${CMAKE_COMMAND} -DOUTPUT=fingerprint.cpp "-DSOURCES=${makers}"
        "-DCOMPILER=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION} ${CMAKE_SYSTEM_PROCESSOR}"
        -P ${PROJECT_SOURCE_DIR}/cmake/Fingerprint.cmake)
target_sources(craterline_files PRIVATE fingerprint.cpp)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/fingerprint.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(EMSCRIPTEN)
    return()
endif()

craterline_layer(api HEADERS engine ABOVE film page)
if(CRATERLINE_PROGRAMS)
    craterline_layer(exchange HEADERS programs IN tools/exchange ABOVE art)
    craterline_layer(browser HEADERS programs IN tools/browser ABOVE exchange client)
endif()

# A module that only `open_gpu` loads, and that loads Vulkan itself: nothing is linked to either.
if(CRATERLINE_PROGRAMS AND CRATERLINE_VULKAN)
    include(${PROJECT_SOURCE_DIR}/cmake/Effects.cmake)
    craterline_layer(vulkan HEADERS base IN draw/vulkan ABOVE draw PUBLIC Vulkan::Headers ${CMAKE_DL_LIBS})
    craterline_effects(craterline_vulkan ${CMAKE_CURRENT_SOURCE_DIR}/draw/vulkan/effects)
    add_library(craterline-vulkan MODULE $<TARGET_OBJECTS:craterline_vulkan>)
    target_link_libraries(craterline-vulkan PRIVATE craterline_vulkan)
    set_target_properties(craterline-vulkan PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    add_dependencies(product craterline-vulkan)
endif()

# libcraterline: the C interface, and nothing else.
target_include_directories(craterline_api PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(craterline_api PRIVATE CRATERLINE_VERSION="${PROJECT_VERSION}")
add_library(craterline_library SHARED $<TARGET_OBJECTS:craterline_api>)
add_library(Craterline::craterline ALIAS craterline_library)
set_target_properties(craterline_library PROPERTIES OUTPUT_NAME craterline EXPORT_NAME craterline
    VERSION ${PROJECT_VERSION} SOVERSION 0 LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(craterline_library INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(craterline_library PRIVATE craterline_api)
target_link_options(craterline_library PRIVATE
    $<$<PLATFORM_ID:Linux>:LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/api/exports.map>)
# It handles SIGBUS for the files that it maps, so its code must outlast a dlclose.
target_link_options(craterline_library PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:-z,nodelete>)
