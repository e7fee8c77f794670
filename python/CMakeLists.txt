# The package beside a link to the library, so that PYTHONPATH=build/python finds both.
set(package ${PROJECT_BINARY_DIR}/python/craterline)
file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/craterline craterline/*.py craterline/py.typed)
foreach(file IN LISTS files)
    configure_file(craterline/${file} ${package}/${file} COPYONLY)
endforeach()
file(CREATE_LINK ../../libcraterline.so ${package}/libcraterline.so SYMBOLIC)
