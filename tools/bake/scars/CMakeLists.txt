craterline_baker(bake_scars)
craterline_sources(craterline_bake_scars .)
set_target_properties(craterline_bake_scars PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(craterline_bake_scars PRIVATE craterline_formats)
if(CRATERLINE_BAKED_DATA)
    return()
endif()

set(sheets ${CRATERLINE_DATA_DIR}/ground/scars.sheets.planes)
add_custom_command(OUTPUT ${sheets} COMMAND craterline_bake_scars ${sheets}
    DEPENDS craterline_bake_scars COMMENT "Baking the scars" VERBATIM)
add_custom_target(craterline_scar_art DEPENDS ${sheets})
add_dependencies(craterline_data craterline_scar_art)
