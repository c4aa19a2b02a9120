#include "core/recipes/scripted.h"

#include <map>

#include "core/script/interpreter.h"
#include "core/script/script_recipe.h"

namespace locklab {
namespace {

RecipeInfo infoOf(const script::Outline& outline) {
  using enum Step;
  std::vector steps{Acquire, Subscribe, Wait, Read, Renew, Write, Release};
  if (!outline.subscribes) std::erase(steps, Subscribe);
  if (!outline.waits) std::erase(steps, Wait);
  if (!outline.renews) std::erase(steps, Renew);
  return {.name = "script",
          .title = {QT_TRANSLATE_NOOP("core", "A script")},
          .summary = {QT_TRANSLATE_NOOP("core", "A lock of your own, in Lua.")},
          .lock = {.rule = OwnerRule::Unknown,
                   .server = outline.server,
                   .renews = outline.renews,
                   .sharesReads = outline.readsMode},
          .steps = steps,
          .make = script::makeRecipe,
          .traits = RecipeInfo::Expires | RecipeInfo::Fences | RecipeInfo::Polls |
                    RecipeInfo::HasPermits};
}

}  // namespace

const RecipeInfo& scriptedRecipe(const Script& script) {
  // A search asks about one script several times for each of its runs.
  thread_local std::map<script::Outline, RecipeInfo> infos;
  thread_local std::string lastText;
  thread_local const RecipeInfo* last = nullptr;
  if (last != nullptr && script.text == lastText) return *last;
  const script::Outline outline = script::outlineOf(script);
  last = &infos.try_emplace(outline, infoOf(outline)).first->second;
  lastText = script.text;
  return *last;
}

}  // namespace locklab
