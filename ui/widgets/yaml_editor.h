#pragma once

#include "models/common/background.h"
#include "signalbox/definitions/checked_definitions.h"

#include <Qsci/qsciscintilla.h>

#include <QTimer>

namespace signalbox::console {

/// An editor for a definitions file. It checks the text as it is typed, marks the mistakes and offers what may come
/// next.
class YamlEditor : public QsciScintilla {
    Q_OBJECT
public:
    YamlEditor();

    /// Those that the text may use without defining them.
    void setOutsideEvents(const Json& events);
    /// Whether the diagnostics are those of the text as it stands.
    bool isChecked() const { return m_isChecked; }
    const std::vector<Diagnostic>& diagnostics() const { return m_diagnostics; }
    /// What the text last read as.
    const Json& definitions() const { return m_document; }
    /// The next after the cursor, and then the first again.
    void goToNextDiagnostic();
    void goToEntry(const std::string& section, const std::string& name);

Q_SIGNALS:
    void checkChanged();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void takeTheme();
    void check();
    void markDiagnostics();
    void complete(bool isAskedFor);

    QTimer m_pause;
    Job m_job;
    bool m_isChecked = false;
    Json m_outsideEvents = CheckedDefinitions::engineEvents();
    Json m_document;
    Json m_events;
    std::vector<Diagnostic> m_diagnostics;
    QColor m_ground;
};

} // namespace signalbox::console
