#pragma once

#include "models/session/session.h"
#include "signalbox/oversight/queries/histogram.h"

#include <QWidget>

namespace signalbox::console {

/// When the events that match came. Dragging across it chooses a time. It counts the newest 200,000 events, and as many
/// more for each click on its caption.
class HistogramBar : public QWidget {
    Q_OBJECT
public:
    explicit HistogramBar(Session& session);

    const Histogram& histogram() const { return m_shown; }
    void setQuery(const ListQuery<EventFilter>& query);
    /// Counts again if that is long ago.
    void refresh();

Q_SIGNALS:
    void timeChosen(Timestamp since, Timestamp until);

protected:
    void hideEvent(QHideEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void countOn(const Histogram& sofar);
    QRect plot() const;
    Timestamp timeAt(int x) const;
    QString caption() const;

    Session& m_session;
    Loader m_loader;
    ListQuery<EventFilter> m_query;
    Histogram m_shown;
    std::int64_t m_depth = 0;
    Timestamp m_end;
    QElapsedTimer m_sinceCounted;
    std::optional<int> m_dragFrom;
    int m_dragTo = 0;
};

} // namespace signalbox::console
