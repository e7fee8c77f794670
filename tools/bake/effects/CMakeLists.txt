add_library(craterline_bake_effects STATIC)
craterline_sources(craterline_bake_effects . HEADERS base EXCEPT main.cpp)
target_include_directories(craterline_bake_effects PUBLIC ${PROJECT_SOURCE_DIR}/tools)
target_link_libraries(craterline_bake_effects PUBLIC craterline_formats)

craterline_baker(bake_effect main.cpp)
target_link_libraries(craterline_bake_effect PRIVATE craterline_bake_effects)

if(CRATERLINE_BAKED_DATA)
    return()
endif()

file(GLOB effects CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/art/effects/*.toml)
set(folder ${CRATERLINE_DATA_DIR}/art)
set(baked)
foreach(source IN LISTS effects)
    cmake_path(GET source STEM LAST_ONLY name)
    if(name MATCHES "\\.dds$")
        set(outputs ${folder}/${name})
    else()
        set(outputs ${folder}/${name}.toml ${folder}/${name}.anim.zst ${folder}/${name}_light.anim.zst)
    endif()
    add_custom_command(OUTPUT ${outputs} COMMAND craterline_bake_effect ${source} ${folder}
        DEPENDS craterline_bake_effect ${source} COMMENT "Baking effect ${name}" VERBATIM)
    list(APPEND baked ${outputs})
endforeach()
# Of these only the picture is wanted, as a layer of a model from eye level.
file(GLOB effects CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/art/effects/low/*.toml)
foreach(source IN LISTS effects)
    cmake_path(GET source STEM name)
    set(image ${folder}/low/${name}.anim.zst)
    add_custom_command(OUTPUT ${image} COMMAND craterline_bake_effect ${source} ${CMAKE_CURRENT_BINARY_DIR}
        COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_BINARY_DIR}/${name}.anim.zst ${image}
        DEPENDS craterline_bake_effect ${source} COMMENT "Baking effect ${name}" VERBATIM)
    list(APPEND baked ${image})
endforeach()
add_custom_target(craterline_effect_art DEPENDS ${baked})
add_dependencies(craterline_data craterline_effect_art)
