pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

locklab_library(core_scenario COLD PUBLIC fmt::fmt PRIVATE tomlplusplus::tomlplusplus)
locklab_part(core/scenario)

locklab_library(core_history HOT PUBLIC PkgConfig::xxhash PRIVATE nlohmann_json::nlohmann_json)
locklab_part(core/history USES core/scenario)
locklab_part(core/text USES core/history)
locklab_part(core/analysis USES core/text)

locklab_library(core_run HOT PUBLIC PkgConfig::lua)
# Each of a script's calls makes dozens into Lua's library.
target_compile_options(core_run PRIVATE -fno-plt)
locklab_part(core/protocol USES core/history)
locklab_part(core/models USES core/protocol)
locklab_part(core/runtime USES core/protocol)
locklab_part(core/lua USES core/protocol)
locklab_part(core/script USES core/lua core/runtime)
locklab_part(core/recipes USES core/script core/text)
include(recipes/EmbedSources.cmake)
locklab_part(core/run USES core/recipes core/analysis core/models)

locklab_library(core_wire)
locklab_part(core/wire USES core/protocol)

locklab_library(core_study
                PRIVATE tomlplusplus::tomlplusplus nlohmann_json::nlohmann_json PkgConfig::zstd)
locklab_part(core/study USES core/run)
locklab_part(core/lesson USES core/study)
locklab_part(core/exercise USES core/lesson)
locklab_part(core/recording USES core/history)
locklab_part(core/formats USES core/analysis core/recording)
