add_subdirectory(effects)
add_subdirectory(ground)
add_subdirectory(gui)
add_subdirectory(scars)
