add_subdirectory(effects)
add_subdirectory(ground)
add_subdirectory(models)
add_subdirectory(scars)
