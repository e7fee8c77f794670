# The built-in data: the files of this folder as they are, joined by what tools/bake makes.
set(CRATERLINE_DATA_DIR ${PROJECT_BINARY_DIR}/share/craterline CACHE INTERNAL "")
add_custom_target(data ALL)
add_dependencies(product data)

if(CRATERLINE_BAKED_DATA)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share)
    file(CREATE_LINK ${CRATERLINE_BAKED_DATA} ${CRATERLINE_DATA_DIR} SYMBOLIC)
    return()
endif()

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM files CMakeLists.txt)
foreach(file IN LISTS files)
    configure_file(${file} ${CRATERLINE_DATA_DIR}/${file} COPYONLY)
endforeach()
