# engine.wasm, and engine.mjs, which loads it. tools/web/build.sh puts the page around them.
add_executable(engine)
craterline_sources(engine engine HEADERS programs)
target_include_directories(engine PRIVATE .)
target_link_libraries(engine PRIVATE craterline_game craterline_page)
target_compile_definitions(engine PRIVATE CRATERLINE_VERSION="${PROJECT_VERSION}")

set(imports ${CMAKE_CURRENT_SOURCE_DIR}/engine/imports.js)
set_target_properties(engine PROPERTIES SUFFIX .mjs LINK_DEPENDS ${imports})
# Above -O1 the link needs a newer Binaryen than conda-forge's Emscripten brings. The objects are optimised already.
target_link_options(engine PRIVATE -O1 --no-entry -sASSERTIONS=0 -sENVIRONMENT=worker -sMODULARIZE -sEXPORT_ES6
    -sALLOW_MEMORY_GROWTH -sMEMORY_GROWTH_LINEAR_STEP=16MB -sINITIAL_MEMORY=64MB -sSTACK_SIZE=8MB -sFORCE_FILESYSTEM
    -sEXPORTED_FUNCTIONS=_engine_call,_engine_pixels,_engine_sound,_free
    -sEXPORTED_RUNTIME_METHODS=ENV,FS,HEAPU8,stringToNewUTF8,UTF8ToString
    -sINCOMING_MODULE_JS_API=instantiateWasm,locateFile,preRun,printErr
    -lworkerfs.js --js-library=${imports})
