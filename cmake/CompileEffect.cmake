# Run by craterline_effects: makes FOLDER/SYMBOL.cpp from the file EFFECT, and SYMBOL.d with what that includes.
cmake_minimum_required(VERSION 3.25)
set(stem ${FOLDER}/${SYMBOL})

function(refuse cause details)
    message(NOTICE "${EFFECT}: error: ${cause}\n${details}") # FATAL_ERROR would wrap the lines
    message(FATAL_ERROR "the effect ${NAME} was not built")
endfunction()

function(compile stage entry macro)
    set(binary ${stem}.${stage}.spv)
    execute_process(COMMAND ${GLSLANG} -D -V -S ${stage} -e ${entry} -D${macro}=1 --quiet --depfile ${binary}.d
        -o ${binary} ${EFFECT} RESULT_VARIABLE failed OUTPUT_VARIABLE said ERROR_VARIABLE said)
    if(failed)
        refuse("${entry} does not compile" "${said}")
    endif()
    # glslang only warns of this, and writes a shader that does nothing.
    if(said MATCHES "Entry point not found")
        refuse("it has no entry point ${entry}" "")
    endif()
    execute_process(COMMAND ${SPIRV_VAL} --target-env vulkan1.0 ${binary}
        RESULT_VARIABLE failed OUTPUT_VARIABLE said ERROR_VARIABLE said)
    if(failed)
        refuse("${entry} is not valid SPIR-V" "${said}")
    endif()

    file(READ ${binary} hex HEX)
    string(REGEX REPLACE "(..)(..)(..)(..)" "0x\\4\\3\\2\\1," words ${hex})
    set(${stage}_words ${words} PARENT_SCOPE)
    file(READ ${binary}.d rule)
    string(REPLACE ".${stage}.spv:" ".cpp:" rule "${rule}")
    set(rules "${rules}${rule}" PARENT_SCOPE)
endfunction()

compile(vert VS VERTEX_SHADER)
compile(frag PS PIXEL_SHADER)
file(WRITE ${stem}.d "${rules}")
file(WRITE ${stem}.cpp "#include \"draw/vulkan/effect_code.hpp\"
namespace craterline::gpu {
EffectCode ${SYMBOL}() {
    static const std::uint32_t vertex[]{${vert_words}};
    static const std::uint32_t pixel[]{${frag_words}};
    return {\"${NAME}\", vertex, pixel};
}
}
")
