# The built-in data: the files of this folder as they are, joined by what tools/bake makes.
set(CRATERLINE_DATA_DIR ${PROJECT_BINARY_DIR}/share/craterline CACHE INTERNAL "")
add_custom_target(craterline_data ALL)

if(CRATERLINE_BAKED_DATA)
    if(NOT IS_DIRECTORY ${CRATERLINE_BAKED_DATA}/art)
        message(FATAL_ERROR "CRATERLINE_BAKED_DATA: ${CRATERLINE_BAKED_DATA} is not a build's share/craterline")
    endif()
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
    file(CREATE_LINK ${CRATERLINE_BAKED_DATA} ${CRATERLINE_DATA_DIR} SYMBOLIC)
    return()
endif()

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM files CMakeLists.txt)
foreach(file IN LISTS files)
    configure_file(${file} ${CRATERLINE_DATA_DIR}/${file} COPYONLY)
endforeach()
