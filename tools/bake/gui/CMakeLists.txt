craterline_baker(bake_gui)
craterline_sources(craterline_bake_gui .)
set_target_properties(craterline_bake_gui PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(craterline_bake_gui PRIVATE craterline_formats)
if(CRATERLINE_BAKED_DATA)
    return()
endif()

# The baker writes this file last, so it stands for the textures too.
set(images ${CRATERLINE_DATA_DIR}/gui/Data/INI/MappedImages/HandCreated/Craterline.ini)
add_custom_command(OUTPUT ${images} COMMAND craterline_bake_gui ${CRATERLINE_DATA_DIR}/gui
    DEPENDS craterline_bake_gui COMMENT "Baking the screens" VERBATIM)
add_custom_target(craterline_gui_art DEPENDS ${images})
add_dependencies(craterline_data craterline_gui_art)
