#pragma once

#include <QWidget>

#include <vector>

#include "core/scenario/errors.h"
#include "core/scenario/keys.h"

class QGridLayout;

namespace locklab::ui {

/// Labelled fields for the keys of a scenario's table, two to a row. An empty field leaves its
/// key unset.
class KeyFields : public QWidget {
  Q_OBJECT
 public:
  struct Choice {
    QString label;
    QString value;
  };
  struct Spec {
    std::string_view key;
    QString label;
    QString help;
    /// With none, the field is typed in.
    std::vector<Choice> choices{};
    bool wide = false;
    QString placeholder{};
  };

  explicit KeyFields(const std::vector<Spec>& specs);

  template <class Table>
  void load(const Table& table) {
    for (const Field& field : fields_)
      setText(field.key, QString::fromStdString(textOf(table, field.key)));
  }

  /// Marks each field that is wrong, and throws the InputError of the first.
  template <class Table>
  void store(Table& table) {
    std::optional<InputError> firstError;
    for (const Field& field : fields_) {
      try {
        markInvalid(field, false);
        if (const QString typed = text(field.key); !typed.isEmpty())
          assign(table, field.key, typed.toStdString(), "");
      } catch (const InputError& error) {
        markInvalid(field, true);
        if (!firstError) firstError = error;
      }
    }
    if (firstError) throw InputError{*firstError};
  }

  QString text(std::string_view key) const;
  void setText(std::string_view key, const QString& text);
  /// Keeps the first `count` choices, and adds this after them unless it is empty.
  void setLastChoice(std::string_view key, int count, const QString& value);
  void setLabel(std::string_view key, const QString& label);
  /// Puts a widget under the field.
  void addNote(std::string_view key, QWidget* note);
  void setShown(std::string_view key, bool shown);

 signals:
  /// By the user.
  void edited(std::string_view key);

 private:
  struct Field {
    std::string_view key;
    bool wide;
    QWidget* cell;
    QWidget* editor;
  };

  QWidget* makeEditor(const Spec& spec);
  const Field& field(std::string_view key) const;
  void arrange();
  static void markInvalid(const Field& field, bool invalid);

  QGridLayout* grid_;
  std::vector<Field> fields_;
};

}  // namespace locklab::ui
