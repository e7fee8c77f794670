find_program(CRATERLINE_GLSLANG glslangValidator REQUIRED)
find_program(CRATERLINE_SPIRV_VAL spirv-val REQUIRED)

# Compiles every .fx file of `folder` into `target`, where `embedded_effects()` of effect_code.hpp lists them.
function(craterline_effects target folder)
    file(GLOB effects CONFIGURE_DEPENDS ${folder}/*.fx)
    set(made ${CMAKE_CURRENT_BINARY_DIR}/effects)
    set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CompileEffect.cmake)
    foreach(effect IN LISTS effects)
        cmake_path(GET effect STEM LAST_ONLY name)
        string(MAKE_C_IDENTIFIER "effect_${name}" symbol)
        add_custom_command(OUTPUT ${made}/${symbol}.cpp DEPENDS ${effect} ${script} DEPFILE ${made}/${symbol}.d
            COMMAND ${CMAKE_COMMAND} -DGLSLANG=${CRATERLINE_GLSLANG} -DSPIRV_VAL=${CRATERLINE_SPIRV_VAL}
                -DEFFECT=${effect} -DNAME=${name} -DSYMBOL=${symbol} -DFOLDER=${made} -P ${script}
            COMMENT "Compiling the effect ${name}" VERBATIM)
        target_sources(${target} PRIVATE ${made}/${symbol}.cpp)
        string(APPEND declarations "EffectCode ${symbol}();\n")
        string(APPEND calls "${symbol}(), ")
    endforeach()
    file(CONFIGURE OUTPUT ${made}/all.cpp CONTENT [[
#include "draw/vulkan/effect_code.hpp"
namespace craterline::gpu {
@declarations@
std::vector<EffectCode> embedded_effects() { return {@calls@}; }
}
]] @ONLY)
    target_sources(${target} PRIVATE ${made}/all.cpp)
endfunction()
