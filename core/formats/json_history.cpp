#include <nlohmann/json.hpp>

#include <deque>
#include <istream>

#include "core/formats/history_builder.h"

namespace locklab {
namespace {

using Json = nlohmann::json;

/// Lets the parser read the text in place, and tells how far it has got.
class TextBuffer final : public std::streambuf {
 public:
  explicit TextBuffer(std::string_view text) {
    char* begin = const_cast<char*>(text.data());
    setg(begin, begin, begin + text.size());
  }

  std::size_t offset() const { return gptr() - eback(); }
};

/// Takes the entries of one array, or of objects that follow each other, and builds no values.
class EntryReader final : public Json::json_sax_t {
 public:
  EntryReader(const SourceText& file, const TextBuffer& buffer, HistoryBuilder& builder,
              const OnEntry& onEntry)
      : file_(file), buffer_(buffer), builder_(builder), onEntry_(onEntry) {}

  bool wasArray() const { return entryDepth_ == 1; }

  bool null() override { return take("null"); }
  bool boolean(bool value) override { return take(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) override { return take(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) override { return take(std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& text) override { return take(text); }
  bool string(std::string& value) override { return take('"' + value + '"'); }
  bool binary(Json::binary_t& /*value*/) override { return true; }

  bool start_object(std::size_t /*size*/) override {
    if (depth_ != entryDepth_) return enter("{…}");
    fields_ = {buffer_.offset() - 1};
    values_.clear();
    onEntry_(fields_.offset);
    hasEntry_ = true;
    ++depth_;
    return true;
  }

  bool key(std::string& name) override {
    if (depth_ != entryDepth_ + 1) return true;
    field_ = fields_.find(std::string_view{name}.substr(name.starts_with(':') ? 1 : 0));
    if (field_ != nullptr && !field_->empty())
      file_.refuse(fields_.offset, Error::tr("this object has {} twice", inQuotes(name)));
    return true;
  }

  bool end_object() override {
    if (--depth_ == entryDepth_) builder_.add(fields_);
    return true;
  }

  bool start_array(std::size_t /*size*/) override {
    if (depth_ > 0 || hasEntry_) return enter("[…]");
    depth_ = entryDepth_ = 1;
    return true;
  }

  bool end_array() override {
    --depth_;
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    // The library's own line counts from the last value, and what it last read can be any bytes.
    std::string_view cause = error.what();
    cause = cause.substr(!cause.contains(" - ") ? cause.find("] ") + 2 : cause.find(" - ") + 3);
    file_.refuse(std::max<std::size_t>(buffer_.offset(), 1) - 1,
                 Error::tr("this is not valid JSON: {}",
                           cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 100))));
  }

 private:
  bool take(std::string text) {
    if (depth_ <= entryDepth_) {
      builder_.expected(
          buffer_.offset() - 1,
          Error::tr("an object such as {}", R"({"type": "invoke", "f": "acquire", "process": 0})"),
          text);
    }
    if (depth_ == entryDepth_ + 1 && field_ != nullptr && text != "null")
      *field_ = values_.emplace_back(std::move(text));
    return true;
  }

  bool enter(const char* text) {
    take(text);
    if (++depth_ <= deepestNesting) return true;
    file_.refuse(buffer_.offset(), Error::tr("values may nest at most {} deep", deepestNesting));
  }

  const SourceText& file_;
  const TextBuffer& buffer_;
  HistoryBuilder& builder_;
  const OnEntry& onEntry_;
  int depth_ = 0;
  int entryDepth_ = 0;
  bool hasEntry_ = false;
  HistoryBuilder::Fields fields_{};
  /// Where the value of the last key goes, if it matters.
  std::string_view* field_ = nullptr;
  /// The texts that `fields_` points into.
  std::deque<std::string> values_;
};

}  // namespace

MutexHistory parseJsonHistory(const SourceText& file, const OnEntry& onEntry) {
  TextBuffer buffer{file.text};
  std::istream stream{&buffer};
  const auto nextValue = [&] { return file.text.find_first_not_of(" \t\r\n", buffer.offset()); };
  if (nextValue() == std::string_view::npos)
    file.refuse(0, Error::tr("expected a Jepsen history, but the file holds nothing"));

  HistoryBuilder builder{file, HistoryBuilder::Syntax::Json};
  EntryReader reader{file, buffer, builder, onEntry};
  while (nextValue() != std::string_view::npos) {
    if (reader.wasArray())
      file.refuse(nextValue(), Error::tr("expected nothing after the history's end"));
    Json::sax_parse(stream, &reader, Json::input_format_t::json, false);
  }
  return builder.finish();
}

}  // namespace locklab
