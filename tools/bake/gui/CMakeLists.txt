craterline_sources(sources .)
add_executable(bake_gui ${sources} ../ground/noise.cpp)
set_target_properties(bake_gui PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(bake_gui PRIVATE ${PROJECT_SOURCE_DIR}/tools/bake)
target_link_libraries(bake_gui PRIVATE craterline_formats)
add_dependencies(compiled bake_gui)
if(CRATERLINE_BAKED_DATA)
    return()
endif()

# The baker writes this file last, so it stands for the textures too.
set(images ${CRATERLINE_DATA_DIR}/gui/Data/INI/MappedImages/HandCreated/Craterline.ini)
add_custom_command(OUTPUT ${images} COMMAND bake_gui ${CRATERLINE_DATA_DIR}/gui DEPENDS bake_gui
                   COMMENT "Baking the screens")
add_custom_target(gui_art DEPENDS ${images})
add_dependencies(data gui_art)
