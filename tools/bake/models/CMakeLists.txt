find_package(embree 3 CONFIG REQUIRED)

add_library(craterline_bake_models STATIC)
craterline_sources(craterline_bake_models . HEADERS base EXCEPT main.cpp)
target_include_directories(craterline_bake_models PUBLIC ${PROJECT_SOURCE_DIR}/tools/bake)
target_link_libraries(craterline_bake_models PUBLIC craterline_model PRIVATE embree)

craterline_baker(bake_model main.cpp)
target_link_libraries(craterline_bake_model PRIVATE craterline_bake_models)

if(CRATERLINE_BAKED_DATA)
    return()
endif()

set(materials ${PROJECT_SOURCE_DIR}/art/models/materials.toml)
file(GLOB models CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/art/models/*.toml)
list(REMOVE_ITEM models ${materials})
set(baked "")
set(baked_low "")
foreach(model IN LISTS models)
    cmake_path(GET model STEM name)
    set(stem ${CRATERLINE_DATA_DIR}/art/${name})
    add_custom_command(OUTPUT ${stem}.toml ${stem}.anim ${stem}_shadow.anim
        COMMAND craterline_bake_model ${model} --out ${CRATERLINE_DATA_DIR}/art
        DEPENDS craterline_bake_model ${model} ${materials}
        COMMENT "Baking ${name}" VERBATIM)
    list(APPEND baked ${stem}.toml)

    set(stem ${CRATERLINE_DATA_DIR}/art/low/${name})
    add_custom_command(OUTPUT ${stem}.toml ${stem}.anim
        COMMAND craterline_bake_model ${model} --low --out ${CRATERLINE_DATA_DIR}/art
        DEPENDS craterline_bake_model ${model} ${materials}
        COMMENT "Baking ${name} at eye level" VERBATIM)
    list(APPEND baked_low ${stem}.toml)
endforeach()

set(folder ${PROJECT_SOURCE_DIR}/art/layered)
file(GLOB layered CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.toml ${folder}/low/*.toml)
foreach(name IN LISTS layered)
    set(source ${folder}/${name})
    set(copy ${CRATERLINE_DATA_DIR}/art/${name})
    add_custom_command(OUTPUT ${copy} COMMAND ${CMAKE_COMMAND} -E copy ${source} ${copy}
        DEPENDS ${source} COMMENT "Copying ${name}" VERBATIM)
    if(name MATCHES ^low/)
        list(APPEND baked_low ${copy})
    else()
        list(APPEND baked ${copy})
    endif()
endforeach()

# Only the picture of these effects is wanted.
file(GLOB effects CONFIGURE_DEPENDS ${folder}/effects/*.toml)
foreach(source IN LISTS effects)
    cmake_path(GET source STEM name)
    set(image ${CRATERLINE_DATA_DIR}/art/low/${name}.anim)
    add_custom_command(OUTPUT ${image} COMMAND craterline_bake_effect ${source} ${CMAKE_CURRENT_BINARY_DIR}
        COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_BINARY_DIR}/${name}.anim ${image}
        DEPENDS craterline_bake_effect ${source} COMMENT "Baking effect ${name}" VERBATIM)
    list(APPEND baked_low ${image})
endforeach()

add_custom_target(craterline_model_art DEPENDS ${baked})
add_custom_target(craterline_low_art DEPENDS ${baked_low})
add_dependencies(craterline_data craterline_model_art craterline_low_art)
