#pragma once

#include "models/forms/where_draft.h"

#include <QLineEdit>

class QCompleter;
class QStringListModel;

namespace signalbox::console {

/// A search box for words or a condition. It completes fields, operators and values, and underlines a mistake.
class WhereEdit : public QLineEdit {
    Q_OBJECT
public:
    explicit WhereEdit(const QString& name);

    const WhereDraft& draft() const { return m_draft; }
    void setFields(KnownFields fields);

Q_SIGNALS:
    void draftChanged();
    /// By Enter, or by a pause in the typing if the text has no problem.
    void settled();
    /// `setFields` is due.
    void fieldsWanted();

protected:
    void focusInEvent(QFocusEvent* event) override;
    bool focusNextPrevChild(bool next) override;
    void keyPressEvent(QKeyEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void readDraft();
    void offerChoices();
    void takeChoice(const QString& choice);

    KnownFields m_fields;
    WhereDraft m_draft;
    QStringListModel* m_choices;
    QCompleter* m_completer;
    QTimer* m_pause;
};

} // namespace signalbox::console
