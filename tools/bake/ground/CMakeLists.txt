craterline_sources(sources .)
add_executable(bake_ground ${sources})
set_target_properties(bake_ground PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(bake_ground PRIVATE craterline_formats)
add_dependencies(compiled bake_ground)
if(CRATERLINE_BAKED_DATA)
    return()
endif()

set(folder ${CRATERLINE_DATA_DIR}/ground)
set(outputs
    dirt sand mud rocky shingle snow ice grass scrub ruins
    cement road sidewalk metal plating structure bridge wall roof
    creep water lava space crag tufts pebbles fittings stones boulders slabs pillars trees machines)
list(TRANSFORM outputs APPEND .material)
list(APPEND outputs creep.dds.vr4 creep.dds.grp creep.grp)
list(TRANSFORM outputs PREPEND ${folder}/)
add_custom_command(OUTPUT ${outputs} COMMAND bake_ground ${folder} DEPENDS bake_ground COMMENT "Baking the ground")
add_custom_target(ground_art DEPENDS ${outputs})
add_dependencies(data ground_art)
