locklab_part(ui USES core/study core/formats core/lesson PUBLIC Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)
set_target_properties(ui PROPERTIES AUTOMOC ON)

set(folder ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resources CONFIGURE_DEPENDS ${folder}/*.* ${folder}/lessons/*.toml)
qt_add_resources(ui resources PREFIX / BASE ${folder} FILES ${resources})

find_program(LRELEASE lrelease HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} REQUIRED)
set(chinese ${CMAKE_CURRENT_BINARY_DIR}/zh_CN.qm)
add_custom_command(OUTPUT ${chinese} DEPENDS ${folder}/translations/zh_CN.ts
                   COMMAND ${LRELEASE} -silent ${folder}/translations/zh_CN.ts -qm ${chinese})
qt_add_resources(ui translations PREFIX / BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${chinese})
