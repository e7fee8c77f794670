craterline_baker(bake_ground)
craterline_sources(craterline_bake_ground .)
set_target_properties(craterline_bake_ground PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(craterline_bake_ground PRIVATE craterline_formats)
if(CRATERLINE_BAKED_DATA)
    return()
endif()

set(folder ${CRATERLINE_DATA_DIR}/ground)
set(outputs
    dirt sand mud rocky shingle snow ice grass scrub ruins
    cement road sidewalk metal plating structure bridge wall roof
    creep water lava space crag tufts pebbles fittings stones boulders slabs pillars trees machines)
list(TRANSFORM outputs APPEND .material.planes)
list(APPEND outputs creep.dds.vr4 creep.dds.grp creep.grp)
list(TRANSFORM outputs PREPEND ${folder}/)
add_custom_command(OUTPUT ${outputs} COMMAND craterline_bake_ground ${folder}
    DEPENDS craterline_bake_ground COMMENT "Baking the ground" VERBATIM)
add_custom_target(craterline_ground_art DEPENDS ${outputs})
add_dependencies(craterline_data craterline_ground_art)
