locklab_part(ui USES core/study core/formats PUBLIC Qt6::Widgets PRIVATE Qt6::Charts Qt6::Svg)
set_target_properties(ui PROPERTIES AUTOMOC ON)

file(GLOB resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
qt_add_resources(ui resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
