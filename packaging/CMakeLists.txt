include(CMakePackageConfigHelpers)

# Not CMAKE_INSTALL_DATADIR: the library and the programs look for this very name above themselves.
set(data_folder share/craterline)
file(REAL_PATH ${CRATERLINE_DATA_DIR} built_data) # or a link to CRATERLINE_BAKED_DATA would be installed as a link
install(DIRECTORY ${built_data}/ DESTINATION ${data_folder} COMPONENT craterline_runtime)
install(TARGETS craterline_library EXPORT Craterline INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}
    RUNTIME COMPONENT craterline_runtime LIBRARY COMPONENT craterline_runtime NAMELINK_COMPONENT craterline_development)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/craterline RENAME copyright
    COMPONENT craterline_runtime)

# A parent project installs only what its own program needs to run.
if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/craterline TYPE INCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/craterline
    PATTERN __pycache__ EXCLUDE
    PATTERN parade.py EXCLUDE) # it reads the checkout's data

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Craterline)
install(EXPORT Craterline NAMESPACE Craterline:: FILE CraterlineConfig.cmake DESTINATION ${config_folder})
write_basic_package_version_file(CraterlineConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/CraterlineConfigVersion.cmake DESTINATION ${config_folder})

# Paths are relative, so that the prefix can be chosen when installing, and moved afterwards.
file(RELATIVE_PATH pkgconfig_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(craterline.pc.in craterline.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/craterline.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(python_folder lib/python3/dist-packages/craterline)
file(RELATIVE_PATH python_to_library ${CMAKE_INSTALL_PREFIX}/${python_folder} ${CMAKE_INSTALL_FULL_LIBDIR})
file(CREATE_LINK ${python_to_library}/libcraterline.so ${CMAKE_CURRENT_BINARY_DIR}/libcraterline.so SYMBOLIC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/python/craterline/ DESTINATION ${python_folder} PATTERN __pycache__ EXCLUDE)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/libcraterline.so DESTINATION ${python_folder})

# What setup.py adds to the Python files. A wheel cannot hold a link.
install(FILES $<TARGET_FILE:craterline_library> DESTINATION . RENAME libcraterline.so COMPONENT wheel EXCLUDE_FROM_ALL)
install(DIRECTORY ${built_data}/ DESTINATION ${data_folder} COMPONENT wheel EXCLUDE_FROM_ALL)

if(NOT CRATERLINE_PROGRAMS)
    return()
endif()

install(TARGETS craterline)
if(CRATERLINE_VULKAN)
    install(TARGETS craterline-vulkan DESTINATION ${CMAKE_INSTALL_LIBDIR}/craterline)
endif()
if(CRATERLINE_BROWSER)
    install(TARGETS craterline-browse)
endif()

if(UNIX)
    add_custom_command(OUTPUT craterline.1.gz
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/man_page.sh $<TARGET_FILE:craterline> craterline.1.gz
        DEPENDS craterline man_page.sh man_page.awk COMMENT "Writing the man page" VERBATIM)
    add_custom_target(man_page ALL DEPENDS craterline.1.gz)
    add_dependencies(product man_page)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/craterline.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME craterline)
    include(debian/Package.cmake)
endif()
