#pragma once

#include "core/lesson/lesson.h"
#include "core/scenario/toml_file.h"
#include "core/scenario/words.h"

/// What the files of lessons and exercises share. All of these throw InputError.
namespace locklab {

[[noreturn]] void refuseKey(const toml::node& node, std::string_view key, Words known);
/// `room` is how many letters fit on its slide.
LessonText readText(const toml::node& node, std::string_view key, std::size_t room = SIZE_MAX);
const toml::array& listIn(const toml::node& node, std::string_view key, std::size_t least,
                          std::size_t most);
std::vector<Claim> readClaims(const toml::node& node, int workers);
/// "03-no-lock.toml" is "no-lock": the number only puts it in its place.
std::string nameInCourse(const std::string& path);

}  // namespace locklab
