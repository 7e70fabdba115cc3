#pragma once

#include "models/common/clock.h"
#include "signalbox/oversight/traces/trace.h"

#include <QTextBrowser>

namespace signalbox::console {

/// Shows a Trace as one document whose text can be selected and whose links Tab walks through. The text goes in
/// by QTextCursor, so none of it is parsed.
class TracePane : public QTextBrowser {
    Q_OBJECT
public:
    explicit TracePane(const Clock& clock);

    const Trace& trace() const { return m_trace; }
    /// Changes nothing if it is the same. With `sameSubject` it keeps its place.
    void setTrace(const Trace& trace, bool sameSubject);
    void setOffersShown(bool shown);

Q_SIGNALS:
    void linkOpened(const Link& link);
    void resumeAsked(const EventId& event);
    void longTextOpened(const QString& title, const QString& text);
    void copied(const QString& what);

protected:
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    /// What is painted under or beside one block.
    struct Decoration {
        enum class Kind { Callout, Code, Dot, LastDot, Axis, Bar };
        Kind kind;
        int block;
        Tone tone = Tone::Neutral;
        double from = 0;
        double to = 0;
    };
    class Writer;
    void render();

    const Clock& m_clock;
    Trace m_trace;
    bool m_offersShown = true;
    QList<Decoration> m_decorations;
    QList<std::function<void()>> m_links;
};

} // namespace signalbox::console
