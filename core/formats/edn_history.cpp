#include "core/formats/edn_reader.h"
#include "core/formats/history_builder.h"

namespace locklab {
namespace {

HistoryBuilder::Fields readMap(EdnReader& reader, const SourceText& file,
                               const HistoryBuilder& builder) {
  const bool isMap = reader.enter('{');
  HistoryBuilder::Fields fields{reader.offset()};
  if (!isMap) {
    builder.expected(fields.offset, "a map such as {:type :invoke, :f :acquire, :process 0}",
                     reader.value());
  }
  while (!reader.leave('}', fields.offset)) {
    const std::string_view key = reader.value();
    const std::string_view value = reader.value();
    std::string_view* field = key.starts_with(':') ? fields.find(key.substr(1)) : nullptr;
    if (field == nullptr || value == "nil") continue;
    if (!field->empty()) file.refuse(fields.offset, Error::tr("this map has {} twice", key));
    *field = value;
  }
  return fields;
}

}  // namespace

MutexHistory parseEdnHistory(const SourceText& file, const OnEntry& onEntry) {
  EdnReader reader{file};
  if (reader.atEnd())
    file.refuse(0, Error::tr("expected a Jepsen history, but the file holds nothing"));
  const std::size_t begin = reader.offset();
  const char closing = reader.enter('[') ? ']' : reader.enter('(') ? ')' : '\0';

  HistoryBuilder builder{file, HistoryBuilder::Syntax::Edn};
  do {
    if (closing != '\0' && reader.leave(closing, begin)) break;
    onEntry(reader.offset());
    builder.add(readMap(reader, file, builder));
  } while (closing != '\0' || !reader.atEnd());

  if (!reader.atEnd())
    file.refuse(reader.offset(), Error::tr("expected nothing after the history's end"));
  return builder.finish();
}

}  // namespace locklab
